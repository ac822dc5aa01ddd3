/* The grid against brute force, over every layout and kind of item. */
#include <stdlib.h>

#include "scene.h"

enum { MOST_ITEMS = 700 };

static grz_pair pairs[MOST_ITEMS * MOST_ITEMS];

static double random_cell_size(rng *r) {
    static const double sizes[] = {0.01, 1, 8, 8, 10, 64, GRZ_MAX_EXTENT};
    return random_chance(r, 60) ? 0 : sizes[random_int(r, 0, COUNT_OF(sizes) - 1)];
}

static grz_query random_query(rng *r) {
    static const double grazes[] = {1.0 / 256, 1, 4, 4, 16, 100, GRZ_MAX_RADIUS};
    grz_query query = {0};
    query.graze = random_chance(r, 60) ? 0 : grazes[random_int(r, 0, COUNT_OF(grazes) - 1)];
    query.layers = random_chance(r, 70) ? 0 : (uint32_t)random_int(r, 1, 6);
    return query;
}

/* Turned shapes are slow to test, so there are fewer of them. */
static scene *random_scene(rng *r, layout where, grz_batch_kind kind) {
    const int32_t most = kind == GRZ_SHAPES ? 120 : MOST_ITEMS;
    return scene_make(r, where, kind, random_int(r, 0, random_chance(r, 20) ? 20 : most));
}

static bool takes_part(const scene *set, int32_t i, const grz_query *query) {
    return !query->layers || !set->batch.layers.first || set->items[i].layers & query->layers;
}

static bool meet(const grz_shape *a, const grz_shape *b, const grz_query *query) {
    return query->graze > 0 ? grz_within(a, b, query->graze) : grz_overlap(a, b);
}

/* The list must hold each pair that brute force finds, once, and no other. */
static void check_pairs(const scene *own, const scene *others, const grz_query *query,
                        int32_t found) {
    static bool listed[MOST_ITEMS][MOST_ITEMS];
    assert_in_range(found, 0, COUNT_OF(pairs));
    for (int32_t i = 0; i < found; i++) {
        const grz_pair pair = pairs[i];
        assert_true(pair.a >= 0 && pair.a < own->batch.count && pair.b < others->batch.count &&
                    pair.b > (own == others ? pair.a : -1) && !listed[pair.a][pair.b]);
        listed[pair.a][pair.b] = true;
    }
    for (int32_t a = 0; a < own->batch.count; a++) {
        for (int32_t b = own == others ? a + 1 : 0; b < others->batch.count; b++) {
            const bool expected = takes_part(own, a, query) && takes_part(others, b, query) &&
                                  meet(&own->shapes[a], &others->shapes[b], query);
            if (listed[a][b] != expected) {
                fail_msg("the pair %d, %d is %s", a, b, expected ? "missing" : "wrong");
            }
            listed[a][b] = false;
        }
    }
}

TEST(all_pairs_match_brute_force) {
    rng r = {1};
    for (uint32_t round = 0; round < 6 * 3 * LAYOUT_COUNT; round++) {
        scene *set = random_scene(&r, round % LAYOUT_COUNT, round % 3);
        const grz_query query = random_query(&r);
        scene_build(set, random_cell_size(&r));
        check_pairs(set, set, &query, grz_grid_pairs(set->grid, &query, pairs, COUNT_OF(pairs)));
        scene_free(set);
    }
}

TEST(one_set_against_another_matches_brute_force) {
    rng r = {2};
    for (uint32_t round = 0; round < 3 * 9 * LAYOUT_COUNT; round++) {
        const layout where = round % LAYOUT_COUNT;
        scene *own = random_scene(&r, where, round % 3);
        scene *others =
            random_scene(&r, random_chance(&r, 75) ? where : MIXED_SIZES, round / 3 % 3);
        const grz_query query = random_query(&r);
        scene_build(own, random_cell_size(&r));
        check_pairs(own, others, &query,
                    grz_grid_against(own->grid, &others->batch, &query, pairs, COUNT_OF(pairs)));
        scene_free(own);
        scene_free(others);
    }
}

