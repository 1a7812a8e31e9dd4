/* Fills the maps that the passes read. Those that outlast a picture are kept until what shapes them
 * changes. */
#pragma once

#include "server/render/maps.h"
#include "server/render/viewpoint.h"

typedef struct {
    Programs *programs;
    Maps *maps;
    bool software;             /* makes smaller maps */
    bool short_of_memory;      /* so a map is incomplete */
    Digest holding[MAP_COUNT]; /* what each lasting map was made from */
} Baker;

/* Noise, clouds, terrain and coast. */
void bake_lasting_maps(Baker *baker, const Shot *shot, const Viewpoint *view);
void bake_coast_map(Baker *baker, const Shot *shot);

/* The waves at the shot's instant. */
void bake_wave_maps(Baker *baker, const Shot *shot, const Viewpoint *view);
