/* A terrain as it is stored: the finished grid, so that no later reader changes it. */
#pragma once

#include "api/buffer.h"
#include "sim/error.h"
#include "sim/terrain/terrain.h"

void terrain_pack(const Terrain *terrain, Buffer *out);

/* Checks every byte. Returns NULL with err, or a sealed terrain for terrain_destroy(). */
Terrain *terrain_unpack(const void *bytes, size_t size, Error *err);
