#include "grid/path.h"

#include "batch/query.h"

/* Across so few columns, to work out which of them the strip crosses costs more than to read all.
 */
enum { FEW_COLUMNS = 3 };

/* At least the length of a vector, and at most 12% more, with no square root. */
static int64_t length_at_most(vec a) {
    return max64(abs64(a.x), abs64(a.y)) + (min64(abs64(a.x), abs64(a.y)) + 1) / 2;
}

/* The chord between the two ends of a path on one axis. */
static vec chord_of(const vec *points, int32_t count, vec by, vec axis) {
    vec least = points[0];
    vec most = least;
    for (int32_t i = 1; i < count; i++) {
        least = vec_dot(points[i], axis) < vec_dot(least, axis) ? points[i] : least;
        most = vec_dot(points[i], axis) > vec_dot(most, axis) ? points[i] : most;
    }
    const vec chord = vec_add(vec_sub(most, least), vec_dot(by, axis) < 0 ? vec_negate(by) : by);
    return chord.y < 0 ? vec_negate(chord) : chord;
}

grid_path grzi_grid_path(const motion *move) {
    const grz_shape *mover = move->mover;
    const vec *points = mover->points;
    int32_t count = mover->count;
    vec corners[4];
    if (mover->kind == GRZ_BOX || mover->kind == GRZ_MASK) {
        box_corners(corners, shape_box(mover));
        points = corners;
        count = 4;
    }
    grid_path path = {.bounds = motion_bounds(move), .low = INT64_MAX, .high = INT64_MIN};
    const vec size = vec_sub(path.bounds.max, path.bounds.min);
    path.along = chord_of(points, count, move->by, size.x >= size.y ? (vec){1, 0} : (vec){0, 1});
    for (int32_t i = 0; i < count; i++) {
        path.low = min64(path.low, vec_cross(path.along, points[i]));
        path.high = max64(path.high, vec_cross(path.along, points[i]));
    }
    const int64_t drift = vec_cross(path.along, move->by);
    const int64_t pad = (mover->radius + move->margin) * length_at_most(path.along);
    path.low += min64(drift, 0) - pad;
    path.high += max64(drift, 0) + pad;
    return path;
}

/* How far across the strip a box reaches from its centre. */
static int64_t reach_across(const grid_path *path, vec half) {
    return (int64_t)half.x * path->along.y + half.y * abs64(path->along.x);
}

typedef struct grid_traversal {
    const grz_grid *grid;
    const grid_path *path;
    slot_visitor *visit;
    void *context;
} grid_traversal;

/* Visits the items of a span that are on the path. Distant rows may share buckets, so only those
 * count whose centres lie from the height `top` down to `bottom`. */
ALWAYS_INLINE void traverse_span_of(const grid_traversal *walk, grz_batch_kind kind, slot_span span,
                                    grz_fixed top, grz_fixed bottom) {
    const grid_path *path = walk->path;
    const int64_t length = length_at_most(path->along);
    item_columns items = walk->grid->items;
    items.kind = kind;
    for (int32_t slot = span.first; slot < span.end; slot++) {
        const aabb box = bounds_at(&items, slot);
        const vec centre = centre_at(&items, slot);
        const int64_t across = vec_cross(path->along, centre);
        const int64_t reach = kind == GRZ_BOXES ? reach_across(path, vec_sub(box.max, centre))
                                                : items.width[slot] * length;
        /* An OR is negative if any term is, which makes this one branch. */
        const int64_t outside = (across + reach - path->low) | (path->high - across + reach) |
                                (centre.y - top) | (bottom - centre.y);
        if (outside >= 0 && bounds_touch(box, path->bounds)) {
            walk->visit(walk->context, slot);
        }
    }
}

static void traverse_span(const grid_traversal *walk, slot_span span, grz_fixed top,
                          grz_fixed bottom) {
    if (walk->grid->items.kind == GRZ_BOXES) {
        traverse_span_of(walk, GRZ_BOXES, span, top, bottom);
    } else {
        traverse_span_of(walk, GRZ_CIRCLES, span, top, bottom);
    }
}

/* Narrows a window's columns to those in which a level's items can touch the strip, if their
 * centres lie between two heights. */
static aabb clip_to_strip(aabb window, const grid_path *path, const grid_level *level,
                          grz_fixed top, grz_fixed bottom) {
    const vec along = path->along;
    if (along.y > 0 && window.max.x - window.min.x >= FEW_COLUMNS) {
        const int64_t reach = reach_across(path, level->reach);
        const int64_t at_top = (int64_t)along.x * top;
        const int64_t at_bottom = (int64_t)along.x * bottom;
        const int64_t left = floor_div(min64(at_top, at_bottom) - path->high - reach, along.y);
        const int64_t right = floor_div(max64(at_top, at_bottom) - path->low + reach, along.y);
        const int32_t shift = level->cells.shift;
        window.min.x = (int32_t)min64(max64(left >> shift, window.min.x), window.max.x);
        window.max.x = (int32_t)max64(min64(right >> shift, window.max.x), window.min.x);
    }
    return window;
}

static void traverse_level(const grid_traversal *walk, const grid_level *level) {
    const aabb window = cells_within(walk->grid, level, walk->path->bounds);
    const slot_span all = {level->first, level->end};
    /* It is quicker to test a level of few items in full than to start on many rows. */
    if (window.max.y - window.min.y >= (all.end - all.first) / 4) {
        traverse_span(walk, all, -FIXED_HUGE, FIXED_HUGE);
        return;
    }
    const grz_fixed cell_size = 1 << level->cells.shift;
    for (int32_t row = window.min.y; row <= window.max.y; row++) {
        const grz_fixed top = row * cell_size;
        const grz_fixed bottom = top + cell_size - 1;
        const aabb crossed = clip_to_strip(window, walk->path, level, top, bottom);
        slot_span spans[2];
        row_slots(spans, level, row, crossed.min.x, crossed.max.x);
        for (int32_t i = 0; i < 2; i++) {
            if (spans[i].first < spans[i].end) {
                traverse_span(walk, spans[i], top, bottom);
            }
        }
    }
}

void grzi_grid_traverse(const grz_grid *grid, const grid_path *path, uint32_t layers,
                        slot_visitor *visit, void *context) {
    const grid_traversal walk = {grid, path, visit, context};
    for (int32_t i = 0; i < grid->level_count; i++) {
        if (grid->levels[i].layers & layers && aabb_touch(path->bounds, grid->bounds)) {
            traverse_level(&walk, &grid->levels[i]);
        }
    }
}
