/* Which faces of a welded mesh meet where. */
#pragma once

#include "sim/hulls/mesh.h"

/* One face's use of the edge between two vertices. */
typedef struct {
    uint32_t low, high, opposite; /* vertices, with low < high */
    uint32_t face;
    bool rising; /* the face runs from low to high */
} Edge;

/* Three for each face, with those of one edge together. For free(); NULL marks the mesh failed. */
Edge *edges_list(Mesh *mesh);

/* How many faces share the edge whose first use is `first`. */
size_t edges_sharing(const Edge *edges, size_t count, size_t first);

/* Keeps one of each set of faces that have the same corners, in any order. */
void edges_drop_repeated_faces(Mesh *mesh);

/* A double-sided quad may be cut along one diagonal in front and the other behind. Keeps one side.
 */
void edges_drop_repeated_quads(Mesh *mesh);
