/* Masks that have been shot to pieces: rims, slivers and overhangs, alone and beside polygons. */
#include "stage.h"

static stage level;

static const frame upright = {{0, 0}, {1, 0}};
static const grz_slide_options walker = {
    .up = {0, -1}, .max_slope = 50, .step_up = 6, .snap_down = 6};

static void paint_disc(double x, double y, double radius, bool solid) {
    grz_shape disc;
    assert_ok(grz_circle(&disc, x, y, radius));
    assert_ok(grz_mask_paint(&level.mask, &disc, solid));
}

static void paint_triangle(grz_vec a, grz_vec b, grz_vec c) {
    const grz_vec corners[] = {a, b, c};
    grz_shape triangle;
    assert_ok(grz_polygon(&triangle, corners, 3));
    assert_ok(grz_mask_paint(&level.mask, &triangle, true));
}

static void start_blank(void) {
    clear_stage(&level);
    add_blank_mask(&level, upright.origin, MASK_WIDTH, MASK_HEIGHT);
}

/* A capsule or a box, 18 px high, by the middle of its sole. */
static grz_shape hero_at(int32_t scene, double x, double y) {
    grz_shape body;
    assert_ok(scene % 2 ? grz_box(&body, x - 5.3, y - 18, 10.6, 18)
                        : grz_capsule(&body, x, y - 5, x, y - 13, 5));
    return body;
}

/* Gains speed as a game's hero does, from the last tick's velocity. */
static grz_slid run(grz_shape *body, const grz_slid *last, double speed) {
    const double x = fmax(last->velocity.x - 0.2, fmin(speed, last->velocity.x + 0.2));
    return slide(&level, body, (grz_vec){x, fmin(last->velocity.y + 0.25, 6)}, &walker);
}

TEST(a_walker_that_a_craters_side_stops_is_on_a_wall_and_loses_its_speed) {
    for (int32_t scene = 0; scene < 40; scene++) {
        rng r = {(uint64_t)scene};
        start_blank();
        paint_disc(128, 90, 68, true);
        paint_disc(uniform(&r, 127, 129), uniform(&r, 80, 81), uniform(&r, 20, 30), false);
        grz_shape body = hero_at(scene, 128, 95);
        const double speed = uniform(&r, 1, 3) * (scene % 4 < 2 ? 1 : -1);
        grz_slid slid = slide(&level, &body, (grz_vec){0, 30}, &walker);
        for (int32_t tick = 0; tick < 50; tick++) {
            slid = run(&body, &slid, speed);
            EXPECT(scene, slid.on_floor);
            EXPECT(scene, slid.travel.x != 0 || (slid.on_wall && slid.velocity.x == 0));
        }
        EXPECT(scene, slid.travel.x == 0 && slid.travel.y == 0);
    }
}

TEST(a_body_pressed_against_the_tip_of_a_sliver_falls_past_it) {
    for (int32_t scene = 0; scene < 120; scene++) {
        rng r = {(uint64_t)scene};
        start_blank();
        const grz_vec tip = {100, uniform(&r, 60, 61)};
        const double root = tip.y + uniform(&r, -12, 12);
        paint_triangle(tip, (grz_vec){70, root}, (grz_vec){70, root + uniform(&r, 1, 9)});
        grz_shape body = hero_at(scene, 107, tip.y + 8);
        grz_slid slid = slide(&level, &body, (grz_vec){-3, 0}, &walker);
        for (int32_t tick = 0; tick < 16; tick++) {
            slid = run(&body, &slid, -1.6);
            EXPECT(scene, !slid.on_floor && !slid.wedged);
        }
        EXPECT(scene, grz_bounds(&body).y > tip.y);
    }
}

TEST(a_running_jump_from_a_slope_of_pixels_loses_no_height) {
    for (int32_t scene = 0; scene < 200; scene++) {
        rng r = {(uint64_t)scene};
        start_blank();
        paint_triangle((grz_vec){0, 150}, (grz_vec){160, 150},
                       (grz_vec){160, uniform(&r, 30, 130)});
        grz_shape body = hero_at(scene, uniform(&r, 60, 90), 40);
        EXPECT(scene, slide(&level, &body, (grz_vec){0, 150}, &walker).on_floor);
        EXPECT(scene, slide(&level, &body, (grz_vec){2.25, 0.25}, &walker).on_floor);
        const grz_slid slid = slide(&level, &body, (grz_vec){2.25, -4.25}, &walker);
        EXPECT(scene, !slid.on_floor && fabs(slid.travel.y + 4.25) < 0.02);
        EXPECT(scene, fabs(slid.travel.x - 2.25) < 0.02 && slid.velocity.y == -4.25);
    }
}

