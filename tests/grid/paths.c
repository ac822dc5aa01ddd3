/* Sweeps, rays and slender shapes in a grid, against a pass over all of its items. */
#include <math.h>

#include "geometry/samples.h"
#include "obstacles.h"

static obstacles all;
static grz_shape asked[MOST_OBSTACLES];

static void assert_same_impact(const grz_impact *found, const grz_impact *expected) {
    assert_int_equal(found->hit, expected->hit);
    assert_int_equal(found->index, expected->index);
    assert_exactly(found->time, expected->time);
    assert_memory_equal(&found->normal, &expected->normal, sizeof(grz_vec));
    assert_memory_equal(&found->point, &expected->point, sizeof(grz_vec));
    assert_memory_equal(&found->stop, &expected->stop, sizeof(grz_vec));
}

/* Returns how many items are hit. */
static int32_t check_sweep(const grz_shape *mover, grz_vec by, grz_grid_query query,
                           int32_t capacity) {
    static grz_impact found[MOST_OBSTACLES];
    static grz_impact expected[MOST_OBSTACLES];
    const grz_sweep_options options = {.ignore_leaving = query.ignore_leaving};
    const grz_grid *grid = all.set->grid;
    obstacles_asked(asked, &all, &query);
    const int32_t total =
        grz_sweep_all(mover, by.x, by.y, asked, all.count, &options, expected, capacity);
    assert_true(total >= 0);
    assert_int_equal(grz_grid_sweep(grid, mover, by.x, by.y, &query, found, capacity), total);
    for (int32_t i = 0; i < capacity && (i < total || i == 0); i++) {
        assert_same_impact(&found[i], &expected[i]);
    }

    query.first_only = true;
    const grz_vec at = grz_position(mover);
    assert_int_equal(mover->kind == GRZ_POINT
                         ? grz_grid_ray(grid, at.x, at.y, by.x, by.y, &query, found, capacity)
                         : grz_grid_sweep(grid, mover, by.x, by.y, &query, found, capacity),
                     total > 0);
    if (capacity > 0) {
        assert_same_impact(found, expected);
    }
    return total;
}

TEST(sweeps_and_rays_match_a_sweep_of_every_item) {
    static test_mask store;
    rng r = {21};
    int32_t hits = 0;
    for (int32_t round = 0; round < 6 * 3 * LAYOUT_COUNT; round++) {
        obstacles_make(&all, &r, round);
        for (int32_t i = 0; i < 16; i++) {
            int32_t ignored[MOST_IGNORED];
            grz_grid_query query = random_grid_query(&r, &all, ignored);
            query.ignore_leaving = random_chance(&r, 30);
            const grz_vec at = random_place(&r, &all);
            const grz_shape mover = i == 0 && fabs(at.x) + fabs(at.y) < 10000
                                        ? mask_from_text(&store, "#.#/.##", at.x, at.y)
                                        : random_probe(&r, at);
            const grz_vec by = random_move(&r);
            hits += check_sweep(&mover, by, query, i % 2 ? MOST_OBSTACLES : i / 2 % 3) > 0;
        }
        scene_free(all.set);
    }
    assert_true(hits > 300);
}

TEST(slender_shapes_hit_what_they_hit_in_a_batch) {
    static grz_hit found[MOST_OBSTACLES];
    static grz_hit expected[MOST_OBSTACLES];
    rng r = {22};
    int32_t hits = 0;
    for (int32_t round = 0; round < 6 * 3 * LAYOUT_COUNT; round++) {
        obstacles_make(&all, &r, round);
        for (int32_t i = 0; i < 30; i++) {
            const grz_shape shape = random_probe(&r, random_place(&r, &all));
            const grz_query query = {.graze = i % 2 ? random_pixels(&r, 0, 30) : 0,
                                     .layers = (uint32_t)i % 3};
            const int32_t total =
                grz_batch_hits(&all.set->batch, &shape, &query, expected, MOST_OBSTACLES);
            assert_int_equal(grz_grid_hits(all.set->grid, &shape, &query, found, MOST_OBSTACLES),
                             total);
            assert_memory_equal(found, expected, (size_t)total * sizeof *found);
            hits += total;
        }
        scene_free(all.set);
    }
    assert_true(hits > 5000);
}

