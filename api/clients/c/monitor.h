/* A lock with a condition, timed by the steady clock, and the library's threads. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} Monitor;

/* Seconds since some fixed instant. */
double steady_now(void);

void monitor_init(Monitor *monitor);
void monitor_destroy(Monitor *monitor);
void monitor_enter(Monitor *monitor);
void monitor_leave(Monitor *monitor);

/* Leaves, and wakes all who wait. */
void monitor_announce(Monitor *monitor);

/* Waits, inside the monitor, for an announcement. False once the steady clock is past `deadline`.
 */
bool monitor_wait(Monitor *monitor, double deadline);

typedef struct {
    pthread_t id;
    bool started;
} Thread;

/* The thread takes none of the program's signals. */
bool thread_start(Thread *thread, void *(*run)(void *), void *context);
void thread_join(Thread *thread);
