/* The k nearest items, by an expanding search: a window of cells about the shape grows until it
 * holds all that could still be among the best. Those are kept in a top-k heap, whose worst
 * bounds the search, so most items are turned away by a squared distance. */
#include "base/top_k.h"
#include "base/uint128.h"
#include "geometry/contact.h"
#include "grid/filter.h"
#include "pair/pair.h"

/* No two items are so far apart. */
enum { FARTHEST = 3 * MAX_POSITION };

typedef struct nearest_search {
    const grz_grid *grid;
    item_filter filter;
    const grz_shape *shape;
    rounded_box from; /* holds the shape */
    bool all_rounded; /* it is the shape, and the items are circles or boxes too */
    grz_fixed max_distance;
    grz_fixed bound; /* nothing farther can be listed; below 0 if only an overlap can */
    top_k found;
    aabb searched; /* the cells of this level that are done */
} nearest_search;

static bool neighbour_before(const void *a, const void *b) {
    const grz_neighbour *first = a;
    const grz_neighbour *second = b;
    return first->distance != second->distance ? first->distance < second->distance
                                               : first->index < second->index;
}

/* The distance of grz_measure, with FINE_BITS more bits than a unit. */
static int64_t distance_to(const nearest_search *search, int32_t slot) {
    const rounded_box item = rounded_at(&search->grid->items, slot);
    const int64_t squared = aabb_gap_squared(search->from.core, item.core);
    if (search->all_rounded && squared > 0) {
        const uint128 fine = uint128_shift_left(uint128_of(squared), 2 * FINE_BITS);
        return (int64_t)grzi_uint128_sqrt(fine) -
               ((int64_t)(search->from.radius + item.radius) << FINE_BITS);
    }
    grz_shape shape;
    minkowski diff;
    int64_t distance;
    shape_at(&shape, &search->grid->items, slot);
    if (shape_is_empty(&shape)) {
        return INT64_MAX;
    }
    grzi_minkowski_difference(&diff, search->shape, &shape);
    grzi_min_translation(&diff, &distance);
    return distance;
}

/* A distance is rounded, so near the limit it is the exact test that decides. */
static bool is_near_enough(const nearest_search *search, int32_t slot, int64_t distance) {
    const int64_t excess = distance - ((int64_t)search->max_distance << FINE_BITS);
    if (abs64(excess) >> FINE_BITS || search->max_distance > MAX_RADIUS) {
        return excess <= 0;
    }
    grz_shape shape;
    shape_at(&shape, &search->grid->items, slot);
    return grzi_within(search->shape, &shape, search->max_distance);
}

/* A bound on the true distance of whatever has this rounded one. */
static grz_fixed bound_of(grz_fixed distance) {
    return distance + (max32(distance, 0) >> 20) + 2;
}

static void consider_neighbour(nearest_search *search, int32_t slot) {
    const double fine_unit = GRZ_ONE << FINE_BITS;
    const int64_t distance = distance_to(search, slot);
    top_k *found = &search->found;
    if (is_near_enough(search, slot, distance)) {
        grzi_top_k_add(found, &(grz_neighbour){.index = search->grid->index[slot],
                                               .distance = (double)distance * (1 / fine_unit)});
        if (found->total >= found->capacity) {
            const grz_neighbour *worst = found->items;
            search->bound = bound_of((grz_fixed)(worst->distance * GRZ_ONE));
        }
    }
}

/* Distant cells share buckets, so of a span's items only those count whose cells are `wanted`. */
ALWAYS_INLINE void scan_span_of(nearest_search *search, grz_batch_kind kind,
                                const grid_level *level, slot_span span, aabb wanted) {
    item_columns items = search->grid->items;
    items.kind = kind;
    const rounded_box from = search->from;
    for (int32_t slot = span.first; slot < span.end; slot++) {
        const rounded_box item = rounded_at(&items, slot);
        const int64_t limit = max32(search->bound + from.radius + item.radius, 0);
        if (aabb_gap_squared(from.core, item.core) <= limit * limit) {
            const vec cell = cell_of(level->cells, centre_at(&items, slot));
            const aabb own = {cell, cell};
            if (aabb_contains(wanted, own) && !aabb_contains(search->searched, own) &&
                admit_slot(&search->filter, search->grid, slot)) {
                consider_neighbour(search, slot);
            }
        }
    }
}