/* 10,000 circles of radius 3, 10 px apart in rows of 100. */
static const grz_grid *lattice(void) {
    enum { COUNT = 10000 };
    static uint8_t memory[GRZ_GRID_BYTES(COUNT)];
    static int32_t x[COUNT];
    static int32_t y[COUNT];
    for (int32_t i = 0; i < COUNT; i++) {
        x[i] = i % 100 * 10;
        y[i] = i / 100 * 10;
    }
    const grz_batch batch = {.count = COUNT,
                             .format = GRZ_INTEGER,
                             .x = GRZ_ARRAY(x),
                             .y = GRZ_ARRAY(y),
                             .radius = GRZ_SAME(3)};
    const grz_grid *grid;
    assert_ok(grz_grid_build(&grid, &batch, NULL, memory, sizeof memory));
    return grid;
}

TEST(a_diagonal_costs_by_what_it_could_hit) {
    const grz_grid *grid = lattice();
    grz_shape shapes[2];
    assert_ok(grz_capsule(&shapes[0], 0, 0, 990, 990, 1));
    assert_ok(grz_turned_box(&shapes[1], 495, 495, 1400, 2, -45));
    for (int32_t i = 0; i < COUNT_OF(shapes); i++) {
        grz_stats stats = {0};
        const grz_query query = {.stats = &stats};
        assert_int_equal(grz_grid_hits(grid, &shapes[i], &query, NULL, 0), 100);
        assert_in_range(stats.candidates, 100, 300);
    }
    grz_stats stats = {0};
    grz_grid_query query = {.stats = &stats};
    assert_int_equal(grz_grid_ray(grid, 1000, 1000, -1010, -1010, &query, NULL, 0), 100);
    assert_int_equal(stats.candidates, 100);

    grz_impact first;
    stats.candidates = 0;
    query.first_only = true;
    assert_int_equal(grz_grid_ray(grid, 1000, 1000, -1010, -1010, &query, &first, 1), 1);
    assert_int_equal(first.index, 9999);
    assert_in_range(stats.candidates, 1, 10);
}

TEST(a_bad_sweep_is_named_and_reports_a_miss) {
    const grz_grid *grid = lattice();
    grz_impact impact = {.hit = true};
    assert_status(grz_grid_ray(NULL, 0, 0, 5, 5, NULL, &impact, 1), GRZ_ERROR_NULL);
    assert_false(impact.hit);
    assert_status(grz_grid_ray(grid, NAN, 0, 5, 5, NULL, &impact, 1), GRZ_ERROR_NAN);
    assert_status(grz_grid_ray(grid, 0, 0, 20000, 5, NULL, &impact, 1), GRZ_ERROR_MOVE);
    assert_status(grz_grid_ray(grid, 0, 0, 5, 5, NULL, NULL, 1), GRZ_ERROR_NULL);
    assert_status(grz_grid_ray(grid, 0, 0, 5, 5, NULL, &impact, -1), GRZ_ERROR_NEGATIVE);
    assert_status(grz_grid_sweep(grid, NULL, 5, 5, NULL, &impact, 1), GRZ_ERROR_NULL);
    assert_status(grz_grid_ray(grid, 0, 0, 5, 5, &(grz_grid_query){.ignore_count = 1}, &impact, 1),
                  GRZ_ERROR_NULL);
    assert_int_equal(impact.index, -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sweeps_and_rays_match_a_sweep_of_every_item),
        cmocka_unit_test(slender_shapes_hit_what_they_hit_in_a_batch),
        cmocka_unit_test(a_diagonal_costs_by_what_it_could_hit),
        cmocka_unit_test(a_bad_sweep_is_named_and_reports_a_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
