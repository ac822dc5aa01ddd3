#include "samples.h"

#include <math.h>

static bool compare_pair(const grz_shape *a, const grz_shape *b, int32_t margin) {
    const bool hit = reference_overlap(a, b, REFERENCE_OVERLAP);
    assert_int_equal(grz_overlap(a, b), hit);
    assert_int_equal(grz_overlap(b, a), hit);
    assert_int_equal(grz_within(a, b, margin * UNIT_PX), reference_overlap(a, b, margin));
    return hit;
}

static void compare_random_pairs(int32_t steps, double grain, double far) {
    enum { PAIRS = 12000 };
    rng r = {(uint64_t)steps};
    int32_t hits = 0;
    for (int32_t i = 0; i < PAIRS; i++) {
        grz_shape a = random_convex(&r, steps, grain);
        grz_shape b = random_convex(&r, steps, grain);
        const double nudge = random_chance(&r, 30) ? random_int(&r, -1, 1) * UNIT_PX : 0;
        assert_ok(grz_shift(&a, far + nudge, -far));
        assert_ok(grz_shift(&b, far, -far));
        hits += compare_pair(&a, &b, grz_to_fixed(random_int(&r, 0, steps / 4) * grain));
    }
    assert_in_range(hits, PAIRS / 10, PAIRS * 9 / 10);
}

TEST(convex_pairs_match_the_reference_at_exact_contact) {
    compare_random_pairs(6, UNIT_PX, 0);
    compare_random_pairs(10, 1, -7);
}

TEST(convex_pairs_match_the_reference_at_the_limits) {
    compare_random_pairs(8, 2048, 1020000);
    compare_random_pairs(1 << 22, UNIT_PX, -1020000);
}

TEST(a_huge_circle_touches_a_long_slanted_edge_to_the_unit) {
    grz_shape edge;
    grz_shape circle;
    assert_ok(grz_capsule(&edge, -8000, -6000, 8000, 6000, 0));
    assert_ok(grz_circle(&circle, 4800, -6400, 8000));
    assert_true(grz_overlap(&edge, &circle));
    assert_ok(grz_circle(&circle, 4800, -6400, 8000 - UNIT_PX));
    assert_false(grz_overlap(&edge, &circle));
}

TEST(shapes_at_opposite_limits_miss) {
    rng r = {4};
    for (int32_t i = 0; i < 2000; i++) {
        grz_shape a = random_convex(&r, 8, 2048);
        grz_shape b = random_convex(&r, 8, 2048);
        assert_ok(grz_shift(&a, 1020000, 1020000));
        assert_ok(grz_shift(&b, -1020000, -1020000));
        assert_false(grz_within(&a, &b, GRZ_MAX_RADIUS));
    }
}

TEST(a_mask_is_the_union_of_its_pixels) {
    rng r = {5};
    int32_t hits = 0;
    for (int32_t i = 0; i < 3000; i++) {
        test_mask store;
        const grz_shape mask = random_mask(&r, &store, 70, 20, 4);
        grz_shape other = random_convex(&r, 24, 0.5);
        const double x = random_int(&r, -8, mask.mask->width);
        assert_ok(grz_shift(&other, x, random_int(&r, -8, mask.mask->height)));
        hits += compare_pair(&mask, &other, random_int(&r, 0, 4) * 128);
    }
    assert_in_range(hits, 200, 2800);
}

TEST(masks_overlap_at_any_offset) {
    rng r = {6};
    int32_t hits = 0;
    for (int32_t i = 0; i < 1000; i++) {
        test_mask stores[2];
        const grz_shape a = random_mask(&r, &stores[0], 70, 20, 4);
        grz_shape b = random_mask(&r, &stores[1], 40, 12, 8);
        const double x = random_int(&r, -40, 80) * 0.5;
        assert_ok(grz_shift(&b, x, random_int(&r, -10, 20) * 0.5));
        hits += compare_pair(&a, &b, random_int(&r, 0, 2) * 128);
    }
    assert_in_range(hits, 50, 950);
}

TEST(what_is_not_a_shape_or_a_distance_finds_nothing) {
    grz_shape circle;
    assert_ok(grz_circle(&circle, 0, 0, 4));
    const grz_shape nothing = {0};
    const grz_shape broken = {.kind = GRZ_POLYGON, .count = 99};
    assert_false(grz_overlap(&circle, NULL));
    assert_false(grz_overlap(&nothing, &circle));
    assert_false(grz_overlap(&broken, &circle));
    assert_false(grz_within(&circle, &circle, -1));
    assert_false(grz_within(&circle, &circle, NAN));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convex_pairs_match_the_reference_at_exact_contact),
        cmocka_unit_test(convex_pairs_match_the_reference_at_the_limits),
        cmocka_unit_test(a_huge_circle_touches_a_long_slanted_edge_to_the_unit),
        cmocka_unit_test(shapes_at_opposite_limits_miss),
        cmocka_unit_test(a_mask_is_the_union_of_its_pixels),
        cmocka_unit_test(masks_overlap_at_any_offset),
        cmocka_unit_test(what_is_not_a_shape_or_a_distance_finds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
