/* Joins solids that overlap or touch, so that no volume counts twice. */
#pragma once

#include "sim/hulls/mesh.h"

/* Adds to `out`, unwelded, what the solids that shells_keep_outer() numbered leave in sight of each
 * other. Surfaces within `gap` touch. Returns how many faces were cut or hidden. */
uint32_t overlaps_remove(const Mesh *solids, double gap, Mesh *out);
