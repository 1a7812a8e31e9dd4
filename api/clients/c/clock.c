#include "api/clients/c/clock.h"

#include <math.h>
#include <string.h>

#define SETTLED 24  /* replies after which jitter has dropped out */
#define DRIFT 50e-6 /* by which two clocks' rates may differ: old bounds loosen at this rate */
#define FAR 1.0     /* an error beyond this is not jitter */
#define SLEW 0.1    /* the most by which the rate is changed to work off jitter */
#define FAR_SLEW 0.5

bool clock_settled(const Clock *clock)
{
    return clock->count >= SETTLED;
}

static double offset_at(const Clock *clock, double local)
{
    const double error = clock->target - clock->offset;
    const double reach = (fabs(error) > FAR ? FAR_SLEW : SLEW) * (local - clock->since);
    return clock->offset + fmin(fmax(error, -reach), reach);
}

double clock_read(const Clock *clock, double local)
{
    return clock->count ? local + offset_at(clock, local) : NAN;
}

void clock_observe(Clock *clock, double sent, double stamp, double received)
{
    clock->offset = clock->count ? offset_at(clock, received) : -INFINITY;
    clock->since = received;
    memmove(clock->bounds + 1, clock->bounds, (CLOCK_WINDOW - 1) * sizeof *clock->bounds);
    clock->bounds[0] = (ClockBound){.at = received, .low = stamp - received, .high = stamp - sent};

    double low = -INFINITY, high = INFINITY;
    size_t kept = 0;
    for (; kept <= clock->count && kept < CLOCK_WINDOW; kept++) {
        const ClockBound *bound = &clock->bounds[kept];
        const double slack = DRIFT * (received - bound->at);
        /* Bounds that contradict newer ones date from before one of the clocks was reset. */
        if (bound->low - slack > high || bound->high + slack < low)
            break;
        low = fmax(low, bound->low - slack);
        high = fmin(high, bound->high + slack);
    }
    clock->count = kept;
    clock->target = (low + high) / 2;
    if (clock->target - clock->offset >= FAR)
        clock->offset = clock->target;
}
