/* The scenario's part about batches with extras, and columns of 16 bits. */
#include "../scenario.h"

enum { ITEMS = 300, KINDS = 8, ROOM = 64, FIELD = 100 };

typedef struct bullet {
    float x, y, vx, vy, angle, scale_x, scale_y, graze;
    int16_t units[8]; /* the same, in 8.8 */
    uint8_t kind;
} bullet;

static bullet bullets[ITEMS];
static uint8_t grid_memory[GRZ_SEPARATE_BYTES(ITEMS)];

static const grz_shape_table *roll_table(void) {
    static uint8_t memory[GRZ_SHAPE_TABLE_BYTES(KINDS)];
    static uint8_t mask_memory[GRZ_MASK_BYTES(8, 8)];
    static grz_mask mask;
    grz_shape shapes[KINDS];
    for (int32_t i = 1; i < KINDS; i++) {
        shapes[i] = roll_shape(0, 0, 6);
    }
    grz_mask_blank(&mask, 8, 8, mask_memory, sizeof mask_memory);
    grz_mask_paint(&mask, &shapes[1], true);
    grz_mask_shape(&shapes[0], &mask, -4, -4);
    const grz_shape_table *table = NULL;
    note(grz_shape_table_make(&table, shapes, KINDS, memory, sizeof memory));
    return table;
}

static void roll_bullet(bullet *b) {
    static const int32_t ranges[8][2] = {{-FIELD, FIELD}, {-FIELD, FIELD}, {-20, 20}, {-20, 20},
                                         {-120, 120},     {0, 3},          {0, 3},    {0, 5}};
    float *const fields[8] = {&b->x,     &b->y,       &b->vx,      &b->vy,
                              &b->angle, &b->scale_x, &b->scale_y, &b->graze};
    next_round();
    b->kind = (uint8_t)roll(20, 0, KINDS);
    for (int32_t i = 0; i < 8; i++) {
        const int32_t slot = i == 6 && roll(21, 0, 1) ? 5 : i;
        const bool is_zero = b->kind == 0 && i >= 4 && i <= 6;
        const double value = is_zero ? 0 : roll_pixels(slot, ranges[i][0], ranges[i][1]);
        *fields[i] = (float)value;
        b->units[i] = (int16_t)grz_to_fixed(value);
    }
}

static void note_queries(const grz_batch *batch) {
    grz_hit hits[ROOM];
    grz_timed_hit timed[ROOM];
    grz_stats stats = {0};
    const grz_shape shape = roll_shape(0, 0, 20);
    const grz_query query = {.graze = roll_pixels(30, 0, 8), .stats = &stats, .item_graze = true};
    note_hits(grz_batch_hits(batch, &shape, &query, hits, ROOM), hits, ROOM);
    const int32_t total =
        grz_batch_sweep(batch, &shape, roll_pixels(31, -9, 9), 3, &query, timed, ROOM);
    note(total);
    for (int32_t i = 0; i < total && i < ROOM; i++) {
        note(2 * timed[i].index + (int32_t)timed[i].kind);
        note_number(timed[i].time);
    }
    note(stats.candidates);
    for (int32_t i = 0; i < ROOM; i++) {
        grz_shape item = {0};
        note(grz_batch_item(&item, batch, i) == GRZ_OK);
        note_shape(&item);
    }
}

static void note_pairs(int32_t total, const grz_pair *pairs) {
    note(total);
    for (int32_t i = 0; i < total && i < ROOM; i++) {
        note(pairs[i].a * ITEMS + pairs[i].b);
    }
}

static void note_grid(const grz_batch *batch) {
    grz_pair pairs[ROOM];
    grz_shot_hit shots[ROOM];
    grz_neighbour nearest[4];
    const grz_grid *grid = NULL;
    grz_batch few = *batch;
    few.count = 20;
    note(grz_grid_build(&grid, batch, NULL, grid_memory, sizeof grid_memory));
    note_pairs(grz_grid_pairs(grid, NULL, pairs, ROOM), pairs);
    note_pairs(grz_grid_against(grid, &few, NULL, pairs, ROOM), pairs);
    for (int32_t i = grz_sweep_shots(&few, grid, NULL, NULL, shots, ROOM); i-- > 0;) {
        note(shots[i].item);
        note_number(shots[i].time);
    }
    const grz_shape shape = roll_shape(0, 0, 5);
    for (int32_t i = grz_grid_nearest(grid, &shape, FIELD, NULL, nearest, 4); i-- > 0;) {
        note(nearest[i].index);
        note_number(nearest[i].distance);
    }
}

void scenario_extras(void) {
    for (int32_t round = 0; round < 8; round++) {
        const bool shorts = round % 2;
        for (int32_t i = 0; i < ITEMS; i++) {
            roll_bullet(&bullets[i]);
        }
#define COLUMN(field, place) (shorts ? GRZ_FIELD(bullets, units[place]) : GRZ_FIELD(bullets, field))
        grz_batch_extras extras = {.shapes = roll_table()};
        extras.shape_index = GRZ_FIELD(bullets, kind);
        extras.scale_x = COLUMN(scale_x, 5);
        extras.scale_y = COLUMN(scale_y, 6);
        extras.graze = COLUMN(graze, 7);
        grz_batch batch = {.count = ITEMS, .kind = GRZ_SHAPES, .extras = &extras};
        batch.format = shorts ? GRZ_FIXED_24_8 : GRZ_FLOAT;
        batch.x = COLUMN(x, 0);
        batch.y = COLUMN(y, 1);
        batch.velocity_x = COLUMN(vx, 2);
        batch.velocity_y = COLUMN(vy, 3);
        batch.angle = COLUMN(angle, 4);
#undef COLUMN
        note_queries(&batch);
        note_grid(&batch);

        batch.kind = GRZ_CIRCLES;
        batch.radius = extras.graze;
        batch.extras = NULL;
        note(grz_separate(&batch, NULL, grid_memory, sizeof grid_memory));
        note_queries(&batch);
    }
}
