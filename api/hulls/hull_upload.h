/* An uploaded STL, OBJ or GLB file, made into a hull. */
#pragma once

#include "api/query.h"
#include "sim/hulls/hull.h"

#include <cjson/cJSON.h>

enum { HULL_MAX_FILE_BYTES = 64 << 20 };

/* Reads the file under the parameters `up` and `scale`, and adds what it found to the object
 * `reply`. The same input gives the same hull. This waits for a child process and may take seconds.
 * Returns NULL with err, or a hull for hull_destroy(). */
Hull *hull_upload_read(const void *file, size_t size, const Query *query, cJSON *reply, Error *err);
