/* grz_move_batch against grz_move, one body at a time. */
#include <math.h>
#include <string.h>

#include "sketch.h"

enum { BODIES = 300, COLUMNS = 40, ROWS = 30 };

typedef struct body_row {
    double x, y, width, height, dx, dy;
    bool alive;
} body_row;

#define BATCH_OF(rows, number, in_format)                                                          \
    (grz_batch) {                                                                                  \
        .count = (number), .kind = GRZ_BOXES, .format = (in_format), .x = GRZ_FIELD(rows, x),      \
        .y = GRZ_FIELD(rows, y), .width = GRZ_FIELD(rows, width),                                  \
        .height = GRZ_FIELD(rows, height), .velocity_x = GRZ_FIELD(rows, dx),                      \
        .velocity_y = GRZ_FIELD(rows, dy), .layers = GRZ_FIELD(rows, alive)                        \
    }

/* Moves one body as the batch should, and returns its outcome. */
static uint8_t move_alone(body_row *row, grz_vec origin, const grz_tilemap *map,
                          const grz_move_options *options) {
    grz_rect body = {row->x + origin.x, row->y + origin.y, row->width, row->height};
    grz_touch touch;
    grz_move_options searching = options ? *options : (grz_move_options){0};
    searching.touches = &touch; /* which rules out every short cut */
    grz_moved moved;
    if (!row->alive) {
        return 0;
    }
    if (grz_move(&body, row->dx, row->dy, map, &searching, &moved) != GRZ_OK) {
        return GRZ_REFUSED;
    }
    row->x = body.x - origin.x;
    row->y = body.y - origin.y;
    return (uint8_t)(moved.blocked | (moved.stuck ? GRZ_STUCK : 0) |
                     (moved.crushed ? GRZ_CRUSHED : 0));
}

static void check_batch(body_row *rows, int32_t count, grz_vec origin, const grz_tilemap *map,
                        const grz_move_options *options) {
    body_row expected[BODIES];
    uint8_t outcomes[BODIES];
    memcpy(expected, rows, (size_t)count * sizeof *rows);
    grz_batch batch = BATCH_OF(rows, count, GRZ_FLOAT);
    batch.origin = origin;
    assert_ok(grz_move_batch(&batch, map, options, outcomes));
    for (int32_t i = 0; i < count; i++) {
        assert_int_equal(outcomes[i], move_alone(&expected[i], origin, map, options));
        assert_at(rows[i], expected[i].x, expected[i].y);
    }
}

/* A share of a tile, in eighths to make ties or in any fraction. */
static double tile_share(rng *r, double tile, int32_t low, int32_t high) {
    const double share =
        random_chance(r, 70) ? random_int(r, low, high) : random_pixels(r, low, high);
    return round(tile * share * 32) / 256;
}

