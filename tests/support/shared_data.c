#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define SHARED_DATA "../shared/data/"

bool have_shared_data(void)
{
    if (access(SHARED_DATA, R_OK) == 0)
        return true;
    printf("SKIPPED: a test needs the folder " SHARED_DATA "\n");
    fflush(stdout);
    return false;
}

char *read_shared_data(const char *name, size_t *size)
{
    char path[256];
    snprintf(path, sizeof path, SHARED_DATA "%s", name);
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot open %s", path);
    fseek(file, 0, SEEK_END);
    *size = (size_t)ftell(file);
    rewind(file);
    char *bytes = calloc(*size + 1, 1);
    ck_assert_uint_eq(fread(bytes, 1, *size, file), *size);
    fclose(file);
    return bytes;
}
