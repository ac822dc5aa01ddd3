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
    PEER_PLAIN,
    PEER_CHIPMUNK,
    PEER_BOX2D,
    PEER_READ,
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
    /* Optional, where the objects are kept in two layouts: moves those that this peer reads, and no
     * others, so that each finds the caches as its own game would leave them. */
    void (*move_own)(void *state, peer_id peer);
    /* Work that is too brief for the clock is done this many times in a tick, on different data,
     * and the time of one is reported. 0 means 1. */
    int32_t repeats;
    /* How many times as fast as each peer Graze should be; for PEER_READ, how many times as long
     * it may take. 0 is no target, and --quick leaves that peer out. */
    double targets[PEERS];
    /* Optional: Graze may take up to `max_growth` times as long as on this earlier workload. */
    const char *grows_from;
    double max_growth;
    contender contenders[MAX_CONTENDERS]; /* Graze first; those with no tick are passed over */
} workload;

typedef struct bench bench;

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
