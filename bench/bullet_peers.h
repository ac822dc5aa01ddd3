/* The libraries that the bullet workloads are measured against. Each indexes the player, which is
 * the smaller set, and looks every living bullet up. */
#ifndef BENCH_BULLET_PEERS_H
#define BENCH_BULLET_PEERS_H

#include "bench.h"
#include "bullet_scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Chipmunk's spatial hash with cells of this size or, given 0, its tree. */
contender bullet_chipmunk(bullet_scene *s, double cell_size);
void bullet_chipmunk_free(const contender *chipmunk);

contender bullet_box2d(bullet_scene *s);
void bullet_box2d_free(const contender *box2d);

#ifdef __cplusplus
}
#endif

#endif
