#include "tests/bench/crowd.h"

#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

enum { EVENTS = 64, NICENESS = 10 };

static void *drain(void *context)
{
    Crowd *crowd = context;
    /* Real players are on other machines, and take no time from the game server. */
    setpriority(PRIO_PROCESS, (id_t)gettid(), NICENESS);
    const int poller = epoll_create1(EPOLL_CLOEXEC);
    for (size_t i = 0; i < crowd->count; i++)
        epoll_ctl(poller, EPOLL_CTL_ADD, crowd->taps[i].socket,
                  &(struct epoll_event){.events = EPOLLIN, .data.u64 = i});
    for (size_t open = crowd->count; open > 0 && !crowd->stopping;) {
        struct epoll_event events[EVENTS];
        const int ready = epoll_wait(poller, events, EVENTS, 50);
        for (int e = 0; e < ready; e++) {
            uint8_t bytes[1 << 16];
            Tap *tap = &crowd->taps[events[e].data.u64];
            crowd->received[events[e].data.u64] += tap_read(tap, bytes, sizeof bytes);
            if (tap->ended)
                open -= epoll_ctl(poller, EPOLL_CTL_DEL, tap->socket, NULL) == 0;
        }
    }
    close(poller);
    return NULL;
}

Crowd *crowd_start(const Server *server, const char *path, size_t count)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    Crowd *crowd = calloc(1, sizeof *crowd);
    crowd->count = count;
    crowd->taps = calloc(count, sizeof *crowd->taps);
    crowd->received = calloc(count, sizeof *crowd->received);
    for (size_t i = 0; i < count; i++)
        crowd->taps[i] = tap_open(server, path, 0);
    pthread_create(&crowd->thread, NULL, drain, crowd);
    return crowd;
}

void crowd_stop(Crowd *crowd, bool cut)
{
    crowd->stopping = cut;
    pthread_join(crowd->thread, NULL);
    for (size_t i = 0; i < crowd->count; i++)
        tap_close(&crowd->taps[i]);
}

void crowd_free(Crowd *crowd)
{
    free(crowd->taps);
    free(crowd->received);
    free(crowd);
}
