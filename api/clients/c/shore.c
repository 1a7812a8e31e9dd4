#include "api/clients/c/shore.h"

#include <math.h>
#include <stdlib.h>

Shore *shore_create(void)
{
    return shore_hold(calloc(1, sizeof(Shore)));
}

Shore *shore_hold(Shore *shore)
{
    if (shore)
        shore->holders++;
    return shore;
}

void shore_release(Shore *shore)
{
    if (!shore || atomic_fetch_sub(&shore->holders, 1) > 1)
        return;
    free(shore->map.field);
    free(shore);
}

bool shores_blend(Shore *const *shores, const Span *span, int64_t time_us, Coast *coast)
{
    bool whole = true;
    double energy = 0;
    coast->part_count = 0;
    for (uint32_t c = 0; c < span->coast_count && coast->part_count < COAST_MAX_PARTS; c++) {
        const double strength = span_curve_at(span, &span->coasts[c].strength, time_us);
        if (strength <= 0)
            continue;
        const CoastMap *map = &shores[c]->map;
        if (!shores[c]->complete) {
            whole = false;
            continue;
        }
        energy += strength * strength;
        coast->grid = map->grid;
        coast->parts[coast->part_count++] =
            (CoastPart){.waves = &map->waves, .field = map->field, .strength = (float)strength};
    }
    for (uint32_t p = 0; !whole && p < coast->part_count; p++)
        coast->parts[p].strength /= (float)sqrt(energy);
    coast_set_time(coast, time_us);
    return whole;
}
