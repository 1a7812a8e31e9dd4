/* Posting and cancelling changes of weather. */
#include "tests/support/refusal.h"

#include <signal.h>
#include <stdio.h>

#define GALE "\"weather\":{\"wind\":{\"speed\":20,\"from\":90}}"

static Server *start_with_sea(void)
{
    Server *server = server_start();
    expect_status(server_put(server, "/v1/seas/s", "{\"weather\":{\"swells\":[{}]}}"), 201);
    return server;
}

static const Reply *post(Server *server, const char *body)
{
    return server_post(server, "/v1/seas/s/changes", body);
}

static const Reply *post_at(Server *server, double at, const char *members)
{
    char body[256];
    snprintf(body, sizeof body, "{\"at\":%.6f,%s}", at, members);
    return post(server, body);
}

static const Reply *sample_at(Server *server, double t, const char *rev)
{
    return expect_status(
        server_get(server,
                   "/v1/seas/s/sample?x=1&z=2&fields=height,normal,velocity,foam&t=%.6f&rev=%s", t,
                   rev),
        200);
}

/* What follows t and rev. */
static const char *water_of(const Reply *sample)
{
    return strstr(sample->body, "\"height\"");
}

START_TEST(a_change_leaves_the_past_and_earlier_revisions_alone)
{
    Server *server = start_with_sea();
    const char *before = reply_string(server_get(server, "/v1/seas/s"), "rev");
    const double now = reply_number(server_get(server, "/v1/time"), "t");
    const Reply *changed = expect_status(post(server, "{" GALE "}"), 200);
    const char *after = reply_string(changed, "rev");
    const double at = reply_number(changed, "at");
    ck_assert_double_ge(at, now + 5);
    ck_assert_double_eq(reply_number(changed, "definition.changes.0.over"), 60);
    ck_assert_str_eq(water_of(sample_at(server, at - 1e-6, after)),
                     water_of(sample_at(server, at - 1e-6, before)));
    const char *midway = water_of(sample_at(server, at + 30, after));
    ck_assert_str_ne(midway, water_of(sample_at(server, at + 30, before)));

    server_halt(server, SIGKILL);
    server_relaunch(server, (ServerOptions){0});
    ck_assert_str_eq(water_of(sample_at(server, at + 30, after)), midway);

    /* The swell was left out, so it has faded. */
    const char *gale = reply_string(server_put(server, "/v1/seas/s", "{" GALE "}"), "rev");
    ck_assert_str_eq(water_of(sample_at(server, at + 90, after)),
                     water_of(sample_at(server, at + 90, gale)));
    server_stop(server);
}
END_TEST

START_TEST(a_change_that_is_too_soon_is_told_when)
{
    Server *server = start_with_sea();
    const double now = reply_number(server_get(server, "/v1/time"), "t");
    const Reply *refused = expect_status(post_at(server, now + 4, GALE), 409);
    ck_assert_str_eq(reply_string(refused, "error.field"), "at");
    ck_assert_double_ge(reply_number(refused, "error.earliest_at"), now + 5);
    ck_assert_ptr_null(reply_item(server_get(server, "/v1/seas/s"), "definition.changes.0"));
    server_stop(server);
}
END_TEST

START_TEST(an_id_makes_a_retry_safe_and_cancels)
{
    Server *server = start_with_sea();
    const char *before = reply_string(server_get(server, "/v1/seas/s"), "rev");
    char condition[96];
    snprintf(condition, sizeof condition, "If-Match: %s", before);
    Call call = {"POST", "/v1/seas/s/changes", "{\"id\":\"storm\",\"at\":9e9," GALE "}", 0,
                 LIST(condition)};
    const char *after = reply_string(expect_status(server_call(server, call), 200), "rev");
    ck_assert_str_eq(reply_string(expect_status(server_call(server, call), 200), "rev"), after);
    call.body = "{\"id\":\"another\"," GALE "}";
    expect_status(server_call(server, call), 412);

    const Reply *cancelled = expect_status(server_delete(server, "/v1/seas/s/changes/storm"), 200);
    ck_assert_str_eq(reply_string(cancelled, "rev"), before);
    expect_status(server_delete(server, "/v1/seas/s/changes/storm"), 404);

    expect_status(post(server, "{\"id\":\"soon\"," GALE "}"), 200);
    expect_status(server_delete(server, "/v1/seas/s/changes/soon"), 409);
    server_stop(server);
}
END_TEST

START_TEST(changes_run_in_order_of_time_and_eight_at_once)
{
    Server *server = start_with_sea();
    for (int i = 7; i >= 0; i--)
        expect_status(post_at(server, 9e9 + i, GALE), 200);
    const Reply *ninth = expect_status(post_at(server, 9e9 + 8, GALE), 409);
    ck_assert_ptr_nonnull(strstr(reply_string(ninth, "error.message"), "9000000060"));
    const Reply *sea = expect_status(post_at(server, 9e9 + 60, GALE), 200);
    ck_assert_double_eq(reply_number(sea, "definition.changes.0.at"), 9e9);
    ck_assert_double_eq(reply_number(sea, "definition.changes.8.at"), 9e9 + 60);
    const Reply *later = server_get(server, "/v1/seas/s?t=9000000200");
    ck_assert_double_eq_tol(reply_number(later, "state.wind.speed"), 20, 1e-4);
    ck_assert_double_eq_tol(reply_number(later, "state.from"), 90, 0.5);
    server_stop(server);
}
END_TEST

START_TEST(a_bad_change_names_the_field_and_the_cure)
{
    static const Refusal refusals[] = {
        {"{\"over\":1," GALE "}", "over", "from 5"},
        {"{\"id\":\"a/b\"," GALE "}", "id", "letters"},
        {"{\"wind\":{\"speed\":3}}", "wind", "weather"},
        {"{\"weather\":{\"wind\":{\"speed\":-1}}}", "weather.wind.speed", "0 to 60"},
    };
    Server *server = start_with_sea();
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++)
        check_refused(post(server, refusals[i].input), &refusals[i]);
    expect_status(server_post(server, "/v1/seas/nowhere/changes", "{" GALE "}"), 404);
    server_put(server, "/v1/seas/s", "{\"loop\":30}");
    const Reply *looping = post(server, "{" GALE "}");
    ck_assert(looping->status == 400 || looping->status == 409);
    ck_assert_ptr_nonnull(strstr(reply_string(looping, "error.message"), "loop"));
    server_stop(server);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_change_leaves_the_past_and_earlier_revisions_alone);
    tcase_add_test(tests, a_change_that_is_too_soon_is_told_when);
    tcase_add_test(tests, an_id_makes_a_retry_safe_and_cancels);
    tcase_add_test(tests, changes_run_in_order_of_time_and_eight_at_once);
    tcase_add_test(tests, a_bad_change_names_the_field_and_the_cure);
}
