/* Many live streams, read and thrown away by one thread. */
#pragma once

#include "tests/stream/tap.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    size_t count;
    Tap *taps;
    size_t *received; /* bytes of each; read it after crowd_stop() */
    pthread_t thread;
    atomic_bool stopping;
} Crowd;

Crowd *crowd_start(const Server *server, const char *path, size_t count);

/* Returns once every stream has ended, or at once where `cut`. */
void crowd_stop(Crowd *crowd, bool cut);
void crowd_free(Crowd *crowd);
