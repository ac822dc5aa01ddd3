/* Columns of 16 bits where they are written, and the functions that stand beside macros. */
#include <complex.h>

#include "support/testing.h"

enum { BODIES = 300, TILES = 8 };

static uint8_t scratch[GRZ_SEPARATE_BYTES(BODIES)];

/* Each body's x, y, size and move, twice. */
static int16_t narrow[BODIES][5];
static int32_t wide[BODIES][5];

#define BATCH_OF(rows, its_format)                                                                 \
    (grz_batch) {                                                                                  \
        .count = BODIES, .kind = GRZ_BOXES, .format = (its_format),                                \
        .x = GRZI_COLUMN(rows, (rows)[0][0]), .y = GRZI_COLUMN(rows, (rows)[0][1]),                \
        .width = GRZI_COLUMN(rows, (rows)[0][2]), .height = GRZI_COLUMN(rows, (rows)[0][2]),       \
        .velocity_x = GRZI_COLUMN(rows, (rows)[0][3]),                                             \
        .velocity_y = GRZI_COLUMN(rows, (rows)[0][4])                                              \
    }

static void fill_bodies(rng *r, int32_t one) {
    static const int32_t ranges[5][2] = {{-50, 50}, {-50, 50}, {1, 6}, {-9, 9}, {-9, 9}};
    for (int32_t i = 0; i < BODIES; i++) {
        for (int32_t k = 0; k < 5; k++) {
            wide[i][k] = narrow[i][k] =
                (int16_t)random_int(r, ranges[k][0] * one, ranges[k][1] * one);
        }
    }
}

static void assert_bodies_agree(void) {
    for (int32_t i = 0; i < BODIES * 5; i++) {
        assert_int_equal(narrow[i / 5][i % 5], wide[i / 5][i % 5]);
    }
}

static grz_tilemap open_map(const uint8_t *cells) {
    return (grz_tilemap){.cells = cells,
                         .columns = TILES,
                         .rows = TILES,
                         .tile_width = 16,
                         .tile_height = 16,
                         .origin = {-64, -64},
                         .open = true};
}

TEST(sixteen_bits_are_moved_and_pushed_as_thirty_two_are) {
    rng r = {1};
    for (int32_t round = 0; round < 16; round++) {
        uint8_t cells[TILES * TILES];
        for (int32_t i = 0; i < COUNT_OF(cells); i++) {
            cells[i] = random_chance(&r, 20);
        }
        const grz_tilemap map = open_map(cells);
        const grz_format format = round % 2 ? GRZ_INTEGER : GRZ_FIXED_24_8;
        const grz_batch shorts = BATCH_OF(narrow, format);
        const grz_batch longs = BATCH_OF(wide, format);
        fill_bodies(&r, format == GRZ_INTEGER ? 1 : GRZ_ONE);

        uint8_t outcomes[2][BODIES];
        assert_ok(grz_move_batch(&shorts, &map, NULL, outcomes[0]));
        assert_ok(grz_move_batch(&longs, &map, NULL, outcomes[1]));
        assert_memory_equal(outcomes[0], outcomes[1], BODIES);
        assert_bodies_agree();

        grz_shape round_post;
        const grz_obstacle post = {.shape = &round_post};
        assert_ok(grz_circle(&round_post, 3, 5, 20));
        assert_ok(grz_move_and_slide_batch(&shorts, &post, 1, NULL, outcomes[0]));
        assert_ok(grz_move_and_slide_batch(&longs, &post, 1, NULL, outcomes[1]));
        assert_memory_equal(outcomes[0], outcomes[1], BODIES);
        assert_bodies_agree();

        grz_separate_options options = {.weight = shorts.width, .as_moves = round / 2 % 2};
        const int32_t changed = grz_separate(&shorts, &options, scratch, sizeof scratch);
        options.weight = longs.width;
        assert_int_equal(grz_separate(&longs, &options, scratch, sizeof scratch), changed);
        assert_true(changed > 0);
        assert_bodies_agree();
    }
}

