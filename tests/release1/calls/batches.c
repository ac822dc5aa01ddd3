/* Batches and grids. */
#include "calls.h"

enum { SPAN = 160, CAPACITY = 400 };

/* The columns of an item: first its lengths, and then its angle. */
enum { X, Y, WIDTH, HEIGHT, VELOCITY_X, VELOCITY_Y, LAST_X, LAST_Y, ANGLE, COLUMNS };

static grz_column sample_column(int32_t column, grz_format format) {
    static const int32_t ranges[COLUMNS][2] = {{0, SPAN}, {0, 96},   {0, 9},  {1, 12}, {-30, 30},
                                               {-30, 30}, {0, SPAN}, {0, 96}, {-6, 6}};
    static const int32_t one[] = {1, GRZ_ONE, 1 << 16, 1};
    static struct {
        float real;
        int32_t fixed;
    } items[COLUMNS][SAMPLE_ITEMS];
    for (int32_t i = 0; i < SAMPLE_ITEMS; i++) {
        const double value = random_length(i, 20 + column, ranges[column][0], ranges[column][1]);
        items[column][i].real = (float)value;
        items[column][i].fixed = (int32_t)(value * one[format]);
    }
    return format == GRZ_FLOAT ? GRZ_FIELD(items[column], real) : GRZ_FIELD(items[column], fixed);
}

grz_batch sample_batch(grz_batch_kind kind, grz_format format) {
    static uint8_t layers[SAMPLE_ITEMS];
    static grz_shape needle;
    for (int32_t i = 0; i < SAMPLE_ITEMS; i++) {
        layers[i] = (uint8_t)(i % 8);
    }
    grz_batch batch = {.count = SAMPLE_ITEMS,
                       .kind = kind,
                       .format = format,
                       .x = sample_column(X, format),
                       .y = sample_column(Y, format),
                       .layers = GRZ_ARRAY(layers),
                       .origin = {1.5, -2},
                       .velocity_x = sample_column(VELOCITY_X, format),
                       .velocity_y = sample_column(VELOCITY_Y, format)};
    if (kind == GRZ_CIRCLES) {
        batch.radius = format == GRZ_INTEGER ? GRZ_SAME(2.5) : sample_column(WIDTH, format);
    } else if (kind == GRZ_BOXES) {
        batch.width = sample_column(WIDTH, format);
        batch.height = sample_column(HEIGHT, format);
    } else {
        REQUIRE_OK(grz_capsule(&needle, -6, 0, 5, 0, 1));
        batch.shape = &needle;
        batch.angle = sample_column(ANGLE, format);
        batch.angle_unit = (grz_angle_unit)(format % 3);
    }
    return batch;
}

static grz_query sample_query(int32_t number) {
    return (grz_query){.graze = number % 3 * 4.25,
                       .layers = number % 5 == 0 ? 6 : 0,
                       .slice = number % 7 == 0 ? number % 3 : 0,
                       .slice_count = number % 7 == 0 ? 3 : 0};
}

static void call_batch(int32_t number, const grz_batch *batch) {
    const grz_shape shape = any_shape(number, 96);
    const int32_t capacity = number % 9 ? SAMPLE_ITEMS : 2;
    grz_query query = sample_query(number);
    grz_stats stats = {0};
    grz_hit hits[SAMPLE_ITEMS];
    query.stats = &stats;
    int32_t total = CALL(grz_batch_hits, batch, &shape, &query, hits, capacity);
    note_hits(total, hits, capacity);
    /* How many misses a kernel rejects early is its own business. */
    REQUIRE(stats.candidates >= total && stats.candidates <= batch->count);

    grz_batch swept = *batch;
    if (number % 11 < 4) {
        swept.velocity_x = swept.velocity_y = (grz_column){0};
        swept.previous_x = sample_column(LAST_X, batch->format);
        swept.previous_y = sample_column(LAST_Y, batch->format);
    }
    grz_timed_hit timed[SAMPLE_ITEMS];
    total = CALL(grz_batch_sweep, &swept, &shape, number % 13, -2.5, &query, timed, capacity);
    for (int32_t i = 0, listed = note_total(total, capacity); i < listed; i++) {
        note(timed[i].index);
        note(timed[i].kind);
        note(timed[i].time);
    }

    grz_shape item = {0};
    note(CALL(grz_batch_item, &item, batch, number % SAMPLE_ITEMS));
    note_shape(&item);
}

static void note_pairs(int32_t total, const grz_pair *pairs) {
    for (int32_t i = 0, listed = note_total(total, CAPACITY); i < listed; i++) {
        note(pairs[i].a);
        note(pairs[i].b);
    }
}

static void call_grid(int32_t number, const grz_batch *batch, const grz_batch *others) {
    const grz_grid_options options = {.cell_size = number % 5 * 6};
    const grz_query query = sample_query(number);
    const grz_shape shape = any_shape(number, 96);
    const size_t bytes = GRZ_GRID_BYTES(batch->count);
    void *const memory = exact_block(bytes);
    const grz_grid *grid = NULL;
    grz_hit hits[CAPACITY];
    grz_pair pairs[CAPACITY];

    note_bits(CALL(grz_grid_bytes, batch->count, &options));
    const grz_status built = CALL(grz_grid_build, &grid, batch, &options, memory, bytes);
    note(built);
    note_hits(CALL(grz_grid_hits, grid, &shape, &query, hits, CAPACITY), hits, CAPACITY);
    note_pairs(CALL(grz_grid_pairs, grid, &query, pairs, CAPACITY), pairs);
    note_pairs(CALL(grz_grid_against, grid, others, &query, pairs, CAPACITY), pairs);
    free_block(memory);
}

/* Enough items, thin or crowded, for the paths that a small batch does not take. */
static void call_with_a_crowd(void) {
    enum { CROWD = 3000 };
    static double x[CROWD];
    static double y[CROWD];
    for (int32_t number = 0; number < 12; number++) {
        const int32_t span = 200 << number % 4 * 2;
        for (int32_t i = 0; i < CROWD; i++) {
            x[i] = random_length(i, 30, -span, span);
            y[i] = random_length(i, 31, -span, span);
        }
        const grz_batch circles = {
            .count = CROWD, .x = GRZ_ARRAY(x), .y = GRZ_ARRAY(y), .radius = GRZ_SAME(5)};
        const grz_batch boxes = {.count = CROWD / (1 + number),
                                 .kind = GRZ_BOXES,
                                 .x = GRZ_ARRAY(y),
                                 .y = GRZ_ARRAY(x),
                                 .width = GRZ_SAME(14),
                                 .height = GRZ_SAME(3)};
        call_grid(number, &circles, &boxes);
        call_grid(number, &boxes, &circles);
    }
}

void call_batches(void) {
    for (int32_t number = 0; number < 288; number++) {
        /* Eight numbers in a row give each kind of shape. */
        const grz_format format = (grz_format)(number / 8 % 4);
        const grz_batch batch = sample_batch((grz_batch_kind)(number / 32 % 3), format);
        grz_batch others = sample_batch((grz_batch_kind)(number / 96), format);
        others.origin.x = 23;
        call_batch(number, &batch);
        call_grid(number, &batch, &others);

        int32_t index = 0;
        others.origin.y = number % 2 ? GRZ_MAX_POSITION - 90 : 0;
        note(CALL(grz_batch_check, &others, &index));
        note(index);
    }
    call_with_a_crowd();
}
