/* The k nearest items, by an expanding search: a window of cells about the shape grows until it
 * holds all that could still be among the best. Those are kept in a top-k heap, whose worst
 * bounds the search, so most items are turned away by a rough distance, in vectors. */
#include "base/top_k.h"
#include "base/uint128.h"
#include "geometry/contact.h"
#include "grid/filter.h"
#include "mask/spans.h"
#include "pair/pair.h"

/* No two items are so far apart. */
enum { FARTHEST = 3 * MAX_POSITION };

enum { NEAR_VECTORS = 8 }; /* that wait to be measured */

typedef struct nearest_search {
    const grz_grid *grid;
    item_filter filter;
    const grz_shape *shape;
    rounded_box from; /* holds the shape */
    bool all_rounded; /* it is the shape, and the items are circles or boxes too */
    grz_fixed max_distance;
    grz_fixed bound; /* nothing farther can be listed; below 0 if only an overlap can */
    top_k found;
    bool any_item_bounds; /* the one nearest is wanted, and no item's rough distance misleads */

    const grid_level *level;
    aabb window;   /* the cells that are being read */
    aabb wanted;   /* of the cells that share their buckets, those whose turn it is */
    aabb searched; /* and those that are done */
} nearest_search;

static bool neighbour_before(const void *a, const void *b) {
    const grz_neighbour *first = a;
    const grz_neighbour *second = b;
    return first->distance != second->distance ? first->distance < second->distance
                                               : first->index < second->index;
}

/* The distance of grz_measure, with FINE_BITS more bits than a unit. */
static int64_t convex_distance(const grz_shape *a, const grz_shape *b) {
    minkowski diff;
    int64_t distance;
    grzi_minkowski_difference(&diff, a, b);
    grzi_min_translation(&diff, &distance);
    return distance;
}

/* A mask is as far as its nearest span of pixels. INT64_MAX if it has none. */
static int64_t distance_to_convex(const grz_shape *shape, const grz_shape *convex) {
    if (shape->kind != GRZ_MASK) {
        return convex_distance(shape, convex);
    }
    int64_t least = INT64_MAX;
    for (span_walk walk = {.mask = shape}; grzi_next_span_box(&walk);) {
        least = min64(least, convex_distance(&walk.box, convex));
    }
    return least;
}

/* INT64_MAX if either shape is empty. */
static int64_t distance_to_slot(const nearest_search *search, int32_t slot) {
    grz_shape item;
    shape_at(&item, &search->grid->items, slot);
    if (shape_is_empty(&item)) {
        return INT64_MAX;
    }
    if (item.kind != GRZ_MASK) {
        return distance_to_convex(search->shape, &item);
    }
    int64_t least = INT64_MAX;
    for (span_walk walk = {.mask = &item}; grzi_next_span_box(&walk);) {
        least = min64(least, distance_to_convex(search->shape, &walk.box));
    }
    return least;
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

static void keep_neighbour(nearest_search *search, int32_t slot, int64_t distance) {
    const double pixels = (double)distance * (1.0 / (GRZ_ONE << FINE_BITS));
    top_k *found = &search->found;
    grzi_top_k_add(found, &(grz_neighbour){.index = search->grid->index[slot], .distance = pixels});
    if (found->total >= found->capacity) {
        const grz_neighbour *worst = found->items;
        search->bound = min32(search->bound, bound_of((grz_fixed)(worst->distance * GRZ_ONE)));
    }
}

static void measure_slot(nearest_search *search, int32_t slot) {
    const item_columns *items = &search->grid->items;
    const rounded_box item = rounded_at(items, slot);
    const grz_fixed radii = search->from.radius + item.radius;
    const int64_t squared = aabb_gap_squared(search->from.core, item.core);
    const int64_t limit = max32(search->bound + radii, 0);
    const vec cell = cell_of(search->level->cells, centre_at(items, slot));
    if (squared > limit * limit || !aabb_contains(search->wanted, (aabb){cell, cell}) ||
        aabb_contains(search->searched, (aabb){cell, cell}) ||
        !admit_slot(&search->filter, search->grid, slot)) {
        return;
    }
    const int64_t distance =
        search->all_rounded && squared > 0
            ? (int64_t)grzi_uint128_sqrt(uint128_shift_left(uint128_of(squared), 2 * FINE_BITS)) -
                  ((int64_t)radii << FINE_BITS)
            : distance_to_slot(search, slot);
    if (is_near_enough(search, slot, distance)) {
        keep_neighbour(search, slot, distance);
    }
}

#define waiting_list KERNEL(waiting)

#define KERNEL_FILE "grid/nearest_kernel.h"
#include "simd/each_cpu.h"

static void expand_over(nearest_search *search, const grid_level *level) {
    const aabb bounds = aabb_grow(search->from.core, search->from.radius);
    search->level = level;
    search->searched = (aabb){{0, 0}, {-1, -1}};
    for (grz_fixed radius = 1 << (level->cells.shift - 2);; radius *= 2) {
        radius = clamp32(search->bound, 0, radius);
        const aabb window = cells_within(search->grid, level, aabb_grow(bounds, radius));
        const vec size = vec_add(vec_sub(window.max, window.min), (vec){1, 1});
        if (size.x > 0 && size.y > 0 && !aabb_contains(search->searched, window)) {
            if (!buckets_are_distinct(level->cells, size.x, size.y)) {
                /* Its cells would share buckets. One row as long as the table is the whole level.
                 */
                search->window = (aabb){{0, 0}, {level->cells.size - 1, 0}};
                search->wanted = (aabb){{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};
                BEST_KERNEL(scan_window)(search);
                return;
            }
            search->window = search->wanted = window;
            BEST_KERNEL(scan_window)(search);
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
    if (status != GRZ_OK || shape_is_empty(shape) || k == 0) {
        return status;
    }
    search.grid = grid;
    search.shape = shape;
    search.from = (rounded_box){points_bounds(shape->points, shape->count), shape->radius};
    search.all_rounded =
        (shape->count == 1 || shape->kind == GRZ_BOX) && grid->items.kind != GRZ_SHAPES;
    search.any_item_bounds = search.all_rounded && k == 1 && search.filter.ignore_count == 0;
    search.bound = bound_of(search.max_distance);
    search.found = (top_k){neighbours, sizeof *neighbours, k, neighbour_before, 0};
    for (int32_t i = 0; i < grid->level_count; i++) {
        if (grid->levels[i].layers & search.filter.layers) {
            expand_over(&search, &grid->levels[i]);
        }
    }
    return min32(grzi_top_k_finish(&search.found), k);
}
