/* Walks along the ground: joints, kerbs, long paths, and the fast path against the general one. */
#include <math.h>

#include "sketch.h"
#include "support/units.h"

static const double unit = 1.0 / 256;

static sketch level;

static grz_moved move_with(grz_rect *body, double dx, double dy, grz_move_options options) {
    grz_moved moved;
    assert_ok(grz_move(body, dx, dy, &level.map, &options, &moved));
    return moved;
}

static double sixtieths(rng *r, int32_t low, int32_t high) {
    return random_int(r, low * 60, high * 60) / 60.0;
}

static double rounded(double pixels) {
    return nearest_units(pixels) * unit;
}

TEST(a_wedge_between_two_slopes_stops_a_climb_at_its_point) {
    sketch_draw(&level, ".e|.a", 16);
    level.tiles['e'].right = 4;
    grz_rect body = {8, 10, 8, 22};
    assert_int_equal(move_with(&body, 16, 0, (grz_move_options){0}).blocked,
                     GRZ_RIGHT | GRZ_UP | GRZ_DOWN);
    /* The room runs out after 3413 1/3 units. After 3413 it is a quarter of one, at no whole y. */
    assert_at(body, 8 + 3412 * unit, 10 - 1706 * unit);
}

/* A straight slope of tiles, and the same slope as one tile. */
TEST(a_slope_of_many_tiles_is_as_one) {
    static const char *const slopes[] = {
        "....|....|\\...|#\\..|##\\.|###\\", "....|....|.../|../#|./##|/###",
        "....|....|....|....|cd..|##cd", "....|....|....|....|..ab|ab##"};
    rng r = {41};
    for (int32_t round = 0; round < 400; round++) {
        sketch_draw(&level, slopes[round % 4], 16);
        level.map.origin = (grz_vec){rounded(sixtieths(&r, -99, 99)), 0};
        const double rise = round % 4 < 2 ? 64 : 32;
        const uint8_t one_cell = 0;
        const grz_tile one_tile = {
            .kind = GRZ_TILE_FLOOR, .left = round % 2 ? 0 : rise, .right = round % 2 ? rise : 0};
        const grz_tilemap whole = {.cells = &one_cell,
                                   .columns = 1,
                                   .rows = 1,
                                   .tile_width = 64,
                                   .tile_height = 96,
                                   .origin = level.map.origin,
                                   .tiles = &one_tile,
                                   .tile_count = 1};
        grz_touch touches[8];
        const grz_move_options options = {.stay_grounded = round % 8 < 4,
                                          .nudge = round % 3,
                                          .touches = touches,
                                          .touch_capacity = 8};
        for (int32_t i = 0; i < 50; i++) {
            /* The body is aimed at a joint, from on it or from above. */
            const grz_vec by = {random_int(&r, -4, 4), 2 * random_int(&r, 3, 6)};
            const double share = random_int(&r, 0, 1) / 2.0;
            const double joint = 16 * random_int(&r, 1, 3);
            const double ground_y = 96 - rise * (round % 2 ? joint : 64 - joint) / 64;
            grz_rect body = {level.map.origin.x + joint - 6 * (round % 2) - by.x * share,
                             ground_y - 7 - by.y * share, 6, 7};
            grz_rect expected = body;
            grz_moved moved;
            grz_touch ground;
            assert_ok(grz_move(&expected, by.x, by.y, &whole, &options, &moved));
            const grz_vec normal = touches[0].normal;
            const grz_moved tiled = move_with(&body, by.x, by.y, options);
            assert_at(body, expected.x, expected.y);
            assert_int_equal(tiled.blocked, moved.blocked);
            assert_ok(grz_probe(&body, GRZ_DOWN, &level.map, NULL, &ground));
            assert_at(ground.normal, normal.x, normal.y);
            for (int32_t k = 0; k < tiled.touch_count; k++) {
                assert_at(touches[k].normal, normal.x, normal.y);
            }
        }
    }
}

