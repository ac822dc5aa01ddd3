/* The broad phases that a game would write for itself, over float arrays. They know the field and
 * the largest size, and check nothing. */
#ifndef BENCH_PLAIN_GRIDS_H
#define BENCH_PLAIN_GRIDS_H

#include "pair_scene.h"

/* With more objects than this, nobody would test every pair. */
enum { MAX_NAIVE = 10000 };

/* These put their contenders at `next`, and return the place after the last. Each contender's
 * state is one block, for free(). */
contender *add_plain_shots(contender *next, pair_scene *scene);
contender *add_plain_pairs(contender *next, pair_scene *scene);

/* Each such state starts with a pointer to the scene. */
static inline uint64_t plain_answer(void *state) {
    return pair_scene_answer(*(pair_scene **)state);
}

#endif
