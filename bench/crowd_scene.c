#include "crowd_scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DRIFT = 3, PADDING = 16 };

field_size field_for(int32_t count, int32_t per_screen) {
    const double scale = sqrt((double)count / per_screen);
    return (field_size){(int32_t)(1920 * scale), (int32_t)(1080 * scale)};
}

static float *random_column(rng *r, int32_t count, int32_t low, int32_t high) {
    float *values = bench_allocate((size_t)count, sizeof *values);
    for (int32_t i = 0; i < count; i++) {
        values[i] = (float)random_int(r, low * 16, high * 16 - 1) / 16;
    }
    return values;
}

circle_set circle_set_make(rng *r, int32_t count, field_size field, int32_t least, int32_t most) {
    circle_set set = {.count = count, .field = field};
    set.x = random_column(r, count, 0, field.width);
    set.y = random_column(r, count, 0, field.height);
    set.radius = random_column(r, count, least, most);
    set.vx = random_column(r, count, -DRIFT, DRIFT);
    set.vy = random_column(r, count, -DRIFT, DRIFT);
    return set;
}

void circle_set_free(circle_set *set) {
    free(set->x);
    free(set->y);
    free(set->radius);
    free(set->vx);
    free(set->vy);
}

static void drift(float *at, float *speed, int32_t count, int32_t span) {
    for (int32_t i = 0; i < count; i++) {
        const float next = at[i] + speed[i];
        const bool leaves = next < 0 || next >= (float)span;
        speed[i] = leaves ? -speed[i] : speed[i];
        at[i] = leaves ? at[i] : next;
    }
}

void circle_set_move(void *state) {
    const circle_set *set = state;
    drift(set->x, set->vx, set->count, set->field.width);
    drift(set->y, set->vy, set->count, set->field.height);
}

grz_batch circle_set_batch(const circle_set *set) {
    return (grz_batch){.count = set->count,
                       .x = GRZ_ARRAY(set->x),
                       .y = GRZ_ARRAY(set->y),
                       .radius = GRZ_ARRAY(set->radius),
                       .velocity_x = GRZ_ARRAY(set->vx),
                       .velocity_y = GRZ_ARRAY(set->vy)};
}

plain_cells plain_cells_make(const circle_set *set) {
    const size_t room = (size_t)set->count + PADDING;
    plain_cells grid = {.columns = (set->field.width >> PLAIN_CELL_SHIFT) + 3,
                        .rows = (set->field.height >> PLAIN_CELL_SHIFT) + 3};
    grid.starts = bench_allocate((size_t)(grid.columns * grid.rows) + 1, sizeof *grid.starts);
    grid.cells = bench_allocate(room, sizeof *grid.cells);
    grid.ids = bench_allocate(room, sizeof *grid.ids);
    grid.sorted_cells = bench_allocate(room, sizeof *grid.sorted_cells);
    grid.x = bench_allocate(room, sizeof *grid.x);
    grid.y = bench_allocate(room, sizeof *grid.y);
    grid.radius = bench_allocate(room, sizeof *grid.radius);
    return grid;
}

void plain_cells_sort(plain_cells *grid, const circle_set *set) {
    const plain_cells g = *grid;
    const circle_set c = *set;
    memset(g.starts, 0, (size_t)(g.columns * g.rows + 1) * sizeof *g.starts);
    for (int32_t i = 0; i < c.count; i++) {
        g.cells[i] = (((int32_t)c.y[i] >> PLAIN_CELL_SHIFT) + 1) * g.columns +
                     ((int32_t)c.x[i] >> PLAIN_CELL_SHIFT) + 1;
    }
    for (int32_t i = 0; i < c.count; i++) {
        g.starts[g.cells[i]]++;
    }
    for (int32_t cell = 0, sum = 0; cell <= g.columns * g.rows; cell++) {
        sum += g.starts[cell];
        g.starts[cell] = sum;
    }
    for (int32_t i = 0; i < c.count; i++) {
        g.ids[--g.starts[g.cells[i]]] = i;
    }
    for (int32_t place = 0; place < c.count; place++) {
        const int32_t i = g.ids[place];
        g.sorted_cells[place] = g.cells[i];
        g.x[place] = c.x[i];
        g.y[place] = c.y[i];
        g.radius[place] = c.radius[i];
    }
}

void plain_cells_free(plain_cells *grid) {
    free(grid->starts);
    free(grid->cells);
    free(grid->ids);
    free(grid->sorted_cells);
    free(grid->x);
    free(grid->y);
    free(grid->radius);
}
