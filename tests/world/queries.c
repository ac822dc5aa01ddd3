/* Queries and slides. model.c checks them at random; these are the cases that it lacks. */
#include <math.h>

#include "fixture.h"

TEST(a_ray_lists_bodies_and_the_first_tile_by_time) {
    const grz_tilemap map = text_map("....#.#.....", 12);
    grz_world *world = new_world();
    grz_world_set_map(world, &map, 2);
    const grz_body far = add_circle(world, 150, 8, 4, NULL);
    const grz_body near = add_box(world, 300, 0, 8, 16, OPTIONS(.user = 5));
    const grz_body eye = add_circle(world, 0, 8, 4, NULL);
    grz_world_move_to(world, near, 32, 0);

    grz_world_hit hits[4];
    assert_int_equal(grz_world_ray(world, 0, 8, 256, 0, &(grz_world_query){.ignore = eye}, hits, 4),
                     3);
    assert_true(hits[0].body == near && hits[0].user == 5 && hits[0].impact.index == 1);
    assert_true(hits[1].body == GRZ_NO_BODY && hits[1].impact.index == -1);
    assert_int_equal(hits[1].cell.column, 4);
    assert_vec(hits[1].impact.point, 64, 8);
    assert_int_equal(hits[2].body, far);

    assert_int_equal(grz_world_ray(world, 0, 8, 256, 0, NULL, NULL, 0), 4);
    assert_int_equal(grz_world_ray(world, 0, 8, 256, 0, &(grz_world_query){.layers = 2}, hits, 1),
                     1);
    assert_int_equal(hits[0].cell.kind, GRZ_TILE_SOLID);
    grz_world_destroy(world);
}

TEST(a_sweep_that_misses_gives_the_whole_move) {
    grz_world *world = new_world();
    grz_shape ball;
    grz_world_hit hit = {.body = 1};
    grz_circle(&ball, 13, 5, 3);
    add_box(world, 0, 0, 10, 10, NULL);
    assert_int_equal(grz_world_sweep(world, &ball, 7, 0, NULL, NULL, 0), 1);
    assert_int_equal(
        grz_world_sweep(world, &ball, 7, 0, &(grz_world_query){.ignore_leaving = true}, &hit, 1),
        0);
    assert_true(hit.body == GRZ_NO_BODY && !hit.impact.hit);
    assert_vec(hit.impact.stop, 20, 5);
    grz_world_destroy(world);
}

TEST(a_sweep_along_the_outside_of_a_map_stops_at_what_it_hits) {
    grz_tilemap map = text_map("..................................................", 50);
    map.open = false;
    grz_world *world = new_world();
    grz_world_set_map(world, &map, 0);
    const grz_body post = add_box(world, 610, -20, 8, 40, NULL);

    /* The mover starts sunk in the edge of the map, and slides along it. */
    grz_shape mover;
    grz_world_hit hit;
    grz_box(&mover, 2, -4, 8, 8);
    assert_int_equal(
        grz_world_sweep(world, &mover, 750, 0, &(grz_world_query){.ignore_leaving = true}, &hit, 1),
        1);
    assert_int_equal(hit.body, post);
    assert_vec(hit.impact.stop, 602, -4);
    grz_world_destroy(world);
}

TEST(the_first_stop_of_a_sweep_is_inside_nothing) {
    const grz_tilemap map = text_map("......"
                                     "......"
                                     "######",
                                     6);
    rng r = {3};
    for (int32_t round = 0; round < 2000; round++) {
        /* The mover comes into the corner between the floor and a ramp, and meets both at once. */
        grz_world *world = new_world();
        grz_shape ramp;
        grz_shape mover;
        grz_world_hit hit;
        grz_polygon(&ramp, (grz_vec[]){{30, 42}, {50 + random_pixels(&r, 0, 20), 0}, {90, 42}}, 3);
        grz_world_set_map(world, &map, 0);
        grz_world_add(world, &ramp, 0, 0, NULL, NULL);
        grz_mask_shape(&mover, sample_masks()[round % 2], 0, 20 - random_pixels(&r, 0, 1) / 16);
        if (round % 3) {
            grz_box(&mover, 0, 20 - random_pixels(&r, 0, 1) / 16, 12, 12);
        }
        assert_true(grz_world_sweep(world, &mover, 60, random_pixels(&r, 0, 1) / 8, NULL, &hit, 1) >
                    0);
        grz_shift(&mover, hit.impact.travel.x, hit.impact.travel.y);
        assert_false(grz_overlap(&mover, &ramp) || grz_tilemap_overlap(&map, &mover));
        grz_world_destroy(world);
    }
}

