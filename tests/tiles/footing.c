/* Moving solids and rounding, with a game's numbers: sixtieths, in doubles and in floats. */
#include <math.h>

#include "sketch.h"
#include "support/units.h"

static const double unit = 1.0 / 256;

static sketch level;

static double sixtieths(rng *r, int32_t low, int32_t high) {
    return random_int(r, low * 60, high * 60) / 60.0;
}

static double rounded(double pixels) {
    return nearest_units(pixels) * unit;
}

static double kept_in(bool floats, double value) {
    return floats ? (float)value : value;
}

static void drive(grz_solid *solid, grz_vec by, bool floats) {
    solid->by = by;
    solid->box.x = kept_in(floats, solid->box.x + by.x);
    solid->box.y = kept_in(floats, solid->box.y + by.y);
}

static grz_vec some_velocity(rng *r, int32_t most) {
    const double x = random_chance(r, 25) ? 0 : sixtieths(r, -most, most);
    return (grz_vec){x, random_chance(r, 25) ? 0 : sixtieths(r, -most, most)};
}

static grz_moved move_among(grz_rect *body, double dx, double dy, const grz_solid *solids,
                            int32_t count) {
    grz_moved moved;
    assert_ok(grz_move(body, dx, dy, NULL,
                       &(grz_move_options){.solids = solids, .solid_count = count}, &moved));
    return moved;
}

TEST(a_rider_keeps_its_place_on_a_lift_at_any_speed) {
    rng r = {31};
    for (int32_t round = 0; round < 1500; round++) {
        const bool floats = round % 2;
        grz_solid lift = {.box = {sixtieths(&r, -3000, 3000), 0, 40.1, 4.3},
                          .one_way = round % 4 < 2};
        lift.box.y = sixtieths(&r, -3000, 3000) * (round % 5 ? 1 : 300);
        drive(&lift, (grz_vec){0, 0}, floats);
        const double height = sixtieths(&r, 4, 24);
        grz_rect rider = {rounded(lift.box.x) + 10, rounded(lift.box.y) - rounded(height), 12.3,
                          height};
        const double gravity = round % 3 ? 0.3 : 0;
        grz_vec by = {0, 0};
        for (int32_t tick = 0; tick < 200; tick++) {
            by = tick % 50 ? by : some_velocity(&r, 5);
            drive(&lift, by, floats);
            const grz_moved moved = move_among(&rider, 0, gravity, &lift, 1);
            /* A float's own error moves the lift by more than it says. */
            if (rider.y + rounded(height) != rounded(lift.box.y) || moved.stuck || moved.crushed ||
                fabs(rider.x - 10 - rounded(lift.box.x)) > (floats ? 16 * unit : 0)) {
                fail_msg("round %d, tick %d", round, tick);
            }
        }
    }
}

TEST(exact_numbers_get_no_benefit_of_the_doubt) {
    const grz_solid lift = {.box = {1, 99, 40, 4}, .by = {1, -1}, .one_way = true};
    grz_rect body = {10, 92 + unit, 8, 8};
    move_among(&body, 0, 0, &lift, 1);
    assert_at(body, 10, 92 + unit);
    body.y = 92 - unit;
    move_among(&body, 0, 0, &lift, 1);
    assert_at(body, 10, 91);
}

TEST(of_two_ferries_the_one_under_more_of_the_feet_carries) {
    const grz_solid ferries[] = {{.box = {1, 8, 20, 4}, .by = {1, 0}},
                                 {.box = {22, 8, 20, 4}, .by = {2, 0}}};
    const grz_move_options options = {.solids = ferries, .solid_count = 2};
    for (int32_t i = 0; i < 2; i++) {
        grz_rect body = {14 + 3 * i, 0, 8, 8};
        grz_touch ground;
        move_among(&body, 0, 0, ferries, 2);
        assert_at(body, 15 + 4 * i, 0);
        assert_ok(grz_probe(&body, GRZ_DOWN, NULL, &options, &ground));
        assert_int_equal(ground.solid, i);
    }
}

