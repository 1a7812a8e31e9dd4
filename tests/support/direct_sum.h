/* The surface as the slow sum of its waves, in doubles: what the sampler is held against. */
#pragma once

#include "sim/surface/surface.h"

typedef struct {
    double height; /* m above the still water */
    double normal[3];
    double velocity[3]; /* Airy's, which needs each wave's omega and orbit */
    double residual;    /* m by which the search missed */
} DirectSample;

/* The water over a world point, found by Newton's method to a micrometre. */
DirectSample direct_sum(const SurfaceWave *waves, size_t count, double x, double z);

/* The water whose rest position is (x, z): how far it has moved, and its unit normal. */
void direct_sum_at_rest(const SurfaceWave *waves, size_t count, double x, double z,
                        double displacement[3], double normal[3]);