/* The slope is a polygon, and the wall that it runs into leans either way. */
TEST(a_walker_pressed_into_a_wall_of_pixels_on_a_slope_never_loses_ground_or_footing) {
    for (int32_t scene = 0; scene < 160; scene++) {
        rng r = {(uint64_t)scene};
        start_blank();
        const double lean = uniform(&r, -30, 30);
        const double fall = uniform(&r, -40, 40);
        const grz_vec slope[] = {{50, 80 - fall}, {150, 80 + fall}};
        paint_triangle((grz_vec){100 - lean, 30}, (grz_vec){100 + lean, 130}, (grz_vec){250, 80});
        add_ground(&level, &r, upright, slope, COUNT_OF(slope));
        grz_shape body = hero_at(scene % 4 != 0, uniform(&r, 68, 74), 48);
        grz_slid slid = slide(&level, &body, (grz_vec){0, 90}, &walker);
        const double speed = uniform(&r, 0.5, 3.3);
        for (int32_t tick = 0; tick < 60; tick++) {
            slid = run(&body, &slid, speed);
            EXPECT(scene, slid.on_floor && slid.travel.x >= 0 && is_free(&level, &body));
        }
    }
}

TEST(a_slope_of_pixels_that_was_drawn_at_the_limit_is_a_floor_throughout) {
    for (int32_t scene = 0; scene < 200; scene++) {
        rng r = {(uint64_t)scene};
        grz_slide_options options = walker;
        options.max_slope = uniform(&r, 25, 60);
        const double run = 75 / tan((options.max_slope - uniform(&r, 0, 0.5)) * RADIANS);
        const double middle = uniform(&r, 128, 129);
        start_blank();
        paint_triangle((grz_vec){middle - run, 160}, (grz_vec){middle + run, 160},
                       (grz_vec){middle + run, 10});
        grz_shape body = hero_at(scene, middle, 40);
        EXPECT(scene, slide(&level, &body, (grz_vec){0, 90}, &options).on_floor);
        const grz_vec move = {uniform(&r, 0.3, 1.2) * (scene % 4 < 2 ? 1 : -1), 0.25};
        for (int32_t tick = 0; tick < 20; tick++) {
            const grz_slid slid = slide(&level, &body, move, &options);
            EXPECT(scene, slid.on_floor && !slid.on_wall);
            EXPECT(scene, fabs(slid.travel.x - move.x) <= UNIT_PX / 2);
        }
    }
}

/* With no room to list them, each meeting counts. */
TEST(a_walker_is_not_handed_back_and_forth_where_a_floor_curves_up_into_a_wall) {
    grz_slide_contact none;
    grz_slide_options options = walker;
    options.contacts = &none;
    for (int32_t scene = 0; scene < 100; scene++) {
        rng r = {(uint64_t)scene};
        start_blank();
        paint_disc(128, 90, 40, true);
        paint_disc(uniform(&r, 127, 129), uniform(&r, 80, 81), uniform(&r, 14, 28), false);
        grz_shape body = hero_at(0, 128, 90);
        slide(&level, &body, (grz_vec){0, 30}, &walker);
        const grz_vec move = {uniform(&r, 1, 3) * (scene % 2 ? 1 : -1), 0.25};
        for (int32_t tick = 0; tick < 25; tick++) {
            const grz_slid slid = slide(&level, &body, move, &options);
            EXPECT(scene, slid.on_floor && slid.contact_count < 64);
        }
    }
}

TEST(a_body_that_a_narrowing_cave_stops_says_what_stopped_it) {
    for (int32_t scene = 0; scene < 200; scene++) {
        rng r = {(uint64_t)scene};
        start_blank();
        paint_triangle((grz_vec){0, 100}, (grz_vec){80, 100 - uniform(&r, -10, 50)},
                       (grz_vec){80, 120});
        paint_triangle((grz_vec){0, 64}, (grz_vec){80, uniform(&r, 100, 130)}, (grz_vec){80, 40});
        grz_shape body = hero_at(scene, 7, 90);
        grz_slid slid = slide(&level, &body, (grz_vec){0, 20}, &walker);
        const double speed = uniform(&r, 1.5, 3);
        for (int32_t tick = 0; tick < 45; tick++) {
            slid = run(&body, &slid, speed);
            EXPECT(scene, slid.travel.x != 0 || slid.on_wall || slid.on_ceiling);
        }
        EXPECT(scene, slid.travel.x == 0 && is_free(&level, &body));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_that_a_craters_side_stops_is_on_a_wall_and_loses_its_speed),
        cmocka_unit_test(a_body_pressed_against_the_tip_of_a_sliver_falls_past_it),
        cmocka_unit_test(a_running_jump_from_a_slope_of_pixels_loses_no_height),
        cmocka_unit_test(
            a_walker_pressed_into_a_wall_of_pixels_on_a_slope_never_loses_ground_or_footing),
        cmocka_unit_test(a_slope_of_pixels_that_was_drawn_at_the_limit_is_a_floor_throughout),
        cmocka_unit_test(a_walker_is_not_handed_back_and_forth_where_a_floor_curves_up_into_a_wall),
        cmocka_unit_test(a_body_that_a_narrowing_cave_stops_says_what_stopped_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
