#include "api/sample/fields.h"

const char *const field_names[] = {"height", "normal", "velocity", "displacement",
                                   "foam",   "depth",  "residual", NULL};

FieldValues field_values_from(const FieldValues *values, size_t point)
{
    FieldValues later = *values;
    for (Field field = 0; field < FIELD_KINDS; field++)
        if (later.of[field])
            later.of[field] += point * field_width(field);
    return later;
}
