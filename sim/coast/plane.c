#include "sim/coast/plane.h"

#include <stdlib.h>

static float rise(Plane plane, size_t node, size_t step, bool has_before, bool has_after)
{
    const float before = *plane_at(plane, has_before ? node - step : node);
    const float after = *plane_at(plane, has_after ? node + step : node);
    return has_before && has_after ? (after - before) / 2 : after - before;
}

void plane_gradient(Plane plane, const bool *known, uint32_t column, uint32_t row, float out[2])
{
    const size_t columns = plane.columns, node = row * columns + column;
    out[0] = rise(plane, node, 1, column > 0 && known[node - 1],
                  column + 1 < columns && known[node + 1]);
    out[1] = rise(plane, node, columns, row > 0 && known[node - columns],
                  row + 1 < plane.rows && known[node + columns]);
}

float plane_between(Plane plane, double column, double row)
{
    const size_t c = column < plane.columns - 2 ? (size_t)column : plane.columns - 2;
    const size_t r = row < plane.rows - 2 ? (size_t)row : plane.rows - 2;
    const float east = (float)(column - (double)c), south = (float)(row - (double)r);
    const float *upper = plane_at(plane, r * plane.columns + c);
    const float *lower = upper + plane.columns * plane.stride;
    return (1 - south) * ((1 - east) * upper[0] + east * upper[plane.stride]) +
           south * ((1 - east) * lower[0] + east * lower[plane.stride]);
}

enum { UNSEEN, QUEUED, FILLED };

/* Breadth first: each node takes the mean of the neighbours that were filled before it. */
static void extend(Plane plane, const bool *known, uint8_t *state, uint32_t *queue)
{
    const uint32_t count = plane.columns * plane.rows;
    uint32_t queued = 0, around[4];
    for (uint32_t node = 0; node < count; node++) {
        state[node] = known[node] ? FILLED : UNSEEN;
        if (known[node])
            continue;
        for (int i = grid_neighbours(plane.columns, plane.rows, node, around); i-- > 0;)
            if (known[around[i]])
                state[node] = QUEUED;
        if (state[node] == QUEUED)
            queue[queued++] = node;
    }
    for (uint32_t next = 0; next < queued; next++) {
        float sum = 0, filled = 0;
        for (int i = grid_neighbours(plane.columns, plane.rows, queue[next], around); i-- > 0;) {
            if (state[around[i]] == FILLED) {
                sum += *plane_at(plane, around[i]);
                filled++;
            } else if (state[around[i]] == UNSEEN) {
                state[around[i]] = QUEUED;
                queue[queued++] = around[i];
            }
        }
        *plane_at(plane, queue[next]) = sum / filled;
        state[queue[next]] = FILLED;
    }
}

bool plane_extend(Plane plane, const bool *known)
{
    const size_t count = (size_t)plane.columns * plane.rows;
    uint8_t *state = calloc(count, 1);
    uint32_t *queue = malloc(count * sizeof *queue);
    const bool allocated = state && queue;
    if (allocated)
        extend(plane, known, state, queue);
    free(state);
    free(queue);
    return allocated;
}

/* By a table of the sum over the rectangle north-west of each node. */
bool plane_blur(Plane plane, uint32_t radius)
{
    const size_t columns = plane.columns, rows = plane.rows, width = columns + 1;
    double *sums = calloc(width * (rows + 1), sizeof *sums);
    if (!sums)
        return false;
    for (size_t r = 0; r < rows; r++) {
        double along_row = 0;
        for (size_t c = 0; c < columns; c++) {
            along_row += *plane_at(plane, r * columns + c);
            sums[(r + 1) * width + c + 1] = sums[r * width + c + 1] + along_row;
        }
    }
    for (size_t r = 0; r < rows; r++) {
        const size_t north = r > radius ? r - radius : 0;
        const size_t south = r + radius < rows ? r + radius + 1 : rows;
        for (size_t c = 0; c < columns; c++) {
            const size_t west = c > radius ? c - radius : 0;
            const size_t east = c + radius < columns ? c + radius + 1 : columns;
            const double sum = (sums[south * width + east] - sums[south * width + west]) -
                               (sums[north * width + east] - sums[north * width + west]);
            *plane_at(plane, r * columns + c) =
                (float)(sum / (double)((south - north) * (east - west)));
        }
    }
    free(sums);
    return true;
}
