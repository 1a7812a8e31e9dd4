/* The second bake: how one weather's waves cross a shore. */
#pragma once

#include "sim/coast/approach.h"
#include "sim/coast/shore.h"

/* Fills COAST_CHANNELS floats for each node of the grid. False when out of memory. */
bool field_bake(const CoastGrid *grid, const ShoreNode *shore, const Approach *approach,
                float *field);