TEST(a_batch_moves_as_each_body_would_alone) {
    static const double sizes[] = {16, 16, 8, 24, 10.25, 128, 200, 3 / 128.0};
    rng r = {5};
    sketch level;
    uint16_t halves[COLUMNS * ROWS];
    uint32_t words[COLUMNS * ROWS];
    for (int32_t round = 0; round < 240; round++) {
        const double width = sizes[random_int(&r, 0, COUNT_OF(sizes) - 1)];
        const double height = sizes[random_int(&r, 0, COUNT_OF(sizes) - 1)];
        sketch_blank(&level, COLUMNS, ROWS, width, height);
        sketch_scatter(&level, &r, round % 2 ? "#" : "######-*_/\\cd7o", random_int(&r, 5, 30));
        grz_tilemap map = level.map;
        map.origin = (grz_vec){random_pixels(&r, -9000, 9000), random_pixels(&r, -9, 9)};
        map.open = random_chance(&r, 30);
        map.cell_bytes = 1 << round % 3;
        for (int32_t i = 0; i < COLUMNS * ROWS; i++) {
            words[i] = halves[i] =
                level.cells[i] == '.' ? (uint16_t)(round % 5 ? 5000 : 0) : level.cells[i];
            level.cells[i] = (uint8_t)(level.cells[i] == '.' ? 0 : level.cells[i]);
        }
        map.cells = map.cell_bytes == 1 ? map.cells : map.cell_bytes == 2 ? (void *)halves : words;
        if (round % 5 == 0) {
            map.tiles = NULL;
            map.tile_count = 0;
        }
        const grz_solid solid = {
            .box = {map.origin.x + 9 * width, 9 * height, 6 * width, 6 * height},
            .by = {tile_share(&r, width, -9, 9), tile_share(&r, height, -9, 9)}};
        const grz_move_options options = {.drop_through = random_chance(&r, 30),
                                          .stay_grounded = random_chance(&r, 30),
                                          .nudge = random_chance(&r, 20) ? 3 : 0,
                                          .nudge_sides = (uint32_t)random_int(&r, 0, 15),
                                          .solids = &solid,
                                          .solid_count = random_chance(&r, 30)};
        const int32_t count = random_int(&r, 200, BODIES);
        const int32_t largest = round % 4 ? 8 : 20;
        body_row rows[BODIES];
        for (int32_t i = 0; i < count; i++) {
            rows[i] = (body_row){.x = tile_share(&r, width, -4, 8 * COLUMNS),
                                 .y = tile_share(&r, height, -4, 8 * ROWS),
                                 .width = tile_share(&r, width, i > 0, largest),
                                 .height = tile_share(&r, height, 1, largest),
                                 .alive = random_chance(&r, 98)};
        }
        for (int32_t tick = 0; tick < 2; tick++) {
            for (int32_t i = 0; i < count; i++) {
                rows[i].dx = tile_share(&r, width, -9, 9);
                rows[i].dy = tile_share(&r, height, -9, 9);
            }
            check_batch(rows, count, map.origin, &map, &options);
        }
    }
}

TEST(the_widest_map_and_a_long_table_are_read_right) {
    enum { WIDE = 16384, TABLE = 2000 };
    static uint16_t cells[WIDE * 2];
    static grz_tile tiles[TABLE];
    rng r = {6};
    for (int32_t i = 0; i < TABLE; i++) {
        tiles[i].kind = random_chance(&r, 30) ? GRZ_TILE_SOLID : GRZ_TILE_EMPTY;
    }
    for (int32_t i = 0; i < COUNT_OF(cells); i++) {
        cells[i] = (uint16_t)random_int(&r, 0, TABLE + 100);
    }
    for (int32_t round = 0; round < 30; round++) {
        const double size = random_pixels(&r, 1, 127);
        const grz_tilemap map = {.cells = cells,
                                 .cell_bytes = 2,
                                 .columns = WIDE - round % 2 * 5000,
                                 .rows = 2,
                                 .tile_width = size,
                                 .tile_height = 16,
                                 .origin = {-GRZ_MAX_POSITION, 0},
                                 .tiles = tiles,
                                 .tile_count = TABLE};
        body_row rows[BODIES];
        for (int32_t i = 0; i < BODIES; i++) {
            rows[i] = (body_row){map.origin.x + tile_share(&r, size, 0, 8 * map.columns),
                                 10,
                                 1,
                                 4,
                                 tile_share(&r, size, -8, 8),
                                 5,
                                 true};
        }
        check_batch(rows, BODIES, (grz_vec){0, 0}, &map, NULL);
    }
}

