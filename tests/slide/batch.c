/* The batch form: against the single call, and through columns too coarse for its answers. */
#include "stage.h"

#include <string.h>

enum { CROWD = 300 };

static stage level;

static struct {
    double x[CROWD], y[CROWD], dx[CROWD], dy[CROWD], width[CROWD], height[CROWD];
    uint8_t alive[CROWD], outcomes[CROWD];
} crowd;

static grz_shape item_shape(grz_batch_kind kind, double x, double y, double width, double height) {
    grz_shape shape;
    assert_ok(kind == GRZ_CIRCLES ? grz_circle(&shape, x, y, width)
                                  : grz_box(&shape, x, y, width, height));
    return shape;
}

static uint8_t outcome_of(const grz_slid *slid) {
    return (uint8_t)((slid->on_floor ? GRZ_ON_FLOOR : 0) | (slid->on_wall ? GRZ_ON_WALL : 0) |
                     (slid->on_ceiling ? GRZ_ON_CEILING : 0) | (slid->stuck ? GRZ_STUCK : 0) |
                     (slid->crushed ? GRZ_CRUSHED : 0));
}

static void add_other_obstacles(rng *r, frame f, int32_t scene) {
    static grz_tilemap layer;
    const grz_vec path[] = {in_frame(f, 10, 20), in_frame(f, 60, 50), in_frame(f, 70, 120)};
    add_line(&level, path, 3, false);
    add_block(&level, f, 20, 90, 60, 60)->trigger = true;
    grz_obstacle *door = add_shape(&level, random_body(r, in_frame(f, 100, 60), 15));
    pose_obstacle(door, &level, (grz_pose){.x = 0});
    pose_obstacle(door, &level, (grz_pose){.x = 1.3, .y = -0.4});
    if (level.obstacles[0].map && scene % 2) {
        layer = level.map;
        layer.origin.x += 100.3;
        layer.open = true;
        level.obstacles[level.count++] = (grz_obstacle){.map = &layer};
    }
}

/* Whole numbers make exact touches and ties common. */
static double random_length(rng *r, bool whole, double low, double high) {
    const double length = uniform(r, low, high);
    return whole ? round(length) : length;
}

/* Moves the crowd as a batch, which must end as single calls do. Returns how many hit a wall. */
static int32_t move_both_ways(int32_t scene, grz_batch_kind kind,
                              const grz_slide_options *options) {
    grz_vec ends[CROWD];
    uint8_t outcomes[CROWD];
    int32_t walls = 0;
    for (int32_t i = 0; i < CROWD; i++) {
        grz_shape body = item_shape(kind, crowd.x[i], crowd.y[i], crowd.width[i], crowd.height[i]);
        const grz_slid slid = slide(&level, &body, (grz_vec){crowd.dx[i], crowd.dy[i]}, options);
        ends[i] = crowd.alive[i] ? grz_position(&body) : (grz_vec){crowd.x[i], crowd.y[i]};
        outcomes[i] = crowd.alive[i] ? outcome_of(&slid) : 0;
        walls += slid.on_wall;
    }
    const grz_batch batch = {.count = CROWD,
                             .kind = kind,
                             .x = GRZ_ARRAY(crowd.x),
                             .y = GRZ_ARRAY(crowd.y),
                             .radius = GRZ_ARRAY(crowd.width),
                             .width = GRZ_ARRAY(crowd.width),
                             .height = GRZ_ARRAY(crowd.height),
                             .layers = GRZ_ARRAY(crowd.alive),
                             .velocity_x = GRZ_ARRAY(crowd.dx),
                             .velocity_y = GRZ_ARRAY(crowd.dy)};
    assert_ok(
        grz_move_and_slide_batch(&batch, level.obstacles, level.count, options, crowd.outcomes));
    for (int32_t i = 0; i < CROWD; i++) {
        EXPECT(scene, crowd.x[i] == ends[i].x && crowd.y[i] == ends[i].y);
        EXPECT(scene, crowd.outcomes[i] == outcomes[i]);
    }
    return walls;
}

