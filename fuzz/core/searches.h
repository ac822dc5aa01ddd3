/* A grid's nearest items and sweeps, against grz_measure and grz_sweep_all. */
#ifndef GRAZE_FUZZ_CORE_SEARCHES_H
#define GRAZE_FUZZ_CORE_SEARCHES_H

#include <math.h>

#include "crowd.h"

typedef struct search {
    const grz_grid *grid;
    grz_grid_query query;
    int32_t ignored;
    grz_shape asked[MAX_ITEMS]; /* GRZ_NOTHING if the query passes it over */
    int32_t count, capacity;
    grz_shape shape;
    mask_store store;
} search;

static int by_distance_then_index(const void *a, const void *b) {
    const grz_neighbour *first = a;
    const grz_neighbour *second = b;
    return first->distance != second->distance ? (first->distance > second->distance ? 1 : -1)
                                               : first->index - second->index;
}

static void check_nearest(const search *s) {
    const double limit = one_in(2) ? INFINITY : grz_to_pixels(grz_to_fixed(take_size() * 2));
    grz_neighbour *found = malloc((size_t)s->capacity * sizeof *found);
    const int32_t listed =
        grz_grid_nearest(s->grid, &s->shape, limit, &s->query, found, s->capacity);
    grz_neighbour expected[MAX_ITEMS];
    int32_t count = 0;
    bool has_masks = s->shape.kind == GRZ_MASK; /* which grz_measure does not take */
    for (int32_t i = 0; i < s->count; i++) {
        grz_contact contact;
        has_masks |= s->asked[i].kind == GRZ_MASK;
        if (grz_measure(&s->shape, &s->asked[i], &contact) == GRZ_OK &&
            (limit > GRZ_MAX_RADIUS ? contact.distance <= limit
                                    : grz_within(&s->shape, &s->asked[i], limit))) {
            expected[count++] = (grz_neighbour){.index = i, .distance = contact.distance};
        }
    }
    qsort(expected, (size_t)count, sizeof *expected, by_distance_then_index);
    EXPECT(has_masks ? listed >= 0 : listed == (count < s->capacity ? count : s->capacity));
    for (int32_t i = 0; i < listed; i++) {
        EXPECT(i == 0 || by_distance_then_index(&found[i - 1], &found[i]) < 0);
        EXPECT(has_masks || by_distance_then_index(&found[i], &expected[i]) == 0);
    }
    free(found);
}

static bool same_vec(grz_vec a, grz_vec b) {
    return a.x == b.x && a.y == b.y;
}

static void check_grid_sweep(const search *s) {
    static grz_impact expected[MAX_ITEMS];
    const grz_vec by = take_move();
    const grz_sweep_options options = {.ignore_leaving = s->query.ignore_leaving};
    const int32_t capacity = s->query.first_only ? 1 : s->capacity;
    grz_impact *found = malloc((size_t)capacity * sizeof *found);
    const int32_t total =
        grz_grid_sweep(s->grid, &s->shape, by.x, by.y, &s->query, found, capacity);
    const int32_t count =
        grz_sweep_all(&s->shape, by.x, by.y, s->asked, s->count, &options, expected, capacity);
    EXPECT(total == (s->query.first_only && count > 1 ? 1 : count));
    for (int32_t i = 0; i == 0 || (i < total && i < capacity); i++) {
        EXPECT(found[i].index == expected[i].index && found[i].time == expected[i].time);
        EXPECT(same_vec(found[i].normal, expected[i].normal));
        EXPECT(same_vec(found[i].point, expected[i].point));
        EXPECT(same_vec(found[i].stop, expected[i].stop));
    }
    free(found);
}

static void check_searches(void) {
    static const int32_t capacities[] = {1, 1, 2, 7, MAX_ITEMS};
    static crowd c;
    static search s;
    if (!take_crowd(&c)) {
        return;
    }
    s.grid = take_grid(&c);
    s.count = c.batch.count;
    for (int32_t round = 0; round < 4; round++) {
        s.shape = take_shape(&s.store, input.far);
        s.capacity = TAKE_ONE_OF(capacities);
        s.ignored = one_in(4) ? take_byte() % s.count : -1;
        s.query = (grz_grid_query){
            .layers = take_query().layers, .ignore = &s.ignored, .ignore_count = s.ignored >= 0};
        s.query.ignore_leaving = one_in(4);
        s.query.first_only = one_in(2);
        for (int32_t i = 0; i < s.count; i++) {
            s.asked[i] = i == s.ignored ? (grz_shape){0} : *item_on(&c, i, s.query.layers);
        }
        (round % 2 ? check_grid_sweep : check_nearest)(&s);
    }
}

#endif
