/* Keeps the parts of a kit-built mesh apart. */
#pragma once

#include "sim/hulls/mesh.h"

/* Welding joins parts that were snapped to one grid, and if those also pass through each other, the
 * faces round a shared edge no longer tell inside from outside. This gives vertices of its own to
 * each run of faces that is a closed solid by itself, and drops a run that only repeats others. */
void parts_separate(Mesh *mesh, double thinnest);
