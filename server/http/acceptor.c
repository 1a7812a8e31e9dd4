/* Accepts connections and watches their deadlines. libmicrohttpd would leave clients hanging at its
 * limit, share them unevenly among threads, and never notice one that sends a byte at a time. */
#include "server/http/transport.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum { SWEEP_MS = 500, ACCEPTS_PER_TURN = 256 };

uint32_t http_count_connections(const HttpServer *server)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < server->loop_count; i++)
        count += server->loops[i].connections;
    return count;
}

static void refuse(HttpServer *server, int socket)
{
    static const char reply[] =
        "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nRetry-After: 1\r\n"
        "Content-Type: application/json\r\nCache-Control: no-store\r\n"
        "Access-Control-Allow-Origin: *\r\n\r\n"
        "{\"error\":{\"code\":\"unavailable\",\"message\":\"too many connections are open\"}}\n";
    char request[4096];
    server->refused++;
    send(socket, reply, sizeof reply - 1, MSG_NOSIGNAL);
    shutdown(socket, SHUT_WR);
    recv(socket, request, sizeof request, 0); /* closing on unread data would reset instead */
    close(socket);
}

static Loop *quietest_loop(HttpServer *server)
{
    Loop *quietest = server->loops;
    for (Loop *loop = server->loops; loop < server->loops + server->loop_count; loop++)
        if (loop->connections < quietest->connections)
            quietest = loop;
    return quietest;
}

static bool accept_one(HttpServer *server)
{
    struct sockaddr_storage peer;
    socklen_t size = sizeof peer;
    const int socket = accept4(server->listener.socket, (struct sockaddr *)&peer, &size,
                               SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0) {
        if (errno != EAGAIN)
            usleep(10000); /* out of descriptors, say: do not spin */
        return false;
    }
    if (http_count_connections(server) >= server->max_connections) {
        refuse(server, socket);
        return true;
    }
    Loop *loop = quietest_loop(server);
    loop->connections++;
    if (MHD_add_connection(loop->daemon, socket, (struct sockaddr *)&peer, size) != MHD_YES)
        loop->connections--;
    return true;
}

static void drop_overdue(HttpServer *server, int64_t now_us)
{
    pthread_mutex_lock(&server->lock);
    for (Exchange *e = LIST_FIRST(&server->exchanges); e; e = LIST_NEXT(e, link))
        if (e->deadline_us < now_us) {
            e->deadline_us = INT64_MAX;
            server->timed_out++;
            shutdown(e->socket, SHUT_RDWR);
        }
    pthread_mutex_unlock(&server->lock);
}

void *acceptor_run(void *context)
{
    HttpServer *server = context;
    pthread_setname_np(pthread_self(), "accept");
    struct pollfd events[] = {{.fd = server->listener.socket, .events = POLLIN},
                              {.fd = server->stop_event, .events = POLLIN}};
    for (int64_t swept_us = 0; !events[1].revents;) {
        poll(events, 2, SWEEP_MS);
        for (int i = 0; i < ACCEPTS_PER_TURN && accept_one(server); i++) {
        }
        const int64_t now_us = clock_steady_us();
        if (now_us - swept_us >= SWEEP_MS * 1000) {
            drop_overdue(server, now_us);
            swept_us = now_us;
        }
    }
    return NULL;
}
