/* Every call that takes a batch, on random extras, against the calls for two shapes. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "pool.h"

enum { MISS = -1, MOST_PAIRS = 1 << 14 };

static pool first;
static pool second;
static grz_hit hits[POOL_ITEMS];

static grz_vec any_centre(rng *r) {
    const int32_t far = random_chance(r, 70) ? 0 : 1000000;
    return (grz_vec){random_pixels(r, -far, far), random_pixels(r, -far, far)};
}

static const grz_query item_graze = {.item_graze = true};

static grz_query any_query(rng *r) {
    return (grz_query){.graze = random_chance(r, 40) ? 0 : random_pixels(r, 0, 12),
                       .item_graze = true};
}

static int32_t slow_kind(const grz_shape *a, const grz_shape *b, double graze) {
    return grz_overlap(a, b) ? GRZ_HIT : graze > 0 && grz_within(a, b, graze) ? GRZ_GRAZE : MISS;
}

static const grz_grid *grid_of(const pool *p) {
    static void *memory;
    const size_t bytes = GRZ_GRID_BYTES(p->batch.count);
    const grz_grid *grid;
    free(memory);
    memory = malloc(bytes);
    assert_ok(grz_grid_build(&grid, &p->batch, NULL, memory, bytes));
    return grid;
}

static void assert_hits(int32_t total, const pool *p, const grz_shape *shape, double graze) {
    int32_t count = 0;
    for (int32_t i = 0; i < p->batch.count; i++) {
        const int32_t kind = slow_kind(&p->items[i], shape, graze + p->grazes[i]);
        if (kind != MISS) {
            assert_int_equal(hits[count].index, i);
            assert_int_equal(hits[count++].kind, kind);
        }
    }
    assert_int_equal(total, count);
}

TEST(an_item_is_what_grz_place_makes) {
    rng r = {1};
    for (int32_t round = 0; round < 150; round++) {
        pool_make(&first, &r, 100, any_centre(&r), 100);
        int32_t first_bad = -1;
        for (int32_t i = first.batch.count - 1; i >= 0; i--) {
            grz_shape item = {0};
            assert_int_equal(grz_batch_item(&item, &first.batch, i) != GRZ_OK, first.is_bad[i]);
            assert_memory_equal(&item, &first.items[i], sizeof item);
            first_bad = first.is_bad[i] ? i : first_bad;
        }
        int32_t named;
        assert_int_equal(grz_batch_check(&first.batch, &named) == GRZ_OK, first_bad < 0);
        assert_int_equal(named, first_bad);
        pool_free(&first);
    }
}

TEST(hits_are_those_of_each_item) {
    rng r = {2};
    int32_t found = 0;
    for (int32_t round = 0; round < 300; round++) {
        const grz_vec centre = any_centre(&r);
        pool_make(&first, &r, POOL_ITEMS, centre, random_chance(&r, 50) ? 30 : 120);
        const grz_shape shape = pool_any_shape(&first, &r, centre, 10);
        const grz_query query = any_query(&r);
        const int32_t total = grz_batch_hits(&first.batch, &shape, &query, hits, POOL_ITEMS);
        assert_hits(total, &first, &shape, query.graze);
        assert_hits(grz_grid_hits(grid_of(&first), &shape, &query, hits, POOL_ITEMS), &first,
                    &shape, query.graze);
        found += total;
        pool_free(&first);
    }
    assert_true(found > 3000);
}

/* The quick tests are all rough, so this puts a circle just inside and outside each distance. */
TEST(one_unit_decides_a_hit_and_a_graze) {
    rng r = {3};
    for (int32_t round = 0; round < 1500; round++) {
        const grz_vec centre = any_centre(&r);
        pool_make(&first, &r, 24, centre, 100);
        const int32_t i = random_int(&r, 0, first.batch.count - 1);
        grz_shape circle;
        grz_contact contact;
        assert_ok(grz_circle(&circle, centre.x, centre.y, 0));
        const bool measured = first.items[i].kind != GRZ_MASK &&
                              grz_measure(&circle, &first.items[i], &contact) == GRZ_OK;
        for (int32_t step = 0; measured && contact.distance < 2000 && step < 6; step++) {
            const double gap = contact.distance - (step % 2 ? first.grazes[i] : 0);
            const int32_t nudge = step / 2 - 1;
            assert_ok(grz_circle(&circle, centre.x, centre.y, fmax(gap + nudge / 256.0, 0)));
            assert_hits(grz_batch_hits(&first.batch, &circle, &item_graze, hits, POOL_ITEMS),
                        &first, &circle, 0);
        }
        pool_free(&first);
    }
}

