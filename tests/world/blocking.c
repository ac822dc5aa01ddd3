/* Queries with `blocking`, against push-out, move and slide, and one-way tiles. */
#include <math.h>

#include "fixture.h"

#define BLOCKING(...) (&(grz_world_query){.blocking = true, __VA_ARGS__})

TEST(a_place_is_free_if_it_only_touches) {
    grz_tilemap map = text_map("..-o"
                               "####",
                               4);
    map.open = false;
    grz_world *world = new_world();
    grz_body found[2] = {1, 1};
    grz_shape hero;
    assert_ok(grz_world_set_map(world, &map, 2));
    add_box(world, 0, 0, 64, 16, NULL);
    add_box(world, 0, 8, 64, 2, OPTIONS(.solid = true, .one_way = true));
    const grz_body crate = add_box(world, 52, 0, 8, 16, OPTIONS(.solid = true));
    assert_ok(grz_capsule(&hero, 48, 4, 48, 12, 4));
    assert_int_equal(grz_world_overlap(world, &hero, NULL, NULL, 0), 3);
    assert_int_equal(grz_world_overlap(world, &hero, BLOCKING(), NULL, 0), 0);

    assert_ok(grz_shift(&hero, 1.0 / 256, -1.0 / 256));
    assert_int_equal(grz_world_overlap(world, &hero, BLOCKING(), found, 1), 2);
    assert_true(found[0] == crate && found[1] == 1);
    assert_int_equal(grz_world_overlap(world, &hero, BLOCKING(.layers = 1), found, 2), 1);
    assert_int_equal(grz_world_overlap(world, &hero, BLOCKING(.ignore = crate), found, 2), 1);
    assert_int_equal(found[0], GRZ_NO_BODY);

    /* A point slides with a radius of one unit. */
    for (int32_t gap = 0; gap < 2; gap++) {
        assert_ok(grz_point(&hero, 60 + gap / 256.0, 16 - gap / 256.0));
        assert_int_equal(grz_world_overlap(world, &hero, BLOCKING(), NULL, 0), gap ? 0 : 2);
    }
    map.tile_width = 0;
    assert_status(grz_world_overlap(world, &hero, BLOCKING(), NULL, 0), GRZ_ERROR_TILE_SIZE);
    grz_world_destroy(world);
}

static bool was_inside(const grz_slid *slid) {
    return slid->stuck || slid->travel.x != 0 || slid->travel.y != 0;
}

static bool is_pushed_out(grz_shape shape, grz_obstacle obstacle) {
    grz_slid slid;
    assert_ok(grz_push_out(&shape, &obstacle, 1, 1.0 / 256, &slid));
    return was_inside(&slid);
}

/* A mask is inside if one of its pixels is. */
static bool is_inside(const grz_shape *shape, grz_obstacle obstacle) {
    if (shape->kind != GRZ_MASK) {
        return is_pushed_out(*shape, obstacle);
    }
    bool inside = false;
    for (int32_t i = 0; i < 12 * 12 && !inside; i++) {
        const int32_t row = i / 12;
        grz_shape pixel;
        assert_ok(grz_box(&pixel, shape->points[0].x / 256.0 + i % 12,
                          shape->points[0].y / 256.0 + row, 1, 1));
        inside = grz_overlap(&pixel, shape) && is_pushed_out(pixel, obstacle);
    }
    return inside;
}

static grz_world *random_scene(rng *r, int32_t count) {
    grz_world *world = new_world();
    for (int32_t i = 0; i < count; i++) {
        const grz_shape hitbox = random_hitbox(r);
        grz_body_options options = {.layers = 1U << random_int(r, 0, 1)};
        options.solid = random_chance(r, 70);
        options.one_way = random_chance(r, 20);
        const double x = random_length(r, 0, 96);
        grz_body body;
        assert_ok(grz_world_add(world, &hitbox, x, random_length(r, 0, 64), &options, &body));
        if (i % 4 == 0) {
            random_parts parts = make_random_parts(r);
            parts.odd.layers = parts.odd.layer_mask = 0;
            assert_ok(set_random_parts(world, body, &parts));
        } else if (i % 4 == 1 && hitbox.kind != GRZ_MASK) {
            assert_ok(grz_world_rotate_to(world, body, random_length(r, 0, 360)));
        }
    }
    assert_true(grz_world_step(world) >= 0);
    return world;
}

