/* The k nearest items, by an expanding search: a window of cells about the shape grows until it
 * holds all that could still be among the best. Those are kept in a top-k heap, whose worst
 * bounds the search, so most items are turned away by a rough distance, in vectors.
 *
 * The one circle that is nearest a point or a circle, as for auto-aim, is usually settled by a
 * glance at the cells round it, which has no loop to mispredict. */
#include "base/root.h"
#include "base/top_k.h"
#include "geometry/contact.h"
#include "grid/filter.h"
#include "mask/spans.h"
#include "pair/pair.h"

/* No two items are so far apart. */
enum { FARTHEST = 3 * MAX_POSITION };

/* So many slots may wait to be measured: one for each bit of a word. */
enum { NEAR_SLOTS = 32 };

enum { SHIFTED_AWAY = 4 }; /* the most units that a rough distance loses by rounding down */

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
static NEVER_INLINE int64_t distance_to_slot(const nearest_search *search, int32_t slot) {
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

static NEVER_INLINE bool is_within_limit(const nearest_search *search, int32_t slot) {
    grz_shape shape;
    shape_at(&shape, &search->grid->items, slot);
    return grzi_within(search->shape, &shape, search->max_distance);
}

/* A distance is rounded, so near the limit it is the exact test that decides. */
ALWAYS_INLINE bool is_near_enough(const nearest_search *search, int32_t slot, int64_t distance) {
    const int64_t excess = distance - ((int64_t)search->max_distance << FINE_BITS);
    return search->max_distance > MAX_RADIUS || abs64(excess) >> FINE_BITS
               ? excess <= 0
               : is_within_limit(search, slot);
}

/* A bound on the true distance of whatever has this rounded one. */
static grz_fixed bound_of(grz_fixed distance) {
    return distance + (max32(distance, 0) >> 20) + 2;
}

static NEVER_INLINE void rank_neighbour(nearest_search *search, int32_t index, double pixels) {
    top_k *found = &search->found;
    grzi_top_k_add(found, &(grz_neighbour){.index = index, .distance = pixels});
    if (found->total >= found->capacity) {
        const grz_neighbour *worst = found->items;
        search->bound = min32(search->bound, bound_of((grz_fixed)(worst->distance * GRZ_ONE)));
    }
}

ALWAYS_INLINE void keep_neighbour(nearest_search *search, int32_t slot, int64_t distance) {
    const double pixels = (double)distance * (1.0 / (GRZ_ONE << FINE_BITS));
    const int32_t index = search->grid->index[slot];
    top_k *found = &search->found;
    if (found->total > 0 || found->capacity > 1) {
        rank_neighbour(search, index, pixels);
        return;
    }
    /* The first that is measured for a list of one is usually the last, and needs no heap. */
    grz_neighbour *only = found->items;
    fill_bytes(only, 0, sizeof *only);
    only->index = index;
    only->distance = pixels;
    found->total = 1;
    search->bound = min32(search->bound, bound_of((grz_fixed)(distance / (1 << FINE_BITS))));
}

/* Measures an item whose core is the root of `squared` from the shape's, and keeps it if it is
 * near. */
ALWAYS_INLINE void measure_gap(nearest_search *search, int32_t slot, int64_t squared,
                               grz_fixed radii) {
    if (!admit_slot(&search->filter, search->grid, slot)) {
        return;
    }
    const int64_t distance =
        search->all_rounded && squared > 0
            ? (int64_t)fixed_sqrt(squared, FINE_BITS) - (int64_t)radii * (1 << FINE_BITS)
            : distance_to_slot(search, slot);
    if (is_near_enough(search, slot, distance)) {
        keep_neighbour(search, slot, distance);
    }
}

/* Measures an item of the window that is being read, unless it is surely too far. */
static void measure_slot(nearest_search *search, int32_t slot) {
    const item_columns *items = &search->grid->items;
    const rounded_box item = rounded_at(items, slot);
    const grz_fixed radii = search->from.radius + item.radius;
    const int64_t squared = aabb_gap_squared(search->from.core, item.core);
    const int64_t limit = max32(search->bound + radii, 0);
    const vec cell = cell_of(search->level->cells, centre_at(items, slot));
    if (squared <= limit * limit && aabb_contains(search->wanted, (aabb){cell, cell}) &&
        !aabb_contains(search->searched, (aabb){cell, cell})) {
        measure_gap(search, slot, squared, radii);
    }
}

/* A glance takes in this many rows and columns of cells, and this many slots in each row. */
enum { GLANCE_CELLS = 3, GLANCE_SLOTS = 8 };

/* How far a point is from the nearest cell that a glance about it leaves out, at least. */
static inline grz_fixed glance_margin(spatial_hash cells, vec point) {
    const grz_fixed size = 1 << cells.shift;
    const vec inside = {point.x & (size - 1), point.y & (size - 1)};
    return size + min32(min32(inside.x, inside.y), size - max32(inside.x, inside.y));
}

#define rough_distances KERNEL(rough)
#define waiting_list KERNEL(waiting)

#define KERNEL_FILE "grid/nearest_kernel.h"
#include "simd/each_cpu.h"

static NEVER_INLINE void expand_over(nearest_search *search, const grid_level *level) {
    const aabb bounds = aabb_grow(search->from.core, search->from.radius);
    search->level = level;
    search->searched = (aabb){{0, 0}, {-1, -1}};
    for (grz_fixed radius = 1 << (level->cells.shift - 1);; radius *= 2) {
        radius = clamp32(search->bound, 0, radius);
        const aabb window = cells_within(search->grid, level, aabb_grow(bounds, radius));
        const vec size = vec_add(vec_sub(window.max, window.min), (vec){1, 1});
        if (size.x > 0 && size.y > 0 && !aabb_contains(search->searched, window)) {
            if (!buckets_are_distinct(level->cells, size.x, size.y)) {
                /* Cells would share buckets. One row as long as the table is the whole level. */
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
    /* INFINITY, the usual limit, would be rounded the slow way. */
    const bool endless = double_bits(pixels) == UINT64_C(0x7ff) << 52;
    const grz_fixed distance = endless ? FIXED_HUGE : to_fixed(pixels);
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
    const bool glances =
        search.any_item_bounds && shape->count == 1 && grid->items.kind == GRZ_CIRCLES;
    for (const grid_level *level = grid->levels; level < grid->levels + grid->level_count;
         level++) {
        if (level->layers & search.filter.layers &&
            !(glances && BEST_KERNEL(glance)(&search, level))) {
            expand_over(&search, level);
        }
    }
    return min32(k > 1 ? grzi_top_k_finish(&search.found) : search.found.total, k);
}
