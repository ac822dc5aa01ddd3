#include "samples.h"

#include <math.h>

static const grz_sweep_options leaving = {.ignore_leaving = true};

static grz_shape shifted(grz_shape shape, double dx, double dy) {
    assert_ok(grz_shift(&shape, dx, dy));
    return shape;
}

static bool is_near(const grz_shape *shape, grz_vec at) {
    grz_shape point;
    assert_ok(grz_point(&point, at.x, at.y));
    return reference_overlap(shape, &point, 5);
}

/* Checks all that sweep.h promises, and returns whether the mover was stopped on its way. */
static bool check_sweep(const grz_shape *mover, grz_fixed_vec by, const grz_shape *obstacle) {
    const grz_vec move = {by.x * UNIT_PX, by.y * UNIT_PX};
    grz_impact hit;
    assert_ok(grz_sweep(mover, move.x, move.y, obstacle, NULL, &hit));
    assert_int_equal(hit.hit, reference_swept(mover, by, TIME_STEPS, obstacle));
    assert_exactly(hit.stop.x, grz_position(mover).x + hit.travel.x);
    if (!hit.hit) {
        assert_exactly(hit.time, 1);
        assert_exactly(hit.travel.y, move.y);
        return false;
    }
    assert_near(hypot(hit.normal.x, hit.normal.y), 1, 1e-8);
    if (reference_swept(mover, by, 0, obstacle)) {
        assert_exactly(hit.time, 0);
        assert_exactly(hypot(hit.travel.x, hit.travel.y), 0);
        return false;
    }
    const int32_t before = (int32_t)ceil(hit.time * TIME_STEPS) - 1;
    const int32_t after = (int32_t)fmin(floor(hit.time * TIME_STEPS) + 2, TIME_STEPS);
    assert_true(before < 0 || !reference_swept(mover, by, before, obstacle));
    assert_true(reference_swept(mover, by, after, obstacle));

    const grz_shape arrived = shifted(*mover, move.x * hit.time, move.y * hit.time);
    const grz_shape stopped = shifted(*mover, hit.travel.x, hit.travel.y);
    assert_true(hit.normal.x * by.x + hit.normal.y * by.y <= 1e-2);
    assert_false(reference_penetrates(&stopped, obstacle));
    if (obstacle->kind != GRZ_MASK) {
        assert_true(is_near(&arrived, hit.point) && is_near(obstacle, hit.point));
        assert_near(hit.travel.x, move.x * hit.time, 8 * UNIT_PX);
        assert_near(hit.travel.y, move.y * hit.time, 8 * UNIT_PX);
        /* Having stopped, the mover is free to go back the way that the normal points. */
        assert_ok(
            grz_sweep(&stopped, hit.normal.x * 50, hit.normal.y * 50, obstacle, &leaving, &hit));
        assert_false(hit.hit);
    }
    return true;
}

static grz_fixed_vec random_move(rng *r, int32_t steps, double grain) {
    grz_fixed_vec by;
    by.x = grz_to_fixed(random_int(r, 0, 3 * steps) * grain);
    by.y = grz_to_fixed(random_int(r, -steps / 2, steps / 2) * grain);
    return by;
}

static void check_random_sweeps(int32_t steps, double grain) {
    rng r = {(uint64_t)steps};
    int32_t stopped = 0;
    for (int32_t i = 0; i < 4000; i++) {
        const grz_shape mover = random_convex(&r, steps, grain);
        const grz_shape obstacle = shifted(random_convex(&r, steps, grain), steps * grain, 0);
        stopped += check_sweep(&mover, random_move(&r, steps, grain), &obstacle);
    }
    assert_in_range(stopped, 600, 3400);
}

TEST(convex_sweeps_match_the_reference) {
    check_random_sweeps(6, UNIT_PX);
    check_random_sweeps(8, 1);
    check_random_sweeps(4000, UNIT_PX);
}

