/* Replays of the sea "s", and their distance from `sample`. */
#pragma once

#include "tests/stream/tape.h"
#include "tests/support/server.h"

#define TWO_METRE_SEA "{\"weather\":{\"wind\":{\"speed\":12,\"height\":2}}}"

/* Puts the sea, and returns its rev. */
const char *put_sea(Server *server, const char *definition);

/* All of GET /v1/seas/s/stream?QUERY, which must name a duration. */
__attribute__((format(printf, 2, 3))) Tape *replay(Server *server, const char *query, ...);

/* In m, over scattered points. */
double tape_error_rms(Server *server, const Tape *tape, int64_t time_us);
