/* Finds the place from which a terrain makes its best picture. */
#pragma once

#include "server/render/scene/scenery.h"

/* Sets the eye and the target. False where there is no land or shallow water to look at. */
bool vantage_find(const Sea *sea, const Scenery *scenery, Camera *out);
