/* Workloads of single calls. A tick makes many, each on other data, and keeps a number from each.
 */
#ifndef BENCH_CALLS_H
#define BENCH_CALLS_H

#include "bench.h"

enum { CALLS = 512 };

/* Defines the tick NAME_tick, which sets `values[i]` of a SCENE to NAME(scene, i) for each call.
 * The empty assembly keeps the compiler from vectorising across calls, which in a game come one at
 * a time. */
#define TICK_OF_CALLS(SCENE, name)                                                                 \
    static void name##_tick(void *state) {                                                         \
        for (int32_t i = 0; i < CALLS; i++) {                                                      \
            ((SCENE *)state)->values[i] = name(state, i);                                          \
            __asm__ volatile("");                                                                  \
        }                                                                                          \
    }

/* A bool as a value. The compiler would convert it with a branch, which is mispredicted. */
static inline float truth(bool value) {
    static const volatile float values[2] = {0, 1};
    return values[value];
}

#endif
