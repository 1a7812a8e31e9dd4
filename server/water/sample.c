#include "server/water/sample.h"

#include "server/water/foam.h"
#include "sim/terrain/terrain.h"

const Coast *water_coast(const Water *water)
{
    return water->coast.part_count > 0 ? &water->coast : NULL;
}

static bool wants_waves(const CoastSamples *out)
{
    const Samples *const surface = &out->surface;
    return surface->height || surface->normal || surface->velocity || surface->displacement ||
           surface->residual || surface->stretch || out->gains || out->swell;
}

bool water_sample(const Water *water, size_t count, const double *xz, const WaterSamples *out,
                  Error *err)
{
    const CoastSamples waves = {out->surface, out->gains, out->swell};
    if (wants_waves(&waves))
        coast_sample(&water->coast, &water->surface, count, xz, &waves);
    for (size_t p = 0; out->depth && p < count; p++)
        out->depth[p] = (float)sea_depth_at(water->sea, xz[2 * p], xz[2 * p + 1]);
    return !out->foam || foam_sample(water, count, xz, out->foam, err);
}
