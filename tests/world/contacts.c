/* Where bodies touch, and how near they are. */
#include <math.h>

#include "fixture.h"

static grz_event contact_of(const grz_world *world, int32_t index) {
    grz_event event = grz_world_event(world, index);
    assert_ok(grz_world_contact(world, &event));
    return event;
}

TEST(an_overlap_and_an_exit_have_a_contact) {
    grz_world *world = new_world();
    add_circle(world, 0, 0, 3, OPTIONS(.layers = 2));
    const grz_body ship = add_circle(world, 3, 4, 3, NULL);
    assert_int_equal(grz_world_step(world), 1);
    assert_vec(contact_of(world, 0).point, 1.5, 2);
    assert_vec(contact_of(world, 0).normal, 0.6, 0.8);

    assert_ok(grz_world_move_to(world, ship, -500, 0));
    assert_int_equal(grz_world_step(world), 1);
    assert_vec(contact_of(world, 0).point, -250, 0);
    assert_vec(contact_of(world, 0).normal, -1, 0);
    grz_world_destroy(world);
}

TEST(a_blade_that_is_deep_in_a_body_has_its_point_on_the_blade) {
    grz_world *world = new_world();
    add_box(world, 0, 0, 45, 4, NULL);
    add_box(world, 10, -16, 40, 80, NULL);
    assert_int_equal(grz_world_step(world), 1);
    assert_vec(contact_of(world, 0).point, 27.5, 2);
    grz_world_destroy(world);
}

TEST(the_point_of_an_overlap_is_in_both_bodies) {
    rng r = {25};
    int32_t overlaps = 0;
    for (int32_t round = 0; round < 1000; round++) {
        grz_world *world = new_world();
        grz_shape shapes[2];
        for (int32_t i = 0; i < 2; i++) {
            shapes[i] = random_hitbox(&r);
            assert_ok(grz_world_add(world, &shapes[i], 0, 0, NULL, NULL));
        }
        if (grz_world_step(world) == 1) {
            const grz_vec at = contact_of(world, 0).point;
            grz_shape point;
            assert_ok(grz_point(&point, at.x, at.y));
            assert_true(grz_within(&point, &shapes[0], 1.0 / 16) &&
                        grz_within(&point, &shapes[1], 1.0 / 16));
            overlaps++;
        }
        grz_world_destroy(world);
    }
    assert_true(overlaps > 300);
}

TEST(a_swept_event_keeps_its_own_contact) {
    grz_world *world = new_world();
    const grz_body shot = add_circle(world, 0, 4, 1, OPTIONS(.fast = true));
    add_box(world, 50, 0, 8, 8, NULL);
    assert_ok(grz_world_move_by(world, shot, 100, 0));
    assert_int_equal(grz_world_step(world), 1);
    assert_ok(grz_world_remove(world, shot));
    assert_vec(contact_of(world, 0).point, 50, 4);
    grz_world_destroy(world);
}

TEST(a_tile_has_the_contact_of_its_own_shape) {
    char cells[] = "./.o";
    const grz_tilemap map = text_map(cells, 4);
    grz_world *world = new_world();
    assert_ok(grz_world_set_map(world, &map, 1));
    add_circle(world, 22, 6, 3, NULL);
    add_box(world, 44, 2, 6, 4, NULL);
    assert_int_equal(grz_world_step(world), 2);
    assert_vec(contact_of(world, 0).normal, -sqrt(0.5), -sqrt(0.5));
    assert_near(contact_of(world, 0).point.x, 24, 0.1);
    cells[3] = '.'; /* the coin is taken before its spark is placed */
    assert_vec(contact_of(world, 1).point, 49, 4);
    assert_vec(contact_of(world, 1).normal, -1, 0);

    grz_event event = grz_world_event(world, 0);
    event.cell.column = 4;
    assert_status(grz_world_contact(world, &event), GRZ_ERROR_POSITION);
    assert_ok(grz_world_set_map(world, NULL, 0));
    assert_status(grz_world_contact(world, &event), GRZ_ERROR_NULL);
    grz_world_destroy(world);
}

TEST(the_normal_of_a_mask_follows_its_outline) {
    enum { RADIUS = 20 };
    static uint8_t memory[GRZ_MASK_BYTES(2 * RADIUS, 2 * RADIUS)];
    grz_mask disc;
    grz_shape shapes[2];
    assert_ok(grz_mask_blank(&disc, 2 * RADIUS, 2 * RADIUS, memory, sizeof memory));
    for (int32_t y = 0; y < 2 * RADIUS; y++) {
        for (int32_t x = 0; x < 2 * RADIUS; x++) {
            grz_mask_set(&disc, x, y, hypot(x + 0.5 - RADIUS, y + 0.5 - RADIUS) < RADIUS);
        }
    }
    assert_ok(grz_mask_shape(&shapes[0], &disc, -RADIUS, -RADIUS));
    assert_ok(grz_circle(&shapes[1], 0, 0, RADIUS));
    for (int32_t i = 0; i < 3 * 12; i++) {
        const grz_vec away = grz_direction(31 * i);
        grz_world *world = new_world();
        grz_body a;
        assert_ok(grz_world_add(world, &shapes[i % 3 == 1], 36 * away.x, 36 * away.y, NULL, &a));
        assert_ok(grz_world_add(world, &shapes[i % 3 == 2], 0, 0, NULL, NULL));
        for (int32_t apart = 36; apart < 200; apart += 100) {
            assert_ok(grz_world_move_to(world, a, apart * away.x, apart * away.y));
            assert_int_equal(grz_world_step(world), 1);
            const grz_event event = contact_of(world, 0);
            assert_true(event.normal.x * away.x + event.normal.y * away.y > 0.97);
            assert_true(
                hypot(event.point.x - apart * away.x / 2, event.point.y - apart * away.y / 2) < 5);
        }
        grz_world_destroy(world);
    }
}

