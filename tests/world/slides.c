/* Move and slide in a world: what it adds to the call on plain values. */
#include <math.h>

#include "fixture.h"

static const grz_slide_options walker = {.up = {0, -1}, .step_up = 4, .snap_down = 4};

static grz_slid walk(grz_world *world, grz_body body, double dx, double dy) {
    grz_slid slid;
    assert_ok(grz_world_move_and_slide(world, body, dx, dy, &walker, &slid));
    return slid;
}

static void step(grz_world *world) {
    assert_true(grz_world_step(world) >= 0);
}

static uint8_t snapshot_version(const grz_world *world) {
    uint8_t snapshot[GRZ_SNAPSHOT_BYTES(4, 4)];
    assert_ok(grz_world_snapshot(world, snapshot, sizeof snapshot));
    return snapshot[8];
}

TEST(a_lift_keeps_its_rider_and_carries_it_once_in_a_tick) {
    grz_world *world = new_world();
    const grz_body lift = add_box(world, 0.1, 100.7, 40, 6, OPTIONS(.one_way = true));
    const grz_body hero = add_box(world, 10.1, 90.7, 8, 10, NULL);
    for (int32_t tick = 1; tick <= 300; tick++) {
        assert_ok(grz_world_move_to(world, lift, 0.1 + tick * 0.37, 100.7 - tick * 50.0 / 60));
        assert_int_equal(walk(world, hero, 0, 0.3).floor.body, lift);
        assert_int_equal(snapshot_version(world), 2);
        copy_world(world, world);
        assert_vec(walk(world, hero, 0, 0.3).travel, 0, 0);
        step(world);
    }
    assert_exactly(grz_world_position(world, hero).x, grz_world_position(world, lift).x + 10);
    assert_exactly(grz_world_position(world, hero).y, grz_world_position(world, lift).y - 10);
    grz_world_destroy(world);
}

TEST(a_slide_before_the_lift_moves_does_not_use_up_the_ride) {
    grz_world *world = new_world();
    const grz_body lift = add_box(world, 0, 100, 40, 6, OPTIONS(.solid = true));
    const grz_body hero = add_box(world, 10, 90, 8, 10, NULL);
    walk(world, hero, 1, 1);
    assert_int_equal(snapshot_version(world), 1);
    assert_ok(grz_world_move_by(world, lift, 3, 2));
    assert_vec(walk(world, hero, 0, 1).carried, 3, 2);
    step(world);
    assert_int_equal(snapshot_version(world), 1);
    grz_world_destroy(world);
}

TEST(a_solid_from_far_away_pushes_but_a_teleport_does_not) {
    grz_world *world = new_world();
    for (int32_t i = 0; i < 300; i++) { /* so that the search goes by cells */
        add_box(world, 10 * i, 500, 8, 8, OPTIONS(.solid = true));
    }
    const grz_body ram = add_box(world, 0, 0, 8, 40, OPTIONS(.solid = true));
    const grz_body hero = add_circle(world, 300, 20, 5, NULL);
    assert_ok(grz_world_teleport(world, ram, 900, 0));
    assert_vec(walk(world, hero, 0, 0).travel, 0, 0);
    for (int32_t i = 0; i < 900; i++) {
        assert_ok(grz_world_move_by(world, ram, -1, 0));
    }
    assert_true(walk(world, hero, 0, 0).on_wall);
    assert_vec(grz_world_position(world, hero), -5, 20);
    step(world);

    add_box(world, -20, 0, 8, 40, OPTIONS(.solid = true));
    assert_ok(grz_world_move_by(world, ram, -5, 0));
    assert_true(walk(world, hero, 0, 0).crushed);
    grz_world_destroy(world);
}

TEST(a_solid_walker_that_steps_over_a_crate_does_not_shove_it) {
    grz_world *world = new_world();
    add_box(world, 0, 100, 200, 10, OPTIONS(.solid = true));
    const grz_body crate = add_box(world, 50, 97, 20, 3, OPTIONS(.solid = true));
    const grz_body hero = add_box(world, 20, 90, 8, 10, OPTIONS(.solid = true));
    const grz_body hat = add_box(world, 22, 88, 4, 2, OPTIONS(.layer_mask = 1));
    for (int32_t tick = 0; tick < 10; tick++) {
        walk(world, hero, 6.5, 1);
        copy_world(world, world);
        assert_vec(walk(world, crate, 0, 1).travel, 0, 0);
        assert_int_equal(walk(world, hat, 0, 1).floor.body, hero);
        step(world);
    }
    assert_vec(grz_world_position(world, hero), 85, 90);
    assert_vec(grz_world_position(world, hat), 87, 88);
    grz_world_destroy(world);
}

