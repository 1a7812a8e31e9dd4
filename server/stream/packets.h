/* A span and its frames as one item of the cache, which all of its readers share. */
#pragma once

#include "server/stream/spans.h"

typedef struct {
    int64_t span;
    Quality quality;
    bool normals; /* each frame is followed by its normal map */
    bool opening; /* with every frame, not only those that the span before it did not read */
} Packet;

/* Its sections, pinned. NULL, with err, on failure. */
const uint8_t *packet_pin(Engine *engine, const Sea *sea, Packet packet, Error *err);
