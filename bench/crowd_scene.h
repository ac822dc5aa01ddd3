/* Circles in float arrays that drift over a field, for the workloads of crowds and swept shots. */
#ifndef BENCH_CROWD_SCENE_H
#define BENCH_CROWD_SCENE_H

#include <graze/batch.h>

#include "bench.h"
#include "random.h"

typedef struct field_size {
    int32_t width, height;
} field_size;

typedef struct circle_set {
    int32_t count;
    field_size field;
    float *x, *y, *radius, *vx, *vy;
} circle_set;

/* The field on which `count` things are as dense as `per_screen` are on 1920 x 1080 px. */
field_size field_for(int32_t count, int32_t per_screen);

/* Radii are from `least` up to `most`. */
circle_set circle_set_make(rng *r, int32_t count, field_size field, int32_t least, int32_t most);
void circle_set_free(circle_set *set);

/* Takes a circle_set, in the form that the harness calls. The centres stay on the field. */
void circle_set_move(void *state);

grz_batch circle_set_batch(const circle_set *set);

/* Circles after a counting sort by the cell of their centre, as a game would write it. The field
 * has a border of one empty cell. */
typedef struct plain_cells {
    int32_t columns, rows;
    int32_t *starts, *cells; /* by cell, and by the game's index */
    int32_t *ids, *sorted_cells;
    float *x, *y, *radius;
} plain_cells;

enum { PLAIN_CELL_SHIFT = 4, PLAIN_CELL = 1 << PLAIN_CELL_SHIFT };

plain_cells plain_cells_make(const circle_set *set);
void plain_cells_sort(plain_cells *grid, const circle_set *set);
void plain_cells_free(plain_cells *grid);

#endif
