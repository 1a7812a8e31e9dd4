/* Preloaded, this sets a process's wall clock an hour ahead. libfaketime cannot do it here: its
 * start and jemalloc's wait for each other (https://github.com/wolfcw/libfaketime/issues/130). */
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { AHEAD_S = 3600 };

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved.
int clock_gettime(clockid_t clock, struct timespec *now)
{
    const int status = (int)syscall(SYS_clock_gettime, clock, now);
    if (status == 0 && clock == CLOCK_REALTIME)
        now->tv_sec += AHEAD_S;
    return status;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int gettimeofday(struct timeval *restrict now, void *restrict zone)
{
    const int status = (int)syscall(SYS_gettimeofday, now, zone);
    if (status == 0)
        now->tv_sec += AHEAD_S;
    return status;
}
