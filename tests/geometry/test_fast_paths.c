/* Each fast path against the general routine, bit for bit, under every rounding mode. A test
 * reaches the general routine by giving the same figure in a form that has no fast path. */
#include "samples.h"

#include <fenv.h>
#include <math.h>

#include "support/units.h"

/* Few steps make exact contact common. The last two reach the limits. */
static const struct {
    int32_t steps;
    double grain, at;
} scales[] = {{5, UNIT_PX, 0},
              {8, 1, -3},
              {9000, UNIT_PX, 1000.3},
              {8, 2048, -GRZ_MAX_POSITION},
              {1 << 22, UNIT_PX, GRZ_MAX_POSITION - 3 * GRZ_MAX_EXTENT}};

static void vary_rounding(int32_t round) {
    static const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    assert_int_equal(fesetround(modes[round / COUNT_OF(scales) % COUNT_OF(modes)]), 0);
}

static int restore_rounding(void **state) {
    (void)state;
    return fesetround(FE_TONEAREST);
}

static grz_shape random_of_scale(rng *r, int32_t round, bool beside) {
    const int32_t steps = scales[round % COUNT_OF(scales)].steps;
    const double grain = scales[round % COUNT_OF(scales)].grain;
    const double at = scales[round % COUNT_OF(scales)].at;
    for (;;) {
        grz_shape shape = random_convex(r, steps, grain);
        const grz_rect bounds = grz_bounds(&shape);
        const bool wanted = round % 3 == 0 || shape.kind == (round % 3 == 1 ? GRZ_BOX : GRZ_CIRCLE);
        if (wanted && (shape.kind != GRZ_BOX || bounds.width * bounds.height > 0) &&
            grz_shift(&shape, at + beside * steps * grain, at) == GRZ_OK) {
            return shape;
        }
    }
}

/* A box as a polygon, and a circle or a point as a capsule. */
static grz_shape disguised(grz_shape shape) {
    const grz_fixed_vec from = shape.points[0];
    const grz_fixed_vec to = shape.points[1];
    if (shape.kind == GRZ_BOX) {
        return (grz_shape){
            .kind = GRZ_POLYGON, .count = 4, .points = {from, {to.x, from.y}, to, {from.x, to.y}}};
    }
    return shape.count > 1 ? shape
                           : (grz_shape){GRZ_CAPSULE, 2, shape.radius, .points = {from, from}};
}

#define assert_same_vec(actual, expected)                                                          \
    (assert_exactly((actual).x, (expected).x), assert_exactly((actual).y, (expected).y))

static void assert_same_impact(const grz_impact *fast, const grz_impact *general) {
    assert_int_equal(fast->hit, general->hit);
    assert_int_equal(fast->index, general->index);
    assert_exactly(fast->time, general->time);
    assert_same_vec(fast->normal, general->normal);
    assert_same_vec(fast->point, general->point);
    assert_same_vec(fast->travel, general->travel);
    assert_same_vec(fast->stop, general->stop);
}

TEST(a_pair_sweeps_as_a_compound_of_one_does) {
    rng r = {41};
    int32_t stopped = 0;
    for (int32_t round = 0; round < 90000; round++) {
        vary_rounding(round);
        const int32_t steps = scales[round % COUNT_OF(scales)].steps;
        const double grain = scales[round % COUNT_OF(scales)].grain;
        const bool back = random_chance(&r, 50);
        const grz_shape mover = random_of_scale(&r, round, back);
        const grz_shape obstacle = random_of_scale(&r, round + 5 * (round % 7 == 0), !back);
        const double dx = random_int(&r, -steps / 4, steps) * (back ? -grain : grain);
        const double dy = random_int(&r, -steps / 2, steps / 2) * grain;
        const grz_sweep_options options = {.ignore_leaving = round % 2, .one_surface = true};
        const grz_shape plain_mover = disguised(mover);
        const grz_shape compound[2] = {disguised(obstacle)};
        grz_impact fast;
        grz_impact general;
        assert_ok(grz_sweep(&mover, dx, dy, &obstacle, &options, &fast));
        assert_int_equal(grz_sweep_all(&plain_mover, dx, dy, compound, 2, &options, &general, 1),
                         fast.hit);
        assert_same_impact(&fast, &general);
        stopped += fast.hit && fast.time > 0;
    }
    assert_true(stopped > 8000);
}

