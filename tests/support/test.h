/* What every test program shares. Each defines add_tests(), which the shared main() runs. */
#pragma once

#include <check.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Adds the program's tests, with tcase_add_test() and the like. */
void add_tests(TCase *tests);

/* True where the folder of public data is beside the checkout; otherwise reports a skip. */
bool have_shared_data(void);

/* A file of that folder, as "buoy/41010w2019.txt", followed by a NUL. The caller frees it. */
char *read_shared_data(const char *name, size_t *size);
