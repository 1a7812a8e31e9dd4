#include "tests/support/png_read.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

DecodedPng png_decode(const void *file, size_t size)
{
    FILE *stream = fmemopen((void *)file, size, "r");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_read_png(png, info, PNG_TRANSFORM_SWAP_ENDIAN, NULL);

    const size_t row_size = png_get_rowbytes(png, info);
    DecodedPng image = {.width = png_get_image_width(png, info),
                        .height = png_get_image_height(png, info),
                        .has_colour_chunks = png_get_valid(png, info,
                                                           PNG_INFO_gAMA | PNG_INFO_cHRM |
                                                               PNG_INFO_sRGB | PNG_INFO_iCCP)};
    image.pixel_bytes = row_size / image.width;
    image.pixels = malloc(row_size * image.height);
    for (uint32_t row = 0; row < image.height; row++)
        memcpy(image.pixels + row * row_size, png_get_rows(png, info)[row], row_size);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(stream);
    return image;
}