static void shuffle(rng *r, grz_solid *solids, int32_t count) {
    for (int32_t i = count - 1; i > 0; i--) {
        const int32_t other = random_int(r, 0, i);
        const grz_solid swapped = solids[i];
        solids[i] = solids[other];
        solids[other] = swapped;
    }
}

TEST(a_rigid_cabin_keeps_its_passenger_inside_and_whole) {
    rng r = {32};
    for (int32_t round = 0; round < 1000; round++) {
        grz_rect room = {.x = sixtieths(&r, -900, 900)};
        room.y = sixtieths(&r, -900, 900);
        room.width = sixtieths(&r, 13, 60);
        room.height = sixtieths(&r, 13, 60);
        const double thick = sixtieths(&r, 1, 8);
        const double eaves = round % 2 ? thick : 0.1;
        grz_solid walls[] = {
            {.box = {room.x - thick, room.y - 0.1, thick, room.height + 0.2}},
            {.box = {room.x + room.width, room.y - 0.1, thick, room.height + 0.2}},
            {.box = {room.x - eaves, room.y - thick, room.width + 2 * eaves, thick}},
            {.box = {room.x - eaves, room.y + room.height, room.width + 2 * eaves, thick}}};
        shuffle(&r, walls, 4);
        grz_rect body = {room.x + 0.2, room.y + 0.2, 4.1, sixtieths(&r, 1, 12)};
        for (int32_t tick = 0; tick < 100; tick++) {
            const grz_vec by = some_velocity(&r, tick % 5 ? 8 : 100);
            const grz_vec own = some_velocity(&r, 20);
            for (int32_t i = 0; i < 4; i++) {
                drive(&walls[i], by, false);
            }
            room.x += by.x;
            room.y += by.y;
            const grz_moved moved = move_among(&body, own.x, own.y, walls, 4);
            if (moved.crushed || moved.stuck || body.x < room.x - 0.01 || body.y < room.y - 0.01 ||
                body.x + body.width > room.x + room.width + 0.01 ||
                body.y + body.height > room.y + room.height + 0.01) {
                fail_msg("round %d, tick %d", round, tick);
            }
        }
    }
}

/* So far out, a float moves a wall by up to 1/32 px more or less than it says. */
TEST(a_cabin_of_large_floats_keeps_a_passenger_in_its_corner) {
    rng r = {39};
    for (int32_t round = 0; round < 400; round++) {
        const double at = round % 2 ? 1e6 : -1e6;
        grz_solid walls[] = {{.box = {at - 2, at, 2, 32}},
                             {.box = {at + 32, at, 2, 32}},
                             {.box = {at - 2, at - 2, 36, 2}},
                             {.box = {at - 2, at + 32, 36, 2}}};
        grz_rect body = {at + 9, at + 9, 10.1, 11.3};
        const grz_vec by = some_velocity(&r, 9);
        const grz_vec own = some_velocity(&r, 9);
        for (int32_t tick = 0; tick < 40; tick++) {
            for (int32_t i = 0; i < 4; i++) {
                drive(&walls[i], by, true);
            }
            const grz_moved moved = move_among(&body, own.x, own.y, walls, 4);
            assert_false(moved.crushed || moved.stuck);
            assert_true(body.x >= walls[0].box.x + 2 && body.x + 10 < walls[1].box.x);
            assert_true(body.y >= walls[2].box.y + 2 && body.y + 11 < walls[3].box.y);
        }
    }
}

TEST(of_two_halves_of_one_lift_the_first_is_reported) {
    const grz_solid halves[] = {{.box = {1, 7, 20, 4}, .by = {1, -1}},
                                {.box = {21, 7, 20, 4}, .by = {1, -1}}};
    grz_touch touch;
    const grz_move_options options = {
        .solids = halves, .solid_count = 2, .touches = &touch, .touch_capacity = 1};
    for (int32_t gap = 0; gap < 2; gap++) {
        grz_rect body = {18, -0.5 * gap, 8, 8};
        assert_ok(grz_move(&body, 0, 0, NULL, &options, NULL));
        assert_at(body, 19 - gap, -1);
        assert_int_equal(touch.solid, 0);
        assert_ok(grz_probe(&body, GRZ_DOWN, NULL, &options, &touch));
        assert_int_equal(touch.solid, 0);
    }
}

