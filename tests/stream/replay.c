#include "tests/stream/replay.h"

#include "tests/support/sampling.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const char *put_sea(Server *server, const char *definition)
{
    const Reply *reply = server_put(server, "/v1/seas/s", definition);
    return reply_string(expect_status(reply, reply->status == 201 ? 201 : 200), "rev");
}

Tape *replay(Server *server, const char *query, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, query);
    vsnprintf(text, sizeof text, query, arguments);
    va_end(arguments);
    const Reply *reply = expect_status(server_get(server, "/v1/seas/s/stream?%s", text), 200);
    Tape *tape = tape_create();
    tape_feed(tape, reply->body, reply->size);
    return tape;
}

double tape_error_rms(Server *server, const Tape *tape, int64_t time_us)
{
    enum { COUNT = 4000 };
    double *xz = scattered_numbers(2 * (size_t)COUNT, 0, 20000, (uint64_t)time_us);
    char path[96];
    snprintf(path, sizeof path, "s/sample?fields=height&t=%.6f", (double)time_us / 1e6);
    const float *expected = sample_binary(server, path, xz, 2 * (size_t)COUNT);
    float heights[COUNT];
    tape_heights(tape, time_us, COUNT, xz, heights);
    free(xz);
    double sum = 0;
    for (size_t i = 0; i < COUNT; i++)
        sum += pow((double)heights[i] - expected[i], 2);
    return sqrt(sum / COUNT);
}