TEST(a_heap_of_sensors_is_listed_by_index) {
    enum { COINS = 200 };
    static grz_slide_contact contacts[COINS + 1];
    const grz_slide_options options = {.contacts = contacts, .contact_capacity = COINS + 1};
    grz_world *world = new_world();
    grz_slid slid;
    for (int32_t i = 0; i < COINS; i++) {
        add_circle(world, 10, 0, 2, OPTIONS(.layers = 1U << i % 3));
    }
    const grz_body wall = add_box(world, 13, -9, 5, 20, OPTIONS(.solid = true));
    const grz_body hero = add_circle(world, 0, 0, 3, NULL);
    assert_ok(grz_world_move_and_slide(world, hero, 20, 0, &options, &slid));
    assert_int_equal(slid.contact_count, COINS + 1);
    assert_true(contacts[0].body == wall && !contacts[0].trigger);
    for (int32_t i = 0; i < COINS; i++) {
        assert_true(contacts[i + 1].body == grz_world_body(world, i) && contacts[i + 1].trigger);
    }
    grz_world_destroy(world);
}

TEST(a_see_saw_carries_its_rider_round) {
    grz_world *world = new_world();
    grz_shape plank;
    grz_body see_saw;
    assert_ok(grz_box(&plank, -100, 0, 200, 6));
    assert_ok(grz_world_add(world, &plank, 0, 0, OPTIONS(.solid = true), &see_saw));
    const grz_body ball = add_circle(world, 80, -5, 5, NULL);
    for (int32_t tick = 1; tick <= 6; tick++) {
        assert_ok(grz_world_rotate_to(world, see_saw, -5 * tick));
        assert_int_equal(walk(world, ball, 0, 0.3).floor.body, see_saw);
        step(world);
    }
    const grz_vec at = grz_world_position(world, ball);
    const grz_vec along = grz_direction(-30);
    assert_near(at.x * along.x + at.y * along.y, 80, 3);
    assert_near(at.x * along.y - at.y * along.x, 5, 0.02);
    grz_world_destroy(world);
}

TEST(each_angle_starts_from_the_hitbox_as_it_was_given) {
    grz_world *world = new_world();
    const grz_body bar = add_box(world, 7, 9, 50.3, 2.1, NULL);
    const grz_body dot = add_circle(world, 6, 50, 1, NULL);
    grz_body_info info;
    step(world);
    const uint64_t hash = grz_world_hash(world);
    for (int32_t degrees = 1; degrees <= 360; degrees++) {
        assert_ok(grz_world_rotate_to(world, bar, degrees));
        step(world);
        if (degrees == 90) {
            assert_true(grz_world_event(world, 0).b == dot);
        }
    }
    assert_ok(grz_world_get(world, bar, &info));
    assert_ok(grz_shift(&info.shape, -7, -9));
    assert_ok(grz_world_set_shape(world, bar, &info.shape));
    assert_int_equal(grz_world_hash(world), hash);

    assert_ok(grz_world_rotate_to(world, bar, -90));
    assert_ok(grz_box(&info.shape, 0, 0, 10, 4));
    assert_ok(grz_world_set_shape(world, bar, &info.shape));
    assert_ok(grz_world_get(world, bar, &info));
    assert_exactly(info.angle, 270);
    assert_vec(grz_position(&info.shape), 7, -1);
    grz_world_destroy(world);
}

TEST(a_rotation_that_is_refused_changes_nothing) {
    static uint8_t memory[GRZ_WORLD_BYTES(6, 4)];
    grz_world *world;
    grz_hitbox part = {.name = ""};
    grz_body masked;
    assert_ok(grz_world_create_in(&world, &(grz_world_options){.bodies = 4, .pairs = 4, .parts = 2},
                                  memory, sizeof memory));
    lend_scene(world);
    const grz_body first = add_box(world, 0, 0, 9, 9, NULL);
    const grz_body edge = add_box(world, GRZ_MAX_POSITION - 9, 0, 9, 9, NULL);
    const grz_body of_parts = add_box(world, 0, 0, 9, 9, NULL);
    assert_ok(grz_mask_shape(&part.shape, sample_masks()[0], 0, 0));
    assert_ok(grz_world_add(world, &part.shape, 0, 0, NULL, &masked));
    assert_ok(grz_world_set_parts(world, of_parts, &part, 1, NULL));
    assert_ok(grz_world_rotate_to(world, first, 10));
    const uint64_t hash = grz_world_hash(world);
    assert_status(grz_world_rotate_to(world, edge, 90), GRZ_ERROR_MEMORY);
    assert_status(grz_world_rotate_to(world, edge, -45), GRZ_ERROR_POSITION);
    assert_status(grz_world_rotate_to(world, of_parts, 10), GRZ_ERROR_SHAPE);
    assert_status(grz_world_rotate_to(world, masked, 10), GRZ_ERROR_TURNED_MASK);
    assert_status(grz_world_set_shape(world, first, &part.shape), GRZ_ERROR_TURNED_MASK);
    assert_status(grz_world_rotate_to(world, first, NAN), GRZ_ERROR_NAN);
    assert_status(grz_world_rotate_to(world, GRZ_NO_BODY, 0), GRZ_ERROR_STALE);
    assert_int_equal(grz_world_hash(world), hash);
    assert_ok(grz_world_set_parts(world, first, &part, 1, NULL));
    assert_ok(grz_world_remove(world, first));
    assert_ok(grz_world_rotate_to(world, edge, 90));
}

