/* Enter, stay and exit; fast bodies; tiles. */
#include "fixture.h"

TEST(a_pair_enters_stays_and_exits) {
    grz_world *world = new_world();
    const grz_body rock = add_circle(world, 90, 50, 8, OPTIONS(.user = 7, .layers = 2));
    const grz_body ship = add_circle(world, 20, 50, 8, OPTIONS(.user = 9));
    assert_int_equal(grz_world_step(world), 0);
    grz_world_move_to(world, ship, 74, 50);
    assert_int_equal(grz_world_step(world), 1);
    const grz_event expected = {.kind = GRZ_ENTER,
                                .a = ship,
                                .b = rock,
                                .a_user = 9,
                                .b_user = 7,
                                .a_layers = 1,
                                .b_layers = 2,
                                .time = 1};
    const grz_event event = grz_world_event(world, 0);
    assert_memory_equal(&event, &expected, sizeof event);
    assert_event(world, 1, GRZ_NO_EVENT, GRZ_NO_BODY, GRZ_NO_BODY);
    assert_int_equal(grz_world_step(world), 1);
    assert_event(world, 0, GRZ_STAY, ship, rock);
    grz_world_move_by(world, ship, -1.0 / 256, 0);
    assert_int_equal(grz_world_step(world), 1);
    assert_event(world, 0, GRZ_EXIT, ship, rock);
    assert_int_equal(grz_world_step(world), 0);
    grz_world_destroy(world);
}

TEST(an_event_has_no_padding) {
    static const grz_event e;
    assert_int_equal(sizeof e.cell, 16);
    assert_int_equal(sizeof e, sizeof e.kind + sizeof e.swept + 2 * sizeof e.a +
                                   2 * sizeof e.a_user + 2 * sizeof e.a_layers + sizeof e.cell +
                                   sizeof e.time + 2 * sizeof e.point + sizeof e.reserved +
                                   sizeof e.reserved_too + 2 * sizeof e.a_parts);
}

TEST(bodies_come_and_go_while_events_are_read) {
    grz_world *world = new_world();
    const grz_body hub = add_box(world, 0, 0, 100, 10, NULL);
    const grz_body left = add_box(world, 0, 0, 10, 10, NULL);
    const grz_body right = add_box(world, 50, 0, 10, 10, NULL);
    assert_int_equal(grz_world_step(world), 2);
    const uint64_t digest = events_digest(world);

    grz_world_remove(world, hub);
    grz_world_remove(world, right);
    const grz_body heir = add_box(world, 0, 0, 100, 10, NULL);
    for (int32_t i = 0; i < 100; i++) {
        add_box(world, 20 * i, 100, 10, 10, NULL);
    }
    assert_int_equal(events_digest(world), digest);

    assert_int_equal(grz_world_step(world), 3);
    assert_event(world, 0, GRZ_EXIT, hub, left);
    assert_event(world, 1, GRZ_ENTER, heir, left);
    assert_event(world, 2, GRZ_EXIT, hub, right);
    assert_int_equal(grz_world_step(world), 1);
    grz_world_destroy(world);
}

TEST(a_fast_body_meets_what_it_passes_in_order_of_time) {
    grz_world *world = new_world();
    const grz_body far = add_box(world, 752, -10, 1, 20, OPTIONS(.layers = 2));
    const grz_body near = add_box(world, 252, -10, 1, 20, OPTIONS(.layers = 2));
    const grz_body shot = add_circle(world, 0, 0, 2, OPTIONS(.fast = true));
    grz_world_move_by(world, shot, 1000, 0);
    assert_int_equal(grz_world_step(world), 2);
    assert_event(world, 0, GRZ_ENTER, shot, near);
    assert_event(world, 1, GRZ_ENTER, shot, far);
    const grz_event event = grz_world_event(world, 0);
    assert_true(event.swept);
    assert_near(event.time, 0.25, 1.0 / 32768);
    assert_vec(event.point, 252, 0);
    assert_vec(event.normal, -1, 0);

    grz_world_teleport(world, shot, 0, 0);
    assert_int_equal(grz_world_step(world), 2);
    assert_event(world, 0, GRZ_EXIT, shot, far);
    assert_event(world, 1, GRZ_EXIT, shot, near);
    grz_world_destroy(world);
}

