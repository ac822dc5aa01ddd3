/* The canyon: one mask, into which a row of rock is stamped each tick, and out of which shots take
 * bites. It is a ring, so it lies on the screen as two shapes, one above the other. */
#ifndef SHMUP_TERRAIN_H
#define SHMUP_TERRAIN_H

#include "world.h"

/* One row of a sprite, as it lies in a row of the terrain. */
typedef struct strip {
    const grz_frame *frame;
    int32_t x, y; /* on the screen, and in the frame */
    bool flipped;
} strip;

enum { MAX_STRIPS = 3 };

/* The shapes borrow the mask, so this must stay where it was filled. */
typedef struct ground {
    grz_mask mask;
    grz_shape halves[2];
} ground;

void terrain_start(world *w);

/* Moves it down by one pixel. */
void terrain_scroll(world *w);

void terrain_ground(ground *out, const terrain *t);

/* The row of the mask that lies at a height on the screen. */
int32_t terrain_row_at(const terrain *t, int32_t screen_y);

/* Lists what a row of the mask was stamped from, and returns how many. */
int32_t terrain_strips(const terrain *t, int32_t row, strip strips[MAX_STRIPS]);

void terrain_dig(terrain *t, grz_vec at, double radius);

#endif
