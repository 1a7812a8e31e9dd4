/* Finds a place in the air from which a terrain's coast fills the picture, seen from the sea. */
#pragma once

#include "server/render/scene/scenery.h"

/* Sets the eye and the target. False where there is no shore or shallow water to look at. */
bool vantage_find(const Scenery *scenery, double level, Camera *out);
