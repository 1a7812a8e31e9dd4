#include "server/water/afloat.h"

#include "server/water/depths.h"

bool sea_forces(Engine *engine, const Sea *sea, int64_t time_us, double density, const Body *bodies,
                size_t count, Forces *out, Error *err)
{
    double points = 0;
    for (size_t i = 0; i < count; i++)
        points += forces_points(&bodies[i]);
    Water water;
    if (!water_open(engine, sea, time_us, (WaterUse){.points = (size_t)points}, &water, err))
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
