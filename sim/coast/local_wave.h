/* The main swell over a flat bed of any depth, from a table: the bakes ask millions of times. */
#pragma once

#include "sim/coast/approach.h"

enum { LOCAL_WAVE_STEPS = 512 };

/* The share of the breaking height that a broken wave settles to. */
#define LOCAL_WAVE_STABLE 0.9F

typedef struct {
    float deep;                          /* m: the table's last depth */
    float lengths[LOCAL_WAVE_STEPS + 2]; /* m, by the square root of depth / deep */
    float wavenumber_scale;              /* rad: about 2 pi, set so that open water is exact */
    float deep_height;                   /* m that the sea would have in deep water */
    float deep_wavenumber;               /* rad/m */
} LocalWave;

void local_wave_tabulate(const Approach *approach, LocalWave *out);

/* rad/m */
float local_wavenumber(const LocalWave *wave, float depth);

/* The sea's height over the breaking height, where nothing has sheltered it. depth is above 0. */
float local_breaking_ratio(const LocalWave *wave, float depth);