TEST(a_batch_gives_the_answers_of_single_calls) {
    int32_t walls = 0;
    for (int32_t scene = 0; scene < 90; scene++) {
        rng r = {(uint64_t)scene};
        const bool whole = scene % 4 < 2;
        frame f = random_frame(&r, 0);
        f.origin = whole ? (grz_vec){round(f.origin.x), round(f.origin.y)} : f.origin;
        clear_stage(&level);
        if (scene % 15) {
            add_random_map(&level, &r, f.origin, scene % 13 ? scene % 3 ? 16 : 14.3 : 5,
                           scene % 5 == 0);
            level.map.tiles = scene % 5 == 1 ? NULL : level.map.tiles;
            if (scene % 8 == 3) {
                static const grz_chunk chunks[] = {{0, 0, level.cells}, {1, 1, level.cells + 36}};
                level.map.cells = NULL;
                level.map.chunks = chunks;
                level.map.chunk_count = 2;
                level.map.chunk_columns = level.map.chunk_rows = 6;
            }
            level.map.tile_count *= scene % 5 != 1;
        }
        if (scene % 5 == 0) {
            add_other_obstacles(&r, f, scene);
        }
        const grz_batch_kind kind = scene % 7 < 5 ? GRZ_CIRCLES : GRZ_BOXES;
        const grz_slide_options options = {.up = {0, scene % 9 ? 0 : -1},
                                           .snap_down = 3,
                                           .max_push = scene % 11 ? 0 : 1,
                                           .nudge = scene % 7 == 2 || scene % 14 == 13 ? 3 : 0};
        for (int32_t i = 0; i < CROWD; i++) {
            crowd.x[i] = f.origin.x + random_length(&r, whole, -5, 200);
            crowd.y[i] = f.origin.y + random_length(&r, whole, -5, 200);
            crowd.width[i] = random_length(&r, whole, 0, kind == GRZ_BOXES ? 14 : 7);
            crowd.height[i] = random_length(&r, whole, 0, 14);
            crowd.alive[i] = random_chance(&r, 95);
        }
        for (int32_t tick = 0; tick < 8; tick++) {
            for (int32_t i = 0; i < CROWD; i++) {
                /* As a pass of separation would, it pushes some of them into the walls. */
                crowd.x[i] += random_chance(&r, 20) ? random_length(&r, whole, -2, 2) : 0;
                crowd.y[i] += random_chance(&r, 20) ? random_length(&r, whole, -2, 2) : 0;
                crowd.dx[i] = tick % 4 ? crowd.dx[i] : random_length(&r, whole, -3.5, 3.5);
                crowd.dy[i] = tick % 4 ? crowd.dy[i] : random_length(&r, whole, -3.5, 3.5);
            }
            walls += move_both_ways(scene, kind, &options);
        }
    }
    assert_true(walls > 20000);
}

TEST(the_bits_of_an_outcome_test_both_kinds_of_batch) {
    assert_int_equal(GRZ_ON_FLOOR, GRZ_DOWN);
    assert_int_equal(GRZ_ON_CEILING, GRZ_UP);
    assert_int_equal(GRZ_ON_WALL, GRZ_LEFT | GRZ_RIGHT);
}

/* Each block lies outside the bounds of the move. */
TEST(a_circle_that_tiles_push_or_turn_aside_meets_the_other_obstacles) {
    const frame f = {{0, 0}, {1, 0}};
    const struct {
        grz_vec at, move, block;
    } cases[] = {{{61, 72}, {-1, 0}, {43.5, 70}},       /* pushed out of the tile's side */
                 {{60.9, 60}, {0, 2.9}, {45.6, 55.5}}}; /* turned by its corner */
    rng r = {0};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        clear_stage(&level);
        add_random_map(&level, &r, f.origin, 16, false);
        memset(level.cells, 0, sizeof level.cells);
        level.cells[4 * STAGE_TILES + 4] = 1;
        add_block(&level, f, cases[i].block.x, cases[i].block.y, 10, 10);
        for (int32_t item = 0; item < CROWD; item++) {
            crowd.x[item] = cases[i].at.x;
            crowd.y[item] = cases[i].at.y;
            crowd.dx[item] = cases[i].move.x;
            crowd.dy[item] = cases[i].move.y;
            crowd.width[item] = 5;
            crowd.alive[item] = true;
        }
        assert_int_equal(move_both_ways(i, GRZ_CIRCLES, NULL), CROWD);
        const grz_shape body = item_shape(GRZ_CIRCLES, crowd.x[0], crowd.y[0], 5, 0);
        EXPECT(i, is_free(&level, &body) && gap_between(&body, &level.shapes[1]) < 0.01);
    }
}

