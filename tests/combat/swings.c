/* Shapes that rotate: never a miss, never late, and never further off than the stated bound. */
#include "figure.h"

static figure swung(figure f, const grz_swing *swing, double time) {
    for (int32_t i = 0; i < f.count; i++) {
        const grz_vec p = rotated_about(f.points[i], swing->pivot, swing->angle * time);
        f.points[i] = (grz_vec){p.x + swing->dx * time, p.y + swing->dy * time};
    }
    return f;
}

static double error_bound(const figure *f, const grz_swing *swing) {
    double reach = 0;
    for (int32_t i = 0; i < f->count; i++) {
        reach =
            fmax(reach, hypot(f->points[i].x - swing->pivot.x, f->points[i].y - swing->pivot.y));
    }
    return 1.0 / 16 + reach / 1024;
}

static grz_swing random_swing(rng *r, int32_t range) {
    grz_swing swing = {.angle = random_chance(r, 50) ? random_real(r, -360, 360)
                                                     : random_real(r, -20, 20)};
    swing.pivot.x = random_pixels(r, -range, range);
    swing.pivot.y = random_pixels(r, -range, range);
    if (random_chance(r, 60)) {
        swing.dx = random_pixels(r, -range, range);
        swing.dy = random_pixels(r, -range, range);
    }
    return swing;
}

TEST(a_sword_hits_what_lies_between_two_ticks) {
    grz_shape blade, before, after, bats[3];
    assert_ok(grz_box(&blade, 0, -1, 60, 2));
    assert_ok(grz_place(&before, &blade, &(grz_pose){.angle = -20}));
    assert_ok(grz_place(&after, &blade, &(grz_pose){.angle = 20}));
    assert_ok(grz_circle(&bats[0], 50, 10, 2));
    assert_ok(grz_circle(&bats[1], 65, 0, 2));
    assert_ok(grz_circle(&bats[2], 50, 0, 2));
    assert_false(grz_overlap(&before, &bats[2]) || grz_overlap(&after, &bats[2]));

    grz_impact cuts[3];
    assert_int_equal(grz_swing_all(&before, &(grz_swing){.angle = 40}, bats, 3, cuts, 3), 2);
    assert_int_equal(cuts[0].index, 2);
    assert_int_equal(cuts[1].index, 0);
    assert_near(-20 + 40 * cuts[0].time, -asin(3.0 / 50) * 180 / acos(-1), 0.1);
    assert_near(cuts[0].normal.y, -1, 0.01);
    assert_near(cuts[0].point.y, -2, 0.02);
    assert_int_equal(grz_swing_all(&after, &(grz_swing){.angle = -40}, bats, 3, cuts, 1), 2);
    assert_int_equal(cuts[0].index, 0);

    const grz_swing away = {.angle = -90, .dx = -5};
    assert_int_equal(grz_swing_all(&blade, &away, &bats[0], 1, cuts, 1), 0);
    assert_true(!cuts[0].hit && cuts[0].index == -1 && cuts[0].time == 1);
    assert_exactly(cuts[0].travel.x, -5);
    assert_exactly(cuts[0].stop.x, -6);
    assert_exactly(cuts[0].stop.y, -60);
}

TEST(a_swing_agrees_with_a_fine_brute_force) {
    enum { STEPS = 500 };
    rng r = {6};
    int32_t later_hits = 0;
    for (int32_t round = 0; round < 2400; round++) {
        test_mask store;
        figure start[MAX_FIGURES];
        const grz_shape mover = random_convex(&r, 40, 50.0 / 60);
        const grz_shape obstacle = random_target(&r, &store, 25);
        const grz_swing swing = random_swing(&r, 20);
        grz_impact hit;
        const int32_t total = grz_swing_all(&mover, &swing, &obstacle, 1, &hit, 1);
        assert_int_equal(total, hit.hit);
        if (!figures_of(start, &mover)) {
            assert_false(hit.hit);
            continue;
        }
        for (int32_t i = 0; i <= STEPS && hit.time > 0; i++) {
            const figure now = swung(start[0], &swing, hit.time * i / STEPS);
            assert_true(gap_to_shape(&now, &obstacle) > 0);
        }
        const figure stopped = swung(start[0], &swing, hit.time);
        const double bound = error_bound(start, &swing);
        assert_true(!hit.hit || gap_to_shape(&stopped, &obstacle) <= bound);
        if (hit.hit && hit.time > 0) {
            const figure point = dot_at(hit.point);
            assert_true(figure_gap(&point, &stopped) <= bound + 2 * UNIT_PX);
            assert_true(gap_to_shape(&point, &obstacle) <= 2 * UNIT_PX);
            assert_near(hit.travel.x, swing.dx * hit.time, UNIT_PX);
            later_hits++;
        }
    }
    assert_true(later_hits > 200);
}

