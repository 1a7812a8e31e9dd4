/* A coast as the uniforms of server/shaders/coast.glsl. */
#pragma once

#include "sim/surface/coast.h"

enum {
    COAST_SHADER_PARTS = 2,
    COAST_UNIFORM_FLOATS = 4 * (3 + COAST_SHADER_PARTS * (3 + 2 * COAST_BANDS + COAST_CARRIERS)),
};

typedef struct {
    float data[COAST_UNIFORM_FLOATS]; /* coastData */
    /* The parts whose fields are coastField0 and coastField1: the same twice in settled weather. */
    uint32_t parts[COAST_SHADER_PARTS];
} CoastUniforms;

/* For a shader whose positions are measured from a world point near the camera. Where more than two
 * weathers blend, the strongest two stand in for all. The coast has at least one part. */
CoastUniforms coast_uniforms(const Coast *coast, double origin_x, double origin_z);
