/* Hashes of a game's state. They take values and never raw bytes, so that neither padding nor byte
 * order can change them. */
#ifndef SHELL_HASH_H
#define SHELL_HASH_H

#include <graze/base.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t hash_int(uint64_t hash, int64_t value) {
    hash = (hash ^ (uint64_t)value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

/* A length, to the nearest 1/256 px. */
static inline uint64_t hash_pixels(uint64_t hash, double pixels) {
    return hash_int(hash, grz_to_fixed(pixels));
}

static inline uint64_t hash_ints(uint64_t hash, const int32_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hash = hash_int(hash, values[i]);
    }
    return hash;
}

#endif
