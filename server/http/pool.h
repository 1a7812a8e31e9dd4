/* Threads that take jobs from a bounded queue, in order. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Pool Pool;

typedef struct {
    const char *name; /* of its threads, at most 15 characters */
    uint32_t threads;
    uint32_t capacity; /* jobs that may wait */
    int niceness;      /* 0 to 19; threads that a job starts inherit it */
    /* The queue counts as full while its oldest job has waited this long; 0 for no such limit. */
    int64_t max_wait_us;
} PoolDef;

typedef void (*Job)(void *context);

/* NULL when out of memory or threads. */
Pool *pool_create(PoolDef def);

/* Runs the jobs that still wait, then ends the threads. NULL is passed over. */
void pool_destroy(Pool *pool);

/* False when the queue is full. */
bool pool_submit(Pool *pool, Job job, void *context);

uint32_t pool_waiting(Pool *pool);
