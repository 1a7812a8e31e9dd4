/* Laplace's equation, from coarse to fine: a grid of half the size gives the first guess. */
#include "sim/terrain/fill.h"

#include <math.h>
#include <stdlib.h>

enum { SWEEPS = 8 };

/* Each coarse value is the mean of those known among its four, or NaN. */
static void halve(const float *values, size_t columns, size_t rows, float *coarse)
{
    for (size_t row = 0; row < rows; row += 2)
        for (size_t column = 0; column < columns; column += 2) {
            float sum = 0, known = 0;
            for (size_t r = row; r < row + 2 && r < rows; r++)
                for (size_t c = column; c < column + 2 && c < columns; c++)
                    if (!isnan(values[r * columns + c])) {
                        sum += values[r * columns + c];
                        known++;
                    }
            *coarse++ = known > 0 ? sum / known : NAN;
        }
}

/* Sets every second gap, as on a chessboard, to the mean of its neighbours. */
static void relax(float *values, const bool *gaps, size_t columns, size_t rows, size_t colour)
{
    for (size_t r = 0; r < rows; r++) {
        float *row = values + r * columns;
        const float *above = r > 0 ? row - columns : row;
        const float *below = r + 1 < rows ? row + columns : row;
        for (size_t c = (r + colour) % 2; c < columns; c += 2)
            if (gaps[r * columns + c])
                row[c] =
                    ((row[c - (c > 0)] + row[c + (c + 1 < columns)]) + (above[c] + below[c])) / 4;
    }
}

bool fill_gaps(float *values, size_t columns, size_t rows)
{
    const size_t count = columns * rows, coarse_columns = (columns + 1) / 2;
    size_t known = 0;
    while (known < count && !isnan(values[known]))
        known++;
    if (known == count)
        return true;

    float *coarse = calloc(coarse_columns * ((rows + 1) / 2), sizeof *coarse);
    bool *gaps = calloc(count, sizeof *gaps);
    if (coarse)
        halve(values, columns, rows, coarse);
    const bool ok = coarse && gaps && fill_gaps(coarse, coarse_columns, (rows + 1) / 2);
    for (size_t r = 0; ok && r < rows; r++)
        for (size_t c = 0, i = r * columns; c < columns; c++, i++) {
            gaps[i] = isnan(values[i]);
            if (gaps[i])
                values[i] = coarse[r / 2 * coarse_columns + c / 2];
        }
    for (size_t sweep = 0; ok && sweep < 2 * SWEEPS; sweep++)
        relax(values, gaps, columns, rows, sweep % 2);
    free(coarse);
    free(gaps);
    return ok;
}