TEST(step_up_takes_a_walker_over_a_kerb_and_no_higher) {
    const grz_move_options steps = {.step_up = 8};
    sketch_draw(&level, "....|._#.|####", 16);
    grz_rect body = {0, 24, 8, 8};
    assert_int_equal(move_with(&body, 30, 0.3, steps).blocked, GRZ_DOWN);
    assert_at(body, 30, 8);
    body = (grz_rect){0, 24, 8, 8};
    assert_int_equal(move_with(&body, 30, 0, (grz_move_options){.step_up = 8 - unit}).blocked,
                     GRZ_RIGHT);
    assert_at(body, 8, 24);
    move_with(&body, 3, -1, steps);
    assert_at(body, 8, 23);
    move_with(&body, 3, 0.5, steps);
    assert_at(body, 8, 23.5);

    sketch_draw(&level, "...|.b.|###", 16);
    body = (grz_rect){0, 24, 8, 8};
    move_with(&body, 12, 1, steps);
    assert_at(body, 12, 14);
    assert_status(grz_move(&body, 1, 0, NULL, &(grz_move_options){.step_up = -1}, NULL),
                  GRZ_ERROR_NEGATIVE);
}

TEST(step_up_needs_room_overhead) {
    static const char *const roofs[] = {"#.|._|##", ".#|._|##", "..|.b|##"};
    for (int32_t i = 0; i < COUNT_OF(roofs); i++) {
        sketch_draw(&level, roofs[i], 16);
        const double height = i < 2 ? 9 : 24;
        grz_rect body = {0, 32 - height, 8, height};
        assert_int_equal(move_with(&body, 12, 1, (grz_move_options){.step_up = 8}).blocked,
                         GRZ_RIGHT | GRZ_DOWN);
        assert_at(body, 8, 32 - height);
    }
}

TEST(step_up_climbs_each_stair_that_is_low_enough) {
    enum { STAIRS = 8 };
    rng r = {42};
    for (int32_t round = 0; round < 3000; round++) {
        const double way = round % 2 ? 1 : -1;
        const double limit = sixtieths(&r, 3, 6);
        const double run = sixtieths(&r, 0, 40);
        grz_solid stairs[STAIRS];
        grz_vec edge = {-1, 0}; /* of each stair, from the body's front and feet */
        grz_vec expected = {rounded(run), 0};
        for (int32_t i = 0; i < STAIRS; i++) {
            const double rise = rounded(i == 0                  ? 0
                                        : random_chance(&r, 20) ? limit
                                                                : sixtieths(&r, 0, 5));
            edge.x += i == 0 ? 0 : 1 + rounded(sixtieths(&r, 0, 6));
            edge.y -= rise;
            stairs[i] = (grz_solid){.box = {way > 0 ? edge.x : -edge.x - 99, edge.y, 99, 99}};
            if (edge.x < expected.x) {
                expected = rise > rounded(limit) ? (grz_vec){edge.x, expected.y}
                                                 : (grz_vec){expected.x, edge.y};
            }
        }
        grz_rect body = {way > 0 ? -8 : 0, -12, 8, 12};
        const grz_move_options options = {
            .solids = stairs, .solid_count = STAIRS, .step_up = limit};
        assert_ok(grz_move(&body, way * run, round % 3 * 0.3, NULL, &options, NULL));
        assert_at(body, (way > 0 ? -8 : 0) + way * expected.x, expected.y - 12);
    }
}

TEST(a_slide_finds_the_solid_bodies_wherever_stairs_take_it) {
    enum { STAIRS = 30 };
    static uint8_t memory[GRZ_WORLD_BYTES(STAIRS + 1, 4)];
    grz_world *world;
    grz_shape box;
    grz_body body;
    grz_moved moved;
    assert_ok(grz_world_create_in(&world, &(grz_world_options){.bodies = STAIRS + 1, .pairs = 4},
                                  memory, sizeof memory));
    assert_ok(grz_box(&box, 0, 0, 8, 8));
    for (int32_t i = 0; i < STAIRS; i++) {
        const double y = i < STAIRS - 1 ? -8 * i : -8 * i - 1;
        assert_ok(grz_world_add(world, &box, i, y, &(grz_body_options){.solid = true}, &body));
    }
    assert_ok(grz_world_add(world, &box, -7, -8, NULL, &body));
    assert_ok(grz_world_slide(world, body, 40, 1, &(grz_move_options){.step_up = 8}, &moved));
    assert_int_equal(moved.blocked, GRZ_RIGHT | GRZ_DOWN);
}

/* Work that followed the body's area in each column, or the rest of the path at each slope, would
 * take minutes here. */
