/* Handles, changes to bodies, and bad input. */
#include <math.h>

#include "fixture.h"

TEST(a_stale_handle_is_refused_even_when_its_index_is_in_use) {
    grz_world *world = new_world();
    const grz_body old = add_box(world, 0, 0, 8, 8, NULL);
    assert_ok(grz_world_remove(world, old));
    const grz_body twin = add_box(world, 0, 0, 8, 8, NULL);
    assert_int_equal(grz_body_index(twin), grz_body_index(old));

    const uint64_t hash = grz_world_hash(world);
    const grz_body stale[] = {old, GRZ_NO_BODY, UINT64_MAX, twin + 1};
    for (int32_t i = 0; i < COUNT_OF(stale); i++) {
        grz_body_info info;
        assert_false(grz_world_has(world, stale[i]));
        assert_status(grz_world_remove(world, stale[i]), GRZ_ERROR_STALE);
        assert_status(grz_world_move_to(world, stale[i], 1, 1), GRZ_ERROR_STALE);
        assert_status(grz_world_move_by(world, stale[i], 1, 1), GRZ_ERROR_STALE);
        assert_status(grz_world_teleport(world, stale[i], 1, 1), GRZ_ERROR_STALE);
        assert_status(grz_world_slide(world, stale[i], 1, 1, NULL, NULL), GRZ_ERROR_STALE);
        assert_status(grz_world_set_shape(world, stale[i], &(grz_shape){0}), GRZ_ERROR_STALE);
        assert_status(grz_world_set_options(world, stale[i], NULL), GRZ_ERROR_STALE);
        assert_status(grz_world_get(world, stale[i], &info), GRZ_ERROR_STALE);
        assert_vec(grz_world_position(world, stale[i]), 0, 0);
    }
    assert_int_equal(grz_world_hash(world), hash);
    grz_world_destroy(world);
}

TEST(a_body_gives_back_its_place_shape_and_options) {
    grz_world *world = new_world();
    const grz_body body = add_circle(world, 10, 20, 3, OPTIONS(.user = 77, .solid = true));
    grz_shape hitbox;
    grz_body_info info;
    grz_box(&hitbox, -2, -4, 4, 4);
    assert_ok(grz_world_set_shape(world, body, &hitbox));
    assert_ok(grz_world_get(world, body, &info));
    assert_vec(info.position, 10, 20);
    assert_vec(grz_position(&info.shape), 8, 16);
    assert_int_equal(info.shape.kind, GRZ_BOX);
    assert_int_equal(info.options.user, 77);
    assert_int_equal(info.options.layers, 1);
    assert_int_equal(info.options.layer_mask, UINT32_MAX);
    assert_true(info.options.solid && !info.options.fast);
    grz_world_destroy(world);
}

TEST(bodies_are_listed_by_index_and_take_the_lowest_free_one) {
    grz_world *world = new_world();
    grz_body added[100];
    for (int32_t i = 0; i < COUNT_OF(added); i++) {
        added[i] = add_box(world, i, 0, 1, 1, NULL);
    }
    grz_world_remove(world, added[1]);
    grz_world_remove(world, added[70]);
    grz_body listed[2];
    assert_int_equal(grz_world_bodies(world, listed, 2), 98);
    assert_true(listed[0] == added[0] && listed[1] == added[2]);
    assert_int_equal(grz_world_body(world, 2), added[2]);
    assert_true(!grz_world_body(world, 1) && !grz_world_body(world, -1));
    assert_int_equal(grz_body_index(add_box(world, 0, 0, 1, 1, NULL)), 1);
    assert_int_equal(grz_body_index(add_box(world, 0, 0, 1, 1, NULL)), 70);
    assert_int_equal(grz_body_index(add_box(world, 0, 0, 1, 1, NULL)), 100);
    grz_world_destroy(world);
}

