/* The libraries that the bullet workloads are measured against. Each indexes the player, which is
 * the smaller set, and looks every living bullet up. */
#ifndef BENCH_SWARM_PEERS_H
#define BENCH_SWARM_PEERS_H

#include "bench.h"
#include "swarm.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Chipmunk's spatial hash with cells of this size or, given 0, its tree. */
contender swarm_chipmunk(swarm *s, double cell_size);
void swarm_chipmunk_free(const contender *chipmunk);

contender swarm_box2d(swarm *s);
void swarm_box2d_free(const contender *box2d);

#ifdef __cplusplus
}
#endif

#endif