TEST(sweeps_against_masks_match_the_reference) {
    rng r = {11};
    int32_t stopped = 0;
    for (int32_t i = 0; i < 1500; i++) {
        test_mask store;
        const grz_shape mask = random_mask(&r, &store, 50, 12, i % 2 ? 3 : 60);
        const grz_shape mover = shifted(random_convex(&r, 8, 0.5), -10, 0);
        stopped += check_sweep(&mover, random_move(&r, 40, 0.5), &mask);
    }
    assert_in_range(stopped, 300, 1300);
}

static grz_shape magnified(grz_shape shape, int32_t factor) {
    shape.radius *= factor;
    for (int32_t i = 0; i < shape.count; i++) {
        shape.points[i] = (grz_fixed_vec){shape.points[i].x * factor, shape.points[i].y * factor};
    }
    return shifted(shape, 1000000, -1000000);
}

/* The reference cannot reach the limits, but size and place change neither hit nor time. */
TEST(sweeps_at_the_limits_match_their_small_likenesses) {
    enum { FACTOR = 1023 };
    rng r = {12};
    for (int32_t i = 0; i < 10000; i++) {
        const int32_t steps = i % 2 ? 8 : 4000;
        const double grain = i % 2 ? 2 : UNIT_PX;
        const grz_shape mover = random_convex(&r, steps, grain);
        const grz_shape obstacle = shifted(random_convex(&r, steps, grain), 12, 0);
        const grz_shape big_mover = magnified(mover, FACTOR);
        const grz_shape big_obstacle = magnified(obstacle, FACTOR);
        const double dx = random_pixels(&r, 0, 16);
        const double dy = random_int(&r, -16, 16);
        grz_impact small;
        grz_impact big;
        assert_ok(grz_sweep(&mover, dx, dy, &obstacle, NULL, &small));
        assert_ok(grz_sweep(&big_mover, dx * FACTOR, dy * FACTOR, &big_obstacle, NULL, &big));
        assert_int_equal(big.hit, small.hit);
        assert_near(big.time, small.time, 1.0 / 32768);
    }
}

TEST(ignoring_what_is_left_never_lets_a_mover_in) {
    rng r = {13};
    int32_t ignored = 0;
    for (int32_t i = 0; i < 10000; i++) {
        const grz_shape mover = random_convex(&r, 6, 1);
        const grz_shape obstacle = shifted(random_convex(&r, 6, 1), 4, 0);
        const grz_fixed_vec by = random_move(&r, 4, 1);
        grz_impact plain;
        grz_impact lenient;
        assert_ok(grz_sweep(&mover, by.x * UNIT_PX, by.y * UNIT_PX, &obstacle, NULL, &plain));
        assert_ok(grz_sweep(&mover, by.x * UNIT_PX, by.y * UNIT_PX, &obstacle, &leaving, &lenient));
        assert_true(!lenient.hit || (plain.hit && plain.time == lenient.time));
        if (plain.hit && !lenient.hit && !reference_penetrates(&mover, &obstacle)) {
            ignored++;
            for (int32_t step = 1; step <= 32; step++) {
                const grz_shape moved =
                    shifted(mover, by.x * UNIT_PX * step / 32, by.y * UNIT_PX * step / 32);
                assert_false(reference_penetrates(&moved, &obstacle));
            }
        }
    }
    assert_true(ignored > 100);
}

TEST(rays_list_their_hits_by_time_and_then_index) {
    const double places[] = {30, 10, 99, 20, 10};
    grz_shape walls[5];
    for (int32_t i = 0; i < 5; i++) {
        assert_ok(grz_box(&walls[i], places[i], -1, 1, 2));
    }
    grz_impact hits[3];
    assert_int_equal(grz_ray_all(0, 0, 40, 0, walls, 5, hits, 3), 4);
    assert_int_equal(hits[0].index, 1);
    assert_int_equal(hits[1].index, 4);
    assert_int_equal(hits[2].index, 3);
    assert_exactly(hits[2].time, 0.5);
    assert_int_equal(grz_ray_all(0, 0, 40, 0, walls, 5, NULL, 0), 4);
    assert_ok(grz_ray(50, 0, -40, 0, walls, 5, hits));
    assert_int_equal(hits[0].index, 0);
    assert_exactly(hits[0].point.x, 31);
    assert_ok(grz_ray(0, 5, 40, 0, walls, 5, hits));
    assert_false(hits[0].hit);
}

