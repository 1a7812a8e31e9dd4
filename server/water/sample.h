/* The finished surface of an open Water: waves, coast, foam and depth. */
#pragma once

#include "server/water/water.h"
#include "sim/surface/coast.h"
#include "sim/terrain/terrain.h"

/* One value, or triple, a point. Leave NULL what is not wanted. */
typedef struct {
    Samples surface;    /* on land: the still level, an upright normal and no motion */
    float *foam;        /* 0 to 1. It reads the last few seconds, so it costs several heights. */
    float *depth;       /* m of still water, from the terrain itself; negative on land */
    float *gains;       /* as in CoastSamples; all 1 in open water */
    SwellSample *swell; /* as in CoastSamples; all 0 in open water */
} WaterSamples;

/* xz holds `count` pairs. Only foam can fail, when the cache has no room for earlier frames. */
bool water_sample(const Water *water, size_t count, const double *xz, const WaterSamples *out,
                  Error *err);

/* NULL for a sea with no terrain. */
const Coast *water_coast(const Water *water);