TEST(bad_queries_are_refused) {
    grz_world *world = new_world();
    const grz_shape nothing = {0};
    add_box(world, -5, -5, 10, 10, NULL);
    assert_int_equal(grz_world_overlap(world, &nothing, NULL, NULL, 0), 0);
    assert_int_equal(grz_world_sweep(world, &nothing, 1, 1, NULL, NULL, 0), 0);
    assert_status(grz_world_overlap(world, NULL, NULL, NULL, 0), GRZ_ERROR_NULL);
    assert_status(grz_world_overlap(world, &nothing, NULL, NULL, 1), GRZ_ERROR_NULL);
    assert_status(grz_world_sweep(world, &nothing, 1e6, 0, NULL, NULL, 0), GRZ_ERROR_MOVE);
    assert_status(grz_world_ray(world, NAN, 0, 1, 1, NULL, NULL, 0), GRZ_ERROR_NAN);
    assert_status(grz_world_ray(world, 0, 0, 1, 1, NULL, NULL, -1), GRZ_ERROR_NEGATIVE);
    grz_world_destroy(world);
}

TEST(a_slide_stops_at_solid_bodies_and_tiles_and_names_them) {
    const grz_tilemap map = text_map("......"
                                     "######",
                                     6);
    grz_world *world = new_world();
    grz_world_set_map(world, &map, 0);
    add_box(world, 20, 0, 8, 16, NULL);
    const grz_body hero = add_circle(world, 4, 4, 4, OPTIONS(.solid = true));
    const grz_body door = add_box(world, 50, 0, 8, 16, OPTIONS(.solid = true));
    grz_touch touches[8];
    grz_moved moved;
    assert_ok(grz_world_slide(world, hero, 100, 100,
                              &(grz_move_options){.touches = touches, .touch_capacity = 8},
                              &moved));
    assert_vec(grz_world_position(world, hero), 46, 12);
    assert_int_equal(moved.blocked, GRZ_RIGHT | GRZ_DOWN);
    assert_int_equal(touches[0].solid, -1);
    assert_int_equal(grz_world_body(world, touches[moved.touch_count - 1].solid), door);
    grz_world_destroy(world);
}

TEST(a_slide_finds_solids_where_a_slope_or_a_platform_takes_it) {
    const grz_tilemap map = text_map("...../"
                                     "..../#"
                                     ".../##"
                                     "../###"
                                     "./####",
                                     6);
    grz_world *world = new_world();
    grz_world_set_map(world, &map, 0);
    const grz_body hero = add_box(world, 8, 72, 8, 8, NULL);
    add_box(world, 88, -20, 8, 28, OPTIONS(.solid = true));
    assert_ok(grz_world_slide(world, hero, 80, 0, NULL, NULL));
    assert_vec(grz_world_position(world, hero), 80, 0);

    const grz_solid platform = {.box = {100, -12, 40, 4}, .by = {200, 0}};
    grz_world_teleport(world, hero, -90, -20);
    assert_ok(grz_world_slide(world, hero, 0, 0,
                              &(grz_move_options){.solids = &platform, .solid_count = 1}, NULL));
    assert_vec(grz_world_position(world, hero), 80, -20);
    grz_world_destroy(world);
}

TEST(a_long_list_of_overlaps_is_in_order_too) {
    enum { COUNT = 300 };
    grz_world *world = new_world();
    grz_body found[COUNT];
    grz_shape all;
    for (int32_t i = 0; i < COUNT; i++) {
        add_circle(world, i * 37 % COUNT, i * 91 % COUNT, 2, NULL);
    }
    assert_ok(grz_box(&all, 0, 0, COUNT, COUNT));
    for (int32_t capacity = 10; capacity <= COUNT; capacity += COUNT - 10) {
        assert_int_equal(grz_world_overlap(world, &all, NULL, found, capacity), COUNT);
        for (int32_t i = 0; i < capacity; i++) {
            assert_int_equal(found[i], grz_world_body(world, i));
        }
    }
    grz_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_lists_bodies_and_the_first_tile_by_time),
        cmocka_unit_test(a_sweep_that_misses_gives_the_whole_move),
        cmocka_unit_test(a_sweep_along_the_outside_of_a_map_stops_at_what_it_hits),
        cmocka_unit_test(the_first_stop_of_a_sweep_is_inside_nothing),
        cmocka_unit_test(bad_queries_are_refused),
        cmocka_unit_test(a_slide_stops_at_solid_bodies_and_tiles_and_names_them),
        cmocka_unit_test(a_slide_finds_solids_where_a_slope_or_a_platform_takes_it),
        cmocka_unit_test(a_long_list_of_overlaps_is_in_order_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