TEST(a_large_body_walks_far_over_tiny_tiles) {
    enum { SIDE = 2000, BODY = 400 };
    static uint8_t cells[SIDE][SIDE];
    sketch_blank(&level, 1, 1, 1, 1);
    level.map.cells = cells;
    level.map.columns = level.map.rows = SIDE;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const int32_t x = i % SIDE;
        const int32_t y = i / SIDE;
        const int32_t ground = SIDE - 1 - (x < 1000 ? 0 : x - 999);
        cells[y][x] = y < ground ? '*' : y == ground && x >= 1000 ? '/' : '#';
    }
    grz_touch touch;
    grz_rect body = {0, SIDE - 1 - BODY, BODY, BODY};
    const grz_move_options options = {
        .stay_grounded = true, .touches = &touch, .touch_capacity = 1};
    assert_int_equal(move_with(&body, 1500, 1, options).blocked, GRZ_DOWN);
    assert_at(body, 1500, SIDE - 1 - BODY - 900);
    move_with(&body, -1500, 1, options);
    assert_at(body, 0, SIDE - 1 - BODY);

    sketch_draw(&level, ".", unit);
    level.map.open = true;
    body = (grz_rect){0, 0, GRZ_MAX_EXTENT, GRZ_MAX_EXTENT};
    move_with(&body, GRZ_MAX_EXTENT, 0, options);
    assert_at(body, GRZ_MAX_EXTENT, 0);
}

enum { MANY_TOUCHES = 2048 };

static void assert_same_cell(const grz_touch *touch, int32_t column, int32_t row) {
    assert_int_equal(touch->cell.column, column);
    assert_int_equal(touch->cell.row, row);
}

/* A body of whole tiles walks in the air, so that it enters one column at a time. */
TEST(a_long_walk_lists_its_touches_column_by_column) {
    enum { COLUMNS = 120, ROWS = 30 };
    static grz_touch touches[MANY_TOUCHES];
    rng r = {44};
    for (int32_t round = 0; round < 60; round++) {
        sketch_blank(&level, COLUMNS, ROWS, 2, 2);
        sketch_scatter(&level, &r, "*", 1 + round % 3 * 4);
        const int32_t rows = random_int(&r, 2, ROWS);
        const int32_t step = round % 2 ? 1 : -1;
        const int32_t start = step > 0 ? 0 : COLUMNS - 1;
        grz_rect body = {2 * start, 0, 2, 2 * rows};
        const grz_move_options options = {
            .stay_grounded = true, .touches = touches, .touch_capacity = MANY_TOUCHES};
        const grz_moved moved = move_with(&body, step * 2 * (COLUMNS - 1), 0, options);
        int32_t count = 0;
        for (int32_t i = 0; i < COLUMNS * rows; i++) {
            const int32_t column = start + step * (i / rows);
            if (level.cells[i % rows * COLUMNS + column] == '*') {
                assert_same_cell(&touches[count++], column, i % rows);
            }
        }
        assert_int_equal(moved.touch_count, count);
    }
}

static bool covers_cell(grz_rect body, int32_t column, int32_t row) {
    return body.x < column + 1 && column < body.x + body.width && body.y < row + 1 &&
           row < body.y + body.height;
}

TEST(a_large_body_lists_the_triggers_of_a_stretch_row_by_row) {
    enum { SIDE = 64 };
    static grz_touch touches[MANY_TOUCHES];
    const grz_move_options options = {.touches = touches, .touch_capacity = MANY_TOUCHES};
    rng r = {45};
    for (int32_t round = 0; round < 100; round++) {
        sketch_blank(&level, SIDE, SIDE, 1, 1);
        sketch_scatter(&level, &r, "*", 20);
        const grz_vec by = {sixtieths(&r, -9, 9), sixtieths(&r, -9, 9)};
        const grz_rect start = {10 + round % 2 * 0.25, 10 + round % 3 * 0.5, 20.5, 2 + round % 30};
        grz_rect body = start;
        const grz_moved moved = move_with(&body, by.x, by.y, options);
        int32_t last = -1;
        int32_t at_end = 0;
        for (int32_t i = 0; i < moved.touch_count; i++) {
            const grz_cell cell = touches[i].cell;
            at_end += covers_cell(body, cell.column, cell.row);
            if (!covers_cell(start, cell.column, cell.row)) {
                const int32_t place = SIDE * (by.y < 0 ? SIDE - cell.row : cell.row) +
                                      (by.x < 0 ? SIDE - cell.column : cell.column);
                assert_true(place > last);
                last = place;
            }
        }
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            at_end -= level.cells[i] == '*' && covers_cell(body, i % SIDE, i / SIDE);
        }
        assert_int_equal(at_end, 0);
    }
}

