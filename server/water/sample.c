#include "server/water/sample.h"

#include "sim/terrain/terrain.h"

#include <string.h>

const Coast *water_coast(const Water *water)
{
    (void)water;
    return NULL;
}

double sea_depth_at(const Sea *sea, double x, double z)
{
    if (!sea->terrain)
        return sea->basin.depth;
    return sea->level - terrain_elevation(sea->terrain, sea->level - sea->basin.depth, x, z);
}

bool water_sample(const Water *water, size_t count, const double *xz, const WaterSamples *out,
                  Error *err)
{
    (void)err;
    surface_sample(&water->surface, (Points){.count = count, .xz = xz}, &out->surface);
    for (size_t p = 0; out->depth && p < count; p++)
        out->depth[p] = (float)sea_depth_at(water->sea, xz[2 * p], xz[2 * p + 1]);
    for (size_t i = 0; out->gains && i < count * (water->surface.layer_count + 1); i++)
        out->gains[i] = 1;
    if (out->swell)
        memset(out->swell, 0, count * sizeof *out->swell);
    if (out->foam)
        memset(out->foam, 0, count * sizeof *out->foam);
    return true;
}