TEST(only_the_parts_that_collide_make_the_contact) {
    const grz_part_layers aura = {.name = "aura", .layer_mask = 2};
    grz_hitbox parts[] = {{.name = "aura"}, {.name = "fist"}};
    grz_world *world = new_world();
    assert_ok(grz_circle(&parts[0].shape, 0, 0, 50));
    assert_ok(grz_box(&parts[1].shape, 10, -2, 12, 4));
    assert_ok(grz_world_set_parts(world, add_box(world, 0, 0, 0, 0, NULL), parts, 2,
                                  &(grz_part_options){.layers = &aura, .layer_count = 1}));
    add_box(world, 20, -10, 20, 20, NULL);
    assert_int_equal(grz_world_step(world), 1);
    assert_vec(contact_of(world, 0).point, 21, 0);
    grz_world_destroy(world);
}

TEST(a_contact_needs_both_bodies) {
    grz_world *world = new_world();
    const grz_body a = add_circle(world, 0, 0, 3, NULL);
    add_circle(world, 1, 0, 3, NULL);
    assert_int_equal(grz_world_step(world), 1);
    grz_event event = grz_world_event(world, 0);
    assert_ok(grz_world_set_shape(world, a, &(grz_shape){0}));
    assert_status(grz_world_contact(world, &event), GRZ_ERROR_SHAPE);
    assert_ok(grz_world_remove(world, a));
    assert_status(grz_world_contact(world, &event), GRZ_ERROR_STALE);
    assert_status(grz_world_contact(world, NULL), GRZ_ERROR_NULL);
    assert_status(grz_world_contact(NULL, &event), GRZ_ERROR_NULL);
    assert_vec(event.normal, 0, 0);
    grz_world_destroy(world);
}

TEST(the_nearest_come_by_distance_and_then_by_index) {
    grz_world *world = new_world();
    const grz_body far = add_circle(world, 0, 31, 1, NULL);
    const grz_body tied = add_box(world, 16, -1, 2, 2, NULL);
    const grz_body tied_too = add_circle(world, -12, 16, 4, NULL);
    const grz_body over = add_circle(world, 1, 0, 3, NULL);
    grz_world_neighbour found[5];
    grz_shape here;
    assert_ok(grz_point(&here, 0, 0));
    assert_int_equal(grz_world_nearest(world, &here, 30, NULL, found, 5), 4);
    assert_true(found[0].body == over && found[1].body == tied && found[2].body == tied_too &&
                found[3].body == far);
    assert_true(found[0].distance == -2 && found[2].distance == 16 && found[3].distance == 30);
    assert_int_equal(grz_world_nearest(world, &here, 30 - 1.0 / 256, NULL, found, 5), 3);
    assert_int_equal(
        grz_world_nearest(world, &here, 99, &(grz_world_query){.ignore = over}, found, 1), 1);
    assert_int_equal(found[0].body, tied);

    assert_status(grz_world_nearest(world, &here, -1, NULL, found, 1), GRZ_ERROR_NEGATIVE);
    assert_status(grz_world_nearest(world, &here, NAN, NULL, found, 1), GRZ_ERROR_NAN);
    assert_status(grz_world_nearest(world, &here, 1, NULL, NULL, 1), GRZ_ERROR_NULL);
    assert_status(grz_world_nearest(NULL, &here, 1, NULL, found, 1), GRZ_ERROR_NULL);
    grz_world_destroy(world);
}

TEST(the_nearest_may_be_in_the_opposite_corner) {
    const double edge = GRZ_MAX_POSITION - 12;
    grz_world *world = new_world();
    grz_world_neighbour found;
    grz_shape ring;
    grz_shape beam;
    assert_ok(grz_mask_shape(&ring, sample_masks()[0], 0, 0));
    assert_ok(grz_world_add(world, &ring, edge, edge, NULL, NULL));
    assert_ok(grz_capsule(&beam, -edge - 12, -edge, -edge + 16000, -edge + 16000, 0));
    assert_int_equal(grz_world_nearest(world, &beam, INFINITY, NULL, &found, 1), 1);
    assert_near(found.distance, (2 * edge - 16000) * sqrt(2), 0.001);
    assert_int_equal(grz_world_nearest(world, &beam, found.distance - 1, NULL, &found, 1), 0);
    grz_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overlap_and_an_exit_have_a_contact),
        cmocka_unit_test(a_blade_that_is_deep_in_a_body_has_its_point_on_the_blade),
        cmocka_unit_test(the_point_of_an_overlap_is_in_both_bodies),
        cmocka_unit_test(a_swept_event_keeps_its_own_contact),
        cmocka_unit_test(a_tile_has_the_contact_of_its_own_shape),
        cmocka_unit_test(the_normal_of_a_mask_follows_its_outline),
        cmocka_unit_test(only_the_parts_that_collide_make_the_contact),
        cmocka_unit_test(a_contact_needs_both_bodies),
        cmocka_unit_test(the_nearest_come_by_distance_and_then_by_index),
        cmocka_unit_test(the_nearest_may_be_in_the_opposite_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