TEST(packed_arrays_are_moved_in_place_whatever_they_hold) {
    static const int32_t wild[] = {INT32_MIN, INT32_MAX, INT32_MIN + 900, INT32_MAX - 900,
                                   -1,        0,         1 << 30,         (1 << 22) + 1};
    rng r = {7};
    sketch level;
    sketch_blank(&level, COLUMNS, ROWS, 16, 24);
    sketch_scatter(&level, &r, "####-/", 15);
    for (int32_t round = 0; round < 60; round++) {
        const int32_t most[] = {COLUMNS * 4096, ROWS * 6144, 4096, 4096, 1024, 1024};
        int32_t fields[6][BODIES];
        body_row rows[BODIES];
        for (int32_t i = 0; i < BODIES; i++) {
            for (int32_t f = 0; f < 6; f++) {
                fields[f][i] = round % 2 && random_chance(&r, 15)
                                   ? wild[random_int(&r, 0, COUNT_OF(wild) - 1)]
                                   : random_int(&r, f < 4 ? 1 : -most[f], most[f]);
            }
            fields[2][i] = round % 3 ? fields[2][i] : 12 * 256;
            rows[i] = (body_row){fields[0][i] / 256.0,
                                 fields[1][i] / 256.0,
                                 fields[2][i] / 256.0,
                                 fields[3][i] / 256.0,
                                 fields[4][i] / 256.0,
                                 fields[5][i] / 256.0,
                                 true};
        }
        const grz_batch batch = {.count = BODIES,
                                 .kind = GRZ_BOXES,
                                 .format = GRZ_FIXED_24_8,
                                 .x = GRZ_ARRAY(fields[0]),
                                 .y = GRZ_ARRAY(fields[1]),
                                 .width = round % 3 ? GRZ_ARRAY(fields[2]) : GRZ_SAME(12),
                                 .height = GRZ_ARRAY(fields[3]),
                                 .velocity_x = GRZ_ARRAY(fields[4]),
                                 .velocity_y = GRZ_ARRAY(fields[5])};
        uint8_t outcomes[BODIES];
        assert_ok(grz_move_batch(&batch, &level.map, NULL, outcomes));
        for (int32_t i = 0; i < BODIES; i++) {
            assert_int_equal(outcomes[i], move_alone(&rows[i], (grz_vec){0, 0}, &level.map, NULL));
            assert_at(rows[i], fields[0][i] / 256.0, fields[1][i] / 256.0);
        }
    }
}

TEST(a_bad_body_is_left_alone_and_disturbs_no_other) {
    sketch level;
    sketch_draw(&level, "....#|....#", 16);
    struct {
        float x, y, width, height, dx, dy;
        bool alive;
    } rows[] = {{1, 1, 8, 8, NAN, 0, true},  {2e6F, 1, 8, 8, 1, 0, true},
                {1, 1, -8, 8, 1, 0, true},   {1, 1, 8, 8, 20000, 0, true},
                {1, 1, 8, 8, NAN, 0, false}, {50.5F, 1, 8, 8, 9, 0.25F, true}};
    const uint8_t expected[] = {GRZ_REFUSED, GRZ_REFUSED, GRZ_REFUSED, GRZ_REFUSED, 0, GRZ_RIGHT};
    uint8_t outcomes[COUNT_OF(rows)];
    assert_ok(
        grz_move_batch(&BATCH_OF(rows, COUNT_OF(rows), GRZ_FLOAT), &level.map, NULL, outcomes));
    assert_memory_equal(outcomes, expected, sizeof expected);
    for (int32_t i = 0; i < 5; i++) {
        assert_at(rows[i], i == 1 ? 2e6 : 1, 1);
    }
    assert_at(rows[5], 56, 1.25);
}

