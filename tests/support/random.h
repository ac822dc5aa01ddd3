/* Seeded random numbers (SplitMix64), the same on every machine. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct rng {
    uint64_t state;
} rng;

static inline uint64_t random_bits(rng *r) {
    uint64_t z = r->state += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

/* From `low` to `high`, both included. */
static inline int32_t random_int(rng *r, int32_t low, int32_t high) {
    return (int32_t)(low + (int64_t)(random_bits(r) % (uint64_t)((int64_t)high - low + 1)));
}

/* From `low` to `high` pixels, in whole units of 1/256 px. */
static inline double random_pixels(rng *r, int32_t low, int32_t high) {
    return random_int(r, low * 256, high * 256) / 256.0;
}

static inline bool random_chance(rng *r, int32_t percent) {
    return random_int(r, 0, 99) < percent;
}

#endif