/* The hardest thing not to miss: a bare point that a corner touches at one instant, as the game
 * would place the shape then. */
TEST(no_pose_on_the_way_is_missed_at_any_size) {
    rng r = {7};
    for (int32_t round = 0; round < 6000; round++) {
        const int32_t size = 1 << random_int(&r, 0, 12);
        const grz_shape hitbox = random_convex(&r, 40, round % 8 ? size / 41.0 : UNIT_PX / 8);
        const grz_swing swing = random_swing(&r, size);
        const double time = round % 5 ? random_real(&r, 0, 1) : round % 2;
        const grz_pose from = {.x = swing.pivot.x,
                               .y = swing.pivot.y,
                               .pivot = {-size / 3.0, 0},
                               .angle = random_real(&r, 0, 360)};
        grz_pose then = from;
        then.x += swing.dx * time;
        then.y += swing.dy * time;
        then.angle += swing.angle * time;
        grz_shape mover, placed, dot;
        figure start[MAX_FIGURES], corners[MAX_FIGURES];
        assert_ok(grz_place(&mover, &hitbox, &from));
        assert_ok(grz_place(&placed, &hitbox, &then));
        if (!figures_of(start, &mover) || !figures_of(corners, &placed)) {
            continue;
        }
        const grz_vec corner = corners->points[random_int(&r, 0, corners->count - 1)];
        grz_impact hit;
        assert_ok(grz_point(&dot, corner.x + corners->radius, corner.y));
        assert_int_equal(grz_swing_all(&mover, &swing, &dot, 1, &hit, 1), 1);
        assert_true(hit.time <= time);
        const figure stopped = swung(start[0], &swing, hit.time);
        assert_true(gap_to_shape(&stopped, &dot) <= error_bound(start, &swing));
    }
}

/* A blade that orbits a post, inside a wall. Each touches, or lies just past the error bound. */
TEST(what_a_whole_turn_skims_is_hit_only_if_it_reaches_the_ring) {
    rng r = {77};
    for (int32_t i = 0; i < 200; i++) {
        const double inner = random_int(&r, 5 * GRZ_ONE, 30 * GRZ_ONE) / (double)GRZ_ONE;
        const double outer = inner + random_int(&r, 2, 20);
        const double gap = i % 2 ? 1.0 / 16 + outer / 1024 + 1.0 / GRZ_ONE : 0;
        grz_shape blade, obstacles[2];
        assert_ok(grz_capsule(&blade, inner + 1, 0, outer - 1, 0, 1));
        assert_ok(grz_circle(&obstacles[0], 0, 0, inner - gap));
        assert_ok(grz_box(&obstacles[1], -99, outer + gap, 200, 9));
        const grz_swing turn = {.angle = i % 4 < 2 ? 360 : -360};
        assert_int_equal(grz_swing_all(&blade, &turn, obstacles, 2, NULL, 0), i % 2 ? 0 : 2);
        const grz_swing drift = {.angle = turn.angle, .dx = -1};
        assert_int_equal(grz_swing_all(&blade, &drift, obstacles, 1, NULL, 0), 1);
    }
}

