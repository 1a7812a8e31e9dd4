#include "sim/terrain/noise.h"

/* Rise of the plane through a lattice point, whose slope is one of eight, picked by a hash. */
static inline double lattice_rise(uint32_t column, uint32_t row, uint32_t seed, double x, double z)
{
    static const double slopes[8][2] = {{1.4, 0.6},   {0.6, 1.4},   {-0.6, 1.4}, {-1.4, 0.6},
                                        {-1.4, -0.6}, {-0.6, -1.4}, {0.6, -1.4}, {1.4, -0.6}};
    uint32_t hash = column * 0x9e3779b1U + row * 0x85ebca77U + seed * 0xc2b2ae3dU;
    hash = (hash ^ (hash >> 15)) * 0x2c1b3c6dU;
    const double *slope = slopes[hash >> 29];
    return slope[0] * x + slope[1] * z;
}

static inline double ease(double t)
{
    return t * t * t * (t * (6 * t - 15) + 10);
}

/* Gradient noise with the quintic blend of Perlin (2002), "Improving noise". */
double noise_at(double x, double z, uint32_t seed)
{
    /* Positive coordinates, so that the casts round down. */
    x += 65536;
    z += 65536;
    const uint32_t column = (uint32_t)x, row = (uint32_t)z;
    x -= column;
    z -= row;
    const double east = ease(x), south = ease(z);
    const double upper = (1 - east) * lattice_rise(column, row, seed, x, z) +
                         east * lattice_rise(column + 1, row, seed, x - 1, z);
    const double lower = (1 - east) * lattice_rise(column, row + 1, seed, x, z - 1) +
                         east * lattice_rise(column + 1, row + 1, seed, x - 1, z - 1);
    return (1 - south) * upper + south * lower;
}

double noise_fractal(double x, double z, uint32_t seed, int octaves)
{
    double sum = 0, strength = 1;
    for (int octave = 0; octave < octaves; octave++) {
        /* Turning each octave hides the lattice. */
        const double u = 0.8 * x - 0.6 * z, v = 0.6 * x + 0.8 * z;
        sum += strength * noise_at(u, v, seed + 101U * (uint32_t)octave);
        x = 2 * u;
        z = 2 * v;
        strength /= 2;
    }
    return sum;
}
