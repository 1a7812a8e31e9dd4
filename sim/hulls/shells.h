/* Finds the outside of each piece of a mesh, whatever its winding and inner faces. */
#pragma once

#include "sim/hulls/mesh.h"

typedef struct {
    uint32_t solids;
    uint32_t lids;    /* that are on the outside */
    uint32_t turned;  /* faces, lids apart, that looked inward */
    uint32_t dropped; /* faces, lids apart, that were inside or enclosed nothing */
} Shells;

/* Takes a mesh that holes_cover() has closed. Keeps the faces between a solid and the space around
 * it, turned outward, with the solid's number as their part. A solid that is thinner on average
 * than `thinnest` is dropped. */
Shells shells_keep_outer(Mesh *mesh, double thinnest);