TEST(a_sliver_that_rounds_flat_still_hits) {
    grz_shape sliver, wall;
    assert_ok(grz_polygon(&sliver, (const grz_vec[]){{0, 0}, {20, UNIT_PX}, {40, UNIT_PX}}, 3));
    for (int32_t degrees = 5; degrees < 360; degrees++) {
        const grz_vec at = rotated_about((grz_vec){30, 0}, (grz_vec){0, 0}, degrees);
        grz_impact hit;
        assert_ok(grz_point(&wall, at.x, at.y));
        assert_int_equal(grz_swing_all(&sliver, &(grz_swing){.angle = 360}, &wall, 1, &hit, 1), 1);
        assert_near(hit.time * 360, degrees - 0.1, 0.1);
    }
}

TEST(the_largest_swing_is_answered) {
    grz_shape beam, moon;
    grz_impact hit;
    assert_ok(grz_capsule(&beam, 1030000, 1030000, 1046384, 1046384, 8192));
    assert_ok(grz_circle(&moon, 1005000, 1020000, 8192));
    const grz_swing swing = {.pivot = {1030000, 1030000}, .angle = -360, .dx = 16384, .dy = -16384};
    figure start[MAX_FIGURES];
    figures_of(start, &beam);
    assert_int_equal(grz_swing_all(&beam, &swing, &moon, 1, &hit, 1), 1);
    const figure stopped = swung(start[0], &swing, hit.time);
    assert_near(gap_to_shape(&stopped, &moon), error_bound(start, &swing) / 2,
                error_bound(start, &swing) / 2);
}

TEST(a_bad_swing_names_its_cause_and_reports_a_miss) {
    const struct {
        grz_swing swing;
        grz_status status;
    } cases[] = {
        {{.angle = NAN}, GRZ_ERROR_NAN},           {{.angle = -361}, GRZ_ERROR_SWING},
        {{.angle = INFINITY}, GRZ_ERROR_SWING},    {{.pivot = {20000, 0}}, GRZ_ERROR_SWING},
        {{.pivot = {0, 1e7}}, GRZ_ERROR_POSITION}, {{.dx = 20000}, GRZ_ERROR_MOVE}};
    grz_shape ball;
    grz_impact hit;
    assert_ok(grz_circle(&ball, 1, 2, 3));
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        hit.hit = true;
        assert_status(grz_swing_all(&ball, &cases[i].swing, &ball, 1, &hit, 1), cases[i].status);
        assert_false(hit.hit);
    }
    test_mask store;
    const grz_shape mask = mask_from_text(&store, "#", 0, 0);
    const grz_swing still = {0};
    assert_status(grz_swing_all(&mask, &still, &ball, 1, &hit, 1), GRZ_ERROR_NEEDS_CONVEX);
    assert_status(grz_swing_all(NULL, &still, &ball, 1, &hit, 1), GRZ_ERROR_NULL);
    assert_status(grz_swing_all(&ball, NULL, &ball, 1, &hit, 1), GRZ_ERROR_NULL);
    assert_status(grz_swing_all(&ball, &still, &ball, 1, NULL, 1), GRZ_ERROR_NULL);
    assert_status(grz_swing_all(&ball, &still, &(grz_shape){.count = 1}, 1, &hit, 1),
                  GRZ_ERROR_SHAPE);
    assert_int_equal(grz_swing_all(&(grz_shape){0}, &still, &ball, 1, &hit, 1), 0);
    assert_int_equal(grz_swing_all(&ball, &still, &ball, 1, NULL, 0), 1);
}

int run_swing_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sword_hits_what_lies_between_two_ticks),
        cmocka_unit_test(a_swing_agrees_with_a_fine_brute_force),
        cmocka_unit_test(no_pose_on_the_way_is_missed_at_any_size),
        cmocka_unit_test(what_a_whole_turn_skims_is_hit_only_if_it_reaches_the_ring),
        cmocka_unit_test(a_sliver_that_rounds_flat_still_hits),
        cmocka_unit_test(the_largest_swing_is_answered),
        cmocka_unit_test(a_bad_swing_names_its_cause_and_reports_a_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
