/* Checks an error against what it should say. */
#pragma once

#include "tests/support/server.h"
#include "tests/support/test.h"

#include <string.h>

typedef struct {
    const char *input;
    const char *field;
    const char *words; /* a part of the message */
} Refusal;

static inline void check_refusal(const Refusal *expected, const char *field, const char *message)
{
    ck_assert_msg(strcmp(field, expected->field) == 0 && strstr(message, expected->words),
                  "%.200s gave \"%s\": %s", expected->input, field, message);
}

static inline void check_refused(const Reply *reply, const Refusal *expected)
{
    const cJSON *field = reply_item(expect_status(reply, 400), "error.field");
    check_refusal(expected, field ? field->valuestring : "", reply_string(reply, "error.message"));
}