/* When a mover first comes within `graze` of an obstacle, or 2. With a graze, one of the two must
 * be round, and is made that much thicker. */
static double slow_time(grz_shape mover, grz_vec by, grz_shape obstacle, double graze) {
    grz_shape *round = obstacle.kind == GRZ_CIRCLE ? &obstacle : &mover;
    assert_true(graze == 0 || round->kind == GRZ_CIRCLE);
    round->radius += grz_to_fixed(graze);
    grz_impact impact;
    assert_ok(grz_sweep(&mover, by.x, by.y, &obstacle, NULL, &impact));
    return impact.hit ? impact.time : 2;
}

static void drop_grazes(pool *p) {
    for (int32_t i = 0; i < p->batch.count; i++) {
        p->grazes[i] = 0;
        p->items[i] = (grz_shape){0};
    }
    p->extras.graze = (grz_column){0};
    for (int32_t i = 0; i < p->batch.count; i++) {
        grz_batch_item(&p->items[i], &p->batch, i);
    }
}

TEST(sweeps_are_those_of_each_item) {
    static grz_timed_hit timed[POOL_ITEMS];
    rng r = {4};
    int32_t found = 0;
    for (int32_t round = 0; round < 400; round++) {
        const grz_vec centre = any_centre(&r);
        pool_make(&first, &r, 300, centre, 60);
        const grz_shape shape = pool_any_shape(&first, &r, centre, 10);
        const grz_vec by = {random_pixels(&r, -20, 20), random_pixels(&r, -20, 20)};
        const grz_query query = shape.kind == GRZ_CIRCLE ? any_query(&r) : item_graze;
        if (shape.kind != GRZ_CIRCLE) {
            drop_grazes(&first);
        }
        const int32_t total =
            grz_batch_sweep(&first.batch, &shape, by.x, by.y, &query, timed, POOL_ITEMS);
        int32_t count = 0;
        for (int32_t i = 0; i < first.batch.count; i++) {
            const grz_vec move = {first.moves[i].x - by.x, first.moves[i].y - by.y};
            grz_shape start = first.items[i];
            assert_ok(grz_shift(&start, -move.x, -move.y));
            const double hit = slow_time(start, move, shape, 0);
            const double time =
                hit <= 1 ? hit : slow_time(start, move, shape, query.graze + first.grazes[i]);
            const grz_timed_hit *at = timed;
            while (at < timed + total && at->index != i) {
                at++;
            }
            assert_int_equal(at < timed + total, time <= 1);
            if (time <= 1) {
                assert_int_equal(at->kind, hit <= 1 ? GRZ_HIT : GRZ_GRAZE);
                assert_near(at->time, time, 1.0 / 32768);
                assert_true(at == timed || at[-1].time <= at->time);
                count++;
            }
        }
        assert_int_equal(total, count);
        found += total;
        pool_free(&first);
    }
    assert_true(found > 1000);
}

static int32_t assert_pairs(const grz_pair *pairs, int32_t total, const pool *b, double graze) {
    static bool listed[POOL_ITEMS][POOL_ITEMS];
    assert_in_range(total, 0, MOST_PAIRS);
    for (int32_t i = 0; i < total; i++) {
        assert_false(listed[pairs[i].a][pairs[i].b]);
        listed[pairs[i].a][pairs[i].b] = true;
    }
    for (int32_t i = 0; i < first.batch.count; i++) {
        for (int32_t k = 0; k < b->batch.count; k++) {
            const double sum = graze + first.grazes[i] + b->grazes[k];
            assert_int_equal(listed[i][k],
                             (b != &first || i < k) &&
                                 slow_kind(&first.items[i], &b->items[k], sum) != MISS);
            listed[i][k] = false;
        }
    }
    return total;
}

