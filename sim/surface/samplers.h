/* The sampler as compiled for each instruction set. */
#pragma once

#include "sim/surface/surface.h"

typedef struct {
    void (*sample)(const Surface *surface, Points points, bool at_rest, const Samples *out);
    void (*blend)(const SurfaceLayer *layer, float *out);
} Sampler;

extern const Sampler sampler_scalar, sampler_avx2, sampler_avx512;