/* The tile that a line leaves, given how far below the tile's top it is on each side. */
static grz_tile cut_tile(grz_shape *shape, grz_vec size, grz_vec line, bool below, bool as_slope) {
    if (as_slope) {
        return (grz_tile){.kind = below ? GRZ_TILE_FLOOR : GRZ_TILE_CEILING,
                          .left = below ? size.y - line.x : line.x,
                          .right = below ? size.y - line.y : line.y};
    }
    const double base = below ? size.y : 0;
    const grz_vec corners[] = {{0, line.x}, {size.x, line.y}, {size.x, base}, {0, base}};
    assert_ok(grz_polygon(shape, corners, 4));
    return (grz_tile){.kind = GRZ_TILE_SOLID, .shapes = shape, .shape_count = 1};
}

/* Zigzag walls, thick and thin, that take `run` tiles to go down one. A few cells are then changed
 * at random. Each cut tile has a value of its own. */
static void add_diagonal_walls(rng *r, grz_vec at, grz_vec size, int32_t run) {
    static grz_tile tiles[2 + STAGE_TILES * 4];
    static grz_shape shapes[COUNT_OF(tiles)];
    add_random_map(&level, r, at, size.x, false);
    memset(level.cells, 0, sizeof level.cells);
    tiles[1].kind = GRZ_TILE_SOLID;
    int32_t count = 2;
    for (int32_t wall = 0; wall < 2; wall++) {
        const int32_t thickness = random_int(r, 1, 2);
        int32_t depth = (1 + 6 * wall) * run; /* in steps of 1 / run of a tile */
        for (int32_t column = 0, step = 1; column < STAGE_TILES; column++, depth += step) {
            step = depth <= 6 * wall * run ? 1 : depth >= (3 + 6 * wall) * run ? -1 : step;
            const int32_t row = (step > 0 ? depth : depth - 1) / run;
            const grz_vec line = {size.y * (depth - row * run) / run,
                                  size.y * (depth + step - row * run) / run};
            level.cells[(row + 1) * STAGE_TILES + column] = 1;
            for (int32_t side = 0; side < 2; side++, count++) {
                tiles[count] = cut_tile(&shapes[count], size, line, !side, random_chance(r, 50));
                level.cells[(row + side * thickness) * STAGE_TILES + column] = (uint8_t)count;
            }
        }
    }
    for (int32_t i = 0; i < 8; i++) {
        const int32_t cell = random_int(r, 0, COUNT_OF(level.cells) - 1);
        level.cells[cell] = (uint8_t)(i % 2 ? random_int(r, 1, count - 1) : i % 4 / 2);
    }
    level.map.tile_height = size.y;
    level.map.tiles = tiles;
    level.map.tile_count = count;
}

