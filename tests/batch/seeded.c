/* Batches against the pair tests, item by item. */
#include "scene.h"

static scene sample;

TEST(hits_are_those_of_the_pair_tests) {
    static grz_hit expected[MAX_ITEMS];
    static grz_hit hits[MAX_ITEMS + 1];
    rng r = {1};
    int32_t found = 0;
    for (int32_t round = 0; round < 20000; round++) {
        scene_make(&sample, &r);
        const int32_t total = slow_hits(&sample, expected);
        const int32_t capacity = random_chance(&r, 70) ? total : random_int(&r, 0, total);
        grz_stats stats = {0};
        sample.query.stats = random_chance(&r, 30) ? &stats : NULL;
        hits[capacity].index = -7;
        assert_int_equal(
            grz_batch_hits(&sample.batch, &sample.shape, &sample.query, hits, capacity), total);
        assert_memory_equal(hits, expected, (size_t)capacity * sizeof hits[0]);
        assert_int_equal(hits[capacity].index, -7);
        assert_true(!sample.query.stats || stats.candidates >= total);

        int32_t joined = 0;
        sample.query.stats = NULL;
        sample.query.slice_count = random_int(&r, 1, 5);
        for (; sample.query.slice < sample.query.slice_count; sample.query.slice++) {
            joined += grz_batch_hits(&sample.batch, &sample.shape, &sample.query, hits + joined,
                                     MAX_ITEMS - joined);
        }
        assert_int_equal(joined, total);
        assert_memory_equal(hits, expected, (size_t)total * sizeof hits[0]);
        found += total;
        scene_free(&sample);
    }
    assert_true(found > 30000);
}

TEST(sweeps_are_those_of_the_pair_sweep) {
    static grz_timed_hit expected[MAX_ITEMS];
    static grz_timed_hit hits[MAX_ITEMS + 1];
    rng r = {2};
    int32_t found = 0;
    for (int32_t round = 0; round < 8000; round++) {
        scene_make(&sample, &r);
        /* grz_sweep has no graze, and only a round shape can be widened in its place. The grazes of
         * the other shapes are compared in swept_grazes.c. */
        const grz_shape_kind kind = sample.shape.kind;
        if (kind != GRZ_POINT && kind != GRZ_CIRCLE && kind != GRZ_CAPSULE) {
            sample.query.graze = 0;
        }
        const int32_t total = slow_sweep(&sample, expected);
        if (total >= 0) {
            const int32_t capacity = random_chance(&r, 70) ? total : random_int(&r, 0, total);
            hits[capacity].index = -7;
            assert_int_equal(grz_batch_sweep(&sample.batch, &sample.shape, sample.by.x, sample.by.y,
                                             &sample.query, hits, capacity),
                             total);
            assert_memory_equal(hits, expected, (size_t)capacity * sizeof hits[0]);
            assert_int_equal(hits[capacity].index, -7);
            found += total;
        }
        scene_free(&sample);
    }
    assert_true(found > 15000);
}

TEST(an_item_is_the_shape_that_a_constructor_makes) {
    rng r = {3};
    for (int32_t round = 0; round < 300; round++) {
        scene_make(&sample, &r);
        sample.query.layers = 0;
        int32_t first_bad = -1;
        for (int32_t i = sample.batch.count - 1; i >= 0; i--) {
            grz_shape expected = {0};
            grz_shape item = {0};
            grz_vec by;
            const bool dead = sample.batch.layers.size && sample.values[i][LAYERS] == 0;
            const bool valid = scene_item(&sample, i, &expected);
            /* A valid item's outline may still reach past the limit, where no shape can be. */
            const bool placed = valid && grz_shift(&expected, 0, 0) == GRZ_OK;
            expected = placed ? expected : item;
            assert_int_equal(grz_batch_item(&item, &sample.batch, i) == GRZ_OK, placed || dead);
            assert_int_equal(item.kind, expected.kind);
            assert_int_equal(item.radius, expected.radius);
            assert_memory_equal(item.points, expected.points,
                                (size_t)expected.count * sizeof item.points[0]);
            first_bad = dead || (valid && scene_move(&sample, i, &by)) ? first_bad : i;
        }
        int32_t index;
        assert_int_equal(grz_batch_check(&sample.batch, &index) == GRZ_OK, first_bad < 0);
        assert_int_equal(index, first_bad);
        scene_free(&sample);
    }
}

/* The grid reads its items in runs, with vectors, which must round and refuse alike. */
TEST(a_grid_sees_the_same_items) {
    static grz_hit expected[MAX_ITEMS];
    static grz_hit hits[MAX_ITEMS];
    static uint8_t memory[GRZ_GRID_BYTES(MAX_ITEMS)];
    rng r = {4};
    for (int32_t round = 0; round < 3000; round++) {
        scene_make(&sample, &r);
        const grz_grid *grid;
        const int32_t total = slow_hits(&sample, expected);
        assert_ok(grz_grid_build(&grid, &sample.batch, NULL, memory, sizeof memory));
        assert_int_equal(grz_grid_hits(grid, &sample.shape, &sample.query, hits, MAX_ITEMS), total);
        assert_memory_equal(hits, expected, (size_t)total * sizeof hits[0]);
        scene_free(&sample);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hits_are_those_of_the_pair_tests),
        cmocka_unit_test(sweeps_are_those_of_the_pair_sweep),
        cmocka_unit_test(an_item_is_the_shape_that_a_constructor_makes),
        cmocka_unit_test(a_grid_sees_the_same_items),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