static bool is_inside_body(const grz_world *world, const grz_shape *shape, grz_body body,
                           uint32_t layers) {
    grz_body_info info;
    grz_shape parts[4];
    bool inside = false;
    assert_ok(grz_world_get(world, body, &info));
    for (int32_t i = grz_world_shapes(world, body, parts, 4); i-- > 0;) {
        inside |= is_inside(shape, (grz_obstacle){.shape = &parts[i]});
    }
    return inside && info.options.solid && !info.options.one_way && (info.options.layers & layers);
}

TEST(an_overlap_lists_what_a_slide_would_be_inside) {
    enum { COUNT = 6, ROUNDS = 60, PLACES = 20 };
    grz_tilemap map = text_map("......."
                               ".--.o.."
                               "......."
                               "..../#."
                               ".......",
                               7);
    rng r = {21};
    int32_t free_places = 0;
    for (int32_t round = 0; round < ROUNDS; round++) {
        grz_world *world = random_scene(&r, COUNT);
        map.open = round % 2;
        assert_ok(grz_world_set_map(world, &map, 4));
        for (int32_t place = 0; place < PLACES; place++) {
            const uint32_t layers = (uint32_t)random_int(&r, 1, 7);
            const double x = random_length(&r, 0, 96);
            grz_shape shape = random_hitbox(&r);
            assert_ok(grz_shift(&shape, x, random_length(&r, 0, 64)));
            grz_body found[COUNT + 1];
            const int32_t total =
                grz_world_overlap(world, &shape, BLOCKING(.layers = layers), found, COUNT + 1);
            int32_t count = 0;
            for (int32_t i = 0; i <= COUNT; i++) {
                const grz_body body = grz_world_body(world, i);
                if (i < COUNT ? is_inside_body(world, &shape, body, layers)
                              : layers & 4 && is_inside(&shape, (grz_obstacle){.map = &map})) {
                    assert_true(count < total && found[count++] == body);
                }
            }
            assert_int_equal(total, count);
            free_places += total == 0;
            if (shape.kind != GRZ_MASK) {
                const grz_slide_options options = {.drop_through = true, .max_push = 1.0 / 256};
                grz_body body;
                grz_slid slid;
                assert_ok(grz_world_add(world, &shape, 0, 0, OPTIONS(.layer_mask = layers), &body));
                assert_ok(grz_world_move_and_slide(world, body, 0, 0, &options, &slid));
                assert_int_equal(was_inside(&slid), total > 0);
                assert_ok(grz_world_remove(world, body));
            }
        }
        grz_world_destroy(world);
    }
    assert_in_range(free_places, ROUNDS * PLACES / 4, ROUNDS * PLACES * 3 / 4);
}

TEST(bodies_block_a_sweep_as_the_same_tiles_do) {
    static const char cells[] = "......"
                                ".---.#"
                                "......"
                                "#..--."
                                "...-..";
    const grz_tilemap map = text_map(cells, 6);
    grz_world *tiles = new_world();
    grz_world *bodies = new_world();
    assert_ok(grz_world_set_map(tiles, &map, 0));
    for (int32_t i = 0; cells[i]; i++) {
        const int32_t row = i / 6;
        const bool one_way = cells[i] == '-';
        add_box(bodies, i % 6 * 16, row * 16, 16, 16,
                OPTIONS(.solid = cells[i] == '#' || (one_way && i % 2), .one_way = one_way));
    }
    rng r = {22};
    int32_t landings = 0;
    for (int32_t round = 0; round < 1500; round++) {
        const grz_world_query query = {.blocking = true,
                                       .first_only = round % 3 == 1,
                                       .one_surface = round % 3 == 2,
                                       .ignore_leaving = round % 6 == 2};
        const double x = random_length(&r, 0, 96);
        const double dx = random_length(&r, -40, 40);
        const double dy = random_length(&r, -40, 70);
        grz_shape mover = random_hitbox(&r);
        assert_ok(grz_shift(&mover, x, random_length(&r, -30, 70)));
        grz_world_hit tile;
        grz_world_hit body;
        const int32_t expected = grz_world_sweep(tiles, &mover, dx, dy, &query, &tile, 1);
        assert_int_equal(grz_world_sweep(bodies, &mover, dx, dy, &query, &body, 1) > 0, expected);
        assert_near(body.impact.time, tile.impact.time, 1e-4);
        if (tile.cell.kind == GRZ_TILE_ONE_WAY) {
            assert_true(body.impact.normal.y < 0 || body.impact.time == 0);
            assert_near(body.impact.travel.y, tile.impact.travel.y, 2.0 / 256);
            landings++;
        }
    }
    assert_true(landings > 150);
    grz_world_destroy(tiles);
    grz_world_destroy(bodies);
}

