/* A sea at one instant, with all that it takes to read it pinned: open, sample, close. */
#pragma once

#include "server/water/bakes.h"
#include "sim/waves/instant.h"

typedef struct {
    size_t points;   /* about how many will be read; many are worth blending the frames for */
    double spacing;  /* m between samples, to fade out waves too short for it; 0 keeps them all */
    double shortest; /* m: leaves out each layer that carries a shorter wave */
} WaterUse;

typedef struct {
    Engine *engine;
    const Sea *sea;
    int64_t time_us;
    SpectrumMix weather;
    Surface surface;
    Coast coast;                 /* has no parts without a terrain */
    Bake bakes[COAST_MAX_PARTS]; /* behind each of its parts */
    float *blend_memory;
    SurfaceWave waves[SURFACE_MAX_WAVES];
} Water;

/* The sea must outlive the water, and `water` must not move while open. This bakes the coast
 * unless bakes_ready(). */
bool water_open(Engine *engine, const Sea *sea, int64_t time_us, WaterUse use, Water *water,
                Error *err);
void water_close(Water *water);

bool water_state(Engine *engine, const Sea *sea, int64_t time_us, SeaState *out, Error *err);
