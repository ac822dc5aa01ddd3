#include "batch/grid/narrow.h"

/* A circle or a box: all that lies within `radius` of a core. */
typedef struct rounded_box {
    aabb core;
    grz_fixed radius;
} rounded_box;

ALWAYS_INLINE rounded_box rounded_at(const item_columns *items, grz_batch_kind kind, int32_t i) {
    const batch_item item = item_at(items, i);
    return kind == GRZ_BOXES ? (rounded_box){item_bounds(kind, &item), 0}
                             : (rounded_box){{item.at, item.at}, item.size.x};
}

static void shape_at(grz_shape *out, const item_columns *items, int32_t i) {
    batch_item item = item_at(items, i);
    item.angle = items->kind == GRZ_SHAPES ? items->angle[i] : 0;
    grzi_item_shape(out, items->kind, items->shape, &item);
}

typedef enum pair_test { TEST_LAYERS, TEST_CIRCLES, TEST_ROUNDED, TEST_SHAPES } pair_test;

ALWAYS_INLINE bool pair_passes(pair_test test, const batch_query *query, const item_columns *items,
                               int32_t slot, const item_columns *probes, int32_t probe) {
    if (test == TEST_LAYERS) {
        return ((items->layers[slot] & query->layers) != 0) &
               ((probes->layers[probe] & query->layers) != 0);
    }
    if (test == TEST_CIRCLES) {
        const vec apart = {items->x[slot] - probes->x[probe], items->y[slot] - probes->y[probe]};
        const int64_t limit = items->width[slot] + probes->width[probe] + query->graze;
        return vec_dot(apart, apart) <= limit * limit;
    }
    if (test == TEST_ROUNDED) {
        const rounded_box a = rounded_at(items, items->kind, slot);
        const rounded_box b = rounded_at(probes, probes->kind, probe);
        const int64_t limit = a.radius + b.radius + query->graze;
        return items->kind == GRZ_BOXES && probes->kind == GRZ_BOXES && query->graze == 0
                   ? aabb_overlap(a.core, b.core)
                   : aabb_gap_squared(a.core, b.core) <= limit * limit;
    }
    if (!aabb_touch(aabb_grow(bounds_at(items, slot), query->graze), bounds_at(probes, probe))) {
        return false;
    }
    grz_shape a;
    grz_shape b;
    shape_at(&a, items, slot);
    shape_at(&b, probes, probe);
    return query->graze > 0 ? grzi_within(&a, &b, query->graze) : grzi_overlap(&a, &b);
}

/* Keeps the candidates that pass a test, in their order, and returns how many they are. */
ALWAYS_INLINE int32_t keep_passing(grid_search *search, int32_t count, pair_test test) {
    const item_columns items = search->grid->items;
    const item_columns probes = *search->probes;
    const batch_query query = search->query;
    size_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t slot = search->slots[i];
        const int32_t probe = search->probed[i];
        search->slots[kept] = slot;
        search->probed[kept] = probe;
        kept += pair_passes(test, &query, &items, slot, &probes, probe);
    }
    return (int32_t)kept;
}

static int32_t keep_meeting(grid_search *search, int32_t count) {
    const grz_batch_kind a = search->grid->items.kind;
    const grz_batch_kind b = search->probes->kind;
    if (a == GRZ_SHAPES || b == GRZ_SHAPES) {
        return keep_passing(search, count, TEST_SHAPES);
    }
    return a == GRZ_CIRCLES && b == GRZ_CIRCLES ? keep_passing(search, count, TEST_CIRCLES)
                                                : keep_passing(search, count, TEST_ROUNDED);
}

static void report_pairs(grid_search *search, int32_t count) {
    const int32_t *index = search->grid->index;
    const int32_t listed = (int32_t)min64(count, search->capacity - search->total);
    const int32_t first_probe = search->first_probe;
    grz_pair *pairs = listed > 0 ? search->pairs + search->total : NULL;
    if (search->probes == &search->grid->items) {
        for (int32_t i = 0; i < listed; i++) {
            const int32_t a = index[search->slots[i]];
            const int32_t b = index[search->probed[i]];
            pairs[i] = (grz_pair){min32(a, b), max32(a, b)};
        }
    } else {
        for (int32_t i = 0; i < listed; i++) {
            pairs[i] = (grz_pair){index[search->slots[i]], first_probe + search->probed[i]};
        }
    }
    search->total += count;
}

static void settle_pairs(grid_search *search, int32_t count) {
    if (search->query.layers != UINT32_MAX) {
        count = keep_passing(search, count, TEST_LAYERS);
    }
    count_candidates(&search->query, count);
    report_pairs(search, search->exact ? count : keep_meeting(search, count));
}

static void settle_hits(grid_search *search, int32_t count) {
    const grz_grid *grid = search->grid;
    const batch_query *query = &search->query;
    for (int32_t i = 0; i < count; i++) {
        const int32_t slot = search->slots[i];
        grz_hit hit = {grid->index[slot], GRZ_HIT};
        if (hit.index < query->first || hit.index >= query->end ||
            !(grid->items.layers[slot] & query->layers)) {
            continue;
        }
        grz_shape item;
        shape_at(&item, &grid->items, slot);
        count_candidates(query, 1);
        if (hit_or_graze(&item, search->shape, query->graze, &hit.kind)) {
            grzi_ranking_add(&search->hits, &hit);
        }
    }
}

void grzi_grid_settle(grid_search *search, int32_t count) {
    if (search->shape) {
        settle_hits(search, count);
    } else {
        settle_pairs(search, count);
    }
}
