#include "support/testing.h"

#include <math.h>
#include <string.h>

static void assert_bounds(const grz_shape *shape, double x, double y, double width, double height) {
    const grz_rect bounds = grz_bounds(shape);
    assert_exactly(bounds.x, x);
    assert_exactly(bounds.y, y);
    assert_exactly(bounds.width, width);
    assert_exactly(bounds.height, height);
}

TEST(bad_numbers_are_named_and_leave_the_output_untouched) {
    grz_shape shape;
    assert_ok(grz_circle(&shape, 1, 2, 3));
    const grz_shape before = shape;
    assert_status(grz_circle(&shape, 0, 0, -1), GRZ_ERROR_NEGATIVE);
    assert_status(grz_circle(&shape, 0, NAN, 1), GRZ_ERROR_NAN);
    assert_status(grz_circle(&shape, 0, 0, NAN), GRZ_ERROR_NAN);
    assert_status(grz_circle(&shape, 0, 0, 8192.004), GRZ_ERROR_EXTENT);
    assert_status(grz_point(&shape, 1048576.004, 0), GRZ_ERROR_POSITION);
    assert_status(grz_point(&shape, 0, -INFINITY), GRZ_ERROR_POSITION);
    assert_status(grz_box(&shape, 0, 0, 1, -1), GRZ_ERROR_NEGATIVE);
    assert_status(grz_box(&shape, 0, 0, 16384.004, 1), GRZ_ERROR_EXTENT);
    assert_status(grz_capsule(&shape, 0, 0, 16385, 0, 1), GRZ_ERROR_EXTENT);
    assert_status(grz_capsule(&shape, 0, 0, NAN, 0, 1), GRZ_ERROR_NAN);
    assert_status(grz_turned_box(&shape, 0, 0, -1, 1, 0), GRZ_ERROR_NEGATIVE);
    assert_status(grz_turned_box(&shape, 0, 0, 16384, 16384, 45), GRZ_ERROR_EXTENT);
    assert_status(grz_turned_box(&shape, 0, 0, 1, 1, NAN), GRZ_ERROR_NAN);
    assert_status(grz_ellipse(&shape, 0, 0, 1, -1, 0), GRZ_ERROR_NEGATIVE);
    assert_status(grz_ellipse(&shape, 0, 0, 1, 1, 1e9), GRZ_ERROR_ANGLE);
    assert_status(grz_shift(&shape, 1048576, 0), GRZ_ERROR_POSITION);
    assert_status(grz_shift(&shape, 0, NAN), GRZ_ERROR_NAN);
    assert_status(grz_place(&shape, NULL, NULL), GRZ_ERROR_NULL);
    assert_status(grz_circle(NULL, 0, 0, 1), GRZ_ERROR_NULL);
    assert_memory_equal(shape.points, before.points, sizeof shape.points);
    assert_bounds(&shape, -2, -1, 6, 6);
}

TEST(the_limits_themselves_are_valid) {
    grz_shape shape;
    assert_ok(grz_box(&shape, 1048576, -1048576, 16384, 16384));
    assert_ok(grz_circle(&shape, -1048576, 1048576, 8192));
    assert_ok(grz_shift(&shape, 2097152, -2097152));
    assert_exactly(grz_position(&shape).x, 1048576);
}

#define POLYGON(out, ...)                                                                          \
    grz_polygon(out, (grz_vec[]){__VA_ARGS__}, COUNT_OF(((grz_vec[]){__VA_ARGS__})))

TEST(polygons_are_tidied) {
    grz_shape shape;
    assert_ok(POLYGON(&shape, {0, 0}, {0, 8}, {0, 8}, {4, 8}, {8, 8}, {8, 0}, {0, 0}));
    const grz_fixed_vec clockwise[] = {{0, 0}, {2048, 0}, {2048, 2048}, {0, 2048}};
    assert_int_equal(shape.count, 4);
    assert_memory_equal(shape.points, clockwise, sizeof clockwise);
}

TEST(bad_polygons_are_told_apart) {
    grz_shape s;
    assert_status(POLYGON(&s, {0, 0}, {8, 0}, {2, 2}, {0, 8}), GRZ_ERROR_CONCAVE);
    assert_status(POLYGON(&s, {0, 0}, {8, 8}, {8, 0}, {0, 8}), GRZ_ERROR_CONCAVE);
    assert_status(POLYGON(&s, {0, -9}, {6, 8}, {-9, -3}, {9, -3}, {-6, 8}), GRZ_ERROR_CONCAVE);
    assert_status(POLYGON(&s, {0, 0}, {9, 0}, {8, 0}, {0, 8}), GRZ_ERROR_CONCAVE);
    assert_status(POLYGON(&s, {0, 0}, {1, 1}, {5, 5}), GRZ_ERROR_DEGENERATE);
    assert_status(POLYGON(&s, {1, 1}, {1, 1}, {1, 1.001}), GRZ_ERROR_DEGENERATE);
    assert_status(POLYGON(&s, {0, 0}, {1, 1}), GRZ_ERROR_DEGENERATE);
    assert_status(POLYGON(&s, {0, 0}, {1, NAN}, {5, 0}), GRZ_ERROR_NAN);
    assert_status(POLYGON(&s, {-1e6, 0}, {1e6, 0}, {0, 1e6}), GRZ_ERROR_EXTENT);
    assert_status(grz_polygon(&s, (grz_vec[17]){{0, 0}}, 17), GRZ_ERROR_CORNERS);
    assert_status(grz_polygon(&s, NULL, 3), GRZ_ERROR_NULL);
}

