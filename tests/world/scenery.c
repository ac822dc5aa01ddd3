/* Scenery, a level's objects, bodies that are turned off, and calls on many bodies. */
#include <math.h>

#include "fixture.h"

TEST(scenery_has_events_only_with_what_is_not_scenery) {
    const grz_tilemap map = text_map("#.", 2);
    grz_world *world = new_world();
    assert_ok(grz_world_set_map(world, &map, 1));
    add_box(world, 0, 0, 20, 8, OPTIONS(.scenery = true));
    const grz_body wall = add_box(world, 10, 0, 20, 8, OPTIONS(.scenery = true));
    const grz_body hero = add_circle(world, 33, 4, 1, NULL);
    assert_int_equal(grz_world_step(world), 0);
    assert_ok(grz_world_move_by(world, wall, 3, 0));
    assert_int_equal(grz_world_step(world), 1);
    assert_event(world, 0, GRZ_ENTER, wall, hero);
    grz_world_destroy(world);
}

/* A wall and a trigger of two boxes each, a ledge, a marker, and a wall that is in the map. */
static grz_level sample_level(void) {
    static grz_shape shapes[7];
    static const grz_object objects[] = {
        {.name = "corner",
         .layer = "walls",
         .position = {0, 0},
         .shapes = shapes,
         .shape_count = 2,
         .kind = GRZ_TILE_SOLID},
        {.class_name = "lava",
         .position = {100.3, 0},
         .shapes = shapes + 2,
         .shape_count = 2,
         .kind = GRZ_TILE_TRIGGER},
        {.name = "ledge", .shapes = shapes + 4, .shape_count = 1, .kind = GRZ_TILE_ONE_WAY},
        {.name = "spawn", .shapes = shapes + 5, .shape_count = 1},
        {.layer = "walls",
         .shapes = shapes + 6,
         .shape_count = 1,
         .kind = GRZ_TILE_SOLID,
         .in_map = true}};
    static const grz_rect boxes[] = {{0, 0, 10, 50},     {10, 40, 40, 10}, {100.3, 0, 10, 10},
                                     {110.3, 0, 10, 30}, {200, 0, 10, 2},  {300, 0, 5, 5},
                                     {400, 0, 16, 16}};
    for (int32_t i = 0; i < COUNT_OF(boxes); i++) {
        assert_ok(grz_box(&shapes[i], boxes[i].x, boxes[i].y, boxes[i].width, boxes[i].height));
    }
    return (grz_level){.objects = objects, .object_count = COUNT_OF(objects)};
}

TEST(one_call_adds_the_objects_that_collide) {
    const grz_level level = sample_level();
    const uint64_t users[] = {100, 100, 101, 102};
    grz_world *world = new_world();
    grz_body bodies[4];
    assert_int_equal(
        grz_world_add_objects(world, &level, NULL, OPTIONS(.user = 100, .layers = 8), bodies, 4),
        4);
    for (int32_t i = 0; i < 4; i++) {
        grz_body_info info;
        assert_ok(grz_world_get(world, bodies[i], &info));
        assert_true(info.options.user == users[i] && info.options.layers == 8);
        assert_true(info.options.scenery && info.options.solid == (i != 2));
        assert_int_equal(info.options.one_way, i == 3);
    }
    assert_vec(grz_world_position(world, bodies[2]), 100.3, 0);

    /* The hero gets into the wall's corner, and crosses the lava's seam with no new event. */
    const grz_body hero = add_box(world, 30, 10, 4, 4, NULL);
    assert_ok(grz_world_slide(world, hero, -50, 50, NULL, NULL));
    assert_vec(grz_world_position(world, hero), 10, 36);
    for (int32_t x = 101; x < 120; x += 6) {
        assert_ok(grz_world_move_to(world, hero, x, 2));
        assert_int_equal(grz_world_step(world), 1);
        assert_event(world, 0, x == 101 ? GRZ_ENTER : GRZ_STAY, hero, bodies[2]);
    }
    grz_world_destroy(world);
}

