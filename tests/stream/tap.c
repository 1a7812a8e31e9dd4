#include "tests/stream/tap.h"

#include <arpa/inet.h>
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Tap tap_open(const Server *server, const char *path, int receive_bytes)
{
    Tap tap = {.socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    if (receive_bytes)
        setsockopt(tap.socket, SOL_SOCKET, SO_RCVBUF, &receive_bytes, sizeof receive_bytes);
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons((uint16_t)server->port),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    if (tap.socket < 0 ||
        connect(tap.socket, (const struct sockaddr *)&address, sizeof address) != 0 ||
        dprintf(tap.socket, "GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n", path) < 0) {
        perror("tap_open");
        abort();
    }
    return tap;
}

void tap_close(Tap *tap)
{
    close(tap->socket);
}

/* A line of the reply's head, or one around a chunk. */
static void end_line(Tap *tap)
{
    const bool is_blank = tap->line_size == 2;
    tap->line[tap->line_size] = '\0';
    tap->line_size = 0;
    if (!tap->in_body) {
        assert(strncmp(tap->line, "HTTP/", 5) != 0 || strstr(tap->line, " 200 "));
        tap->in_body = is_blank;
    } else if (!is_blank) {
        tap->chunk_left = strtoul(tap->line, NULL, 16);
        tap->ended = tap->chunk_left == 0;
    }
}

size_t tap_read(Tap *tap, uint8_t *bytes, size_t size)
{
    const ssize_t received = tap->ended ? 0 : recv(tap->socket, bytes, size, 0);
    tap->ended = received <= 0;
    size_t kept = 0;
    for (size_t at = 0; !tap->ended && at < (size_t)received;) {
        const size_t left = (size_t)received - at;
        const size_t run = tap->chunk_left < left ? tap->chunk_left : left;
        memmove(bytes + kept, bytes + at, run);
        kept += run;
        at += run;
        tap->chunk_left -= run;
        if (run > 0)
            continue;
        assert(tap->line_size + 1 < sizeof tap->line);
        tap->line[tap->line_size++] = (char)bytes[at];
        if (bytes[at++] == '\n')
            end_line(tap);
    }
    return kept;
}

bool tap_record(Tap *tap, Tape *tape)
{
    uint8_t bytes[1 << 16];
    tape_feed(tape, bytes, tap_read(tap, bytes, sizeof bytes));
    return !tap->ended;
}
