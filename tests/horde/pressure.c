/* grz_separate and the batch form of move and slide together, in a funnel of diagonal walls. */
#include "support/testing.h"

#include <math.h>
#include <string.h>

enum { CROWD = 250, SIDE = 16, TILE = 16, RADIUS = 3, MIDDLE = SIDE * TILE / 2 };

static uint8_t cells[SIDE][SIDE];
static const grz_tile tiles[] = {{.kind = GRZ_TILE_EMPTY},
                                 {.kind = GRZ_TILE_SOLID},
                                 {.kind = GRZ_TILE_FLOOR, .left = TILE},
                                 {.kind = GRZ_TILE_FLOOR, .right = TILE}};
static const grz_tilemap map = {.cells = cells,
                                .columns = SIDE,
                                .rows = SIDE,
                                .tile_width = TILE,
                                .tile_height = TILE,
                                .tiles = tiles,
                                .tile_count = COUNT_OF(tiles)};

static double x[CROWD], y[CROWD], dx[CROWD], dy[CROWD];
static grz_vec made[CROWD]; /* the moves of the last tick */

static grz_batch crowd(void) {
    return (grz_batch){.count = CROWD,
                       .x = GRZ_ARRAY(x),
                       .y = GRZ_ARRAY(y),
                       .radius = GRZ_SAME(RADIUS),
                       .velocity_x = GRZ_ARRAY(dx),
                       .velocity_y = GRZ_ARRAY(dy)};
}

/* The funnel is the lower half of the map, and the crowd starts over its mouth. */
static void start(uint64_t seed) {
    for (int32_t row = SIDE / 2; row < SIDE; row++) {
        for (int32_t column = 0; column <= row - SIDE / 2; column++) {
            const bool edge = column == row - SIDE / 2;
            cells[row][column] = edge ? 2 : 1;
            cells[row][SIDE - 1 - column] = edge ? 3 : 1;
        }
    }
    rng r = {seed};
    for (int32_t i = 0; i < CROWD; i++) {
        x[i] = random_pixels(&r, MIDDLE - 60, MIDDLE + 60);
        y[i] = random_pixels(&r, MIDDLE - 40, MIDDLE + 55);
    }
}

/* Everyone wants to make one move. Returns the longest that anyone made. */
static double tick(grz_vec wish) {
    static uint8_t memory[GRZ_SEPARATE_BYTES(CROWD)];
    const grz_batch batch = crowd();
    grz_vec before[CROWD];
    uint8_t outcomes[CROWD];
    for (int32_t i = 0; i < CROWD; i++) {
        before[i] = (grz_vec){x[i], y[i]};
        dx[i] = wish.x;
        dy[i] = wish.y;
    }
    assert_true(grz_separate(&batch, &(grz_separate_options){.as_moves = true}, memory,
                             sizeof memory) >= 0);
    assert_ok(grz_move_and_slide_batch(&batch, &(grz_obstacle){.map = &map}, 1, NULL, outcomes));
    double longest = 0;
    for (int32_t i = 0; i < CROWD; i++) {
        assert_int_equal(outcomes[i] & ~GRZ_ON_WALL, 0);
        /* Exactly, since these are whole numbers of 1/256 px. */
        const double height = SIDE * TILE - y[i] - fabs(x[i] - MIDDLE);
        assert_true(height > 0 && height * height >= 2 * RADIUS * RADIUS);
        made[i] = (grz_vec){x[i] - before[i].x, y[i] - before[i].y};
        longest = fmax(longest, hypot(made[i].x, made[i].y));
    }
    /* To a query, a circle that touches overlaps, so these are a unit smaller. */
    grz_batch cores = batch;
    cores.radius = GRZ_SAME(RADIUS - 1.0 / 256);
    assert_int_equal(grz_tilemap_hits(&map, &cores, NULL, NULL, 0), 0);
    return longest;
}

/* Whether one move goes against another, with more than rounding in both. */
static bool turns_back(grz_vec a, grz_vec b) {
    return a.x * b.x + a.y * b.y < 0 && fmin(hypot(a.x, a.y), hypot(b.x, b.y)) > 2.0 / 256;
}

/* An item may bounce once off a new neighbour. To turn back on three ticks running is to shake. */
static void assert_steady(grz_vec wish, int32_t ticks) {
    int32_t turns[CROWD] = {0};
    for (; ticks > 0; ticks--) {
        grz_vec earlier[CROWD];
        memcpy(earlier, made, sizeof made);
        tick(wish);
        for (int32_t i = 0; i < CROWD; i++) {
            turns[i] = turns_back(made[i], earlier[i]) ? turns[i] + 1 : 0;
            assert_true(turns[i] < 3);
        }
    }
}

TEST(a_crowd_that_is_pressed_into_a_funnel_stays_out_of_it_and_does_not_shake) {
    const grz_vec wishes[] = {{0, 50.0 / 60}, {0.3, 50.0 / 60}, {0, 0.4}};
    for (int32_t scene = 0; scene < COUNT_OF(wishes); scene++) {
        start((uint64_t)scene);
        for (int32_t i = 0; i < 1600; i++) {
            tick(wishes[scene]);
        }
        assert_steady(wishes[scene], 400);
        assert_true(tick(wishes[scene]) < 1.0 / 32);
        const grz_batch batch = crowd();
        assert_true(grz_tilemap_hits(&map, &batch, &(grz_query){.graze = 0.05}, NULL, 0) > 25);
    }
}

TEST(a_crowd_with_room_comes_to_a_dead_stop_by_a_wall) {
    start(3);
    for (int32_t i = 0; i < CROWD; i++) {
        y[i] = i < 30 ? SIDE * TILE - 12 - i : i * 37 % 115 + 5;
        x[i] = i < 30 ? MIDDLE + i * 0.9 : i * 53 % 240 + 8;
    }
    int32_t ticks = 0;
    while (tick((grz_vec){0, 0}) > 0) {
        assert_true(++ticks < 1000);
    }
    assert_true(ticks > 10);
    for (int32_t a = 0; a < CROWD; a++) {
        for (int32_t b = 0; b < a; b++) {
            assert_true(hypot(x[a] - x[b], y[a] - y[b]) > 2 * RADIUS);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_that_is_pressed_into_a_funnel_stays_out_of_it_and_does_not_shake),
        cmocka_unit_test(a_crowd_with_room_comes_to_a_dead_stop_by_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
