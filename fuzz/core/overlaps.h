/* What a batch or a grid overlaps, against grz_overlap and grz_within. */
#ifndef GRAZE_FUZZ_CORE_OVERLAPS_H
#define GRAZE_FUZZ_CORE_OVERLAPS_H

#include "crowd.h"

static bool meets(const grz_shape *a, const grz_shape *b, double graze) {
    return graze > 0 ? grz_within(a, b, capped(graze)) : grz_overlap(a, b);
}

static void expect_hits(const crowd *c, const grz_shape *shape, const grz_query *query,
                        const grz_hit *hits, int32_t capacity, int32_t total) {
    const int32_t count = c->batch.count;
    int32_t found = 0;
    for (int32_t i = count * query->slice / query->slice_count;
         i < count * (query->slice + 1) / query->slice_count; i++) {
        if (meets(shape, item_on(c, i, query->layers), query->graze + graze_of(query, c, i)) &&
            found++ < capacity) {
            EXPECT(found <= total && hits[found - 1].index == i);
            EXPECT((hits[found - 1].kind == GRZ_HIT) == grz_overlap(shape, &c->items[i]));
        }
    }
    EXPECT(found == total);
}

static void check_hits(void) {
    static crowd c;
    if (!take_crowd(&c)) {
        return;
    }
    const grz_grid *grid = take_grid(&c);
    for (int32_t round = 0; round < 4; round++) {
        mask_store store;
        grz_stats stats = {0};
        const grz_shape shape = take_shape(&store, input.far);
        grz_query query = take_query();
        query.stats = one_in(4) ? &stats : NULL;
        query.slice_count = one_in(4) ? 3 : 1;
        query.slice = take_byte() % query.slice_count;
        const int32_t capacity = one_in(4) ? take_byte() % 20 + 1 : MAX_ITEMS;
        grz_hit *hits = malloc((size_t)capacity * sizeof *hits);
        expect_hits(&c, &shape, &query, hits, capacity,
                    grz_batch_hits(&c.batch, &shape, &query, hits, capacity));
        expect_hits(&c, &shape, &query, hits, capacity,
                    grz_grid_hits(grid, &shape, &query, hits, capacity));
        free(hits);
    }
}

/* A sector's hits, without its grazes, are those that it has among the items as shapes. */
static void check_sector(void) {
    static crowd c;
    grz_sector sector = {.x = input.far, .y = -input.far, .radius = take_size() * 4};
    sector.angle = take_byte() * 1.5;
    sector.spread = take_byte() * 1.5;
    const grz_query query = {.graze = take_query().graze};
    if (!take_crowd(&c)) {
        return;
    }
    int32_t expected[MAX_ITEMS];
    grz_hit hits[MAX_ITEMS];
    const int32_t count = grz_sector_hits(&sector, c.items, c.batch.count, expected, MAX_ITEMS);
    const int32_t total = grz_sector_batch_hits(&sector, &c.batch, &query, hits, MAX_ITEMS);
    int32_t found = 0;
    for (int32_t i = 0; i < total; i++) {
        EXPECT(hits[i].kind == GRZ_GRAZE || (found < count && hits[i].index == expected[found++]));
    }
    EXPECT(count < 0 ? total == count : found == count);
}

static void expect_pairs(const crowd *a, const crowd *b, const grz_query *query,
                         const grz_pair *pairs, int32_t total) {
    static uint8_t listed[MAX_ITEMS][MAX_ITEMS];
    memset(listed, 0, sizeof listed);
    EXPECT(total >= 0);
    for (int32_t i = 0; i < total; i++) {
        listed[pairs[i].a][pairs[i].b]++;
    }
    for (int32_t i = 0; i < a->batch.count; i++) {
        const double graze = query->graze + graze_of(query, a, i);
        for (int32_t k = 0; k < b->batch.count; k++) {
            EXPECT(listed[i][k] == ((a != b || i < k) && meets(item_on(a, i, query->layers),
                                                               item_on(b, k, query->layers),
                                                               graze + graze_of(query, b, k))));
        }
    }
}

static void check_pairs(void) {
    enum { MAX_PAIRS = MAX_ITEMS * MAX_ITEMS };
    static grz_pair pairs[MAX_PAIRS];
    static crowd a;
    static crowd b;
    const grz_query query = take_query();
    const bool own = one_in(2);
    if (!take_crowd(&a) || (!own && !take_crowd(&b))) {
        return;
    }
    const grz_grid *grid = take_grid(&a);
    expect_pairs(&a, own ? &a : &b, &query, pairs,
                 own ? grz_grid_pairs(grid, &query, pairs, MAX_PAIRS)
                     : grz_grid_against(grid, &b.batch, &query, pairs, MAX_PAIRS));
}

#endif