TEST(a_grid_lists_the_pairs_that_overlap) {
    static grz_pair pairs[MOST_PAIRS];
    rng r = {5};
    int32_t found = 0;
    for (int32_t round = 0; round < 120; round++) {
        const grz_vec centre = any_centre(&r);
        pool_make(&first, &r, 50, centre, 60);
        pool_make(&second, &r, 300, centre, 100);
        const grz_query query = any_query(&r);
        const grz_grid *grid = grid_of(&first);
        found += assert_pairs(pairs, grz_grid_pairs(grid, &query, pairs, MOST_PAIRS), &first,
                              query.graze);
        found +=
            assert_pairs(pairs, grz_grid_against(grid, &second.batch, &query, pairs, MOST_PAIRS),
                         &second, query.graze);
        pool_free(&first);
        pool_free(&second);
    }
    assert_true(found > 3000);
}

TEST(a_grid_sweeps_and_finds_the_nearest_with_no_graze) {
    static grz_impact impacts[POOL_ITEMS];
    static grz_impact expected[POOL_ITEMS];
    static grz_neighbour near[POOL_ITEMS];
    rng r = {6};
    for (int32_t round = 0; round < 150; round++) {
        const grz_vec centre = any_centre(&r);
        pool_make(&first, &r, 80, centre, 60);
        const int32_t count = first.batch.count;
        const grz_grid *grid = grid_of(&first);
        const grz_shape shape = pool_any_shape(&first, &r, centre, 10);
        const grz_vec by = {random_pixels(&r, -60, 60), random_pixels(&r, -60, 60)};
        const int32_t total =
            grz_sweep_all(&shape, by.x, by.y, first.items, count, NULL, expected, count);
        assert_int_equal(grz_grid_sweep(grid, &shape, by.x, by.y, NULL, impacts, count), total);
        for (int32_t i = 0; i < total; i++) {
            assert_int_equal(impacts[i].index, expected[i].index);
            assert_exactly(impacts[i].time, expected[i].time);
        }
        grz_grid_sweep(grid, &shape, by.x, by.y, &(grz_grid_query){.first_only = true}, impacts, 1);
        assert_int_equal(impacts[0].index, expected[0].index);

        const int32_t listed = grz_grid_nearest(grid, &shape, 25, NULL, near, count);
        int32_t within = 0;
        for (int32_t i = 0; i < count; i++) {
            within += grz_within(&shape, &first.items[i], 25);
        }
        assert_int_equal(listed, within);
        for (int32_t i = 0; i < listed; i++) {
            const grz_shape *item = &first.items[near[i].index];
            assert_true(grz_within(&shape, item, fmax(near[i].distance, 0) + 2.0 / 256));
            assert_true(near[i].distance < 0.01 ||
                        !grz_within(&shape, item, near[i].distance - 2.0 / 256));
        }
        pool_free(&first);
    }
}

/* Circles, each with a graze, as the pool's items and as a batch. */
static void make_round(pool *p, rng *r, grz_vec centre) {
    static double x[POOL_ITEMS], y[POOL_ITEMS];
    memset(p, 0, sizeof *p);
    p->extras.graze = GRZ_ARRAY(p->grazes);
    p->batch = (grz_batch){.count = 30,
                           .x = GRZ_ARRAY(x),
                           .y = GRZ_ARRAY(y),
                           .radius = GRZ_SAME(2),
                           .velocity_x = GRZ_FIELD(p->moves, x),
                           .velocity_y = GRZ_FIELD(p->moves, y),
                           .extras = &p->extras};
    for (int32_t i = 0; i < p->batch.count; i++) {
        x[i] = centre.x + random_pixels(r, -90, 90);
        y[i] = centre.y + random_pixels(r, -90, 90);
        p->grazes[i] = random_pixels(r, 0, 5);
        p->moves[i] = (grz_vec){random_pixels(r, -150, 150), random_pixels(r, -9, 9)};
        assert_ok(grz_circle(&p->items[i], x[i], y[i], 2));
    }
}

