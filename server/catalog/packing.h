/* Hulls and terrains as they are stored: already read and repaired, so that no later release of a
 * reader or a library can change them. */
#pragma once

#include "api/buffer.h"
#include "sim/error.h"
#include "sim/hulls/hull.h"
#include "sim/terrain/terrain.h"

void hull_pack(const Hull *hull, Buffer *out);
void terrain_pack(const Terrain *terrain, Buffer *out);

/* NULL, with err, on failure. */
Hull *hull_unpack(const char *bytes, size_t size, Error *err);
Terrain *terrain_unpack(const char *bytes, size_t size, Error *err);
