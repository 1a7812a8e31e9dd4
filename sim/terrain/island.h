/* The built-in terrain: hills round a bay that opens to the south, with a beach, a lagoon and a
 * reef. It is made for a sea whose level is 0. */
#pragma once

#include "sim/terrain/terrain.h"

/* Sealed, and the same bits on every machine. NULL when out of memory. */
Terrain *island_create(void);