TEST(shapes_made_by_hand_are_checked) {
    const grz_mask no_words = {0};
    const struct {
        grz_shape shape;
        grz_status status;
    } cases[] = {
        {{0}, GRZ_OK},
        {{.kind = (grz_shape_kind)99}, GRZ_ERROR_SHAPE},
        {{.kind = GRZ_POLYGON, .count = 17}, GRZ_ERROR_SHAPE},
        {{.kind = GRZ_POLYGON, .count = 3}, GRZ_ERROR_DEGENERATE},
        {{.kind = GRZ_POLYGON, .count = 3, .points = {{0, 0}, {0, 9}, {9, 0}}}, GRZ_ERROR_CONCAVE},
        {{.kind = GRZ_CIRCLE, .count = 1, .radius = -1}, GRZ_ERROR_NEGATIVE},
        {{.kind = GRZ_BOX, .count = 2, .points = {{5, 5}, {INT32_MIN, 9}}}, GRZ_ERROR_NEGATIVE},
        {{.kind = GRZ_BOX, .count = 2, .points = {{-5, 5}, {INT32_MAX, 9}}}, GRZ_ERROR_EXTENT},
        {{.kind = GRZ_BOX, .count = 2, .points = {{INT32_MIN, 0}}}, GRZ_ERROR_POSITION},
        {{.kind = GRZ_MASK, .count = 2, .mask = &no_words}, GRZ_ERROR_NULL},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_status(grz_shape_check(&cases[i].shape), cases[i].status);
    }
    assert_bounds(&cases[1].shape, 0, 0, 0, 0);
    assert_exactly(grz_position(NULL).x, 0);
}

TEST(a_hitbox_follows_its_sprite) {
    grz_shape fist;
    grz_shape placed;
    assert_ok(grz_box(&fist, 24, 4, 6, 2));
    assert_ok(grz_place(&placed, &fist, &(grz_pose){.x = 100, .y = 50}));
    assert_bounds(&placed, 124, 54, 6, 2);
    assert_ok(grz_place(&placed, &fist, &(grz_pose){.x = 100, .flip_x = true, .size = {32, 16}}));
    assert_bounds(&placed, 102, 4, 6, 2);
    assert_ok(
        grz_place(&placed, &fist, &(grz_pose){.pivot = {10, 16}, .flip_x = true, .flip_y = true}));
    assert_bounds(&placed, -20, 10, 6, 2);
    assert_ok(grz_place(&placed, &fist, &(grz_pose){.angle = 90}));
    assert_int_equal(placed.kind, GRZ_BOX);
    assert_bounds(&placed, -6, 24, 2, 6);
}

TEST(flipped_and_rotated_polygons_stay_convex_however_small) {
    rng r = {2};
    for (int32_t i = 0; i < 20000; i++) {
        const double width = random_int(&r, 0, 40) / 256.0;
        const double height = random_int(&r, 0, 400) / 256.0;
        grz_pose pose = {.angle = random_pixels(&r, 0, 360)};
        pose.flip_x = random_chance(&r, 50);
        grz_shape shape;
        assert_ok((i % 2 ? grz_ellipse : grz_turned_box)(&shape, 0, 0, width, height, i));
        assert_ok(grz_place(&shape, &shape, &pose));
        assert_ok(grz_shape_check(&shape));
        assert_true(width > 0 || !grz_overlap(&shape, &shape));
    }
}

TEST(an_ellipse_keeps_its_error_bound) {
    rng r = {3};
    for (int32_t i = 0; i < 2000; i++) {
        const double a = random_pixels(&r, 1, 60);
        const double b = random_pixels(&r, 1, 60);
        const double degrees = random_int(&r, 0, 359);
        const grz_vec rotation = grz_direction(degrees);
        const grz_vec spoke = grz_direction(random_pixels(&r, 0, 360));
        grz_shape ellipse;
        grz_shape rim;
        grz_contact contact;
        assert_ok(grz_ellipse(&ellipse, 0, 0, a, b, degrees));
        assert_ok(grz_point(&rim, a * spoke.x * rotation.x - b * spoke.y * rotation.y,
                            a * spoke.x * rotation.y + b * spoke.y * rotation.x));
        assert_ok(grz_measure(&rim, &ellipse, &contact));
        assert_true(contact.distance <= 0.02 * fmax(a, b) + 1.0 / 128);
        assert_true(contact.distance >= -1.0 / 128);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_numbers_are_named_and_leave_the_output_untouched),
        cmocka_unit_test(the_limits_themselves_are_valid),
        cmocka_unit_test(polygons_are_tidied),
        cmocka_unit_test(bad_polygons_are_told_apart),
        cmocka_unit_test(shapes_made_by_hand_are_checked),
        cmocka_unit_test(a_hitbox_follows_its_sprite),
        cmocka_unit_test(flipped_and_rotated_polygons_stay_convex_however_small),
        cmocka_unit_test(an_ellipse_keeps_its_error_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
