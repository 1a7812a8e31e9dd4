/* The server's time, from replies to /v1/time and a steady local clock. The wall clock plays no
 * part, so it may be wrong or be reset. Times are seconds. The method is in docs/clients.md. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { CLOCK_WINDOW = 64 }; /* replies kept */

typedef struct {
    double at, low, high; /* when a reply came, and between what it puts the offset */
} ClockBound;

/* Starts zeroed. */
typedef struct {
    ClockBound bounds[CLOCK_WINDOW]; /* newest first */
    size_t count;
    double offset, since; /* the offset in use, as of a local time */
    double target;
} Clock;

/* Whether enough replies agree that further ones are needed only to follow drift. */
bool clock_settled(const Clock *clock);

/* NaN before the first reply. `local` and `received` are no earlier than any time given before. */
double clock_read(const Clock *clock, double local);
void clock_observe(Clock *clock, double sent, double stamp, double received);