TEST(circles_pressed_on_diagonal_walls_end_as_in_single_calls) {
    const grz_vec sizes[] = {{16, 16}, {16, 16}, {14.3, 14.3}, {8, 24},
                             {32, 9},  {5, 5},   {160, 200}};
    int32_t walls = 0;
    for (int32_t scene = 0; scene < 42; scene++) {
        rng r = {(uint64_t)scene};
        const bool whole = scene % 4 == 0;
        const grz_vec size = sizes[scene % COUNT_OF(sizes)];
        const grz_vec at = {random_length(&r, whole, -900, 900), random_length(&r, whole, -9, 9)};
        const double fast = size.x / (scene % 5 ? 6 : 1.5);
        clear_stage(&level);
        add_diagonal_walls(&r, at, size, 1 + scene % 3);
        for (int32_t i = 0; i < CROWD; i++) {
            grz_shape core; /* a few start a little inside, but none is stuck */
            do {
                crowd.x[i] = at.x + random_length(&r, whole, 0, size.x * STAGE_TILES);
                crowd.y[i] = at.y + random_length(&r, whole, 0, size.y * STAGE_TILES);
                crowd.width[i] = random_length(&r, whole, 0.9, size.x * 0.7);
                assert_ok(grz_circle(&core, crowd.x[i], crowd.y[i], crowd.width[i] - 0.1));
            } while (grz_tilemap_overlap(&level.map, &core));
            crowd.alive[i] = true;
        }
        for (int32_t tick = 0; tick < 24; tick++) {
            /* Moves of a few units are all rounding. */
            const double speed = tick < 18 ? fast : 4 * UNIT_PX;
            for (int32_t i = 0; i < CROWD && (tick == 0 || tick >= 15); i++) {
                crowd.dx[i] = random_length(&r, whole && tick < 18, -speed, speed);
                crowd.dy[i] = random_length(&r, whole && tick < 18, -speed, speed);
            }
            walls += move_both_ways(scene, GRZ_CIRCLES, NULL);
        }
    }
    assert_true(walls > 50000);
}

TEST(coarse_columns_round_no_body_into_the_ground_or_off_it) {
    /* A circle is by a joint, whose buried side would make a ledge. */
    static const int32_t rare[] = {100445, 100489, NO_SCENE};
    for (int32_t scene = 0; scene != NO_SCENE; scene = next_scene(scene, 400, rare)) {
        rng r = {(uint64_t)scene};
        const bool integers = scene % 2;
        const frame f = {{integers ? 0.3 : 700000.3, integers ? 0.7 : -300000.7}, {1, 0}};
        grz_vec profile[12] = {{-100, 0}};
        for (int32_t i = 1; i < COUNT_OF(profile); i++) {
            profile[i] =
                (grz_vec){profile[i - 1].x + 19.7, profile[i - 1].y + uniform(&r, -17, 17)};
        }
        clear_stage(&level);
        add_ground(&level, &r, f, profile, COUNT_OF(profile));
        for (int32_t i = 0; i < level.count && scene % 3 == 0; i++) {
            level.obstacles[i].one_way.y = -1;
        }
        int32_t whole[] = {0, -150, 0, 300, 10, 5};
        float far[] = {700000, -300150, 0, 300, 9.3F, 5.1F};
        grz_column columns[6];
        for (int32_t i = 0; i < 6; i++) {
            columns[i] = integers ? GRZ_ARRAY(&whole[i]) : GRZ_ARRAY(&far[i]);
        }
        const grz_batch batch = {.count = 1,
                                 .kind = scene % 4 < 2 ? GRZ_CIRCLES : GRZ_BOXES,
                                 .format = integers ? GRZ_INTEGER : GRZ_FLOAT,
                                 .x = columns[0],
                                 .y = columns[1],
                                 .velocity_x = columns[2],
                                 .velocity_y = columns[3],
                                 .width = columns[4],
                                 .height = columns[4],
                                 .radius = columns[5]};
        const grz_slide_options walker = {.up = {0, -1}, .snap_down = 3};
        for (int32_t tick = 0; tick < 40; tick++) {
            const double before = integers ? (double)whole[0] + whole[2] : (double)far[0] + far[2];
            uint8_t outcome;
            grz_shape body;
            assert_ok(
                grz_move_and_slide_batch(&batch, level.obstacles, level.count, &walker, &outcome));
            assert_ok(grz_batch_item(&body, &batch, 0));
            EXPECT(scene, outcome == GRZ_ON_FLOOR && is_free(&level, &body));
            EXPECT(scene, fabs(grz_position(&body).x - before) <= (integers ? 1 : 0.1));
            EXPECT(scene, slide(&level, &body, (grz_vec){0, 1.01}, &walker).on_floor);
            whole[2] = random_int(&r, -2, 2);
            whole[3] = random_int(&r, 0, 1);
            far[2] = (float)uniform(&r, -2, 2);
            far[3] = (float)uniform(&r, 0, 1);
        }
    }
}

