/* Inverse transforms of a frame's three channels, from spectra that are zero beyond LAYER_REACH. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Fft Fft; /* read-only plans that threads share */

/* Not thread-safe: call before any thread starts. NULL when out of memory. */
Fft *fft_create(void);
void fft_destroy(Fft *fft);

/* The most cycles along either side that a grid of so many texels holds. */
int32_t fft_reach(uint32_t texels);

/* Floats of scratch memory, aligned to 64, for a grid. */
size_t fft_scratch_floats(uint32_t texels);

/* Zeroes the spectra. Call before fft_input(). */
void fft_clear(uint32_t texels, float *scratch);

/* Where the real and imaginary parts go for 0 to fft_reach() cycles along a row. */
float *fft_input(uint32_t texels, float *scratch, uint32_t channel, int32_t across);

/* Transforms the columns of all channels. */
void fft_run_columns(const Fft *fft, uint32_t texels, float *scratch);

/* Then transforms one row. Returns its three channels, one after another, within the scratch. */
const float *fft_run_row(const Fft *fft, uint32_t texels, float *scratch, uint32_t row);