static bool inside_solid(const grz_solid *solid, grz_rect body) {
    const grz_vec at = {rounded(solid->box.x), rounded(solid->box.y)};
    return !solid->one_way && body.x < at.x + solid->box.width && at.x < body.x + body.width &&
           body.y < at.y + solid->box.height && at.y < body.y + body.height;
}

TEST(the_order_of_the_solids_decides_nothing) {
    enum { SOLIDS = 6 };
    rng r = {33};
    int32_t crushes = 0;
    sketch_blank(&level, 6, 6, 16, 16);
    for (int32_t round = 0; round < 60000; round++) {
        if (round % 100 == 0) {
            sketch_scatter(&level, &r, "#-/\\o", 10);
        }
        /* Whole numbers make ties. */
        const double grain = round % 2 ? 4 : 1.0 / 60;
        grz_solid solids[SOLIDS];
        for (int32_t i = 0; i < SOLIDS; i++) {
            double n[6];
            for (int32_t k = 0; k < 6; k++) {
                n[k] = grain * nearbyint(sixtieths(&r, -16, 16) / grain);
            }
            solids[i] = (grz_solid){
                .box = {40 + 2 * n[0], 40 + 2 * n[1], 4 + ceil(fabs(n[2])), 4 + ceil(fabs(n[3]))},
                .one_way = random_chance(&r, 25)};
            drive(&solids[i], (grz_vec){n[4] - n[0], n[5] - n[1]}, false);
        }
        grz_move_options options = {.stay_grounded = round % 3,
                                    .nudge = round % 5,
                                    .solids = solids,
                                    .solid_count = SOLIDS,
                                    .step_up = round % 7};
        options.drop_through = random_chance(&r, 20);
        const grz_vec own = some_velocity(&r, 6);
        grz_rect bodies[2] = {{40, 40, 12, 12}, {40, 40, 12, 12}};
        grz_moved moved[2];
        for (int32_t i = 0; i < 2; i++) {
            shuffle(&r, solids, SOLIDS);
            assert_ok(grz_move(&bodies[i], own.x, own.y, &level.map, &options, &moved[i]));
        }
        assert_at(bodies[0], bodies[1].x, bodies[1].y);
        assert_true(moved[0].blocked == moved[1].blocked && moved[0].crushed == moved[1].crushed);
        for (int32_t i = 0; i < SOLIDS; i++) {
            assert_true(moved[0].crushed || moved[0].stuck || !inside_solid(&solids[i], bodies[0]));
        }
        crushes += moved[0].crushed;
    }
    assert_in_range(crushes, 1000, 30000);
}

TEST(one_tick_of_drop_through_leaves_a_lift_whichever_way_it_goes) {
    rng r = {34};
    for (int32_t round = 0; round < 1000; round++) {
        grz_solid lift = {.box = {0, 100, 400, 4}, .one_way = true};
        const grz_vec by = round ? some_velocity(&r, 3) : (grz_vec){0, 1};
        grz_rect rider = {200, 88, 12, 12};
        double fall = 0;
        for (int32_t tick = 0; tick < 40; tick++) {
            const grz_move_options options = {
                .solids = &lift, .solid_count = 1, .drop_through = tick == 5};
            grz_moved moved;
            drive(&lift, by, false);
            fall += 0.25;
            assert_ok(grz_move(&rider, 0, fall, NULL, &options, &moved));
            fall = moved.blocked & GRZ_DOWN ? 0 : fall;
            assert_int_equal(rider.y + 12 > rounded(lift.box.y), tick >= 5);
        }
    }
}

