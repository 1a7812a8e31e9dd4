/* Smooth noise from plain arithmetic, so the same on every machine. */
#pragma once

#include <stdint.h>

/* About -1 to 1, with features one unit across. Each seed gives another field. */
double noise_at(double x, double z, uint32_t seed);

/* Adds octaves, each half the size and half the strength of the last. */
double noise_fractal(double x, double z, uint32_t seed, int octaves);