TEST(a_name_picks_objects_by_name_class_or_layer) {
    const grz_level level = sample_level();
    grz_world *world = new_world();
    grz_body first[2] = {0};
    assert_int_equal(grz_world_add_objects(world, &level, "walls", NULL, first, 1), 3);
    assert_true(first[0] == grz_world_body(world, 0) && first[1] == GRZ_NO_BODY);
    assert_int_equal(grz_world_add_objects(world, &level, "lava", NULL, NULL, 0), 1);
    assert_int_equal(grz_world_add_objects(world, &level, "spawn", NULL, NULL, 0), 1);
    assert_int_equal(grz_world_add_objects(world, &level, "doors", NULL, NULL, 0), 0);
    grz_world_destroy(world);
}

TEST(a_trigger_of_many_shapes_is_several_bodies) {
    static grz_shape shapes[GRZ_MAX_PARTS + 1];
    const grz_object object = {
        .shapes = shapes, .shape_count = COUNT_OF(shapes), .kind = GRZ_TILE_TRIGGER};
    grz_world *world = new_world();
    grz_shape all;
    for (int32_t i = 0; i < COUNT_OF(shapes); i++) {
        assert_ok(grz_box(&shapes[i], i, 0, 1, 1));
    }
    assert_int_equal(grz_world_add_objects(world,
                                           &(grz_level){.objects = &object, .object_count = 1},
                                           NULL, NULL, NULL, 0),
                     2);
    assert_ok(grz_box(&all, GRZ_MAX_PARTS - 1, 0, 2, 1));
    assert_int_equal(grz_world_overlap(world, &all, NULL, NULL, 0), 2);
    grz_world_destroy(world);
}

TEST(objects_are_added_all_or_none) {
    static uint8_t memory[GRZ_WORLD_BYTES(7, 1)];
    const grz_level level = sample_level();
    const grz_object bad[] = {
        level.objects[2],
        {.shapes = &(grz_shape){.kind = GRZ_BOX}, .shape_count = 1, .kind = GRZ_TILE_SOLID}};
    grz_world *world = NULL;
    assert_ok(grz_world_create_in(&world, &(grz_world_options){.bodies = 5, .pairs = 1, .parts = 2},
                                  memory, sizeof memory));
    const grz_body first = add_box(world, 0, 0, 1, 1, NULL);
    add_box(world, 0, 0, 1, 1, NULL);
    const uint64_t hash = grz_world_hash(world);
    assert_status(grz_world_add_objects(world, &level, NULL, NULL, NULL, 0), GRZ_ERROR_MEMORY);
    assert_status(grz_world_add_objects(world, &(grz_level){.objects = bad, .object_count = 2},
                                        NULL, NULL, NULL, 0),
                  GRZ_ERROR_SHAPE);
    assert_status(grz_world_add_objects(world, NULL, NULL, NULL, NULL, 0), GRZ_ERROR_NULL);
    assert_status(grz_world_add_objects(world, &level, NULL, NULL, NULL, 1), GRZ_ERROR_NULL);
    assert_int_equal(grz_world_hash(world), hash);
    assert_ok(grz_world_remove(world, first));
    assert_int_equal(grz_world_add_objects(world, &level, NULL, NULL, NULL, 0), 4);
}

TEST(a_disabled_body_exits_and_is_seen_by_nothing) {
    grz_world *world = new_world();
    const grz_body door = add_box(world, 10, 0, 8, 8, OPTIONS(.solid = true));
    const grz_body hero = add_circle(world, 8, 4, 2, NULL);
    grz_body_info info;
    assert_int_equal(grz_world_step(world), 1);
    assert_ok(grz_world_set_options(world, door, OPTIONS(.solid = true, .disabled = true)));
    assert_ok(grz_world_get(world, door, &info));
    assert_true(info.options.disabled && grz_world_bodies(world, NULL, 0) == 2);
    assert_int_equal(grz_world_ray(world, 14, -9, 0, 30, NULL, NULL, 0), 0);
    assert_ok(grz_world_slide(world, hero, 6, 0, NULL, NULL));
    assert_vec(grz_world_position(world, hero), 14, 4);
    assert_int_equal(grz_world_step(world), 1);
    assert_event(world, 0, GRZ_EXIT, door, hero);

    info.options.disabled = false;
    assert_ok(grz_world_set_options(world, door, &info.options));
    assert_int_equal(grz_world_step(world), 1);
    assert_event(world, 0, GRZ_ENTER, door, hero);
    grz_world_destroy(world);
}

