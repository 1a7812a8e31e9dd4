/* A sliver is a face whose corners lie on a line. Triangulators leave them at T-junctions. Having
 * no direction, one cannot be put in order among the faces round an edge. */
#pragma once

#include "sim/hulls/mesh.h"

/* Drops each sliver, and splits the faces along it at its middle corner, so that a closed mesh
 * stays closed. Returns how many of those dropped had the part 0. */
uint32_t slivers_remove(Mesh *mesh, double tolerance);