/* A shape of any kind, on or near one of the items. */
static grz_shape random_shape(rng *r, const scene *set, const grz_mask *mask) {
    const grz_vec at = grz_position(&set->shapes[random_int(r, 0, set->batch.count)]);
    const double size = random_int(r, 0, 4) << (random_chance(r, 80) ? 2 : random_int(r, 3, 11));
    grz_shape shape = {0};
    switch (random_int(r, GRZ_POINT, GRZ_MASK)) {
    case GRZ_POINT:
        grz_point(&shape, at.x, at.y);
        break;
    case GRZ_BOX:
        grz_box(&shape, at.x - 4, at.y - size, 8, size);
        break;
    case GRZ_CIRCLE:
        grz_circle(&shape, at.x + 4, at.y, size);
        break;
    case GRZ_CAPSULE:
        grz_capsule(&shape, at.x - size, at.y, at.x, at.y + 9, 2);
        break;
    case GRZ_POLYGON:
        grz_turned_box(&shape, at.x, at.y, size, 6, 30);
        break;
    default:
        grz_mask_shape(&shape, mask, at.x, at.y);
    }
    return shape;
}

static void check_hits(const scene *set, const grz_shape *shape, const grz_query *query) {
    static grz_hit hits[MOST_ITEMS];
    const int32_t found = grz_grid_hits(set->grid, shape, query, hits, MOST_ITEMS);
    int32_t expected = 0;
    for (int32_t i = 0; i < set->batch.count; i++) {
        if (takes_part(set, i, query) && meet(&set->shapes[i], shape, query)) {
            assert_int_equal(hits[expected].index, i);
            assert_int_equal(hits[expected++].kind,
                             grz_overlap(&set->shapes[i], shape) ? GRZ_HIT : GRZ_GRAZE);
        }
    }
    assert_int_equal(found, expected);
}

/* Slices and short buffers too must give what a batch gives. */
static void check_as_batch(rng *r, const scene *set, const grz_shape *shape, grz_query query) {
    grz_hit of_grid[40] = {{0}};
    grz_hit of_batch[40] = {{0}};
    const int32_t capacity = random_int(r, 0, COUNT_OF(of_grid));
    query.slice_count = random_int(r, 1, 3);
    query.slice = random_int(r, 0, query.slice_count - 1);
    const int32_t found = grz_grid_hits(set->grid, shape, &query, of_grid, capacity);
    assert_int_equal(found, grz_batch_hits(&set->batch, shape, &query, of_batch, capacity));
    assert_memory_equal(of_grid, of_batch,
                        sizeof(grz_hit) * (size_t)(found < capacity ? found : capacity));
}

TEST(hits_match_brute_force_and_the_batch) {
    static const uint8_t pixels[] = {1, 0, 1, 0, 1, 0, 1, 1, 0};
    const grz_pixels image = {
        .data = pixels, .width = 3, .height = 3, .format = GRZ_PIXELS_INDEXED};
    uint8_t words[GRZ_MASK_BYTES(3, 3)];
    grz_mask mask;
    assert_ok(grz_mask_from_pixels(&mask, &image, words, sizeof words));
    rng r = {3};
    for (uint32_t round = 0; round < 2 * 3 * LAYOUT_COUNT; round++) {
        scene *set = random_scene(&r, round % LAYOUT_COUNT, round % 3);
        scene_build(set, random_cell_size(&r));
        for (int32_t i = 0; i < 30; i++) {
            const grz_shape shape = random_shape(&r, set, &mask);
            const grz_query query = random_query(&r);
            check_hits(set, &shape, &query);
            check_as_batch(&r, set, &shape, query);
        }
        scene_free(set);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_pairs_match_brute_force),
        cmocka_unit_test(one_set_against_another_matches_brute_force),
        cmocka_unit_test(hits_match_brute_force_and_the_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
