#include "server/water/afloat.h"

#include "server/water/depths.h"
#include "sim/bodies/patch.h"

/* A body's points share their texels, so about this many cost what one scattered point does. */
enum { NEIGHBOURS = 12 };

bool sea_forces(Engine *engine, const Sea *sea, int64_t time_us, double density, const Body *bodies,
                size_t count, Forces *out, Error *err)
{
    double points = 0, spacing = INFINITY;
    for (size_t i = 0; i < count; i++) {
        points += forces_points(&bodies[i]);
        spacing = fmin(spacing, bodies[i].spacing);
    }
    const WaterUse use = {.points = (size_t)points / NEIGHBOURS,
                          .shortest = patch_shortest(spacing)};
    Water water;
    if (!water_open(engine, sea, time_us, use, &water, err))
        return false;
    Depths depths;
    bool done = depths_open(&water, DECAY_FOR_BODIES, &depths, err);
    if (done) {
        done = forces_compute(&depths.reader, density, bodies, count, out, err);
        depths_close(&depths);
    }
    water_close(&water);
    return done;
}