TEST(a_sweep_counts_the_moves_of_both) {
    grz_world *world = new_world();
    const grz_body shot = add_circle(world, 0, 0, 2, OPTIONS(.fast = true));
    const grz_body crossing = add_box(world, 52, -55, 10, 10, NULL);
    const grz_body leaving = add_box(world, 90, -5, 10, 10, NULL);
    grz_world_move_by(world, shot, 100, 0);
    grz_world_move_by(world, crossing, 0, 100);
    grz_world_move_by(world, leaving, 0, -100);
    assert_int_equal(grz_world_step(world), 1);
    assert_event(world, 0, GRZ_ENTER, shot, crossing);
    assert_near(grz_world_event(world, 0).time, 0.5, 1.0 / 32768);
    assert_vec(grz_world_event(world, 0).point, 52, 0);
    grz_world_destroy(world);
}

TEST(a_fast_body_that_starts_inside_enters_and_then_exits_on_time) {
    grz_world *world = new_world();
    const grz_body wall = add_box(world, 0, 0, 10, 10, NULL);
    const grz_body shot = add_circle(world, 9, 5, 1, OPTIONS(.fast = true));
    grz_world_move_by(world, shot, 50, 0);
    assert_int_equal(grz_world_step(world), 1);
    assert_event(world, 0, GRZ_ENTER, wall, shot);
    grz_world_move_to(world, shot, 5, 5);
    assert_int_equal(grz_world_step(world), 1);
    assert_event(world, 0, GRZ_STAY, wall, shot);
    grz_world_move_by(world, shot, 50, 0);
    assert_int_equal(grz_world_step(world), 1);
    assert_event(world, 0, GRZ_EXIT, wall, shot);
    grz_world_destroy(world);
}

TEST(a_fast_mask_is_swept_by_its_pixels) {
    const grz_tilemap map = text_map("..........#", 11);
    grz_world *world = new_world();
    grz_shape line;
    grz_body mover = GRZ_NO_BODY;
    grz_body twin = GRZ_NO_BODY;
    grz_mask_shape(&line, sample_masks()[1], 0, 0);
    grz_world_set_map(world, &map, 0);
    grz_world_add(world, &line, 0, 0, OPTIONS(.fast = true), &mover);
    grz_world_add(world, &line, 65, 0, NULL, &twin);
    const grz_body post = add_box(world, 33, 0, 1, 1, NULL);
    grz_world_move_by(world, mover, 256, 0);
    assert_int_equal(grz_world_step(world), 3);
    assert_event(world, 0, GRZ_ENTER, mover, post);
    assert_event(world, 1, GRZ_ENTER, mover, twin);
    assert_event(world, 2, GRZ_ENTER, mover, GRZ_NO_BODY);
    assert_vec(grz_world_event(world, 0).point, 33, 0.5);
    const double travels[] = {32, 64, 154};
    for (int32_t i = 0; i < 3; i++) {
        assert_near(grz_world_event(world, i).time, travels[i] / 256, 1.0 / 32768);
        assert_vec(grz_world_event(world, i).normal, -1, 0);
    }
    grz_world_destroy(world);
}

TEST(the_largest_bodies_make_the_longest_moves_at_the_limits) {
    const double edge = GRZ_MAX_POSITION - GRZ_MAX_EXTENT;
    grz_world *world = new_world();
    grz_shape hitbox;
    grz_body a = GRZ_NO_BODY;
    grz_capsule(&hitbox, 0, 0, -GRZ_MAX_EXTENT, 0, GRZ_MAX_RADIUS);
    assert_ok(grz_world_add(world, &hitbox, edge - GRZ_MAX_EXTENT - GRZ_MAX_RADIUS - 1, -edge,
                            OPTIONS(.fast = true), &a));
    const grz_body b = add_box(world, edge, -edge, GRZ_MAX_EXTENT, GRZ_MAX_EXTENT, NULL);
    assert_ok(grz_world_move_by(world, a, GRZ_MAX_EXTENT, 0));
    assert_ok(grz_world_move_by(world, b, -GRZ_MAX_EXTENT, -GRZ_MAX_EXTENT));
    assert_int_equal(grz_world_step(world), 1);
    assert_near(grz_world_event(world, 0).time, 0.5, 0.001);
    assert_status(grz_world_slide(world, a, 1, 0, NULL, NULL), GRZ_ERROR_EXTENT);
    grz_world_destroy(world);
}