TEST(nothing_is_written_past_the_range_of_sixteen_bits) {
    static const uint8_t cells[TILES * TILES];
    const grz_tilemap map = open_map(cells);
    for (int32_t round = 0; round < 2; round++) {
        int32_t x[] = {40000, 40000, 40000};
        int16_t y[] = {INT16_MAX - 1, INT16_MIN + 1, INT16_MAX - 1};
        const int16_t dy[] = {1, -1, 2};
        grz_batch batch = {.count = 3,
                           .kind = GRZ_BOXES,
                           .format = round ? GRZ_INTEGER : GRZ_FIXED_24_8,
                           .x = GRZ_ARRAY(x),
                           .y = GRZ_ARRAY(y),
                           .width = GRZ_SAME(100),
                           .height = GRZ_SAME(8),
                           .velocity_x = GRZ_SAME(0),
                           .velocity_y = GRZ_ARRAY(dy)};
        uint8_t outcomes[3];
        assert_ok(grz_move_batch(&batch, &map, NULL, outcomes));
        assert_memory_equal(outcomes, ((uint8_t[]){0, 0, GRZ_REFUSED}), sizeof outcomes);
        assert_memory_equal(y, ((int16_t[]){INT16_MAX, INT16_MIN, INT16_MAX - 1}), sizeof y);
        assert_ok(grz_move_and_slide_batch(&batch, NULL, 0, NULL, outcomes));
        assert_memory_equal(y, ((int16_t[]){INT16_MAX, INT16_MIN, INT16_MAX - 1}), sizeof y);
        assert_int_equal(outcomes[0] & outcomes[1] & outcomes[2], GRZ_REFUSED);
        assert_int_equal(grz_separate(&batch, NULL, scratch, sizeof scratch), 1);
        assert_int_equal(y[0], INT16_MAX);
        assert_true(y[2] < INT16_MAX - 1);

        batch.format = GRZ_FIXED_16_16;
        assert_status(grz_batch_check(&batch, NULL), GRZ_ERROR_COLUMN);
    }
}

TEST(a_column_can_be_half_of_a_complex_number) {
    const double complex positions[] = {1 + 2 * I, 30 + 40 * I};
    const double *halves = (const double *)positions;
    grz_batch batch = {.count = 2};
    assert_ok(grz_column_at(&batch.x, &halves[0], sizeof *positions, GRZ_TYPE_DOUBLE));
    assert_ok(grz_column_at(&batch.y, &halves[1], sizeof *positions, GRZ_TYPE_DOUBLE));
    assert_ok(grz_column_same(&batch.radius, 5));
    grz_shape item, expected;
    assert_ok(grz_batch_item(&item, &batch, 1));
    assert_ok(grz_circle(&expected, 30, 40, 5));
    assert_memory_equal(&item, &expected, sizeof item);

    assert_status(grz_column_at(NULL, halves, 8, GRZ_TYPE_DOUBLE), GRZ_ERROR_NULL);
    assert_status(grz_column_at(&batch.x, halves, 7, GRZ_TYPE_DOUBLE), GRZ_ERROR_COLUMN);
    assert_status(grz_column_at(&batch.x, halves, SIZE_MAX, GRZ_TYPE_INT8), GRZ_ERROR_COLUMN);
    assert_status(grz_column_at(&batch.x, halves, 8, (grz_number_type)5), GRZ_ERROR_OPTION);
    assert_status(grz_column_same(NULL, 1), GRZ_ERROR_NULL);
    assert_ok(grz_batch_check(&batch, NULL));
    assert_ok(grz_column_at(&batch.x, NULL, 8, GRZ_TYPE_DOUBLE));
    assert_status(grz_batch_check(&batch, NULL), GRZ_ERROR_COLUMN);
}

TEST(each_size_has_a_function) {
    assert_int_equal(grz_mask_bytes(33, 7), GRZ_MASK_BYTES(33, 7));
    assert_int_equal(grz_separate_bytes(77), GRZ_SEPARATE_BYTES(77));
    assert_int_equal(grz_snapshot_bytes(5, 11), GRZ_SNAPSHOT_BYTES(5, 11));
    assert_int_equal(grz_shape_table_bytes(9), GRZ_SHAPE_TABLE_BYTES(9));
    assert_int_equal(grz_mask_bytes(-1, 1) + grz_mask_bytes(1, GRZ_MAX_EXTENT + 1), 0);
    assert_int_equal(grz_snapshot_bytes(-1, 1) + grz_snapshot_bytes(1, -1), 0);
    assert_int_equal(grz_separate_bytes(-1) + grz_shape_table_bytes(-1), 0);
}

/* As another language sees it. */
#undef grz_heap

TEST(the_heap_is_a_symbol) {
    grz_world *world = NULL;
    assert_ok(grz_world_create(&world, NULL, grz_heap()));
    assert_non_null(world);
    grz_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sixteen_bits_are_moved_and_pushed_as_thirty_two_are),
        cmocka_unit_test(nothing_is_written_past_the_range_of_sixteen_bits),
        cmocka_unit_test(a_column_can_be_half_of_a_complex_number),
        cmocka_unit_test(each_size_has_a_function),
        cmocka_unit_test(the_heap_is_a_symbol),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
