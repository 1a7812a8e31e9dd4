/* The sea at one instant, as bodies and rays see it. Its owner fetches frames as they are asked
 * for, since which are needed depends on how deep things lie. */
#pragma once

#include "sim/bodies/decay.h"
#include "sim/error.h"

enum { READER_BATCH = 128 }; /* the most points in one read */

/* What the coast did at each point of a read. */
typedef struct {
    float depth[READER_BATCH];                            /* m of still water; negative on land */
    float gains[(SURFACE_MAX_LAYERS + 1) * READER_BATCH]; /* as Points.gains */
    /* The waves that follow the shore, by themselves. */
    float height[READER_BATCH], velocity[3 * READER_BATCH], wavenumber[READER_BATCH];
} ShoreParts;

typedef struct {
    const Sea *sea;
    const Surface *surface;
    void *context;
    /* Reads the finished water. `surface` is the reader's own, or a copy with fewer waves. `shore`
     * may be NULL, and is filled only where the sea has terrain. */
    bool (*sample)(void *context, const Surface *surface, size_t count, const double *xz,
                   const Samples *out, ShoreParts *shore, Error *err);
    /* One of the surface's layers in decay_slice_style(). NULL, with err, on failure. */
    const SurfaceLayer *(*slice)(void *context, uint32_t layer, uint32_t slice, Error *err);
    const Decay *decay;
} WaterReader;
