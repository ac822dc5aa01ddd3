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

/* All the enemy's bullets, by their places in the world's array. Each is on the layer of its kind.
 * The batch holds until the next call. */
grz_batch enemy_bullets(const world *w);

static inline uint32_t layer_of(bullet_kind kind) {
    return 1U << kind;
}

/* The kind of the bullet at a place in the world's array. */
bullet_kind bullet_kind_at(int32_t place);

/* The ship's shots. It fills `hitbox`, which the batch may borrow. */
grz_batch ship_shots(const world *w, grz_shape *hitbox);

#endif
