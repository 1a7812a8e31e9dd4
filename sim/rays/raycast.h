/* Finds where rays first cross the finished surface, or the terrain. */
#pragma once

#include "sim/rays/ray.h"
#include "sim/surface/coast.h"
#include "sim/waves/spectrum.h"

/* The sea at one instant. All of it is borrowed. */
typedef struct {
    const Sea *sea;
    const Surface *surface;
    const Coast *coast; /* NULL in open water */
    double reach;       /* m from the still level that the surface keeps within */
    double slope;       /* the steepest that it gets */
} RayTarget;

RayTarget ray_target(const Sea *sea, const SpectrumMix *weather, const Surface *surface,
                     const Coast *coast);

/* Takes each height that it reads from `budget`. HIT_UNKNOWN if that runs out. */
Hit raycast(const RayTarget *target, const Ray *ray, int64_t *budget);