TEST(each_shot_hits_the_first_item_that_it_comes_near) {
    static grz_shot_hit shots[POOL_ITEMS];
    rng r = {7};
    int32_t found = 0;
    for (int32_t round = 0; round < 90; round++) {
        const grz_vec centre = any_centre(&r);
        pool_make(round % 2 ? &first : &second, &r, round % 2 ? 40 : 300, centre, 100);
        make_round(round % 2 ? &second : &first, &r, centre);
        const grz_query query = any_query(&r);
        const int32_t total =
            grz_sweep_shots(&second.batch, grid_of(&first), NULL, &query, shots, POOL_ITEMS);
        int32_t count = 0;
        for (int32_t i = 0; i < second.batch.count; i++) {
            double time = 2;
            for (int32_t k = 0; k < first.batch.count; k++) {
                time = fmin(time, slow_time(second.items[i], second.moves[i], first.items[k],
                                            query.graze + second.grazes[i] + first.grazes[k]));
            }
            if (time <= 1) {
                assert_int_equal(shots[count].shot, i);
                assert_near(shots[count++].time, time, 1.0 / 32768);
            }
        }
        assert_int_equal(total, count);
        found += total;
        pool_free(&first);
        pool_free(&second);
    }
    assert_true(found > 1000);
}

TEST(a_tile_is_hit_as_its_box_is) {
    static const uint8_t cells[] = {0, 0, 0, 0, 1, 0, 0, 0, 0};
    static grz_shot_hit shots[POOL_ITEMS];
    const grz_tilemap map = {.cells = cells,
                             .columns = 3,
                             .rows = 3,
                             .tile_width = 32,
                             .tile_height = 32,
                             .origin = {-48, -48},
                             .open = true};
    grz_shape tile;
    assert_ok(grz_box(&tile, -16, -16, 32, 32));
    rng r = {8};
    for (int32_t round = 0; round < 60; round++) {
        pool_make(&first, &r, 300, (grz_vec){0, 0}, 60);
        const grz_query query = any_query(&r);
        assert_hits(grz_tilemap_hits(&map, &first.batch, &query, hits, POOL_ITEMS), &first, &tile,
                    query.graze);
        drop_grazes(&first);
        const int32_t total = grz_sweep_shots(&first.batch, NULL, &map, NULL, shots, POOL_ITEMS);
        int32_t count = 0;
        for (int32_t i = 0; i < first.batch.count; i++) {
            const double time = slow_time(first.items[i], first.moves[i], tile, 0);
            if (time <= 1) {
                assert_int_equal(shots[count].shot, i);
                assert_near(shots[count++].time, time, 1.0 / 32768);
            }
        }
        assert_int_equal(total, count);
        pool_free(&first);
    }
}

TEST(a_batch_is_drawn_as_its_items_are) {
    enum { SIDE = 96 };
    static uint8_t pixels[2][SIDE * SIDE * 4];
    rng r = {9};
    for (int32_t round = 0; round < 20; round++) {
        pool_make(&first, &r, 20, (grz_vec){SIDE / 2.0, SIDE / 2.0}, SIDE / 2);
        memset(pixels, 0, sizeof pixels);
        grz_canvas canvas = {.rgba = pixels[0], .width = SIDE, .height = SIDE};
        grz_draw_batch(&canvas, &first.batch, 0xffffffff);
        canvas.rgba = pixels[1];
        for (int32_t i = 0; i < first.batch.count; i++) {
            grz_draw_shape(&canvas, &first.items[i], 0xffffffff);
        }
        assert_memory_equal(pixels[0], pixels[1], sizeof pixels[0]);
        pool_free(&first);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_is_what_grz_place_makes),
        cmocka_unit_test(hits_are_those_of_each_item),
        cmocka_unit_test(one_unit_decides_a_hit_and_a_graze),
        cmocka_unit_test(sweeps_are_those_of_each_item),
        cmocka_unit_test(a_grid_lists_the_pairs_that_overlap),
        cmocka_unit_test(a_grid_sweeps_and_finds_the_nearest_with_no_graze),
        cmocka_unit_test(each_shot_hits_the_first_item_that_it_comes_near),
        cmocka_unit_test(a_tile_is_hit_as_its_box_is),
        cmocka_unit_test(a_batch_is_drawn_as_its_items_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