TEST(bad_sweeps_are_errors_and_go_nowhere) {
    test_mask store;
    const grz_shape mask = mask_from_text(&store, "#", 3, 0);
    grz_shape ball;
    grz_impact hit;
    assert_ok(grz_circle(&ball, 7, 0, 1));
    assert_status(grz_sweep(&ball, 16384.01, 0, &mask, NULL, &hit), GRZ_ERROR_MOVE);
    assert_false(hit.hit);
    assert_exactly(hit.stop.x, 7);
    assert_status(grz_sweep(&ball, NAN, 0, &mask, NULL, &hit), GRZ_ERROR_NAN);
    assert_status(grz_sweep(&mask, 1, 1e9, &ball, NULL, &hit), GRZ_ERROR_MOVE);
    assert_status(grz_sweep(&ball, 1, 0, NULL, NULL, &hit), GRZ_ERROR_NULL);
    assert_status(grz_sweep(&ball, 1, 0, &mask, NULL, NULL), GRZ_ERROR_NULL);
    assert_status(grz_ray(1e9, 0, 1, 0, &ball, 1, &hit), GRZ_ERROR_POSITION);
    assert_status(grz_ray_all(0, 0, 1, 0, &ball, -1, &hit, 1), GRZ_ERROR_NEGATIVE);
}

TEST(a_bounce_reflects_or_slides) {
    const grz_vec floor = {0, -1};
    assert_exactly(grz_bounce(3, 4, floor, 1).x, 3);
    assert_exactly(grz_bounce(3, 4, floor, 1).y, -4);
    assert_exactly(grz_bounce(3, 4, floor, 0.5).y, -2);
    assert_exactly(grz_bounce(3, 4, floor, 0).y, 0);
    assert_exactly(grz_bounce(3, -4, floor, 1).y, -4);
    assert_exactly(grz_bounce(3, 4, (grz_vec){0, 0}, 1).y, 4);
    const double lengths[] = {1e-200, 1e-9, 1, 3e6, 1e200};
    for (int32_t i = 0; i < COUNT_OF(lengths); i++) {
        const grz_vec back = grz_bounce(-3, -6, (grz_vec){lengths[i], 2 * lengths[i]}, 1);
        assert_exactly(back.x, 3);
        assert_exactly(back.y, 6);
    }
    rng r = {14};
    for (int32_t i = 0; i < 2000; i++) {
        const grz_vec normal = grz_direction(random_int(&r, 0, 359));
        const double vx = random_pixels(&r, -50, 50);
        const grz_vec reflected = grz_bounce(vx, 9, normal, 1);
        const grz_vec slid = grz_bounce(vx, 9, normal, 0);
        assert_near(hypot(reflected.x, reflected.y), hypot(vx, 9), 2 * UNIT_PX);
        assert_true(slid.x * normal.x + slid.y * normal.y > -1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convex_sweeps_match_the_reference),
        cmocka_unit_test(sweeps_against_masks_match_the_reference),
        cmocka_unit_test(sweeps_at_the_limits_match_their_small_likenesses),
        cmocka_unit_test(ignoring_what_is_left_never_lets_a_mover_in),
        cmocka_unit_test(rays_list_their_hits_by_time_and_then_index),
        cmocka_unit_test(bad_sweeps_are_errors_and_go_nowhere),
        cmocka_unit_test(a_bounce_reflects_or_slides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
