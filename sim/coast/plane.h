/* One number at each node of a grid, and what the bakes do with such planes. */
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    float *values; /* row by row */
    size_t stride; /* floats from one node to the next */
    uint32_t columns, rows;
} Plane;

static inline float *plane_at(Plane plane, size_t node)
{
    return plane.values + node * plane.stride;
}

/* Writes the nodes that share an edge with one, and returns their number. */
static inline int grid_neighbours(uint32_t columns, uint32_t rows, uint32_t node, uint32_t out[4])
{
    assert(columns > 0);
    const uint32_t column = node % columns, row = node / columns;
    int count = 0;
    if (column > 0)
        out[count++] = node - 1;
    if (column + 1 < columns)
        out[count++] = node + 1;
    if (row > 0)
        out[count++] = node - columns;
    if (row + 1 < rows)
        out[count++] = node + columns;
    return count;
}

/* The rise per node along a row and down a column, from the neighbours that are `known`. */
void plane_gradient(Plane plane, const bool *known, uint32_t column, uint32_t row, float out[2]);

/* Bilinear, at a place given in nodes. */
float plane_between(Plane plane, double column, double row);

/* These two are false when out of memory. */

/* Carries the known values outward into every other node. */
bool plane_extend(Plane plane, const bool *known);

/* The mean over a square of 2 * radius + 1 nodes a side, cut to the grid. */
bool plane_blur(Plane plane, uint32_t radius);
