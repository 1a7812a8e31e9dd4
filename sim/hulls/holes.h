/* Closes open decks and holes. */
#pragma once

#include "sim/hulls/mesh.h"

/* Adds a lid, in either winding, to each rim of a welded mesh: a run of edges that have one face.
 * The faces of the first lid get part 1, those of the next 2, and so on. */
void holes_cover(Mesh *mesh);
