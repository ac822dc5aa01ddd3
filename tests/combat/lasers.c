/* Lasers that taper, and the nearest link. */
#include "figure.h"

enum { POINTS = 4 };

static const double tolerance = 1.0 / 256;

static double gap_part_way(const grz_laser_point *from, bool taper, double t, const figure *to) {
    const grz_laser_point a = from[0];
    const grz_laser_point b = from[1];
    figure circle = dot_at((grz_vec){a.x + t * (b.x - a.x), a.y + t * (b.y - a.y)});
    circle.radius = taper ? a.radius + t * (b.radius - a.radius) : fmin(a.radius, b.radius);
    return figure_gap(&circle, to);
}

/* The gap to a point's circle and the link after it. A link is the union of the circles along it,
 * and the gap to those is convex, so a ternary search finds the least. */
static double gap_to_link(const grz_laser *laser, int32_t index, const grz_shape *shape) {
    const grz_laser_point *from = &laser->points[index];
    figure parts[MAX_FIGURES];
    double least = gap_to_shape(&(figure){1, from->radius, {{from->x, from->y}}}, shape);
    for (int32_t i = figures_of(parts, shape) - 1; i >= 0 && index + 1 < laser->count; i--) {
        double low = 0;
        double high = 1;
        while (high - low > 1e-6) {
            const double third = (high - low) / 3;
            if (gap_part_way(from, laser->taper, low + third, &parts[i]) <
                gap_part_way(from, laser->taper, high - third, &parts[i])) {
                high -= third;
            } else {
                low += third;
            }
        }
        least = fmin(least, gap_part_way(from, laser->taper, low, &parts[i]));
    }
    return least;
}

static double gap_to_laser(const grz_laser *laser, const grz_shape *shape) {
    double least = INFINITY;
    for (int32_t i = 0; i < laser->count; i++) {
        least = fmin(least, gap_to_link(laser, i, shape));
    }
    return least;
}

static grz_laser random_laser(rng *r, grz_laser_point points[POINTS]) {
    const int32_t range = random_chance(r, 25) ? 6 : 50;
    for (int32_t i = 0; i < POINTS; i++) {
        points[i].x = random_pixels(r, -range, range);
        points[i].y = random_pixels(r, -range, range);
        points[i].radius =
            random_chance(r, 20) ? random_int(r, 0, 2) * UNIT_PX : random_pixels(r, 0, 16);
    }
    const int32_t count = random_int(r, 1, POINTS);
    return (grz_laser){.points = points, .count = count, .taper = random_chance(r, 80)};
}

TEST(a_beam_that_tapers_is_no_lollipop) {
    const grz_laser_point points[] = {{0, 0, 2}, {200, 0, 20}};
    grz_laser laser = {.points = points, .count = 2};
    grz_shape player;
    grz_laser_touch touch;
    assert_ok(grz_circle(&player, 100, 12, 1));
    assert_ok(grz_laser_test(&laser, &player, 0, &touch));
    assert_false(touch.hit);
    laser.taper = true;
    assert_ok(grz_laser_test(&laser, &player, 0, &touch));
    assert_true(touch.hit);
    assert_ok(grz_shift(&player, 0, 0.0625));
    assert_ok(grz_laser_test(&laser, &player, 0, &touch));
    assert_false(touch.hit);
}

