/* Fills the gaps in a survey. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Replaces each NaN with a smooth blend of the values around it, in linear time. At least one value
 * must be known. False when out of memory. */
bool fill_gaps(float *values, size_t columns, size_t rows);
