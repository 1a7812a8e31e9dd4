/* A hull as it is stored: the finished mesh, so that no later importer or simplifier changes it. */
#pragma once

#include "api/buffer.h"
#include "sim/error.h"
#include "sim/hulls/hull.h"

void hull_pack(const Hull *hull, Buffer *out);

/* Checks every byte. Returns NULL with err, or a hull for hull_destroy(). */
Hull *hull_unpack(const void *bytes, size_t size, Error *err);
