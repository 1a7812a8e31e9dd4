/* First arrivals of a front, by fast marching: Sethian (1996), PNAS 93, 1591. */
#pragma once

#include "sim/surface/coast.h"

/* `times` holds the front's start at some nodes and INFINITY at the others, which are filled up to
 * `limit`. `slowness` is time per metre at each node, 0 where the front cannot go; NULL means 1.
 * False when out of memory. */
bool march(const CoastGrid *grid, const float *slowness, double limit, double *times);