TEST(positions_come_back_in_the_format_of_the_batch) {
    static const struct {
        grz_format format;
        int32_t one;
    } formats[] = {{GRZ_FIXED_24_8, 256}, {GRZ_FIXED_16_16, 65536}, {GRZ_INTEGER, 1}};
    sketch level;
    sketch_draw(&level, "..#|..#", 16);
    for (int32_t i = 0; i < COUNT_OF(formats); i++) {
        const int32_t one = formats[i].one;
        int32_t x[] = {-90 * one, -80 * one};
        int32_t y[] = {one, 2 * one};
        const grz_batch batch = {.count = 2,
                                 .kind = GRZ_BOXES,
                                 .format = formats[i].format,
                                 .x = GRZ_ARRAY(x),
                                 .y = GRZ_ARRAY(y),
                                 .width = GRZ_SAME(8),
                                 .height = GRZ_SAME(8),
                                 .origin = {100, 0},
                                 .velocity_x = GRZ_SAME(7),
                                 .velocity_y = GRZ_SAME(3)};
        assert_ok(grz_move_batch(&batch, &level.map, NULL, NULL));
        assert_true(x[0] == -83 * one && x[1] == -76 * one && y[0] == 4 * one && y[1] == 5 * one);
    }
}

TEST(positions_that_a_format_cannot_hold_are_rounded_or_refused) {
    int32_t near_end[] = {32760 * 65536, 0};
    int32_t zero[] = {0, 0};
    grz_batch batch = {.count = 2,
                       .kind = GRZ_BOXES,
                       .format = GRZ_FIXED_16_16,
                       .x = GRZ_ARRAY(near_end),
                       .y = GRZ_ARRAY(zero),
                       .width = GRZ_SAME(1),
                       .height = GRZ_SAME(1),
                       .velocity_x = GRZ_SAME(10),
                       .velocity_y = GRZ_SAME(0)};
    uint8_t outcomes[2];
    assert_ok(grz_move_batch(&batch, NULL, NULL, outcomes));
    assert_true(outcomes[0] == GRZ_REFUSED && near_end[0] == 32760 * 65536);
    assert_true(outcomes[1] == 0 && near_end[1] == 10 * 65536);

    float far[] = {1000000, -1000000};
    float level[] = {0, 0};
    batch.format = GRZ_FLOAT;
    batch.x = GRZ_ARRAY(far);
    batch.y = GRZ_ARRAY(level);
    batch.velocity_x = GRZ_SAME(0.1);
    assert_ok(grz_move_batch(&batch, NULL, NULL, NULL));
    assert_true(far[0] == 1000000.125F && far[1] == -999999.875F);
}

TEST(a_batch_that_cannot_be_moved_is_refused) {
    body_row rows[1] = {{0, 0, 1, 1, 1, 1, true}};
    const grz_batch good = BATCH_OF(rows, 1, GRZ_FLOAT);
    grz_batch batch = good;
    assert_status(grz_move_batch(NULL, NULL, NULL, NULL), GRZ_ERROR_NULL);
    assert_status(grz_move_batch(&good, &(grz_tilemap){0}, NULL, NULL), GRZ_ERROR_MAP_SIZE);
    batch.x = GRZ_SAME(0);
    assert_status(grz_move_batch(&batch, NULL, NULL, NULL), GRZ_ERROR_COLUMN);
    batch = good;
    batch.velocity_y = (grz_column){0};
    assert_status(grz_move_batch(&batch, NULL, NULL, NULL), GRZ_ERROR_COLUMN);
    batch = good;
    batch.kind = GRZ_CIRCLES;
    batch.radius = GRZ_SAME(1);
    assert_status(grz_move_batch(&batch, NULL, NULL, NULL), GRZ_ERROR_SHAPE);
    assert_ok(grz_move_batch(&(grz_batch){.kind = GRZ_BOXES}, NULL, NULL, NULL));
    assert_at(rows[0], 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_moves_as_each_body_would_alone),
        cmocka_unit_test(the_widest_map_and_a_long_table_are_read_right),
        cmocka_unit_test(packed_arrays_are_moved_in_place_whatever_they_hold),
        cmocka_unit_test(a_bad_body_is_left_alone_and_disturbs_no_other),
        cmocka_unit_test(positions_come_back_in_the_format_of_the_batch),
        cmocka_unit_test(positions_that_a_format_cannot_hold_are_rounded_or_refused),
        cmocka_unit_test(a_batch_that_cannot_be_moved_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
