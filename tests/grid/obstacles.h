/* A scene's items as an array of shapes, for brute force to go through, and questions to ask. */
#ifndef TESTS_GRID_OBSTACLES_H
#define TESTS_GRID_OBSTACLES_H

#include "scene.h"

enum { MOST_OBSTACLES = 400, MOST_IGNORED = 40 };

typedef struct obstacles {
    scene *set;
    int32_t count;
    grz_shape shapes[MOST_OBSTACLES]; /* nothing, for an item that is dead or bad */
    uint32_t layers[MOST_OBSTACLES];
} obstacles;

/* Makes and builds the scene of a round. Rounds go through every layout and kind. */
void obstacles_make(obstacles *out, rng *r, int32_t round);

/* Options that may name layers, and items to ignore, which are put in `ignored`. */
grz_grid_query random_grid_query(rng *r, const obstacles *all, int32_t ignored[MOST_IGNORED]);

/* Copies the shapes, with nothing in place of those that a query leaves out. */
void obstacles_asked(grz_shape *out, const obstacles *all, const grz_grid_query *query);

/* A place on or near one of the items. */
grz_vec random_place(rng *r, const obstacles *all);

/* A convex shape at about that place: often small, and sometimes long and aslant. */
grz_shape random_probe(rng *r, grz_vec at);

/* A move of any length, often along an axis or a diagonal. */
grz_vec random_move(rng *r);

#endif
