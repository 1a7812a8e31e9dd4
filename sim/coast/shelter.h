/* How much of a weather's height reaches each place. */
#pragma once

#include "sim/coast/local_wave.h"
#include "sim/coast/plane.h"
#include "sim/coast/shore.h"

/* Fills `out`, on the shore's grid, as COAST_SHELTER. False when out of memory. */
bool shelter_bake(const CoastGrid *grid, const ShoreNode *shore, const Approach *approach,
                  const LocalWave *wave, Plane out);