TEST(a_disabled_body_still_slides) {
    grz_world *world = new_world();
    add_box(world, 10, 0, 8, 8, OPTIONS(.solid = true));
    const grz_body ghost = add_box(world, 0, 0, 4, 4, OPTIONS(.solid = true, .disabled = true));
    assert_ok(grz_world_slide(world, ghost, 20, 0, NULL, NULL));
    assert_vec(grz_world_position(world, ghost), 6, 0);
    grz_world_destroy(world);
}

TEST(a_shot_from_a_pool_is_not_swept_from_where_it_was_put_away) {
    grz_world *world = new_world();
    add_box(world, 50, -10, 8, 20, NULL);
    const grz_body shot = add_circle(world, 0, 0, 1, OPTIONS(.fast = true, .disabled = true));
    assert_ok(grz_world_move_to(world, shot, -100000, 0));
    assert_ok(grz_world_move_many(world, &shot, &(grz_vec){0, 0}, 1));
    assert_ok(grz_world_move_to(world, shot, 100, 0));
    assert_ok(grz_world_set_options(world, shot, OPTIONS(.fast = true)));
    assert_int_equal(grz_world_step(world), 0);
    grz_world_destroy(world);
}

TEST(many_bodies_move_all_or_none) {
    grz_world *world = new_world();
    const grz_body a = add_circle(world, 0, 0, 2, NULL);
    const grz_body b = add_circle(world, 0, 0, 2, OPTIONS(.fast = true));
    const grz_body both[] = {a, b};
    const uint64_t hash = grz_world_hash(world);
    assert_status(grz_world_move_many(world, both, (grz_vec[]){{1, 1}, {NAN, 0}}, 2),
                  GRZ_ERROR_NAN);
    assert_status(grz_world_move_many(world, both, (grz_vec[]){{1, 1}, {20000, 0}}, 2),
                  GRZ_ERROR_MOVE);
    assert_status(grz_world_move_many(world, both, (grz_vec[]){{1, 1}, {GRZ_MAX_POSITION, 0}}, 2),
                  GRZ_ERROR_POSITION);
    assert_status(
        grz_world_move_many(world, (grz_body[]){a, GRZ_NO_BODY}, (grz_vec[]){{1, 1}, {2, 2}}, 2),
        GRZ_ERROR_STALE);
    assert_status(grz_world_move_many(world, both, NULL, 2), GRZ_ERROR_NULL);
    assert_status(grz_world_move_many(NULL, NULL, NULL, 0), GRZ_ERROR_NULL);
    assert_int_equal(grz_world_hash(world), hash);
    assert_ok(grz_world_move_many(world, both, (grz_vec[]){{20000, 1}, {50.0 / 60, 2}}, 2));
    assert_vec(grz_world_position(world, a), 20000, 1);
    assert_vec(grz_world_position(world, b), 50.0 / 60, 2);
    grz_world_destroy(world);
}

TEST(events_are_listed_as_far_as_there_is_room) {
    grz_world *world = new_world();
    grz_event events[3] = {0};
    for (int32_t i = 0; i < 3; i++) {
        add_circle(world, i, 0, 2, NULL);
    }
    assert_int_equal(grz_world_step(world), 3);
    assert_int_equal(grz_world_events(world, events, 2), 3);
    assert_true(events[1].b == grz_world_body(world, 2) && events[2].kind == GRZ_NO_EVENT);
    assert_status(grz_world_events(world, NULL, 1), GRZ_ERROR_NULL);
    assert_status(grz_world_events(NULL, events, 1), GRZ_ERROR_NULL);
    grz_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scenery_has_events_only_with_what_is_not_scenery),
        cmocka_unit_test(one_call_adds_the_objects_that_collide),
        cmocka_unit_test(a_name_picks_objects_by_name_class_or_layer),
        cmocka_unit_test(a_trigger_of_many_shapes_is_several_bodies),
        cmocka_unit_test(objects_are_added_all_or_none),
        cmocka_unit_test(a_disabled_body_exits_and_is_seen_by_nothing),
        cmocka_unit_test(a_disabled_body_still_slides),
        cmocka_unit_test(a_shot_from_a_pool_is_not_swept_from_where_it_was_put_away),
        cmocka_unit_test(many_bodies_move_all_or_none),
        cmocka_unit_test(events_are_listed_as_far_as_there_is_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
