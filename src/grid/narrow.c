#include "grid/narrow.h"

/* A circle or a box: all that lies within `radius` of a core. */
typedef struct rounded_box {
    aabb core;
    grz_fixed radius;
} rounded_box;

ALWAYS_INLINE rounded_box rounded_at(const item_columns *items, int32_t i) {
    const batch_item item = item_at(items, i);
    return items->kind == GRZ_BOXES ? (rounded_box){item_bounds(GRZ_BOXES, &item), 0}
                                    : (rounded_box){{item.at, item.at}, item.size.x};
}

static void shape_at(grz_shape *out, const item_columns *items, int32_t i) {
    batch_item item = item_at(items, i);
    item.angle = items->kind == GRZ_SHAPES ? items->angle[i] : 0;
    grzi_item_shape(out, items->kind, items->shape, &item);
}

ALWAYS_INLINE bool items_overlap(const item_columns *items, int32_t slot,
                                 const item_columns *probes, int32_t probe, grz_fixed graze) {
    if (items->kind == GRZ_SHAPES || probes->kind == GRZ_SHAPES) {
        grz_shape a;
        grz_shape b;
        shape_at(&a, items, slot);
        shape_at(&b, probes, probe);
        return graze > 0 ? grzi_within(&a, &b, graze) : grzi_overlap(&a, &b);
    }
    const rounded_box a = rounded_at(items, slot);
    const rounded_box b = rounded_at(probes, probe);
    const int64_t limit = a.radius + b.radius + graze;
    return items->kind == GRZ_BOXES && probes->kind == GRZ_BOXES && graze == 0
               ? aabb_overlap(a.core, b.core)
               : aabb_gap_squared(a.core, b.core) <= limit * limit;
}

static int32_t narrow_pairs(grid_search *search, int32_t count) {
    const item_columns items = search->grid->items;
    const item_columns probes = *search->probes;
    const batch_query query = search->query;
    const int32_t *index = search->grid->index;
    const bool own = search->probes == &search->grid->items;
    int32_t kept = 0;
    int32_t tested = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t slot = search->found[i];
        const int32_t probe = search->found_by[i];
        if (layers_at(&items, slot) & query.layers && layers_at(&probes, probe) & query.layers) {
            search->found[kept] = index[slot];
            search->found_by[kept] = own ? index[probe] : search->first_probe + probe;
            kept += items_overlap(&items, slot, &probes, probe, query.graze);
            tested++;
        }
    }
    count_candidates(&query, tested);
    return kept;
}

static void narrow_hits(grid_search *search, int32_t count) {
    const grz_grid *grid = search->grid;
    const batch_query *query = &search->query;
    for (int32_t i = 0; i < count; i++) {
        const int32_t slot = search->found[i];
        grz_hit hit = {grid->index[slot], GRZ_HIT};
        if (hit.index < query->first || hit.index >= query->end ||
            !(layers_at(&grid->items, slot) & query->layers)) {
            continue;
        }
        grz_shape item;
        shape_at(&item, &grid->items, slot);
        count_candidates(query, 1);
        if (hit_or_graze(&item, search->shape, query->graze, &hit.kind)) {
            grzi_top_k_add(&search->hits, &hit);
        }
    }
}

int32_t grzi_grid_narrow(grid_search *search, int32_t count) {
    if (search->shape) {
        narrow_hits(search, count);
        return 0;
    }
    return narrow_pairs(search, count);
}
