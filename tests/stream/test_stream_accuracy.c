/* How far a client's water is from `sample`, and what that costs. */
#include "tests/stream/replay.h"
#include "tests/support/test.h"

#include <stdio.h>

#define START_US INT64_C(1800000000000000)
#define WIND(members) "\"weather\":{\"wind\":{" members "}}"

static const char *const qualities[] = {"low", "medium", "high"};

START_TEST(each_quality_meets_its_goal_in_a_two_metre_sea)
{
    static const char *const seas[] = {
        TWO_METRE_SEA,
        "{" WIND("\"speed\":20,\"fetch\":20000,\"height\":2") "}",
        ("{\"weather\":{\"wind\":{\"speed\":8,\"height\":1.2},"
         "\"swells\":[{\"height\":1.6,\"period\":14,\"from\":200}]}}"),
    };
    Server *server = server_start();
    put_sea(server, seas[_i]);
    Tape *tapes[3];
    for (int q = 0; q < 3; q++)
        tapes[q] = replay(server, "quality=%s&t=1800000000&duration=4.5", qualities[q]);
    ck_assert_double_lt(tape_rate(tapes[0]), 40e3);
    ck_assert_double_le(tape_rate(tapes[1]), 120e3);
    ck_assert_double_lt(tape_error_rms(server, tapes[1], START_US + 1234567), 0.02);
    ck_assert_double_lt(tape_error_rms(server, tapes[2], START_US + 1234567), 0.005);
    for (int q = 0; q < 3; q++) {
        ck_assert(tapes[q]->gap_count == 0 && tapes[q]->repeat_count == 0);
        tape_free(tapes[q]);
    }
    server_stop(server);
}
END_TEST

static const char *const weathers[] = {
    "{\"weather\":{}}",
    "{" WIND("\"speed\":1.5") "}",
    "{" WIND("\"speed\":3") "}",
    "{" WIND("\"speed\":7") ",\"level\":3800}",
    "{" WIND("\"speed\":18,\"fetch\":2000") "}",
    "{" WIND("\"speed\":30,\"spectrum\":\"pm\"") "}",
    "{" WIND("\"speed\":60") "}",
    "{" WIND("\"speed\":12,\"spectrum\":\"phillips\"") ",\"loop\":7.3}",
    "{" WIND("\"speed\":15,\"spectrum\":\"tma\"") ",\"depth\":3}",
    "{\"weather\":{\"wind\":{\"speed\":15},\"choppiness\":2}}",
    "{\"weather\":{\"wind\":{\"speed\":15},\"choppiness\":0}}",
    "{\"weather\":{\"swells\":[{\"height\":4,\"period\":19,\"spread\":3}]}}",
    "{\"weather\":{\"wind\":{\"speed\":6},\"swells\":[{\"height\":1,\"period\":12}]},\"depth\":4}",
    "{\"weather\":{\"waves\":[{\"amplitude\":3,\"length\":60}]}}",
    "{\"weather\":{\"wind\":{\"speed\":6},\"waves\":[{\"amplitude\":1,\"length\":9,\"chop\":1}]}}",
    "{\"weather\":{\"wind\":{\"speed\":25,\"fetch\":3000,\"height\":3},\"choppiness\":2}}",
    "{\"weather\":{\"wind\":{\"speed\":12},\"waves\":[{\"amplitude\":1.3,\"length\":9}]}}",
    "{\"weather\":{\"swells\":[{\"height\":4,\"period\":9}]},\"depth\":3}",
    /* In the middle of the quickest change, and just after the start of another. */
    "{\"weather\":{\"wind\":{\"speed\":4},\"waves\":[{\"amplitude\":1,\"length\":30}]},\"changes\":"
    "["
    "{\"at\":1799999995,\"over\":5,\"weather\":{\"wind\":{\"speed\":22,\"from\":90}}},"
    "{\"at\":1799999998.1,\"over\":5,\"weather\":{\"waves\":[{\"amplitude\":2,\"length\":50}]}}]}",
};

START_TEST(the_stated_bound_holds_and_is_not_idle)
{
    Server *server = server_start();
    put_sea(server, weathers[_i]);
    const int64_t time_us = START_US + 210987;
    const Reply *manifest = server_get(server, "/v1/seas/s/layers?t=1800000000.210987");
    for (int q = 0; q < 3; q++) {
        char path[64];
        snprintf(path, sizeof path, "qualities.%s.error_rms", qualities[q]);
        const double bound = reply_number(manifest, path);
        Tape *tape = replay(server, "quality=%s&t=1800000000&duration=0.5", qualities[q]);
        const double error = tape_error_rms(server, tape, time_us);
        ck_assert_msg(error <= bound && error <= tape_span_at(tape, time_us)->error_rms,
                      "%s: %g m is over the stated %g m", qualities[q], error, bound);
        ck_assert_msg(bound < 4 * error + 0.002, "%s: %g m says little of %g m", qualities[q],
                      bound, error);
        tape_free(tape);
    }
    server_stop(server);
}
END_TEST

START_TEST(a_replay_works_at_either_end_of_time)
{
    Server *server = server_start();
    put_sea(server, TWO_METRE_SEA);
    const int64_t time_us = _i ? INT64_C(9999999999000000) : 0;
    Tape *tape = replay(server, "quality=high&t=%.0f&duration=0.5", (double)time_us / 1e6);
    ck_assert_double_lt(tape_error_rms(server, tape, time_us), 0.005);
    tape_free(tape);
    server_stop(server);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_quality_meets_its_goal_in_a_two_metre_sea, 0, 3);
    tcase_add_loop_test(tests, the_stated_bound_holds_and_is_not_idle, 0,
                        sizeof weathers / sizeof *weathers);
    tcase_add_loop_test(tests, a_replay_works_at_either_end_of_time, 0, 2);
}
