/* The water's velocity at any depth. */
#pragma once

#include "server/water/water.h"

/* Writes a triple in m/s for each of `count` points, given as x, z pairs and world heights. At or
 * above the surface it is the surface's velocity, to the bit; below the bed, the bed's. */
bool water_velocity_at(Water *water, size_t count, const double *xz, const double *y,
                       float *velocity, Error *err);
