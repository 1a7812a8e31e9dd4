/* Decides where plants stand: palms behind the beaches, and forest above them. */
#pragma once

#include "server/render/scene/scenery.h"

enum { MAX_PALMS = 2000, MAX_TREES = 24000 };

/* Each fills at most its maximum, and returns the count. The sea must have a terrain. */
uint32_t plant_palms(const Sea *sea, Plant *out);
uint32_t plant_trees(const Sea *sea, Plant *out);