TEST(one_way_bodies_block_both_slides_from_their_top_alone) {
    grz_world *world = new_world();
    grz_shape segment;
    grz_body ledge;
    assert_ok(grz_capsule(&segment, -30, 0, 30, 0, 0));
    assert_ok(
        grz_world_add(world, &segment, 0, 0, OPTIONS(.solid = true, .one_way = true), &ledge));
    const grz_body hero = add_box(world, 0, 10, 4, 4, NULL);
    assert_vec(walk(world, hero, 0, -30).travel, 0, -30);
    assert_vec(walk(world, hero, 0, 30).travel, 0, 16);
    assert_ok(grz_world_slide(world, hero, 0, 14, &(grz_move_options){.drop_through = true}, NULL));
    assert_ok(grz_world_slide(world, hero, 0, -30, NULL, NULL));
    assert_vec(grz_world_position(world, hero), 0, -20);
    assert_ok(grz_world_slide(world, hero, 0, 30, NULL, NULL));
    assert_vec(grz_world_position(world, hero), 0, -4);

    /* Its top now faces left, which a box has no way to say. */
    assert_ok(grz_world_rotate_to(world, ledge, -90));
    assert_ok(grz_world_teleport(world, hero, -2, -50));
    step(world);
    assert_ok(grz_world_slide(world, hero, 0, 50, NULL, NULL));
    assert_vec(walk(world, hero, -20, 0).travel, -20, 0);
    assert_vec(walk(world, hero, 40, 0).travel, 18, 0);
    assert_vec(grz_world_position(world, hero), -4, 0);
    grz_world_destroy(world);
}

TEST(a_body_of_parts_moves_as_those_on_its_own_layers) {
    grz_world *world = new_world();
    grz_hitbox parts[] = {{.name = "fist"}, {.name = "head"}, {.name = "torso"}};
    const grz_part_layers fist = {.name = "fist", .layers = 2};
    const grz_part_options options = {.layers = &fist, .layer_count = 1};
    assert_ok(grz_box(&parts[0].shape, 0, 0, 30, 4));
    assert_ok(grz_circle(&parts[1].shape, 0, -10, 3));
    assert_ok(grz_box(&parts[2].shape, -5, -7, 10, 14));
    add_box(world, 50, -50, 10, 100, OPTIONS(.solid = true));
    const grz_body hero = add_box(world, 0, 0, 1, 1, NULL);
    assert_ok(grz_world_set_parts(world, hero, parts, 3, &options));
    assert_vec(walk(world, hero, 99, 0).travel, 45, 0);
    assert_ok(grz_world_set_parts(world, hero, parts, 2, &options));
    assert_vec(walk(world, hero, 99, 0).travel, 2, 0);
    assert_ok(grz_world_set_parts(world, hero, parts, 1, &options));
    assert_status(grz_world_move_and_slide(world, hero, 1, 0, NULL, NULL), GRZ_ERROR_NEEDS_CONVEX);
    grz_world_destroy(world);
}

