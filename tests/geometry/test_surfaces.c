/* The pixels of a mask act as one surface. */
#include "samples.h"

#include <math.h>

static const grz_sweep_options leaving = {.ignore_leaving = true};

static const char room[] = "############/#..........#/#..........#/#..........#/#..........#/"
                           "#..........#/#..........#/#..........#/#..........#/############";

TEST(a_flat_wall_gives_its_own_normal_at_every_seam) {
    test_mask store;
    const grz_shape wall = mask_from_text(&store, "##/##/##/##/##/##/##/##/##/##/##/##", 10, -6);
    grz_shape movers[3];
    for (int32_t i = 0; i < 9 * 9 * 3 * 2; i++) {
        const double y = (i % 9 - 4) * 0.25;
        const double dy = i / 9 % 9 - 4;
        assert_ok(grz_point(&movers[0], 6, y));
        assert_ok(grz_circle(&movers[1], 5, y, 1));
        assert_ok(grz_box(&movers[2], 4, y - 1, 2, 2));
        grz_impact hit;
        assert_ok(grz_sweep(&movers[i / 81 % 3], 8, dy, &wall, i / 243 ? &leaving : NULL, &hit));
        assert_exactly(hit.time, 0.5);
        assert_exactly(hit.normal.x, -1);
        assert_exactly(hit.point.x, 10);
        assert_exactly(hit.point.y, y + dy / 2);

        /* The same again from where it stopped. */
        assert_ok(grz_shift(&movers[i / 81 % 3], hit.travel.x, hit.travel.y));
        assert_ok(grz_sweep(&movers[i / 81 % 3], 8, dy, &wall, i / 243 ? &leaving : NULL, &hit));
        assert_exactly(hit.time, 0);
        assert_exactly(hit.normal.x, -1);
    }
}

TEST(a_ball_slides_along_a_wall_until_the_floor) {
    test_mask store;
    const grz_shape walls = mask_from_text(&store, room, 0, 0);
    for (int32_t radius = 0; radius <= 1; radius++) {
        grz_shape ball;
        grz_impact hit;
        assert_ok(grz_circle(&ball, 1 + radius, 3, radius));
        assert_ok(grz_sweep(&ball, 0, 16, &walls, NULL, &hit));
        assert_exactly(hit.time, 0);
        assert_exactly(hit.normal.x, 1);
        assert_ok(grz_sweep(&ball, 0, 16, &walls, &leaving, &hit));
        assert_exactly(hit.stop.y, 9 - radius);
        assert_exactly(hit.normal.y, -1);
    }
}

TEST(a_body_sunk_in_a_floor_is_shown_the_way_up) {
    test_mask store;
    const grz_shape floor = mask_from_text(&store, "##########/##########/##########", 0, 0);
    grz_shape body;
    grz_impact hit;
    assert_ok(grz_box(&body, 3, -2, 4, 4));
    assert_ok(grz_sweep(&body, 1, 0, &floor, NULL, &hit));
    assert_exactly(hit.time, 0);
    assert_exactly(hit.normal.y, -1);
}

TEST(a_bouncing_ball_never_leaves_a_room_or_sticks_in_it) {
    test_mask store;
    const grz_shape walls = mask_from_text(&store, room, 0, 0);
    assert_ok(grz_mask_set(&store.mask, 8, 3, true));
    rng r = {15};
    for (int32_t i = 0; i < 120; i++) {
        grz_shape ball;
        assert_ok(grz_circle(&ball, 4, 5, i % 3 * 0.5));
        grz_vec velocity = {random_int(&r, 20, 40), 0};
        velocity.y = i % 2 ? random_int(&r, -4, 4) * velocity.x / 2 : random_pixels(&r, -40, 40);
        int32_t standstills = 0;
        for (int32_t bounce = 0; bounce < 60; bounce++) {
            grz_impact hit;
            assert_ok(grz_sweep(&ball, velocity.x, velocity.y, &walls, &leaving, &hit));
            assert_true(hit.hit);
            assert_ok(grz_shift(&ball, hit.travel.x, hit.travel.y));
            assert_false(reference_penetrates(&ball, &walls));
            assert_true(hit.stop.x >= 1 && hit.stop.x <= 11 && hit.stop.y >= 1 && hit.stop.y <= 9);
            standstills = hit.time > 0 ? 0 : standstills + 1;
            assert_true(standstills < 4);
            velocity = grz_bounce(velocity.x, velocity.y, hit.normal, 1);
        }
    }
}

TEST(a_sliding_point_never_slips_between_pixels_that_meet_by_a_corner) {
    test_mask store;
    const grz_shape ring = mask_from_text(&store, "..#../.#.#./#...#/.#.#./..#..", 0, 0);
    rng r = {17};
    for (int32_t i = 0; i < 100; i++) {
        grz_shape point;
        assert_ok(grz_point(&point, 2.5, 2.5));
        for (int32_t step = 0; step < 40; step++) {
            const double dx = random_int(&r, -4, 4) * 0.5;
            const double dy = random_int(&r, -4, 4) * 0.5;
            grz_impact hit;
            assert_ok(grz_sweep(&point, dx, dy, &ring, &leaving, &hit));
            assert_ok(grz_shift(&point, hit.travel.x, hit.travel.y));
            const double off_x = fabs(hit.stop.x - 2.5);
            const double off_y = fabs(hit.stop.y - 2.5);
            assert_true(fmin(off_x, off_y) <= 0.5 && fmax(off_x, off_y) <= 1.5);
        }
    }
}

TEST(the_first_stop_among_several_shapes_is_clear_of_them_all) {
    rng r = {16};
    grz_shape funnel[2];
    assert_ok(grz_capsule(&funnel[0], 0, -9, 70, 1, 0.5));
    assert_ok(grz_capsule(&funnel[1], 0, 9, 70, -1, 0.5));
    for (int32_t i = 0; i < 2000; i++) {
        grz_shape ball;
        grz_impact hit;
        assert_ok(grz_circle(&ball, 0, 0, random_pixels(&r, 1, 4)));
        assert_int_equal(
            grz_sweep_all(&ball, 80, random_int(&r, -2, 2) * UNIT_PX, funnel, 2, NULL, &hit, 1), 2);
        assert_ok(grz_shift(&ball, hit.travel.x, hit.travel.y));
        assert_false(reference_penetrates(&ball, &funnel[0]));
        assert_false(reference_penetrates(&ball, &funnel[1]));
        assert_near(hit.travel.x, 80 * hit.time, 0.1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flat_wall_gives_its_own_normal_at_every_seam),
        cmocka_unit_test(a_ball_slides_along_a_wall_until_the_floor),
        cmocka_unit_test(a_body_sunk_in_a_floor_is_shown_the_way_up),
        cmocka_unit_test(a_bouncing_ball_never_leaves_a_room_or_sticks_in_it),
        cmocka_unit_test(a_sliding_point_never_slips_between_pixels_that_meet_by_a_corner),
        cmocka_unit_test(the_first_stop_among_several_shapes_is_clear_of_them_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
