/* Rays against the terrain, under water or above it. */
#pragma once

#include "sim/rays/ray.h"
#include "sim/terrain/terrain.h"

/* `floor_y` is as in terrain_elevation(). Takes 1 from `budget` for each cell crossed. */
Hit land_cast(const Terrain *terrain, double floor_y, const Ray *ray, int64_t *budget);

bool land_covers(const Terrain *terrain, double floor_y, Vector point);
