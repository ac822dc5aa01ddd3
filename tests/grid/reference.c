/* The grid against brute force, over every layout and kind of item. Brute force reads the items and
 * tests them by itself, with none of the library. */
#include "geometry/reference.h"
#include "items.h"
#include "scene.h"
#include "support/units.h"

enum { MOST_ITEMS = 700 };

static grz_pair pairs[MOST_ITEMS * MOST_ITEMS];

static double random_cell_size(rng *r) {
    static const double sizes[] = {0.01, 1, 8, 8, 10, 64, GRZ_MAX_EXTENT};
    return random_chance(r, 60) ? 0 : sizes[random_int(r, 0, COUNT_OF(sizes) - 1)];
}

static grz_query random_query(rng *r, bool rough) {
    static const double grazes[] = {1.0 / 256, 1, 4, 4, 16, 100, GRZ_MAX_RADIUS};
    grz_query query = {0};
    query.graze = random_chance(r, 60) ? 0 : grazes[random_int(r, 0, COUNT_OF(grazes) - 1)];
    query.layers = random_chance(r, 70) ? 0 : (uint32_t)random_int(r, 1, 6);
    if (rough) {
        query.graze *= 50.0 / 60;
        query.layers |= query.layers & 4 ? 0x80008000 : 0; /* where a wider word has that layer */
    }
    return query;
}

/* Rotated shapes are slow to test, so there are fewer of them. */
static scene *random_scene(rng *r, layout where, grz_batch_kind kind, bool rough) {
    const int32_t most = kind == GRZ_SHAPES ? 120 : MOST_ITEMS;
    scene *set = scene_make(r, where, kind, random_int(r, 0, random_chance(r, 20) ? 20 : most));
    if (rough) {
        scene_roughen(set, r);
    }
    return set;
}

static void read_items(item *out, const scene *set) {
    for (int32_t i = 0; i < set->batch.count; i++) {
        out[i] = item_read(&set->batch, i);
    }
}

static bool takes_part(const item *it, const grz_query *query) {
    return it->layers & (query->layers ? query->layers : UINT32_MAX);
}

/* The bounds only spare the slow test for the many pairs that are far apart. */
static bool collide(const item *a, const item *b, double graze) {
    const int32_t margin = (int32_t)nearest_units(graze);
    return a->min.x - b->max.x <= margin && b->min.x - a->max.x <= margin &&
           a->min.y - b->max.y <= margin && b->min.y - a->max.y <= margin &&
           reference_overlap(&a->shape, &b->shape, margin > 0 ? margin : REFERENCE_OVERLAP);
}

/* The list must hold each pair that brute force finds, once, and no other. */
static void check_pairs(const scene *own, const scene *others, const grz_query *query,
                        int32_t found) {
    static bool listed[MOST_ITEMS][MOST_ITEMS];
    static item first[MOST_ITEMS];
    static item second[MOST_ITEMS];
    read_items(first, own);
    read_items(second, others);
    assert_in_range(found, 0, COUNT_OF(pairs));
    for (int32_t i = 0; i < found; i++) {
        const grz_pair pair = pairs[i];
        assert_true(pair.a >= 0 && pair.a < own->batch.count && pair.b < others->batch.count &&
                    pair.b > (own == others ? pair.a : -1) && !listed[pair.a][pair.b]);
        listed[pair.a][pair.b] = true;
    }
    for (int32_t a = 0; a < own->batch.count; a++) {
        for (int32_t b = own == others ? a + 1 : 0; b < others->batch.count; b++) {
            const bool expected = takes_part(&first[a], query) && takes_part(&second[b], query) &&
                                  collide(&first[a], &second[b], query->graze);
            if (listed[a][b] != expected) {
                fail_msg("the pair %d, %d is %s", a, b, expected ? "missing" : "wrong");
            }
            listed[a][b] = false;
        }
    }
}

TEST(all_pairs_match_brute_force) {
    rng r = {1};
    for (uint32_t round = 0; round < 9 * 3 * LAYOUT_COUNT; round++) {
        const bool rough = round >= 6 * 3 * LAYOUT_COUNT;
        scene *set = random_scene(&r, round % LAYOUT_COUNT, round % 3, rough);
        const grz_query query = random_query(&r, rough);
        scene_build(set, random_cell_size(&r));
        check_pairs(set, set, &query, grz_grid_pairs(set->grid, &query, pairs, COUNT_OF(pairs)));
        scene_free(set);
    }
}

TEST(one_set_against_another_matches_brute_force) {
    rng r = {2};
    for (uint32_t round = 0; round < 4 * 9 * LAYOUT_COUNT; round++) {
        const bool rough = round >= 3 * 9 * LAYOUT_COUNT;
        const layout where = round % LAYOUT_COUNT;
        scene *own = random_scene(&r, where, round % 3, rough);
        scene *others =
            random_scene(&r, random_chance(&r, 75) ? where : MIXED_SIZES, round / 3 % 3, rough);
        const grz_query query = random_query(&r, rough);
        scene_build(own, random_cell_size(&r));
        check_pairs(own, others, &query,
                    grz_grid_against(own->grid, &others->batch, &query, pairs, COUNT_OF(pairs)));
        scene_free(own);
        scene_free(others);
    }
}

/* A shape of any kind, on or near one of the items. */
static grz_shape random_shape(rng *r, const item *items, int32_t count, const grz_mask *mask) {
    const int32_t index = random_int(r, 0, count);
    const grz_vec at = index < count ? grz_position(&items[index].shape) : (grz_vec){0, 0};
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

static void check_hits(const scene *set, const item *items, const grz_shape *shape,
                       const grz_query *query) {
    static grz_hit hits[MOST_ITEMS];
    const int32_t found = grz_grid_hits(set->grid, shape, query, hits, MOST_ITEMS);
    const item target = item_of(*shape, UINT32_MAX);
    int32_t expected = 0;
    for (int32_t i = 0; i < set->batch.count; i++) {
        if (takes_part(&items[i], query) && collide(&items[i], &target, query->graze)) {
            assert_int_equal(hits[expected].index, i);
            assert_int_equal(hits[expected++].kind,
                             collide(&items[i], &target, 0) ? GRZ_HIT : GRZ_GRAZE);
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
    static item items[MOST_ITEMS];
    rng r = {3};
    for (uint32_t round = 0; round < 5 * 3 * LAYOUT_COUNT; round++) {
        const bool rough = round >= 2 * 3 * LAYOUT_COUNT;
        scene *set = random_scene(&r, round % LAYOUT_COUNT, round % 3, rough);
        read_items(items, set);
        scene_build(set, random_cell_size(&r));
        for (int32_t i = 0; i < 30; i++) {
            const grz_shape shape = random_shape(&r, items, set->batch.count, &mask);
            const grz_query query = random_query(&r, rough);
            check_hits(set, items, &shape, &query);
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
