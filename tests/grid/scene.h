/* Seeded sets of items, and grids built from them. */
#ifndef TESTS_GRID_SCENE_H
#define TESTS_GRID_SCENE_H

#include "support/testing.h"

typedef enum layout {
    SCATTERED,
    SPARSE,      /* few neighbours each */
    ON_A_RULER,  /* multiples of 4 px, give or take a unit: exact contact and cell edges */
    IN_ONE_SPOT, /* a crowd in one cell */
    MIXED_SIZES,
    WITH_GIANTS,
    WITH_OUTLIERS,
    AT_THE_LIMITS,
    IN_A_COLUMN,
    SPECKS, /* a few units across */
    LAYOUT_COUNT
} layout;

/* A number in whichever format the batch has. */
typedef union scene_number {
    float real;
    int32_t fixed;
} scene_number;

typedef struct scene_item {
    scene_number x, y, width, height, angle;
    uint8_t layers;
} scene_item;

typedef struct scene {
    grz_batch batch;
    scene_item *items;
    int32_t *arrays; /* the same numbers column by column, which some scenes use instead */
    void *rough[6];  /* the columns that scene_roughen makes */
    grz_shape shape;
    void *memory;
    const grz_grid *grid;
} scene;

/* Some of the items are dead or bad. */
scene *scene_make(rng *r, layout where, grz_batch_kind kind, int32_t count);

/* Gives it a game's numbers, which are no whole units, and any type of column and unit of angle. */
void scene_roughen(scene *set, rng *r);

/* Builds its grid in the least memory that is allowed, at an odd address. */
void scene_build(scene *set, double cell_size);

void scene_free(scene *set);

#endif