/* The reference is in the plank's own space, where its top is at y = 0, from x = -30 to 30. */
TEST(the_top_of_a_one_way_body_rotates_with_it) {
    rng r = {23};
    grz_world *world = new_world();
    grz_shape hitbox;
    grz_body plank;
    int32_t landings = 0;
    assert_ok(grz_box(&hitbox, -30, 0, 60, 12));
    assert_ok(grz_world_add(world, &hitbox, 0, 0, OPTIONS(.one_way = true), &plank));
    for (int32_t round = 0; round < 2000; round++) {
        const double angle = round % 4 ? random_real(&r, 0, 360) : 90 * random_int(&r, 0, 3);
        const grz_vec u = grz_direction(angle);
        const double x = random_real(&r, -50, 50);
        const double y = random_real(&r, -20, 20);
        const double dx = random_real(&r, -60, 60);
        const double dy = random_real(&r, -40, 40);
        const double time = -y / dy;
        const double across = fabs(x + dx * time);
        if (fabs(y) < 0.1 || fabs(y + dy) < 0.1 || fabs(across - 30) < 0.5) {
            continue;
        }
        const bool lands = y < 0 && y + dy > 0 && across < 30;
        grz_world_hit hit;
        assert_ok(grz_world_rotate_to(world, plank, angle));
        assert_int_equal(grz_world_ray(world, x * u.x - y * u.y, x * u.y + y * u.x,
                                       dx * u.x - dy * u.y, dx * u.y + dy * u.x,
                                       BLOCKING(.one_surface = round % 3 == 0), &hit, 1),
                         lands);
        assert_near(hit.impact.time * dy, lands ? -y : dy, 0.02);
        landings += lands;
    }
    assert_true(landings > 100);
    grz_world_destroy(world);
}

TEST(a_ray_names_only_the_one_way_parts_that_it_lands_on) {
    grz_hitbox parts[2] = {{.name = "left"}, {.name = "right"}};
    grz_world *world = new_world();
    grz_world_hit hit;
    assert_ok(grz_box(&parts[0].shape, 0, 0, 10, 4));
    assert_ok(grz_box(&parts[1].shape, 10, -8, 10, 12));
    const grz_body steps = add_box(world, 0, 0, 0, 0, OPTIONS(.one_way = true));
    assert_ok(grz_world_set_parts(world, steps, parts, 2, NULL));
    for (int32_t i = 0; i < 2; i++) {
        assert_int_equal(grz_world_ray(world, 6, -4, 8, 8, BLOCKING(.one_surface = i), &hit, 1), 1);
        assert_int_equal(hit.parts, 1);
        assert_int_equal(grz_world_ray(world, 5, 9, 0, -20, BLOCKING(.one_surface = i), &hit, 1),
                         0);
    }
    assert_int_equal(grz_world_ray(world, 5, 9, 0, -20, NULL, &hit, 1), 1);
    grz_world_destroy(world);
}

TEST(the_nearest_are_those_of_a_world_with_no_sensors) {
    enum { COUNT = 24, K = 5 };
    rng r = {24};
    for (int32_t round = 0; round < 10; round++) {
        grz_world *world = random_scene(&r, COUNT);
        grz_world_neighbour found[K];
        grz_world_neighbour expected[K];
        grz_shape here;
        assert_ok(grz_circle(&here, random_length(&r, 0, 96), 30, 2));
        assert_int_equal(grz_world_nearest(world, &here, 200, BLOCKING(), found, K), K);
        for (int32_t i = 0; i < COUNT; i++) {
            grz_body_info info;
            assert_ok(grz_world_get(world, grz_world_body(world, i), &info));
            if (!info.options.solid && !info.options.one_way) {
                assert_ok(grz_world_remove(world, grz_world_body(world, i)));
            }
        }
        assert_int_equal(grz_world_nearest(world, &here, 200, NULL, expected, K), K);
        for (int32_t i = 0; i < K; i++) {
            assert_int_equal(found[i].body, expected[i].body);
        }
        grz_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_place_is_free_if_it_only_touches),
        cmocka_unit_test(an_overlap_lists_what_a_slide_would_be_inside),
        cmocka_unit_test(bodies_block_a_sweep_as_the_same_tiles_do),
        cmocka_unit_test(the_top_of_a_one_way_body_rotates_with_it),
        cmocka_unit_test(a_ray_names_only_the_one_way_parts_that_it_lands_on),
        cmocka_unit_test(the_nearest_are_those_of_a_world_with_no_sensors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