TEST(the_nearest_link_is_not_the_first_in_range) {
    const grz_laser_point points[] = {{0, 0, 2}, {20, 0, 2}, {40, 0, 2}, {60, 0, 2}};
    const grz_laser laser = {.points = points, .count = 4};
    grz_shape player;
    grz_laser_touch touch;
    grz_laser_contact nearest;
    assert_ok(grz_circle(&player, 50, 8, 1));
    assert_ok(grz_laser_test(&laser, &player, 40, &touch));
    assert_ok(grz_laser_measure(&laser, &player, &nearest));
    assert_int_equal(touch.index, 0);
    assert_int_equal(nearest.index, 2);
    assert_exactly(nearest.distance, 5);
    assert_exactly(nearest.point.x, 50);
    assert_exactly(nearest.point.y, 2);
    assert_exactly(nearest.normal.y, 1);
    assert_ok(grz_shift(&player, 0, -9));
    assert_ok(grz_laser_measure(&laser, &player, &nearest));
    assert_exactly(nearest.distance, -2);
    assert_exactly(nearest.normal.y, -1);

    assert_ok(grz_laser_measure(&(grz_laser){0}, &player, &nearest));
    assert_int_equal(nearest.index, -1);
    assert_true(nearest.distance > GRZ_MAX_POSITION);
    assert_ok(grz_laser_measure(&laser, &(grz_shape){0}, &nearest));
    assert_int_equal(nearest.index, -1);
    assert_status(grz_laser_measure(NULL, &player, &nearest), GRZ_ERROR_NULL);
    assert_status(grz_laser_measure(&laser, NULL, &nearest), GRZ_ERROR_NULL);
    assert_status(grz_laser_measure(&laser, &player, NULL), GRZ_ERROR_NULL);
}

TEST(tests_and_distances_agree_with_the_circles_along_each_link) {
    rng r = {1};
    int32_t apart = 0;
    for (int32_t round = 0; round < 1500; round++) {
        grz_laser_point points[POINTS];
        test_mask store;
        const grz_laser laser = random_laser(&r, points);
        const grz_shape shape = random_target(&r, &store, 40);
        const double gap = gap_to_laser(&laser, &shape);
        grz_laser_touch touch;
        grz_laser_contact nearest;
        assert_ok(grz_laser_measure(&laser, &shape, &nearest));
        assert_ok(grz_laser_test(&laser, &shape, 0, &touch));
        assert_int_equal(nearest.index < 0, isinf(gap) != 0);
        assert_true(touch.hit ? gap <= tolerance && nearest.distance <= 0 : gap >= -tolerance);
        if (gap <= 3 * tolerance || isinf(gap)) {
            continue;
        }
        apart++;
        assert_near(nearest.distance, gap, tolerance);
        assert_near(gap_to_link(&laser, nearest.index, &shape), gap, 2 * tolerance);
        grz_shape spark;
        assert_ok(grz_point(&spark, nearest.point.x, nearest.point.y));
        assert_near(gap_to_laser(&laser, &spark), 0, 3 * tolerance);
        const figure across = dot_at((grz_vec){nearest.point.x + nearest.normal.x * gap,
                                               nearest.point.y + nearest.normal.y * gap});
        assert_near(gap_to_shape(&across, &shape), 0, 3 * tolerance);
        assert_ok(grz_laser_test(&laser, &shape, gap + 1.5 * tolerance, &touch));
        assert_true(touch.grazed);
        assert_ok(grz_laser_test(&laser, &shape, gap - 1.5 * tolerance, &touch));
        assert_false(touch.grazed);
    }
    assert_in_range(apart, 500, 1300);
}

static double gap_after(const grz_laser *laser, grz_shape shape, grz_vec by, double time) {
    assert_ok(grz_shift(&shape, by.x * time, by.y * time));
    return gap_to_laser(laser, &shape);
}

TEST(a_sweep_stops_at_the_flank) {
    rng r = {2};
    int32_t stops = 0;
    for (int32_t round = 0; round < 400; round++) {
        grz_laser_point points[POINTS];
        test_mask store;
        const grz_laser laser = random_laser(&r, points);
        const grz_shape shape = random_target(&r, &store, 60);
        const grz_vec by = {-grz_position(&shape).x * 2, -grz_position(&shape).y * 2};
        grz_impact hit;
        assert_ok(grz_laser_sweep(&laser, &shape, by.x, by.y, NULL, &hit));
        for (int32_t i = 0; i <= 8 && hit.time > 0; i++) {
            assert_true(gap_after(&laser, shape, by, hit.time * i / 8) >= -2 * tolerance);
        }
        if (hit.hit) {
            assert_true(gap_after(&laser, shape, by, hit.time) <= 2 * tolerance);
            stops += hit.time > 0;
        }
    }
    assert_true(stops > 150);
}

