/* The C client's clock, on a simulated network with 100 ms of delay and 30 ms of jitter. */
#include "api/clients/c/clock.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

#include <math.h>

enum { SETTLING_REPLIES = 24 };

typedef struct {
    Clock clock;
    uint64_t random;
    double drift, reset; /* of the server's clock: s/s, and s after 100 s */
    double local, shown;
} Trial;

static double server_time(const Trial *trial)
{
    return 1.8e9 + trial->local * (1 + trial->drift) + (trial->local > 100 ? trial->reset : 0);
}

static void look(Trial *trial)
{
    const double now = clock_read(&trial->clock, trial->local);
    if (now < trial->shown)
        ck_abort_msg("the clock stepped backward");
    trial->shown = now;
}

/* Returns the clock's error just before the next request. */
static double exchange(Trial *trial)
{
    const double sent = trial->local;
    trial->local += random_between(&trial->random, 0.07, 0.13);
    const double stamp = server_time(trial);
    trial->local += random_between(&trial->random, 0.07, 0.13);
    look(trial);
    clock_observe(&trial->clock, sent, stamp, trial->local);
    look(trial);
    trial->local += clock_settled(&trial->clock) ? 5 : 0.02;
    look(trial);
    return fabs(trial->shown - server_time(trial));
}

START_TEST(settles_within_10_ms_and_follows_drift_for_an_hour)
{
    for (uint64_t seed = 1; seed <= 50; seed++) {
        Trial trial = {.random = seed, .drift = seed % 2 ? 20e-6 : -20e-6};
        double worst = 0;
        for (int reply = 0; reply < 750; reply++) {
            const double error = exchange(&trial);
            worst = reply < SETTLING_REPLIES ? 0 : fmax(worst, error);
        }
        ck_assert_double_lt(worst, 0.01);
    }
}
END_TEST

START_TEST(follows_a_server_that_is_reset_either_way)
{
    static const double resets[] = {-5, -0.3, 0.3, 3600};
    for (size_t r = 0; r < sizeof resets / sizeof *resets; r++) {
        Trial trial = {.random = 1, .reset = resets[r]};
        for (int reply = 0; reply < 120; reply++)
            exchange(&trial);
        ck_assert_double_lt(exchange(&trial), 0.01);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, settles_within_10_ms_and_follows_drift_for_an_hour);
    tcase_add_test(tests, follows_a_server_that_is_reset_either_way);
}
