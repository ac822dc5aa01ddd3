#include "samples.h"

#include <math.h>

static void assert_on(const grz_shape *shape, grz_vec at) {
    grz_shape point;
    assert_ok(grz_point(&point, at.x, at.y));
    assert_true(reference_overlap(shape, &point, 4));
}

static bool overlaps_after(grz_shape a, double dx, double dy, const grz_shape *b) {
    assert_ok(grz_shift(&a, dx, dy));
    return reference_overlap(&a, b, REFERENCE_OVERLAP);
}

static void check_contact(const grz_shape *a, const grz_shape *b, const grz_contact *c) {
    assert_int_equal(c->hit, reference_overlap(a, b, REFERENCE_OVERLAP));
    assert_near(hypot(c->normal.x, c->normal.y), 1, 1e-8);
    assert_near(c->on_a.x, c->on_b.x + c->normal.x * c->distance, 2 * UNIT_PX);
    assert_near(c->on_a.y, c->on_b.y + c->normal.y * c->distance, 2 * UNIT_PX);
    assert_on(a, c->on_a);
    assert_on(b, c->on_b);
    if (!c->hit) {
        const int32_t units = (int32_t)(c->distance * 256);
        assert_true(reference_overlap(a, b, units + 2));
        assert_true(units < 1 || !reference_overlap(a, b, units - 1));
        assert_exactly(hypot(c->push.x, c->push.y), 0);
        return;
    }
    assert_false(overlaps_after(*a, c->push.x, c->push.y, b));
    assert_near(hypot(c->push.x, c->push.y), -c->distance, 3 * UNIT_PX);
    const double shorter = -c->distance - 2 * UNIT_PX;
    for (int32_t degrees = 0; degrees < 360 && shorter > 0; degrees += 30) {
        const grz_vec direction = grz_direction(degrees);
        assert_true(overlaps_after(*a, direction.x * shorter, direction.y * shorter, b));
    }
}

TEST(contacts_agree_with_the_reference) {
    const double grains[] = {UNIT_PX, 1, 1000};
    rng r = {10};
    for (int32_t i = 0; i < 9000; i++) {
        const grz_shape a = random_convex(&r, 12, grains[i % 3]);
        const grz_shape b = random_convex(&r, 12, grains[i % 3]);
        grz_contact contact;
        if (grz_overlap(&a, &a) && grz_overlap(&b, &b)) {
            assert_ok(grz_measure(&a, &b, &contact));
            check_contact(&a, &b, &contact);
        }
    }
}

TEST(a_box_is_pushed_out_flush_and_touches_along_the_shared_stretch) {
    grz_shape a;
    grz_shape b;
    grz_contact contact;
    assert_ok(grz_box(&a, 6, -7, 8, 8));
    assert_ok(grz_box(&b, 0, 0, 10, 10));
    assert_ok(grz_measure(&a, &b, &contact));
    assert_exactly(contact.distance, -1);
    assert_exactly(contact.push.x, 0);
    assert_exactly(contact.push.y, -1);
    assert_exactly(contact.on_b.x, 8);
    assert_exactly(contact.on_b.y, 0);
}

TEST(distance_spans_the_whole_range) {
    grz_shape a;
    grz_shape b;
    grz_contact contact;
    assert_ok(grz_circle(&a, 750000, 1000000, 100));
    assert_ok(grz_capsule(&b, -754000, -997000, -746000, -1003000, 1));
    assert_ok(grz_measure(&a, &b, &contact));
    assert_exactly(contact.distance, 2500000 - 101);
    assert_near(contact.normal.x, 0.6, 1e-8);
}

TEST(masks_and_empty_shapes_are_refused) {
    test_mask store;
    const grz_shape mask = mask_from_text(&store, "#", 0, 0);
    const grz_shape nothing = {0};
    grz_contact contact = {.hit = true};
    assert_status(grz_measure(&mask, &mask, &contact), GRZ_ERROR_NEEDS_CONVEX);
    assert_false(contact.hit);
    assert_status(grz_measure(&nothing, &nothing, &contact), GRZ_ERROR_SHAPE);
    assert_status(grz_measure(NULL, &nothing, &contact), GRZ_ERROR_NULL);
    assert_status(grz_measure(&nothing, &nothing, NULL), GRZ_ERROR_NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contacts_agree_with_the_reference),
        cmocka_unit_test(a_box_is_pushed_out_flush_and_touches_along_the_shared_stretch),
        cmocka_unit_test(distance_spans_the_whole_range),
        cmocka_unit_test(masks_and_empty_shapes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