TEST(a_drop_is_no_faster_than_the_lift_or_the_fall) {
    rng r = {40};
    for (int32_t round = 0; round < 600; round++) {
        const bool floats = round % 2;
        const double top = round % 4 < 2 ? 100 : 1e6;
        const double error = round % 4 < 2 ? 8 * unit : 0.5;
        const grz_vec by = {0, 0.1 + sixtieths(&r, 0, 4)};
        const double gravity = round % 3 * 0.15;
        grz_solid lift = {.box = {0, top, 40, 4}, .one_way = true};
        grz_rect rider = {10, top - 12, 12, 12};
        for (int32_t tick = 0; tick < 60; tick++) {
            const grz_move_options options = {
                .solids = &lift, .solid_count = 1, .drop_through = tick == 0};
            const double fall = 0.05 + gravity * tick;
            const double from = rider.y;
            drive(&lift, by, floats);
            assert_ok(grz_move(&rider, 0, fall, NULL, &options, NULL));
            assert_true(rider.y + 12 > lift.box.y);
            assert_near(rider.y - from, fmax(fall, by.y), error);
        }
    }
}

TEST(a_sinking_lift_comes_out_under_a_jump_that_peaks_inside_it) {
    grz_solid lift = {.box = {0, 100, 40, 8}, .one_way = true};
    grz_rect jumper = {10, 90.5, 12, 12};
    static const double feet[] = {102.75, 103.25, 104, 104, 105, 106};
    for (int32_t tick = 0; tick < COUNT_OF(feet); tick++) {
        drive(&lift, (grz_vec){0, 1}, false);
        move_among(&jumper, 0, 0.25 * (tick + 1), &lift, 1);
        assert_at(jumper, 10, feet[tick] - 12);
    }
}

TEST(a_one_way_lift_under_a_passing_block_crushes_nothing) {
    const grz_solid solids[] = {{.box = {-3, 4, 20, 16}, .by = {-3, -3}, .one_way = true},
                                {.box = {4, -17, 38, 20}, .by = {1, 3}}};
    grz_rect body = {0.5, 0, 6, 7};
    assert_false(move_among(&body, 0, 0, solids, 2).crushed);
    assert_false(inside_solid(&solids[1], body));
}

TEST(a_pushed_walker_stays_on_its_slope) {
    rng r = {35};
    sketch_draw(&level, "....|.../|../#|./##|####", 16);
    for (int32_t round = 0; round < 200; round++) {
        grz_solid wall = {.box = {62, 0, 2, 80}};
        const grz_move_options options = {.stay_grounded = true, .solids = &wall, .solid_count = 1};
        const grz_vec by = {-sixtieths(&r, 1, 6), 0};
        grz_rect body = {52, 16, 10, 2};
        while (wall.box.x > 24) {
            drive(&wall, by, false);
            assert_ok(grz_move(&body, 0, 0.25, &level.map, &options, NULL));
            assert_at(body, rounded(wall.box.x) - 10, 78 - rounded(wall.box.x));
        }
    }
}

TEST(a_body_that_changes_height_keeps_its_feet) {
    rng r = {36};
    for (int32_t round = 0; round < 400; round++) {
        const bool floats = round % 2;
        const bool one_way = round % 4 < 2;
        sketch_draw(&level, one_way ? ".|.|-|." : ".|.|#|.", 16);
        level.map.origin.y = sixtieths(&r, -2000, 2000);
        const double floor_y = rounded(level.map.origin.y) + 32;
        grz_rect body = {2, floor_y - 32, 12, 23.7};
        assert_ok(grz_move(&body, 0, 20, &level.map, NULL, NULL));
        for (int32_t tick = 0; tick < 100; tick++) {
            const double height = kept_in(floats, tick ? sixtieths(&r, 4, 30) : 9.1);
            body.y = kept_in(floats, body.y + (body.height - height));
            body.height = height;
            const double dy = tick % 2 ? 0 : 4;
            grz_touch ground;
            assert_ok(grz_probe(&body, GRZ_DOWN, &level.map, NULL, &ground));
            assert_true(ground.hit);

            double y[] = {body.y};
            double x[] = {2};
            const grz_batch batch = {.count = 1,
                                     .kind = GRZ_BOXES,
                                     .x = GRZ_ARRAY(x),
                                     .y = GRZ_ARRAY(y),
                                     .width = GRZ_SAME(12),
                                     .height = GRZ_SAME(height),
                                     .velocity_x = GRZ_SAME(0),
                                     .velocity_y = GRZ_SAME(dy)};
            assert_ok(grz_move_batch(&batch, &level.map, NULL, NULL));
            assert_exactly(y[0] + rounded(height), floor_y);

            grz_rect stepper = body;
            assert_ok(grz_step(&stepper, 1, 0, &level.map, NULL));
            assert_exactly(stepper.x, 3);
            assert_ok(grz_move(&body, 0, dy, &level.map, NULL, NULL));
            assert_exactly(body.y + rounded(height), floor_y);
        }
    }
}