TEST(a_slide_that_is_refused_changes_nothing) {
    grz_world *world = new_world();
    grz_tilemap map = text_map("..", 2);
    grz_shape mask;
    grz_body masked;
    grz_slid slid;
    assert_ok(grz_world_set_map(world, &map, 0));
    assert_ok(grz_mask_shape(&mask, sample_masks()[0], 0, 0));
    assert_ok(grz_world_add(world, &mask, 0, 0, NULL, &masked));
    const grz_body lift = add_box(world, GRZ_MAX_POSITION - 40, 0, 30, 4, OPTIONS(.solid = true));
    const grz_body hero = add_box(world, GRZ_MAX_POSITION - 30, -4, 4, 4, OPTIONS(.fast = true));
    assert_ok(grz_world_move_by(world, lift, 1, 0));
    assert_ok(grz_world_move_by(world, hero, -1, 0));
    const uint64_t hash = grz_world_hash(world);
    assert_status(grz_world_move_and_slide(world, hero, 99, 0, &walker, &slid), GRZ_ERROR_POSITION);
    assert_true(slid.floor.obstacle == -1 && slid.travel.x == 0);
    assert_status(grz_world_move_and_slide(world, hero, -GRZ_MAX_EXTENT, 0, NULL, NULL),
                  GRZ_ERROR_MOVE);
    assert_status(grz_world_move_and_slide(world, hero, NAN, 0, NULL, NULL), GRZ_ERROR_NAN);
    assert_status(
        grz_world_move_and_slide(world, hero, 0, 0, &(grz_slide_options){.max_slope = 91}, NULL),
        GRZ_ERROR_OPTION);
    assert_status(grz_world_move_and_slide(world, masked, 1, 0, NULL, NULL),
                  GRZ_ERROR_NEEDS_CONVEX);
    assert_status(grz_world_move_and_slide(world, GRZ_NO_BODY, 1, 0, NULL, NULL), GRZ_ERROR_STALE);
    assert_status(grz_world_move_and_slide(NULL, hero, 1, 0, NULL, NULL), GRZ_ERROR_NULL);
    const grz_tilemap good = map;
    map.tile_width = 0;
    assert_status(grz_world_move_and_slide(world, hero, -1, 0, NULL, NULL), GRZ_ERROR_TILE_SIZE);
    map = good;
    assert_int_equal(grz_world_hash(world), hash);
    grz_world_destroy(world);
}

static bool lands(grz_world *world, grz_body body, double dy, bool by_bounds) {
    grz_moved moved = {0};
    if (by_bounds) {
        assert_ok(grz_world_slide(world, body, 0, dy, NULL, &moved));
    }
    return by_bounds ? moved.blocked == GRZ_DOWN : walk(world, body, 0, dy).on_floor;
}

/* The game keeps the feet in place by the hitbox's y, or by moving the body. */
TEST(a_crouch_does_not_drop_a_body_through_what_is_one_way) {
    const grz_tilemap map = text_map("......-...", 2);
    rng r = {4};
    for (int32_t round = 0; round < 2000; round++) {
        const bool by_bounds = round & 1;
        const bool moves = round & 2;
        const double x = round & 4 ? 2 : 102;
        const double tall = random_int(&r, 150, 300) / 10.0;
        const double low = random_int(&r, 500, 1400) / 100.0;
        grz_world *world = new_world();
        assert_ok(grz_world_set_map(world, &map, 0));
        add_box(world, 100, 48, 16, 3, OPTIONS(.one_way = true));
        const grz_body hero = add_box(world, x, 0, 12, tall, NULL);
        assert_true(lands(world, hero, 40, by_bounds));
        for (int32_t change = 0; change < 4; change++) {
            const double height = change % 2 ? tall : low;
            grz_shape hitbox;
            assert_ok(grz_box(&hitbox, 0, moves ? 0 : tall - height, 12, height));
            assert_ok(grz_world_set_shape(world, hero, &hitbox));
            assert_ok(grz_world_move_by(world, hero, 0,
                                        !moves       ? 0
                                        : change % 2 ? low - tall
                                                     : tall - low));
            assert_true(lands(world, hero, 4, by_bounds));
        }
        grz_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lift_keeps_its_rider_and_carries_it_once_in_a_tick),
        cmocka_unit_test(a_slide_before_the_lift_moves_does_not_use_up_the_ride),
        cmocka_unit_test(a_solid_from_far_away_pushes_but_a_teleport_does_not),
        cmocka_unit_test(a_solid_walker_that_steps_over_a_crate_does_not_shove_it),
        cmocka_unit_test(a_heap_of_sensors_is_listed_by_index),
        cmocka_unit_test(a_see_saw_carries_its_rider_round),
        cmocka_unit_test(each_angle_starts_from_the_hitbox_as_it_was_given),
        cmocka_unit_test(a_rotation_that_is_refused_changes_nothing),
        cmocka_unit_test(one_way_bodies_block_both_slides_from_their_top_alone),
        cmocka_unit_test(a_body_of_parts_moves_as_those_on_its_own_layers),
        cmocka_unit_test(a_slide_that_is_refused_changes_nothing),
        cmocka_unit_test(a_crouch_does_not_drop_a_body_through_what_is_one_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