static void assert_same_contact(const grz_contact *fast, const grz_contact *general) {
    assert_exactly(fast->distance, general->distance);
    assert_same_vec(fast->normal, general->normal);
    assert_same_vec(fast->on_a, general->on_a);
    assert_same_vec(fast->on_b, general->on_b);
}

/* The push is the first whole number of units along the normal, from the depth, that clears. */
static void assert_least_push(const grz_shape *a, const grz_shape *b, const grz_contact *contact) {
    for (int64_t length = (int64_t)(-contact->distance * 256);; length++) {
        const long double scale = (long double)length;
        const grz_fixed_vec push = {(grz_fixed)roundl(contact->normal.x * scale),
                                    (grz_fixed)roundl(contact->normal.y * scale)};
        grz_shape moved = *a;
        for (int32_t i = 0; i < moved.count; i++) {
            moved.points[i] = (grz_fixed_vec){a->points[i].x + push.x, a->points[i].y + push.y};
        }
        if (!reference_overlap(&moved, b, REFERENCE_OVERLAP)) {
            assert_same_vec(contact->push, ((grz_vec){push.x * UNIT_PX, push.y * UNIT_PX}));
            return;
        }
    }
}

TEST(boxes_and_circles_measure_and_overlap_as_polygons_and_capsules_do) {
    rng r = {42};
    int32_t hits = 0;
    for (int32_t round = 0; round < 45000; round++) {
        vary_rounding(round);
        const grz_shape a = random_of_scale(&r, round, false);
        const grz_shape b = random_of_scale(&r, round, false);
        const grz_shape plain_a = disguised(a);
        const grz_shape plain_b = disguised(b);
        grz_contact fast;
        grz_contact general;
        assert_ok(grz_measure(&a, &b, &fast));
        assert_ok(grz_measure(&plain_a, &plain_b, &general));
        assert_same_contact(&fast, &general);
        assert_int_equal(fast.hit, grz_overlap(&a, &b));
        assert_int_equal(fast.hit, reference_overlap(&a, &b, REFERENCE_OVERLAP));
        /* A point on the edge of a box has a rule of its own. */
        if (fast.hit && a.kind != GRZ_POINT && b.kind != GRZ_POINT) {
            assert_same_vec(fast.push, general.push);
            assert_least_push(&a, &b, &fast);
            hits++;
        }
    }
    assert_true(hits > 10000);
}

/* How far one polygon reaches in past the edges of another, at the least. */
static long double least_depth(const grz_shape *own, const grz_shape *other) {
    long double least = INFINITY;
    for (int32_t i = 0; i < own->count; i++) {
        const grz_fixed_vec from = own->points[i];
        const int64_t x = own->points[(i + 1) % own->count].x - from.x;
        const int64_t y = own->points[(i + 1) % own->count].y - from.y;
        long double most = -INFINITY;
        for (int32_t k = 0; k < other->count; k++) {
            const int64_t area =
                x * (other->points[k].y - from.y) - y * (other->points[k].x - from.x);
            most = fmaxl(most, (long double)area / hypotl((long double)x, (long double)y));
        }
        least = fminl(least, most);
    }
    return least;
}