/* One body in a batch whose columns hold whole pixels, or floats so large that they hold 1/16. */
typedef struct coarse_body {
    bool floats;
    int32_t whole[2];
    float large[2];
} coarse_body;

static const double far_away = 600000;

static coarse_body coarse_at(bool floats, int32_t x, int32_t y) {
    return (coarse_body){floats, {x, y}, {(float)(x + far_away), (float)(y + far_away)}};
}

/* The level lies at `far_away`, and the result counts from there. */
static grz_rect move_coarse(coarse_body *body, grz_vec size, grz_vec by,
                            const grz_move_options *options, uint8_t *outcome) {
    grz_batch batch = {.count = 1,
                       .kind = GRZ_BOXES,
                       .x = GRZ_ARRAY(body->large),
                       .y = GRZ_ARRAY(body->large + 1),
                       .width = GRZ_SAME(size.x),
                       .height = GRZ_SAME(size.y),
                       .velocity_x = GRZ_SAME(by.x),
                       .velocity_y = GRZ_SAME(by.y)};
    if (!body->floats) {
        batch.format = GRZ_INTEGER;
        batch.x = GRZ_ARRAY(body->whole);
        batch.y = GRZ_ARRAY(body->whole + 1);
        batch.origin = (grz_vec){far_away, far_away};
    }
    assert_ok(grz_move_batch(&batch, &level.map, options, outcome));
    return body->floats
               ? (grz_rect){body->large[0] - far_away, body->large[1] - far_away, size.x, size.y}
               : (grz_rect){body->whole[0], body->whole[1], size.x, size.y};
}

static bool coarse_is_inside(grz_rect body) {
    grz_shape box;
    assert_ok(grz_box(&box, body.x + far_away, body.y + far_away, body.width, body.height));
    return grz_tilemap_overlap(&level.map, &box);
}

TEST(a_stored_position_is_never_inside_a_tile_nor_under_a_one_way_floor) {
    rng r = {37};
    for (int32_t round = 0; round < 600; round++) {
        const double width = rounded(sixtieths(&r, 8, 20));
        sketch_blank(&level, 12, 10, width, rounded(sixtieths(&r, 8, 20)));
        sketch_scatter(&level, &r, "#-/\\abcd7F", 25);
        for (int32_t column = 0; column < 12; column++) {
            level.cells[column] = level.cells[12 + column] = '.';
            level.cells[8 * 12 + column] = '-';
        }
        level.map.origin = (grz_vec){far_away, far_away};
        const grz_move_options options = {.stay_grounded = round % 4 < 2};
        const grz_vec size = {rounded(sixtieths(&r, 2, 12)), 7.25 + unit};
        coarse_body body = coarse_at(round % 2, 40, 1);
        for (int32_t tick = 0; tick < 150; tick++) {
            grz_vec by = some_velocity(&r, 6);
            by.y += 2;
            uint8_t outcome;
            const grz_rect end = move_coarse(&body, size, by, &options, &outcome);
            if (outcome & GRZ_STUCK || coarse_is_inside(end) ||
                end.y + size.y > 8 * level.map.tile_height) {
                fail_msg("round %d, tick %d", round, tick);
            }
        }
    }
}

