/* The scene of the broad-phase workloads, which find overlapping pairs: shots against enemies, or
 * all pairs among boxes. */
#ifndef BENCH_PAIR_SCENE_H
#define BENCH_PAIR_SCENE_H

#include <graze/grid.h>

#include "bench.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A box by its top-left corner, or a circle by its centre with its radius as both sizes. */
typedef struct actor {
    float x, y, vx, vy, width, height;
} actor;

typedef enum pair_layout {
    LAYOUT_EVEN,
    LAYOUT_CLUSTERED, /* 90% of the shots inside 64 x 64 px, with two enemies on the edge of that */
    LAYOUT_ONE_CELL,  /* everything inside 8 x 8 px */
    LAYOUT_MIXED,     /* boxes or enemies from 2 to 512 px across, as many in each octave */
    LAYOUT_OFF_FIELD  /* half of each set up to 100,000 px away */
} pair_layout;

typedef struct pair_options {
    int32_t indexed; /* enemies; or boxes, if there are no shots */
    int32_t shots;
    int32_t width, height; /* of the field */
    pair_layout layout;
    bool in_fixed; /* Graze reads arrays of 24.8 */
} pair_options;

/* Graze and the plain code read the arrays. The libraries hand back pointers, so they get structs.
 */
typedef struct actor_set {
    int32_t count;
    actor *actors;
    struct region *regions; /* where each one bounces about */
    float *x, *y, *width, *height;
    grz_fixed *fixed; /* optional: those four arrays in 24.8, end to end */
    grz_batch batch;
} actor_set;

typedef struct pair_scene {
    pair_options options;
    actor_set indexed, shots;
    void *grid_memory;
    grz_pair *pairs;
    int32_t pair_count, pair_room;
} pair_scene;

void pair_scene_start(pair_scene *scene, const pair_options *options);
void pair_scene_free(pair_scene *scene);

/* These take a pair_scene, in the form that the harness calls. */
void pair_scene_move(void *state);
void pair_scene_graze(void *state);
uint64_t pair_scene_answer(void *state);

typedef struct hash_setting {
    double cell_size;
    int32_t entries_each; /* in the table, for each indexed object */
} hash_setting;

/* Chipmunk's spatial hash, or its tree if the cell size is 0. */
contender pair_chipmunk(pair_scene *scene, hash_setting hash);
void pair_chipmunk_free(const contender *chipmunk);

/* Box2D's tree, with leaves stretched to cover this many ticks of movement. */
contender pair_box2d(pair_scene *scene, float ticks_ahead);
void pair_box2d_free(const pair_scene *scene, const contender *box2d);

/* A game's own tests, which the libraries use as their narrow phase. */
static inline bool circles_overlap(const actor *a, const actor *b) {
    const float dx = a->x - b->x;
    const float dy = a->y - b->y;
    const float reach = a->width + b->width;
    return dx * dx + dy * dy <= reach * reach;
}

static inline bool boxes_overlap(const actor *a, const actor *b) {
    return ((int)(a->x < b->x + b->width) & (int)(b->x < a->x + a->width) &
            (int)(a->y < b->y + b->height) & (int)(b->y < a->y + a->height)) != 0;
}

/* Lists a candidate, and keeps it if it hits. With no branch, a peer mispredicts nothing here. */
static inline void record_pair(pair_scene *scene, int32_t a, int32_t b, bool hit) {
    scene->pairs[scene->pair_count].a = a;
    scene->pairs[scene->pair_count].b = b;
    scene->pair_count += hit;
}

#ifdef __cplusplus
}
#endif

#endif
