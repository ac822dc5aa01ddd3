/* Sweeps that take a world's bodies and tiles as one surface. */
#include "fixture.h"

static const grz_world_query surface = {.one_surface = true};

TEST(a_seam_between_a_tile_and_a_body_is_no_corner) {
    grz_tilemap map = text_map("......#.-", 3);
    grz_world *world = new_world();
    grz_shape ball;
    grz_world_hit hit;
    assert_ok(grz_world_set_map(world, &map, 0));
    const grz_body slab = add_box(world, 16, 32, 16, 16, OPTIONS(.user = 7));
    assert_ok(grz_box(&ball, 2, 18, 4, 4));
    assert_int_equal(grz_world_sweep(world, &ball, 20, 20, &surface, &hit, 1), 1);
    assert_vec(hit.impact.normal, 0, -1);
    assert_vec(hit.impact.travel, 10, 10);
    assert_true(hit.body == GRZ_NO_BODY && hit.impact.index == -1 && hit.cell.value == '#');

    assert_int_equal(grz_world_ray(world, 20, 0, 0, 99, &surface, &hit, 1), 1);
    assert_true(hit.body == slab && hit.user == 7 && hit.parts == 0);
    assert_int_equal(grz_world_ray(world, 40, 0, 0, 99, &surface, &hit, 1), 1);
    assert_int_equal(hit.cell.kind, GRZ_TILE_ONE_WAY);
    assert_int_equal(grz_world_ray(world, 40, 44, 0, -99, &surface, &hit, 1), 0);
    assert_false(hit.impact.hit);
    map.open = false;
    assert_int_equal(grz_world_ray(world, 40, 44, 0, -99, &surface, &hit, 1), 1);
    assert_true(hit.cell.row == -1 && hit.impact.index == -1);
    grz_world_destroy(world);
}

TEST(a_hit_names_the_parts_that_it_touches) {
    grz_world *world = new_world();
    grz_hitbox parts[3] = {{.name = ""}, {.name = ""}, {.name = ""}};
    grz_shape ball;
    grz_world_hit hit;
    for (int32_t i = 0; i < 3; i++) {
        assert_ok(grz_box(&parts[i].shape, 10 * i, i == 0 ? 25 : 20, 10, 10));
    }
    assert_ok(grz_world_set_parts(world, add_box(world, 0, 0, 1, 1, NULL), parts, 3, NULL));
    assert_ok(grz_box(&ball, 5, 0, 20, 4));
    assert_int_equal(grz_world_sweep(world, &ball, 0, 50, &surface, &hit, 1), 1);
    assert_int_equal(hit.parts, 6);
    grz_world_destroy(world);
}

TEST(the_answer_is_that_of_an_array_of_the_same_shapes) {
    enum { COUNT = 200 };
    static grz_shape shapes[COUNT];
    rng r = {3};
    int32_t hits = 0;
    for (int32_t scene = 0; scene < 12; scene++) {
        const int32_t field = scene % 4 ? 60 : 3;
        grz_world *world = new_world();
        for (int32_t i = 0; i < COUNT; i++) {
            const double x = 8.25 * random_int(&r, -field, field);
            const double y = 8.25 * random_int(&r, -field, field) / 3;
            assert_ok(i % 5 ? grz_box(&shapes[i], x, y, 16.5, 8.25)
                            : grz_circle(&shapes[i], x, y, 5.1));
            assert_ok(grz_world_add(world, &shapes[i], 0, 0, OPTIONS(.layers = 1U << i % 3), NULL));
        }
        for (int32_t round = 0; round < 100; round++) {
            grz_shape mover = random_hitbox(&r);
            const double x = random_length(&r, -8 * field, 8 * field);
            const double dx = random_length(&r, -200, 200);
            assert_ok(grz_shift(&mover, x, -4.0 * field - 30));
            const bool leaving = random_chance(&r, 50);
            grz_impact expected;
            grz_world_hit hit;
            const int32_t count = grz_sweep_all(
                &mover, dx, 400.3, shapes, COUNT,
                &(grz_sweep_options){.ignore_leaving = leaving, .one_surface = true}, &expected, 1);
            assert_int_equal(
                grz_world_sweep(world, &mover, dx, 400.3,
                                &(grz_world_query){.ignore_leaving = leaving, .one_surface = true},
                                &hit, 1),
                count);
            assert_int_equal(hit.impact.index, expected.index);
            assert_exactly(hit.impact.time, expected.time);
            assert_memory_equal(&hit.impact.normal, &expected.normal, sizeof(grz_vec));
            assert_memory_equal(&hit.impact.point, &expected.point, sizeof(grz_vec));
            assert_memory_equal(&hit.impact.travel, &expected.travel, sizeof(grz_vec));
            hits += count;
        }
        grz_world_destroy(world);
    }
    assert_true(hits > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seam_between_a_tile_and_a_body_is_no_corner),
        cmocka_unit_test(a_hit_names_the_parts_that_it_touches),
        cmocka_unit_test(the_answer_is_that_of_an_array_of_the_same_shapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