TEST(no_estimate_rules_out_the_shallowest_edge) {
    rng r = {43};
    for (int32_t round = 0; round < 10000; round++) {
        vary_rounding(round);
        /* About one centre, many edges are all but equally deep. */
        const double radius = round % 2 ? 7.3 : 8000;
        grz_shape a;
        grz_shape b;
        grz_contact contact;
        assert_ok(grz_ellipse(&a, random_int(&r, -40, 40) * UNIT_PX, 0, radius, radius, round));
        assert_ok(grz_turned_box(&b, 0, random_int(&r, -40, 40) * UNIT_PX, radius, radius, 31));
        assert_ok(grz_measure(&a, &b, &contact));
        assert_near(-contact.distance * 256,
                    (double)fminl(least_depth(&a, &b), least_depth(&b, &a)), 1.0 / 255);
    }
}

TEST(a_polygon_is_placed_as_it_is_in_its_own_memory) {
    rng r = {44};
    int32_t placed = 0;
    for (int32_t round = 0; round < 30000; round += 3) {
        vary_rounding(round);
        const grz_shape hitbox = disguised(random_of_scale(&r, round, false));
        const double tie = (random_int(&r, -70000, 70000) + 0.5) * 360 / 65536;
        grz_pose pose = {.pivot = grz_position(&hitbox)};
        pose.x = random_int(&r, -9, 9) / 60.0 + (round % 4 == 0) * (GRZ_MAX_POSITION - 5.0);
        pose.angle = round % 2 ? tie + ldexp(random_int(&r, -9, 9), -round % 17 - 16) : round / 7.0;
        grz_shape fast = hitbox;
        grz_shape general = hitbox;
        const grz_status status = grz_place(&fast, &hitbox, &pose);
        assert_status(grz_place(&general, &general, &pose), status);
        if (status == GRZ_OK) {
            assert_memory_equal(&fast, &general, sizeof fast);
            placed++;
        }
    }
    assert_true(placed > 7000);
}

/* The further the corners are from the pivot, the more an error in the rotation shows. */
TEST(a_wide_polygon_is_placed_alike_at_every_angle) {
    const grz_vec corners[] = {{-1999.3, -1500.1}, {1800.7, -1700.9}, {2001.1, 1333.3}, {-5, 1900}};
    grz_shape hitbox;
    assert_ok(grz_polygon(&hitbox, corners, COUNT_OF(corners)));
    for (int32_t step = 0; step < 65536; step++) {
        const grz_pose pose = {.x = step / 60.0, .pivot = {0.3, -7}, .angle = step * 360.0 / 65536};
        grz_shape fast;
        grz_shape general = hitbox;
        assert_ok(grz_place(&fast, &hitbox, &pose));
        assert_ok(grz_place(&general, &general, &pose));
        assert_memory_equal(&fast, &general, sizeof fast);
    }
}

TEST(constructors_round_and_refuse_by_the_rule_at_ties_and_limits) {
    const double edges[] = {0,       77,     GRZ_MAX_RADIUS, GRZ_MAX_EXTENT, GRZ_MAX_POSITION,
                            1 << 21, 3 << 21};
    rng r = {45};
    for (int32_t round = 0; round < 40000; round++) {
        restore_rounding(NULL);
        double value = edges[round % COUNT_OF(edges)] + random_int(&r, -3, 3) / 512.0;
        value += ldexp(random_int(&r, -1, 1), -random_int(&r, 20, 45));
        value *= random_chance(&r, 50) ? 1 : -1;
        const double units = nearest_units(value);
        vary_rounding(round);
        grz_shape shape = {0};
        const bool is_position = fabs(units) <= GRZ_MAX_POSITION * 256.0;
        assert_int_equal(grz_circle(&shape, value, value, 1) == GRZ_OK, is_position);
        assert_exactly(shape.points[0].y, is_position ? units : 0);
        const bool is_radius = units >= 0 && units <= GRZ_MAX_RADIUS * 256.0;
        assert_int_equal(grz_circle(&shape, 0, 0, value) == GRZ_OK, is_radius);
        assert_true(!is_radius || shape.radius == units);
        const bool is_width = units >= 0 && units <= GRZ_MAX_EXTENT * 256.0;
        assert_int_equal(grz_box(&shape, 0, 0, value, value) == GRZ_OK, is_width);
        assert_true(!is_width || shape.points[1].x == units);
    }
}

