#include "api/clients/c/monitor.h"

#include <math.h>
#include <signal.h>
#include <time.h>

#define LONGEST_WAIT_S 3600.0 /* at a time, so that an infinite deadline fits a timespec */

double steady_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void monitor_init(Monitor *monitor)
{
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&monitor->changed, &steady);
    pthread_condattr_destroy(&steady);
    pthread_mutex_init(&monitor->mutex, NULL);
}

void monitor_destroy(Monitor *monitor)
{
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->mutex);
}

void monitor_enter(Monitor *monitor)
{
    pthread_mutex_lock(&monitor->mutex);
}

void monitor_leave(Monitor *monitor)
{
    pthread_mutex_unlock(&monitor->mutex);
}

void monitor_announce(Monitor *monitor)
{
    pthread_cond_broadcast(&monitor->changed);
    monitor_leave(monitor);
}

bool monitor_wait(Monitor *monitor, double deadline)
{
    const double now = steady_now();
    if (!(deadline > now))
        return false;
    deadline = fmin(deadline, now + LONGEST_WAIT_S);
    const struct timespec until = {(time_t)deadline, (long)((deadline - floor(deadline)) * 1e9)};
    pthread_cond_timedwait(&monitor->changed, &monitor->mutex, &until);
    return true;
}

bool thread_start(Thread *thread, void *(*run)(void *), void *context)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    thread->started = pthread_create(&thread->id, NULL, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return thread->started;
}

void thread_join(Thread *thread)
{
    if (thread->started)
        pthread_join(thread->id, NULL);
    thread->started = false;
}
