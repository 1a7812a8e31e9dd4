/* Decodes a PNG with libpng, converting nothing. Aborts on a file that libpng refuses. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t width, height, pixel_bytes;
    bool has_colour_chunks;
    uint8_t *pixels; /* from malloc(); 16-bit samples are in the machine's byte order */
} DecodedPng;

DecodedPng png_decode(const void *file, size_t size);
