/* The game owns its bullets, and Graze sees them through a batch. */
#ifndef SHMUP_BULLETS_H
#define SHMUP_BULLETS_H

#include "world.h"

/* Bullets that leave one place together. */
typedef struct volley {
    bullet_kind kind;
    int32_t count;  /* 0 means 1 */
    grz_fixed step; /* from each to the next; 0 spreads them over a full circle */
    bullet middle;  /* the one in the middle of the fan; its place and velocity are filled in */
} volley;

void fire(world *w, grz_fixed_vec from, volley v);
void bullets_update(world *w);

/* Where a kind's bullets start in the world's array. */
int32_t bullets_first(bullet_kind kind);

/* The enemy's bullets, of all kinds. */
int32_t bullets_total(const world *w);

/* Puts the last bullet in the place of this one, so remove a list from its highest index down. */
void bullet_remove(world *w, bullet_kind kind, int32_t index);

/* Whether a kind is drawn, and hits, turned the way that it flies. */
static inline bool bullet_turns(bullet_kind kind) {
    return kind == RICE || kind == NEEDLE;
}

/* A view of one kind. It fills `hitbox`, which the batch may borrow. */
grz_batch bullets_batch(const world *w, bullet_kind kind, grz_shape *hitbox);

#endif
