/* The data of the grid's workloads: shots against enemies, or all pairs among boxes. */
#ifndef BENCH_MELEE_H
#define BENCH_MELEE_H

#include <graze/grid.h>

#include "bench.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A box by its top-left corner, or a circle by its centre with its radius as both sizes. Every
 * length is a multiple of 1/8 px, so that float arithmetic finds the exact hits too. */
typedef struct actor {
    float x, y, vx, vy, width, height;
} actor;

typedef enum melee_layout {
    MELEE_EVEN,
    MELEE_CLUSTERED, /* 90% of the shots inside 64 x 64 px, with two enemies on the edge of that */
    MELEE_ONE_CELL,  /* everything inside 8 x 8 px */
    MELEE_MIXED,     /* boxes or enemies from 2 to 512 px across, as many in each octave */
    MELEE_OFF_FIELD  /* half of each set up to 100,000 px away */
} melee_layout;

typedef struct melee_options {
    int32_t indexed; /* enemies; or boxes, if there are no shots */
    int32_t shots;
    int32_t width, height; /* of the field */
    melee_layout layout;
} melee_options;

/* The peers read the structs, and Graze the same numbers in arrays of 24.8. */
typedef struct cast {
    int32_t count;
    actor *actors;
    struct stage *stages; /* where each one bounces about */
    grz_fixed *x, *y, *width, *height;
    grz_batch batch;
} cast;

typedef struct melee {
    cast indexed, shots;
    void *grid_memory;
    grz_pair *pairs;
    int32_t pair_count, pair_room;
} melee;

void melee_start(melee *m, const melee_options *options);
void melee_free(melee *m);

/* These take a melee, in the form that the harness calls. */
void melee_move(void *state);
void melee_graze(void *state);
void melee_plain(void *state);
uint64_t melee_answer(void *state);

typedef struct hash_setting {
    double cell_size;
    int32_t entries_each; /* in the table, for each indexed object */
} hash_setting;

/* Chipmunk's spatial hash, or its tree if the cell size is 0. */
contender melee_chipmunk(melee *m, hash_setting hash);
void melee_chipmunk_free(const contender *chipmunk);

/* Box2D's tree, with leaves stretched to cover this many ticks of movement. */
contender melee_box2d(melee *m, float ticks_ahead);
void melee_box2d_free(const melee *m, const contender *box2d);

/* A game's own tests, which the peers use as their narrow phase. */
static inline bool circles_meet(const actor *a, const actor *b) {
    const float dx = a->x - b->x;
    const float dy = a->y - b->y;
    const float reach = a->width + b->width;
    return dx * dx + dy * dy <= reach * reach;
}

static inline bool boxes_meet(const actor *a, const actor *b) {
    return ((int)(a->x < b->x + b->width) & (int)(b->x < a->x + a->width) &
            (int)(a->y < b->y + b->height) & (int)(b->y < a->y + a->height)) != 0;
}

/* Lists a candidate, and keeps it if it hits. With no branch, a peer mispredicts nothing here. */
static inline void melee_note(melee *m, int32_t a, int32_t b, bool hit) {
    m->pairs[m->pair_count].a = a;
    m->pairs[m->pair_count].b = b;
    m->pair_count += hit;
}

#ifdef __cplusplus
}
#endif

#endif
