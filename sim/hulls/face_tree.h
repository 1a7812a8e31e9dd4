/* Nested boxes around the faces of a mesh, to find those of other parts near a place. */
#pragma once

#include "sim/hulls/mesh.h"

typedef struct FaceTree FaceTree;

/* Borrows the mesh. NULL when out of memory. */
FaceTree *face_tree_create(const Mesh *mesh);
void face_tree_destroy(FaceTree *tree);

/* Visits each face whose bounds meet `bounds`, except those of `own_part`. */
void face_tree_search(const FaceTree *tree, Bounds bounds, uint32_t own_part,
                      void (*visit)(void *context, uint32_t face), void *context);