TEST(bad_numbers_are_refused_and_change_nothing) {
    grz_world *world = new_world();
    const grz_body body = add_box(world, 0, 0, 8, 8, OPTIONS(.fast = true));
    const grz_body edge = add_box(world, GRZ_MAX_POSITION - 8, 0, 8, 8, NULL);
    const uint64_t hash = grz_world_hash(world);
    grz_shape large;
    grz_box(&large, 0, 0, 9, 9);
    grz_body untouched = 5;
    assert_status(grz_world_add(world, &large, NAN, 0, NULL, &untouched), GRZ_ERROR_NAN);
    assert_status(grz_world_add(world, &large, GRZ_MAX_POSITION, 0, NULL, &untouched),
                  GRZ_ERROR_POSITION);
    assert_status(grz_world_add(world, NULL, 0, 0, NULL, &untouched), GRZ_ERROR_NULL);
    assert_status(grz_world_add(world, &(grz_shape){.count = 99}, 0, 0, NULL, &untouched),
                  GRZ_ERROR_SHAPE);
    assert_int_equal(untouched, 5);
    assert_status(grz_world_move_to(world, body, INFINITY, 0), GRZ_ERROR_POSITION);
    assert_status(grz_world_move_to(world, body, 0, GRZ_MAX_EXTENT + 1), GRZ_ERROR_MOVE);
    assert_status(grz_world_move_by(world, body, 0, NAN), GRZ_ERROR_NAN);
    assert_status(grz_world_move_by(world, edge, 1, 0), GRZ_ERROR_POSITION);
    assert_status(grz_world_move_by(world, edge, 100, 0), GRZ_ERROR_POSITION);
    assert_status(grz_world_slide(world, edge, 1, 0, NULL, NULL), GRZ_ERROR_POSITION);
    assert_status(grz_world_slide(world, edge, 100, 0, NULL, NULL), GRZ_ERROR_POSITION);
    assert_status(grz_world_slide(world, body, 1, 0, &(grz_move_options){.nudge = -1}, NULL),
                  GRZ_ERROR_NEGATIVE);
    assert_status(grz_world_set_shape(world, edge, &large), GRZ_ERROR_POSITION);
    assert_status(grz_world_set_map(world, &(grz_tilemap){0}, 0),
                  grz_tilemap_check(&(grz_tilemap){0}));
    assert_status(grz_world_set_masks(world, NULL, 1), GRZ_ERROR_NULL);
    assert_int_equal(grz_world_hash(world), hash);

    /* Only a fast body has a limit on its travel. */
    assert_ok(grz_world_move_to(world, edge, 0, 0));
    assert_ok(grz_world_teleport(world, body, 0, 500000));
    grz_world_destroy(world);
}

TEST(a_move_rounds_by_the_one_rule) {
    grz_world *world = new_world();
    const grz_body body = add_box(world, 0, 0, 0, 0, NULL);
    rng r = {1};
    for (int32_t i = 0; i < 20000; i++) {
        const int32_t reach = 1 << random_int(&r, 0, 29);
        const double half_units = random_int(&r, -reach, reach) / 512.0;
        const double x = i % 3 ? nextafter(half_units, i % 3 == 1 ? -1e9 : 1e9) : half_units;
        assert_ok(grz_world_move_to(world, body, x, i % 2 ? 0 : -x));
        assert_exactly(grz_world_position(world, body).x, grz_to_pixels(grz_to_fixed(x)));
    }
    grz_world_destroy(world);
}