static void scan_span(nearest_search *search, const grid_level *level, slot_span span,
                      aabb wanted) {
    if (search->grid->items.kind == GRZ_BOXES) {
        scan_span_of(search, GRZ_BOXES, level, span, wanted);
    } else {
        scan_span_of(search, GRZ_CIRCLES, level, span, wanted);
    }
}

/* From the middle row outward, which finds near items early and so tightens the bound. */
static void scan_window(nearest_search *search, const grid_level *level, aabb window) {
    const int32_t middle = cell_of(level->cells, search->from.core.min).y;
    int32_t below = clamp32(middle, window.min.y, window.max.y);
    int32_t above = below - 1;
    while (above >= window.min.y || below <= window.max.y) {
        const bool down =
            above < window.min.y || (below <= window.max.y && below - middle <= middle - above);
        const int32_t row = down ? below++ : above--;
        slot_span spans[2];
        row_slots(spans, level, row, window.min.x, window.max.x);
        for (int32_t i = 0; i < 2; i++) {
            if (spans[i].first < spans[i].end) {
                scan_span(search, level, spans[i],
                          (aabb){{window.min.x, row}, {window.max.x, row}});
            }
        }
    }
}

static void expand_over(nearest_search *search, const grid_level *level) {
    const aabb bounds = aabb_grow(search->from.core, search->from.radius);
    search->searched = (aabb){{0, 0}, {-1, -1}};
    grz_fixed radius = 1 << (level->cells.shift - 2);
    for (;; radius = 2 * radius) {
        radius = clamp32(search->bound, 0, radius);
        const aabb window = cells_within(search->grid, level, aabb_grow(bounds, radius));
        const vec size = vec_add(vec_sub(window.max, window.min), (vec){1, 1});
        if (size.x > 0 && size.y > 0 && !aabb_contains(search->searched, window)) {
            /* A window with as many cells as the table would read all the level anyway. */
            if ((int64_t)size.x * size.y >= level->cells.size) {
                const aabb all = {{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};
                scan_span(search, level, (slot_span){level->first, level->end}, all);
                return;
            }
            scan_window(search, level, window);
            search->searched = window;
        }
        if (radius >= search->bound) {
            return;
        }
    }
}

static grz_status read_max_distance(grz_fixed *out, double pixels) {
    const grz_fixed distance = to_fixed(pixels);
    *out = min32(distance, FARTHEST);
    return check_size(distance, FIXED_HUGE);
}

int32_t grz_grid_nearest(const grz_grid *grid, const grz_shape *shape, double max_distance,
                         const grz_grid_query *query, grz_neighbour *neighbours, int32_t k) {
    nearest_search search;
    grz_status status = grid ? grzi_shape_check_limits(shape) : GRZ_ERROR_NULL;
    status = first_error(status, read_max_distance(&search.max_distance, max_distance));
    status = first_error(status, read_item_filter(&search.filter, query));
    status = first_error(status, check_buffer(neighbours, k));
    if (status == GRZ_OK && shape->kind == GRZ_MASK) {
        return GRZ_ERROR_NEEDS_CONVEX;
    }
    if (status != GRZ_OK || shape_is_empty(shape) || k == 0) {
        return status;
    }
    search.grid = grid;
    search.shape = shape;
    search.from = (rounded_box){points_bounds(shape->points, shape->count), shape->radius};
    search.all_rounded =
        (shape->count == 1 || shape->kind == GRZ_BOX) && grid->items.kind != GRZ_SHAPES;
    search.bound = bound_of(search.max_distance);
    search.found = (top_k){neighbours, sizeof *neighbours, k, neighbour_before, 0};
    for (int32_t i = 0; i < grid->level_count; i++) {
        if (grid->levels[i].layers & search.filter.layers) {
            expand_over(&search, &grid->levels[i]);
        }
    }
    return min32(grzi_top_k_finish(&search.found), k);
}
