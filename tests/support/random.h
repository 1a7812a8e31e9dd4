/* Seeded numbers for tests and benchmarks. The seed is the state. */
#pragma once

#include <stdint.h>

/* SplitMix64: Steele, Lea and Flood (2014), "Fast splittable pseudorandom number generators". */
static inline uint64_t random_bits(uint64_t *state)
{
    uint64_t z = (*state += 0x9e3779b97f4a7c15U);
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

static inline double random_between(uint64_t *state, double low, double high)
{
    return low + (high - low) * (double)(random_bits(state) >> 11) * 0x1p-53;
}
