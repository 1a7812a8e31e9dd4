/* What every libFuzzer target defines. */
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The data followed by a NUL, as a route gets a body. The caller frees it. */
static inline char *fuzz_text(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    return size ? memcpy(text, data, size) : text;
}