TEST(bodies_meet_in_the_corners_of_the_range) {
    for (int32_t side = -1; side <= 1; side += 2) {
        const double edge = side * GRZ_MAX_POSITION;
        grz_world *world = new_world();
        add_circle(world, edge, edge, 0, NULL);
        add_box(world, side < 0 ? edge : edge - 1, side < 0 ? edge : edge - 1, 1, 1, NULL);
        assert_int_equal(grz_world_step(world), 1);
        add_circle(world, edge - side * GRZ_MAX_RADIUS, edge - side * GRZ_MAX_RADIUS,
                   GRZ_MAX_RADIUS, NULL);
        add_circle(world, edge, edge - side * GRZ_MAX_RADIUS, 0, NULL);
        assert_int_equal(grz_world_step(world), 2);
        grz_world_destroy(world);
    }
}

TEST(a_tile_exits_when_it_changes_or_the_map_goes) {
    char cells[] = ".oo.";
    grz_tilemap map = text_map(cells, 4);
    grz_world *world = new_world();
    grz_world_set_map(world, &map, 8);
    const grz_body hero = add_box(world, 24, 0, 16, 16, NULL);
    add_box(world, 24, 0, 16, 16, OPTIONS(.layers = 2, .layer_mask = 2));
    assert_int_equal(grz_world_step(world), 2);
    assert_event(world, 1, GRZ_ENTER, hero, GRZ_NO_BODY);
    assert_int_equal(grz_world_event(world, 1).b_layers, 8);
    assert_int_equal(grz_world_event(world, 1).cell.column, 2);

    cells[1] = '*';
    assert_int_equal(grz_world_step(world), 3);
    assert_event(world, 0, GRZ_EXIT, hero, GRZ_NO_BODY);
    assert_event(world, 1, GRZ_ENTER, hero, GRZ_NO_BODY);
    assert_event(world, 2, GRZ_STAY, hero, GRZ_NO_BODY);
    assert_int_equal(grz_world_event(world, 0).cell.value, 'o');
    assert_int_equal(grz_world_event(world, 1).cell.value, '*');

    const uint64_t digest = events_digest(world);
    map.tile_width = 0;
    assert_status(grz_world_step(world), GRZ_ERROR_TILE_SIZE);
    assert_status(grz_world_ray(world, 0, 0, 1, 1, NULL, NULL, 0), GRZ_ERROR_TILE_SIZE);
    assert_int_equal(events_digest(world), digest);
    grz_world_set_map(world, NULL, 0);
    assert_int_equal(grz_world_step(world), 2);
    assert_event(world, 1, GRZ_EXIT, hero, GRZ_NO_BODY);
    grz_world_destroy(world);
}

TEST(a_fast_body_meets_the_triggers_that_it_passes_and_the_first_wall) {
    const grz_tilemap map = text_map("..#.#.o.o..", 11);
    grz_world *world = new_world();
    grz_world_set_map(world, &map, 0);
    const grz_body shot = add_circle(world, 168, 8, 2, OPTIONS(.fast = true));
    grz_world_move_to(world, shot, 8, 8);
    assert_int_equal(grz_world_step(world), 3);
    for (int32_t i = 0; i < 3; i++) {
        const grz_event event = grz_world_event(world, i);
        assert_int_equal(event.cell.column, 8 - 2 * i);
        assert_int_equal(event.cell.kind, i < 2 ? GRZ_TILE_TRIGGER : GRZ_TILE_SOLID);
        assert_vec(event.point, 144 - 32 * i, 8);
        assert_vec(event.normal, 1, 0);
    }
    grz_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pair_enters_stays_and_exits),
        cmocka_unit_test(an_event_has_no_padding),
        cmocka_unit_test(bodies_come_and_go_while_events_are_read),
        cmocka_unit_test(a_fast_body_meets_what_it_passes_in_order_of_time),
        cmocka_unit_test(a_sweep_counts_the_moves_of_both),
        cmocka_unit_test(a_fast_body_that_starts_inside_enters_and_then_exits_on_time),
        cmocka_unit_test(a_fast_mask_is_swept_by_its_pixels),
        cmocka_unit_test(the_largest_bodies_make_the_longest_moves_at_the_limits),
        cmocka_unit_test(bodies_meet_in_the_corners_of_the_range),
        cmocka_unit_test(a_tile_exits_when_it_changes_or_the_map_goes),
        cmocka_unit_test(a_fast_body_meets_the_triggers_that_it_passes_and_the_first_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