/* The flank is rounded to units and the circles are not, so a joint could catch what slides. */
TEST(a_ball_slides_from_one_circle_over_the_flank_and_off_the_other) {
    const grz_sweep_options options = {.ignore_leaving = true};
    rng r = {13};
    for (int32_t round = 0; round < 200; round++) {
        grz_laser_point points[] = {{0, 0, 0}, {80, 0, 0}};
        points[round % 2].radius = random_pixels(&r, 0, 1) * (round % 3);
        points[1 - round % 2].radius = random_pixels(&r, 3, 15);
        points[1].y = random_pixels(&r, -5, 5);
        const grz_laser laser = {.points = points, .count = 2, .taper = true};
        grz_shape ball;
        assert_ok(grz_circle(&ball, -6, -30, random_pixels(&r, 1, 6)));
        for (int32_t tick = 0; tick < 250 && grz_position(&ball).x <= 80; tick++) {
            grz_laser_contact nearest;
            assert_ok(grz_laser_measure(&laser, &ball, &nearest));
            assert_true(nearest.distance >= 0);
            const grz_vec n = nearest.normal;
            grz_vec left = {-n.y * 50 / 60 - n.x, n.x * 50 / 60 - n.y};
            grz_impact hit = {.hit = true};
            for (int32_t contact = 0; contact < 4 && hit.hit; contact++) {
                assert_ok(grz_laser_sweep(&laser, &ball, left.x, left.y, &options, &hit));
                assert_ok(grz_shift(&ball, hit.travel.x, hit.travel.y));
                left = grz_bounce(left.x - hit.travel.x, left.y - hit.travel.y, hit.normal, 0);
            }
        }
        assert_true(grz_position(&ball).x > 80);
    }
}

TEST(the_largest_laser_tapers_too) {
    const grz_laser_point points[] = {{1032192, 1032192, 0}, {1048576, 1048576, 8192}};
    const grz_laser laser = {.points = points, .count = 2, .taper = true};
    grz_shape ball;
    grz_laser_contact nearest;
    grz_impact hit;
    assert_ok(grz_circle(&ball, 1048000, 1024000, 8192));
    assert_ok(grz_laser_measure(&laser, &ball, &nearest));
    assert_near(nearest.distance, gap_to_laser(&laser, &ball), tolerance);
    assert_ok(grz_laser_sweep(&laser, &ball, -16384, 16384, NULL, &hit));
    assert_near(gap_after(&laser, ball, (grz_vec){-16384, 16384}, hit.time), 0, 2 * tolerance);
}

static void check_flank(void *user, double x1, double y1, double x2, double y2, grz_color color) {
    (void)color;
    if (hypot(x2 - x1, y2 - y1) > 10) {
        assert_near(fabs(y1) + fabs(y2), 4 + 28, tolerance);
        assert_near(x1 + x2, -3 + 29, tolerance);
        *(double *)user += y1 + y2 > 0 ? 1 : 10;
    }
}

TEST(the_outline_has_the_two_common_tangents) {
    const grz_laser_point points[] = {{0, 0, 5}, {50, 0, 35}};
    double flanks = 0;
    grz_draw_laser(&(grz_canvas){.line = check_flank, .user = &flanks},
                   &(grz_laser){.points = points, .count = 2, .taper = true}, 0xffffffffU);
    assert_exactly(flanks, 11);
}

int run_laser_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beam_that_tapers_is_no_lollipop),
        cmocka_unit_test(the_nearest_link_is_not_the_first_in_range),
        cmocka_unit_test(tests_and_distances_agree_with_the_circles_along_each_link),
        cmocka_unit_test(a_sweep_stops_at_the_flank),
        cmocka_unit_test(a_ball_slides_from_one_circle_over_the_flank_and_off_the_other),
        cmocka_unit_test(the_largest_laser_tapers_too),
        cmocka_unit_test(the_outline_has_the_two_common_tangents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
