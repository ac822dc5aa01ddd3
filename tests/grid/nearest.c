/* The nearest items, against measuring and sorting all of them. */
#include <math.h>
#include <stdlib.h>

#include "geometry/samples.h"
#include "obstacles.h"

static obstacles all;

static int by_distance_then_index(const void *a, const void *b) {
    const grz_neighbour *first = a;
    const grz_neighbour *second = b;
    return first->distance != second->distance ? (first->distance > second->distance ? 1 : -1)
                                               : first->index - second->index;
}

static int32_t measure_all(grz_neighbour *out, const grz_shape *shape, double max_distance,
                           const grz_grid_query *query) {
    static grz_shape asked[MOST_OBSTACLES];
    obstacles_asked(asked, &all, query);
    int32_t count = 0;
    for (int32_t i = 0; i < all.count; i++) {
        grz_contact contact;
        if (grz_measure(shape, &asked[i], &contact) == GRZ_OK &&
            (max_distance > GRZ_MAX_RADIUS ? contact.distance <= max_distance
                                           : grz_within(shape, &asked[i], max_distance))) {
            out[count++] = (grz_neighbour){.index = i, .distance = contact.distance};
        }
    }
    qsort(out, (size_t)count, sizeof *out, by_distance_then_index);
    return count;
}

TEST(the_nearest_are_those_of_brute_force) {
    static const double distances[] = {0, 4, 8, 50.0 / 6, 100, 3000, 500000, INFINITY, INFINITY};
    static const int32_t counts[] = {1, 1, 1, 2, 7, MOST_OBSTACLES};
    static grz_neighbour found[MOST_OBSTACLES];
    static grz_neighbour expected[MOST_OBSTACLES];
    rng r = {31};
    int32_t listed = 0;
    for (int32_t round = 0; round < 6 * 3 * LAYOUT_COUNT; round++) {
        obstacles_make(&all, &r, round);
        for (int32_t i = 0; i < 24; i++) {
            int32_t ignored[MOST_IGNORED];
            const grz_grid_query query = random_grid_query(&r, &all, ignored);
            const double far = random_pixels(&r, -GRZ_MAX_POSITION, GRZ_MAX_POSITION);
            const grz_vec at = i % 8 ? random_place(&r, &all) : (grz_vec){far, far / (i + 1)};
            const grz_shape shape = random_probe(&r, at);
            const double distance = distances[random_int(&r, 0, COUNT_OF(distances) - 1)];
            const int32_t k = counts[random_int(&r, 0, COUNT_OF(counts) - 1)];
            const int32_t within = measure_all(expected, &shape, distance, &query);
            const int32_t count =
                grz_grid_nearest(all.set->grid, &shape, distance, &query, found, k);
            assert_int_equal(count, within < k ? within : k);
            for (int32_t n = 0; n < count; n++) {
                assert_int_equal(found[n].index, expected[n].index);
                assert_exactly(found[n].distance, expected[n].distance);
            }
            listed += count;
        }
        scene_free(all.set);
    }
    assert_true(listed > 5000);
}

static const grz_grid *grid_of(const double *x, const double *y, int32_t count) {
    static uint8_t memory[GRZ_GRID_BYTES(10000)];
    const grz_batch batch = {
        .count = count, .x = GRZ_ARRAY(x), .y = GRZ_ARRAY(y), .radius = GRZ_SAME(2)};
    const grz_grid *grid;
    assert_ok(grz_grid_build(&grid, &batch, NULL, memory, sizeof memory));
    return grid;
}

TEST(ties_go_by_index_and_the_limit_is_exact) {
    /* The first is farther than 100 px by less than a distance can show. */
    const double x[] = {102, 0, -102, 0};
    const double y[] = {UNIT_PX, 102, 0, -102};
    const grz_grid *grid = grid_of(x, y, COUNT_OF(x));
    grz_shape point;
    grz_neighbour found[4];
    assert_ok(grz_point(&point, 0, 0));
    assert_int_equal(grz_grid_nearest(grid, &point, 100 - UNIT_PX, NULL, found, 4), 0);
    assert_int_equal(grz_grid_nearest(grid, &point, 100, NULL, found, 4), 3);
    for (int32_t i = 0; i < 3; i++) {
        assert_int_equal(found[i].index, i + 1);
        assert_exactly(found[i].distance, 100);
    }
}

TEST(a_search_measures_only_a_few_items) {
    enum { COUNT = 10000 };
    static double x[COUNT];
    static double y[COUNT];
    rng r = {32};
    for (int32_t i = 0; i < COUNT; i++) {
        x[i] = random_pixels(&r, 0, 1920);
        y[i] = random_pixels(&r, 0, 1080);
    }
    const grz_grid *grid = grid_of(x, y, COUNT);
    grz_stats stats = {0};
    for (int32_t i = 0; i < 100; i++) {
        grz_shape point;
        grz_neighbour nearest;
        assert_ok(grz_point(&point, i * 30 - 500, i * 20 - 500));
        assert_int_equal(grz_grid_nearest(grid, &point, INFINITY,
                                          &(grz_grid_query){.stats = &stats}, &nearest, 1),
                         1);
    }
    assert_in_range(stats.candidates, 100, 1500);
}

TEST(a_mask_is_as_far_as_its_nearest_solid_pixel) {
    static test_mask store;
    const double x[] = {-3, 12, 5};
    const double y[] = {-4, 0.5, 9};
    const grz_grid *grid = grid_of(x, y, COUNT_OF(x));
    grz_neighbour found[3];
    grz_shape mask = mask_from_text(&store, "#........./....##....", 0, 0);
    assert_int_equal(grz_grid_nearest(grid, &mask, 4, NULL, found, 3), 1);
    assert_int_equal(grz_grid_nearest(grid, &mask, 5, NULL, found, 3), 3);
    assert_true(found[0].index == 0 && found[1].index == 1 && found[2].index == 2);
    assert_exactly(found[0].distance, 3);
    assert_near(found[1].distance, hypot(6, 0.5) - 2, 1.0 / 65536);
    mask = mask_from_text(&store, "..", 0, 0);
    assert_int_equal(grz_grid_nearest(grid, &mask, INFINITY, NULL, found, 3), 0);
}

TEST(a_bad_search_is_named) {
    const double zero[] = {0};
    const grz_grid *grid = grid_of(zero, zero, 1);
    grz_shape point;
    grz_neighbour found;
    assert_ok(grz_point(&point, 0, 0));
    assert_status(grz_grid_nearest(NULL, &point, 1, NULL, &found, 1), GRZ_ERROR_NULL);
    assert_status(grz_grid_nearest(grid, NULL, 1, NULL, &found, 1), GRZ_ERROR_NULL);
    assert_status(grz_grid_nearest(grid, &point, 1, NULL, NULL, 1), GRZ_ERROR_NULL);
    assert_status(grz_grid_nearest(grid, &point, NAN, NULL, &found, 1), GRZ_ERROR_NAN);
    assert_status(grz_grid_nearest(grid, &point, -1, NULL, &found, 1), GRZ_ERROR_NEGATIVE);
    assert_status(grz_grid_nearest(grid, &point, 1, NULL, &found, -1), GRZ_ERROR_NEGATIVE);
    assert_int_equal(grz_grid_nearest(grid, &point, 1, NULL, NULL, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_are_those_of_brute_force),
        cmocka_unit_test(ties_go_by_index_and_the_limit_is_exact),
        cmocka_unit_test(a_search_measures_only_a_few_items),
        cmocka_unit_test(a_mask_is_as_far_as_its_nearest_solid_pixel),
        cmocka_unit_test(a_bad_search_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
