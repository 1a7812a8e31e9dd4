/* A sea at one instant, with all that it takes to read it pinned: open, sample, close. */
#pragma once

#include "server/water/engine.h"
#include "sim/waves/instant.h"

typedef struct {
    size_t points;  /* about how many will be read; many are worth blending the frames for */
    double spacing; /* m between samples, to fade out waves too short for it; 0 keeps them all */
} WaterUse;

typedef struct {
    Engine *engine;
    const Sea *sea;
    int64_t time_us;
    SpectrumMix weather;
    Surface surface;
    float *blend_memory;
    SurfaceWave waves[SURFACE_MAX_WAVES];
} Water;

/* The sea must outlive the water, and `water` must not move while open. */
bool water_open(Engine *engine, const Sea *sea, int64_t time_us, WaterUse use, Water *water,
                Error *err);
void water_close(Water *water);

bool water_state(Engine *engine, const Sea *sea, int64_t time_us, SeaState *out, Error *err);