TEST(every_call_takes_a_null_world) {
    const grz_shape shape = {0};
    uint8_t bytes[8] = {0};
    assert_status(grz_world_add(NULL, &shape, 0, 0, NULL, NULL), GRZ_ERROR_NULL);
    assert_status(grz_world_move_to(NULL, 1, 0, 0), GRZ_ERROR_NULL);
    assert_status(grz_world_set_map(NULL, NULL, 0), GRZ_ERROR_NULL);
    assert_status(grz_world_set_masks(NULL, NULL, 0), GRZ_ERROR_NULL);
    assert_status(grz_world_bodies(NULL, NULL, 0), GRZ_ERROR_NULL);
    assert_status(grz_world_step(NULL), GRZ_ERROR_NULL);
    assert_status(grz_world_overlap(NULL, &shape, NULL, NULL, 0), GRZ_ERROR_NULL);
    assert_status(grz_world_ray(NULL, 0, 0, 1, 1, NULL, NULL, 0), GRZ_ERROR_NULL);
    assert_status(grz_world_snapshot(NULL, bytes, sizeof bytes), GRZ_ERROR_NULL);
    assert_status(grz_world_restore(NULL, bytes, sizeof bytes), GRZ_ERROR_NULL);
    assert_int_equal(grz_world_event(NULL, 0).kind, GRZ_NO_EVENT);
    assert_int_equal(grz_world_snapshot_bytes(NULL) | grz_world_hash(NULL), 0);
    assert_int_equal(grz_world_body(NULL, 0), GRZ_NO_BODY);
    grz_draw_world(NULL, NULL, 0, 0);
    grz_world_destroy(NULL);
}

TEST(a_mask_made_anew_in_another_size_hits_nothing) {
    uint8_t memory[GRZ_MASK_BYTES(40, 40)];
    grz_mask mask;
    grz_shape hitbox;
    grz_world *world = new_world();
    grz_mask_blank(&mask, 40, 40, memory, sizeof memory);
    grz_mask_shape(&hitbox, &mask, 0, 0);
    assert_ok(grz_world_add(world, &hitbox, 0, 0, NULL, NULL));
    add_box(world, 0, 0, 40, 40, OPTIONS(.fast = true));
    assert_int_equal(grz_world_step(world), 0);
    grz_mask_set(&mask, 1, 1, true);
    assert_int_equal(grz_world_step(world), 1);

    grz_mask_blank(&mask, 2, 2, memory, sizeof memory);
    grz_mask_set(&mask, 1, 1, true);
    assert_int_equal(grz_world_step(world), 1);
    assert_int_equal(grz_world_event(world, 0).kind, GRZ_EXIT);
    grz_world_destroy(world);
}

TEST(drawing_marks_the_bodies_that_touch) {
    enum { SIZE = 64 };
    static uint8_t pixels[SIZE][SIZE][4];
    const grz_tilemap map = text_map("...#", 4);
    grz_world *world = new_world();
    grz_world_set_map(world, &map, 0);
    add_box(world, 2, 20, 8, 8, NULL);
    add_box(world, 20, 40, 8, 8, OPTIONS(.fast = true));
    add_box(world, 24, 44, 8, 8, NULL);
    grz_world_step(world);
    grz_draw_world(&(grz_canvas){.rgba = pixels[0][0], .width = SIZE, .height = SIZE}, world,
                   0x00ff00ff, 0xff0000ff);
    assert_memory_equal(pixels[8][48], "\0\xff\0", 3);
    assert_memory_equal(pixels[24][2], "\0\xff\0", 3);
    assert_memory_equal(pixels[42][20], "\xff\0\0", 3);
    assert_memory_equal(pixels[24][6], "\0\0\0", 3);
    grz_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_handle_is_refused_even_when_its_index_is_in_use),
        cmocka_unit_test(a_body_gives_back_its_place_shape_and_options),
        cmocka_unit_test(bodies_are_listed_by_index_and_take_the_lowest_free_one),
        cmocka_unit_test(bad_numbers_are_refused_and_change_nothing),
        cmocka_unit_test(a_move_rounds_by_the_one_rule),
        cmocka_unit_test(every_call_takes_a_null_world),
        cmocka_unit_test(a_mask_made_anew_in_another_size_hits_nothing),
        cmocka_unit_test(drawing_marks_the_bodies_that_touch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
