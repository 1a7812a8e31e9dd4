/* Joins solids that overlap or touch, so that no volume counts twice. */
#pragma once

#include "sim/hulls/mesh.h"

/* Adds to `out`, unwelded, what the solids that shells_keep_outer() numbered leave in sight of each
 * other. Surfaces within `gap` touch. Returns how many faces were cut or hidden. */
uint32_t overlaps_remove(const Mesh *solids, double gap, Mesh *out);

/* Of the solids marked in `loose`, by part, leaves marked those that no other hides any of. */
void overlaps_find_loose(Mesh *solids, double gap, bool *loose);
