/* A connection to a stream that reads only when it is told to. */
#pragma once

#include "tests/stream/tape.h"
#include "tests/support/server.h"

typedef struct {
    int socket;
    bool ended;
    bool in_body;
    size_t chunk_left, line_size;
    char line[256];
} Tap;

/* `receive_bytes` narrows the socket's buffer, unless it is 0. */
Tap tap_open(const Server *server, const char *path, int receive_bytes);
void tap_close(Tap *tap);

/* Waits for up to `size` bytes, and leaves those of the body in `bytes`. Returns their number. */
size_t tap_read(Tap *tap, uint8_t *bytes, size_t size);

/* One tap_read() onto a tape. False once the stream has ended. */
bool tap_record(Tap *tap, Tape *tape);
