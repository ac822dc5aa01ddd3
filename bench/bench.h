/* The benchmark's harness. To add workloads, write a function in a file of its own that calls
 * bench_run for each one that bench_wants, and name that function in suites.h. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum peer_id {
    PEER_GRAZE,
    PEER_PLAIN, /* the best code that a game programmer would write for this very scene */
    PEER_NAIVE, /* the first loop that comes to mind; it counts as `plain` too if it is quicker */
    PEER_CHIPMUNK,
    PEER_BOX2D,
    PEERS
} peer_id;

/* One implementation of a workload. A peer may enter several, such as one for each of its settings,
 * and its quickest counts. */
typedef struct contender {
    peer_id peer;
    void *state;
    /* The timed work: index upkeep, the queries and writing the list of hits. The objects may
     * have moved many times since its last call, but the tick after such a gap is not timed. */
    void (*tick)(void *state);
    /* A digest of the last tick's hits, which must equal Graze's. NULL if they are not compared. */
    uint64_t (*answer)(void *state);
} contender;

enum { MAX_CONTENDERS = 12 };

typedef struct workload {
    const char *name;
    void *state;
    void (*move)(void *state); /* moves every object; not timed */
    /* Work that is too brief for the clock is done this many times in a tick, on different data,
     * and the time of one is reported. 0 means 1. */
    int32_t repeats;
    /* Optional, for answers that floats get only nearly right: each tick writes one number for each
     * repeat here. All but the share `may_differ` must be within `tolerance` of Graze's. */
    const float *values;
    double tolerance, may_differ;
    /* How many times as fast as each peer Graze should be. 0 is no target, and --quick leaves out a
     * library that has none. */
    double targets[PEERS];
    /* Optional: Graze may take up to `max_growth` times as long as on this earlier workload. */
    const char *grows_from;
    double max_growth;
    contender contenders[MAX_CONTENDERS]; /* Graze first; those with no tick are passed over */
} workload;

typedef struct bench bench;

/* For a peer's inner function, so that its constant arguments are folded as if written in place. */
#define BENCH_INLINE static inline __attribute__((always_inline))

/* Unlike fminf and fmaxf, which must mind NaN, these are one instruction. */
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

/* Whether the command line asks for this workload. */
bool bench_wants(const bench *b, const char *name);

/* Checks the contenders' answers, times them and prints the result. */
void bench_run(bench *b, const workload *work);

/* Zeroed memory on a cache line's boundary, for free(). Ends the program if there is none. */
void *bench_allocate(size_t count, size_t size);

/* One hit's share of a digest. Add the shares up, so that the order of the hits does not matter.
 * The mixing is the first round of SplitMix64. */
static inline uint64_t bench_digest(int32_t a, int32_t b) {
    uint64_t z = ((uint64_t)(uint32_t)a << 32 | (uint32_t)b) + 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    return z ^ z >> 27;
}

#ifdef __cplusplus
}
#endif

#endif
