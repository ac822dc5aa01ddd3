/* The scenes' lengths are multiples of 1/16 px, so that float arithmetic finds the exact hits too.
 */
#ifndef BENCH_LENGTHS_H
#define BENCH_LENGTHS_H

#include "random.h"

/* From `low` up to `high`, which is left out. */
static inline float any_length(rng *r, int32_t low, int32_t high) {
    return (float)random_int(r, low * 16, high * 16 - 1) / 16;
}

#endif
