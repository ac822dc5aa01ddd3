/* The scenario's parts about batches and grids. */
#include "../scenario.h"

enum { CROWD = 700, FIELDS = 7, CAPACITY = 512 };

typedef union number {
    float real;
    int32_t whole;
} number;

typedef struct crowd {
    number values[CROWD * FIELDS];
    uint8_t layers[CROWD];
    grz_shape shape;
} crowd;

static number in_format(double pixels, grz_format format) {
    static const double scales[] = {1, 256, 65536, 1};
    return format == GRZ_FLOAT ? (number){.real = (float)pixels}
                               : (number){.whole = (int32_t)(pixels * scales[format])};
}

/* Items in any format, as structs or as arrays, with some dead and some that are not numbers. */
static grz_batch roll_crowd(crowd *c, int32_t spread) {
    c->shape = roll_shape(0, 0, 4);
    const bool structs = roll(0, 0, 1);
    grz_batch batch = {.count = roll(1, 0, CROWD),
                       .kind = (grz_batch_kind)roll(2, GRZ_CIRCLES, GRZ_SHAPES),
                       .format = (grz_format)roll(3, GRZ_FLOAT, GRZ_INTEGER),
                       .layers = GRZ_ARRAY(c->layers),
                       .origin = {roll_pixels(4, -9, 9), 0},
                       .shape = &c->shape,
                       .angle_unit = (grz_angle_unit)roll(5, GRZ_DEGREES, GRZ_TURNS)};
    grz_column *columns[FIELDS] = {
        &batch.x,         &batch.y,     batch.kind == GRZ_BOXES ? &batch.width : &batch.radius,
        &batch.height,    &batch.angle, &batch.velocity_x,
        &batch.velocity_y};
    const int32_t largest = roll(6, 0, 9) ? 8 : 200;
    for (int32_t field = 0; field < FIELDS; field++) {
        number *first = &c->values[structs ? field : field * CROWD];
        *columns[field] =
            (grz_column){.first = first, .stride = structs ? FIELDS * 4 : 4, .size = 4};
        for (int32_t i = 0; i < batch.count; i++) {
            next_round();
            number *value = &first[structs ? i * FIELDS : i];
            *value = in_format(field < 2 ? roll_pixels(0, -spread, spread)
                                         : roll_pixels(0, field < 4 ? 0 : -largest, largest),
                               batch.format);
            value->whole = roll(1, 0, 999) ? value->whole : 0x7fc00000;
            c->layers[i] = (uint8_t)roll(2, 0, 7);
        }
    }
    return batch;
}

static grz_query roll_query(void) {
    return (grz_query){.graze = roll(40, 0, 1) * roll_pixels(41, 0, 16),
                       .layers = (uint32_t)roll(42, 0, 3)};
}

static crowd crowds[2];
static grz_hit hits[CAPACITY];

void scenario_batches(void) {
    static grz_timed_hit timed[CAPACITY];
    for (int32_t i = 0; i < 150; i++) {
        const grz_batch batch = roll_crowd(&crowds[0], 150);
        const grz_shape player = roll_shape(0, 0, 20);
        const grz_query query = roll_query();
        int32_t bad;
        note(grz_batch_check(&batch, &bad));
        note(bad);
        note_hits(grz_batch_hits(&batch, &player, &query, hits, CAPACITY), hits, CAPACITY);
        const int32_t total =
            grz_batch_sweep(&batch, &player, roll_pixels(0, -30, 30), 3, &query, timed, CAPACITY);
        note(total);
        for (int32_t k = 0; k < total && k < CAPACITY; k++) {
            note(timed[k].index * 2 + (int32_t)timed[k].kind);
            note_number(timed[k].time);
        }
    }
}

static void note_pairs(int32_t total, const grz_pair *pairs) {
    note(total);
    for (int32_t i = 0; i < total && i < CAPACITY; i++) {
        note(pairs[i].a * CROWD + pairs[i].b);
    }
}

void scenario_grids(void) {
    static uint8_t memory[GRZ_GRID_BYTES(CROWD) + 8];
    static grz_pair pairs[CAPACITY];
    for (int32_t i = 0; i < 80; i++) {
        const grz_batch items = roll_crowd(&crowds[0], 600);
        const grz_batch others = roll_crowd(&crowds[1], 700);
        const grz_shape player = roll_shape(0, 0, 100);
        const grz_query query = roll_query();
        const grz_grid_options options = {.cell_size = roll(0, 0, 2) * 8};
        const grz_grid *grid = NULL;
        note(grz_grid_build(&grid, &items, &options, memory + i % 8, GRZ_GRID_BYTES(CROWD)));
        note_hits(grz_grid_hits(grid, &player, &query, hits, CAPACITY), hits, CAPACITY);
        note_pairs(grz_grid_against(grid, &others, &query, pairs, CAPACITY), pairs);
        note_pairs(grz_grid_pairs(grid, &query, pairs, CAPACITY), pairs);
    }
}