/* Hills of slopes of any thickness, mostly unbroken, with a few things above them. */
static void raise_hills(rng *r, double grain) {
    enum { COLUMNS = 24, ROWS = 16 };
    const double width = grain * random_int(r, 4, 24);
    const double height = grain * random_int(r, 4, 24);
    sketch_blank(&level, COLUMNS, ROWS, width, height);
    sketch_scatter(&level, r, "#-*7", 2);
    level.map.origin = (grz_vec){sixtieths(r, -900, 900), -7.7};
    int32_t row = ROWS / 2;
    double left = 0;
    for (int32_t column = 0; column < COLUMNS; column++) {
        if (left == height && row > 4 && random_chance(r, 60)) {
            row--;
            left = 0;
        } else if (left == 0 && row < ROWS - 2) {
            row++;
            left = height;
        }
        const double right = random_chance(r, 60) ? height * random_int(r, 0, 1)
                                                  : rounded(height * sixtieths(r, 0, 1));
        level.tiles[column] = (grz_tile){.kind = GRZ_TILE_FLOOR, .left = left, .right = right};
        for (int32_t below = row; below < ROWS; below++) {
            level.cells[below * COLUMNS + column] =
                below > row || fmin(left, right) == height ? '#' : (uint8_t)column;
        }
        left = random_chance(r, 97) ? right : 0;
    }
}

TEST(the_fast_paths_walk_as_the_general_one_does) {
    rng r = {43};
    int32_t grounded = 0;
    for (int32_t round = 0; round < 2000; round++) {
        const double grain = round % 2 ? unit : 1 + unit;
        raise_hills(&r, grain);
        const grz_solid crate = {.box = {level.map.origin.x + 90, 8 * level.map.tile_height, 9, 9}};
        const grz_move_options options = {.stay_grounded = round % 8 > 0,
                                          .nudge = round % 5 ? 0 : 3 * grain,
                                          .solids = &crate,
                                          .solid_count = round % 3 == 0,
                                          .step_up = round % 7 ? 0 : 5 * grain};
        grz_touch touch;
        grz_move_options general = options;
        general.touches = &touch; /* which rules out every short cut */
        grz_rect body = {level.map.origin.x + 12 * level.map.tile_width, -7.7,
                         grain * sixtieths(&r, 1, 30), 0};
        body.height = grain * sixtieths(&r, 1, 20);
        move_with(&body, 0, 999, options);
        for (int32_t tick = 0; tick < 150; tick++) {
            const double dx = grain * sixtieths(&r, -9, 9) * (tick % 10 ? 1 : 3);
            const double dy = grain * sixtieths(&r, tick % 20 ? 0 : -9, 9);
            grz_rect expected = body;
            const uint32_t blocked = move_with(&expected, dx, dy, general).blocked;
            if (move_with(&body, dx, dy, options).blocked != blocked || body.x != expected.x ||
                body.y != expected.y) {
                fail_msg("round %d, tick %d", round, tick);
            }
            grounded += blocked == GRZ_DOWN;
        }
    }
    assert_true(grounded > 150000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wedge_between_two_slopes_stops_a_climb_at_its_point),
        cmocka_unit_test(a_slope_of_many_tiles_is_as_one),
        cmocka_unit_test(step_up_takes_a_walker_over_a_kerb_and_no_higher),
        cmocka_unit_test(step_up_needs_room_overhead),
        cmocka_unit_test(step_up_climbs_each_stair_that_is_low_enough),
        cmocka_unit_test(a_slide_finds_the_solid_bodies_wherever_stairs_take_it),
        cmocka_unit_test(a_large_body_walks_far_over_tiny_tiles),
        cmocka_unit_test(a_long_walk_lists_its_touches_column_by_column),
        cmocka_unit_test(a_large_body_lists_the_triggers_of_a_stretch_row_by_row),
        cmocka_unit_test(the_fast_paths_walk_as_the_general_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