/* The limits of docs/rules.md, for a shape of two or more points. */
static bool within_limits(const grz_shape *shape) {
    const bool by_corner = shape->kind == GRZ_BOX || shape->kind == GRZ_MASK;
    bool valid =
        shape->radius >= 0 && shape->radius <= (shape->kind == GRZ_CIRCLE) * GRZ_MAX_RADIUS * 256;
    for (int32_t i = 0; i < shape->count; i++) {
        const double x = shape->points[i].x;
        const double y = shape->points[i].y;
        valid &= (by_corner && i > 0) || fmax(fabs(x), fabs(y)) <= GRZ_MAX_POSITION * 256.0;
        for (int32_t k = 0; k < i; k++) {
            const double width = x - shape->points[k].x;
            const double height = y - shape->points[k].y;
            valid &= fmax(fabs(width), fabs(height)) <= GRZ_MAX_EXTENT * 256.0;
            valid &= !by_corner || fmin(width, height) >= 0;
            valid &= !shape->mask ||
                     (width == shape->mask->width * 256 && height == shape->mask->height * 256);
        }
    }
    return valid;
}

TEST(a_shape_past_the_limits_overlaps_nothing) {
    const int64_t jumps[] = {0, 1, 256, 1 << 21, 1 << 22, 1 << 28, INT32_MAX};
    test_mask store;
    grz_shape sound[4] = {mask_from_text(&store, "#", 0, 0)};
    assert_ok(grz_box(&sound[1], 0, 0, 1, 1));
    assert_ok(grz_circle(&sound[2], 0, 0, 0));
    assert_ok(grz_polygon(&sound[3], (const grz_vec[]){{0, 0}, {1, 0}, {0, 1}}, 3));
    rng r = {46};
    for (int32_t round = 0; round < 20000; round++) {
        grz_shape shape = sound[round % 4];
        const int32_t field = random_int(&r, 0, 4);
        const int64_t size =
            jumps[random_int(&r, 0, COUNT_OF(jumps) - 1)] + random_int(&r, -256, 1);
        const uint32_t jump = (uint32_t)(random_chance(&r, 50) ? size : -size);
        for (int32_t i = field < 2 ? 0 : shape.count - 1; i < shape.count && field < 4; i++) {
            grz_fixed *value = field % 2 ? &shape.points[i].x : &shape.points[i].y;
            *value = (grz_fixed)((uint32_t)*value + jump);
        }
        shape.radius = field == 4 ? (grz_fixed)jump : 0;
        grz_contact contact;
        const grz_status status = grz_measure(&shape, &shape, &contact);
        const bool valid = within_limits(&shape);
        assert_true(valid || (status != GRZ_OK && status != GRZ_ERROR_NEEDS_CONVEX));
        if (!valid || field < 2) {
            assert_int_equal(grz_overlap(&shape, &shape), valid);
        }
        assert_true(valid || !(grz_overlap(&shape, &sound[round % 4]) ||
                               grz_overlap(&sound[round % 4], &shape)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_pair_sweeps_as_a_compound_of_one_does, restore_rounding),
        cmocka_unit_test_teardown(boxes_and_circles_measure_and_overlap_as_polygons_and_capsules_do,
                                  restore_rounding),
        cmocka_unit_test_teardown(no_estimate_rules_out_the_shallowest_edge, restore_rounding),
        cmocka_unit_test_teardown(a_polygon_is_placed_as_it_is_in_its_own_memory, restore_rounding),
        cmocka_unit_test(a_wide_polygon_is_placed_alike_at_every_angle),
        cmocka_unit_test_teardown(constructors_round_and_refuse_by_the_rule_at_ties_and_limits,
                                  restore_rounding),
        cmocka_unit_test(a_shape_past_the_limits_overlaps_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
