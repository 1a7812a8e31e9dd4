/* Reads the value of a query parameter. `text` is NULL where the parameter is absent, which leaves
 * `out` as it is and succeeds. A space in a number is read as the plus sign that it was. */
#pragma once

#include "api/limits.h"
#include "api/names.h"

bool query_require(const char *text, const char *name, Error *err);

bool query_number(const char *text, const char *name, Range range, double *out, Error *err);
bool query_integer(const char *text, const char *name, Range range, int64_t *out, Error *err);

/* Exactly `count` numbers with commas between. */
bool query_vector(const char *text, const char *name, size_t count, Range range, double *out,
                  Error *err);

/* Unix seconds, as whole microseconds. */
bool query_time(const char *text, const char *name, int64_t *out_us, Error *err);

/* One of `choices`, as its index. */
bool query_choice(const char *text, const char *name, const char *const *choices, int *out,
                  Error *err);

enum { CHOICE_LIST_MAX = 16 };

typedef struct {
    uint32_t count;
    uint32_t mask;                  /* bit i is set where choice i is listed */
    uint8_t order[CHOICE_LIST_MAX]; /* the indices, as listed */
} ChoiceList;

/* Appends a choice, or refuses one that is listed already. */
bool choice_list_add(ChoiceList *list, const char *const *choices, int index, const char *field,
                     Error *err);

/* One or more different `choices` with commas between. */
bool query_list(const char *text, const char *name, const char *const *choices, ChoiceList *out,
                Error *err);