TEST(a_body_with_no_whole_pixel_to_stand_on_stays_where_it_was) {
    clear_stage(&level);
    const frame f = {{0, 0}, {1, 0}};
    add_block(&level, f, -20, -20, 20.25, 40);
    add_block(&level, f, 10.75, -20, 20, 40);
    int32_t x = 0;
    int32_t y = 0;
    uint8_t outcome;
    const grz_batch batch = {.count = 1,
                             .kind = GRZ_BOXES,
                             .format = GRZ_INTEGER,
                             .x = GRZ_ARRAY(&x),
                             .y = GRZ_ARRAY(&y),
                             .width = GRZ_SAME(10),
                             .height = GRZ_SAME(10),
                             .velocity_x = GRZ_SAME(0),
                             .velocity_y = GRZ_SAME(1)};
    assert_ok(grz_move_and_slide_batch(&batch, level.obstacles, level.count, NULL, &outcome));
    assert_true(x == 0 && y == 0 && outcome == GRZ_STUCK);
}

TEST(a_bad_item_is_refused_alone_and_a_bad_call_moves_nothing) {
    int32_t x[] = {0, 0, 32767 << 16};
    int32_t y[] = {0, 0, 0};
    const int32_t dx[] = {3 << 15, 20000 << 16, 5 << 16};
    uint8_t outcomes[3];
    grz_batch batch = {.count = 3,
                       .format = GRZ_FIXED_16_16,
                       .x = GRZ_ARRAY(x),
                       .y = GRZ_ARRAY(y),
                       .radius = GRZ_SAME(2),
                       .velocity_x = GRZ_ARRAY(dx),
                       .velocity_y = GRZ_SAME(0)};
    assert_ok(grz_move_and_slide_batch(&batch, NULL, 0, NULL, outcomes));
    assert_true(x[0] == 3 << 15 && x[1] == 0 && x[2] == 32767 << 16);
    assert_true(outcomes[0] == 0 && outcomes[1] == GRZ_REFUSED && outcomes[2] == GRZ_REFUSED);

    const grz_vec lost[] = {{0, 0}, {NAN, 0}};
    const grz_obstacle bad = {.polyline = &(grz_polyline){lost, 2, false}};
    assert_status(grz_move_and_slide_batch(&batch, &bad, 1, NULL, NULL), GRZ_ERROR_NAN);
    assert_status(
        grz_move_and_slide_batch(&batch, NULL, 0, &(grz_slide_options){.step_up = -1}, NULL),
        GRZ_ERROR_NEGATIVE);
    batch.y = GRZ_SAME(0);
    assert_status(grz_move_and_slide_batch(&batch, NULL, 0, NULL, NULL), GRZ_ERROR_COLUMN);
    assert_status(grz_move_and_slide_batch(NULL, NULL, 0, NULL, NULL), GRZ_ERROR_NULL);
    assert_int_equal(x[0], 3 << 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_gives_the_answers_of_single_calls),
        cmocka_unit_test(the_bits_of_an_outcome_test_both_kinds_of_batch),
        cmocka_unit_test(a_circle_that_tiles_push_or_turn_aside_meets_the_other_obstacles),
        cmocka_unit_test(circles_pressed_on_diagonal_walls_end_as_in_single_calls),
        cmocka_unit_test(coarse_columns_round_no_body_into_the_ground_or_off_it),
        cmocka_unit_test(a_body_with_no_whole_pixel_to_stand_on_stays_where_it_was),
        cmocka_unit_test(a_bad_item_is_refused_alone_and_a_bad_call_moves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