TEST(a_stored_position_keeps_to_a_lift_and_to_a_slope) {
    rng r = {38};
    sketch_draw(&level, "......|cd....|##cd..|####cd", 16);
    level.map.origin = (grz_vec){far_away, far_away};
    level.map.open = true;
    for (int32_t round = 0; round < 200; round++) {
        const double grain = round % 2 ? 1.0 / 16 : 1;
        coarse_body body = coarse_at(round % 2, 0, 8);
        const grz_vec run = {1 + sixtieths(&r, 0, 4), 0.01};
        for (grz_rect at = {0}; at.x < 80;) {
            at = move_coarse(&body, (grz_vec){8, 8}, run,
                             &(grz_move_options){.stay_grounded = true}, NULL);
            assert_near(at.y, 8 + at.x / 2, grain);
        }

        grz_solid lift = {.box = {far_away, far_away - 500, 20, 4}, .one_way = round % 4 < 2};
        const grz_move_options options = {.solids = &lift, .solid_count = 1};
        const grz_vec by = some_velocity(&r, 2);
        body = coarse_at(round % 2, 6, -508);
        for (int32_t tick = 0; tick < 100; tick++) {
            drive(&lift, by, false);
            const grz_rect at =
                move_coarse(&body, (grz_vec){8, 8}, (grz_vec){0, 0}, &options, NULL);
            assert_near(at.x + far_away, lift.box.x + 6, grain);
            assert_near(at.y + far_away, lift.box.y - 8 - grain / 2, grain / 2 + unit);
        }
    }
}

TEST(a_stored_position_drops_through_a_sinking_lift) {
    rng r = {30};
    sketch_draw(&level, ".", 16);
    level.map.open = true;
    for (int32_t round = 0; round < 200; round++) {
        const grz_vec by = {0, 0.01 + sixtieths(&r, 0, 4)};
        grz_solid lift = {.box = {far_away, far_away + 8, 20, 4}, .one_way = true};
        coarse_body body = coarse_at(round % 2, 6, 0);
        for (int32_t tick = 0; tick < 40; tick++) {
            const grz_move_options options = {
                .solids = &lift, .solid_count = 1, .drop_through = tick == 5};
            const grz_vec fall = {0, tick < 5 ? 1 : 0.25 * (tick - 4)};
            drive(&lift, by, false);
            const grz_rect at = move_coarse(&body, (grz_vec){8, 8}, fall, &options, NULL);
            assert_int_equal(at.y + 8 + far_away > rounded(lift.box.y), tick >= 5);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rider_keeps_its_place_on_a_lift_at_any_speed),
        cmocka_unit_test(exact_numbers_get_no_benefit_of_the_doubt),
        cmocka_unit_test(of_two_ferries_the_one_under_more_of_the_feet_carries),
        cmocka_unit_test(a_rigid_cabin_keeps_its_passenger_inside_and_whole),
        cmocka_unit_test(the_order_of_the_solids_decides_nothing),
        cmocka_unit_test(one_tick_of_drop_through_leaves_a_lift_whichever_way_it_goes),
        cmocka_unit_test(a_cabin_of_large_floats_keeps_a_passenger_in_its_corner),
        cmocka_unit_test(of_two_halves_of_one_lift_the_first_is_reported),
        cmocka_unit_test(a_drop_is_no_faster_than_the_lift_or_the_fall),
        cmocka_unit_test(a_sinking_lift_comes_out_under_a_jump_that_peaks_inside_it),
        cmocka_unit_test(a_one_way_lift_under_a_passing_block_crushes_nothing),
        cmocka_unit_test(a_pushed_walker_stays_on_its_slope),
        cmocka_unit_test(a_body_that_changes_height_keeps_its_feet),
        cmocka_unit_test(a_stored_position_is_never_inside_a_tile_nor_under_a_one_way_floor),
        cmocka_unit_test(a_stored_position_keeps_to_a_lift_and_to_a_slope),
        cmocka_unit_test(a_stored_position_drops_through_a_sinking_lift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
