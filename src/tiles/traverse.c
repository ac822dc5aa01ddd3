#include "tiles/traverse.h"

/* The outside is cut off this far past the path, so that its colliders are ordinary boxes. */
enum { OUTSIDE_DEPTH = 256 * GRZ_ONE };

/* Across so few tiles, to work out which of them a shape passes costs more than to visit all. */
enum { NARROW_PATH = 3 };

typedef struct x_range {
    grz_fixed low, high;
} x_range;

traversal grzi_shape_traversal(const grz_shape *shape, vec by, grz_fixed margin,
                               collider_visitor *visit, void *context) {
    traversal path = {shape->points,    shape->count, {{0, 0}, {0, 0}}, by,
                      {{0, 0}, {0, 0}}, visit,        context};
    if (shape->kind == GRZ_BOX || shape->kind == GRZ_MASK) {
        path.count = 1;
        path.pad.max = vec_sub(shape->points[1], shape->points[0]);
    }
    path.pad = aabb_grow(path.pad, shape->radius + margin);
    path.reach = aabb_swept(aabb_grow(shape_bounds(shape), margin), by);
    return path;
}

static aabb path_bounds(const traversal *path, vec travel) {
    const aabb spread = points_bounds(path->points, path->count);
    const aabb start = {vec_add(spread.min, path->pad.min), vec_add(spread.max, path->pad.max)};
    return aabb_swept(start, travel);
}

void grzi_traversal_shorten(traversal *path, vec travel) {
    path->reach = path_bounds(path, travel);
}

/* Widens a range to hold the stretch of a segment that lies between two heights. */
static void include_segment(x_range *range, vec a, vec b, grz_fixed top, grz_fixed bottom) {
    const vec from = a.y <= b.y ? a : b;
    const vec to = a.y <= b.y ? b : a;
    if (to.y < top || from.y > bottom) {
        return;
    }
    const vec edge = vec_sub(to, from);
    const int64_t x1 = from.y < top ? from.x + (int64_t)edge.x * (top - from.y) / edge.y : from.x;
    const int64_t x2 = to.y > bottom ? from.x + (int64_t)edge.x * (bottom - from.y) / edge.y : to.x;
    range->low = min32(range->low, (grz_fixed)min64(x1, x2) - 1);
    range->high = max32(range->high, (grz_fixed)max64(x1, x2) + 1);
}

/* All that the shape covers of one row. The outline of its path is made of its edges at the start,
 * its edges at the end, and the tracks of its points. */
static x_range row_range(const tile_view *view, const traversal *path, int32_t row) {
    const aabb band = cell_box(view, (vec){0, row});
    const grz_fixed top = band.min.y - path->pad.max.y;
    const grz_fixed bottom = band.max.y - path->pad.min.y;
    x_range range = {FIXED_HUGE, -FIXED_HUGE};
    for (int32_t i = 0; i < path->count; i++) {
        const vec a = path->points[i];
        const vec b = path->points[i > 0 ? i - 1 : path->count - 1];
        include_segment(&range, a, vec_add(a, path->by), top, bottom);
        include_segment(&range, a, b, top, bottom);
        include_segment(&range, vec_add(a, path->by), vec_add(b, path->by), top, bottom);
    }
    return (x_range){range.low + path->pad.min.x, range.high + path->pad.max.x};
}

/* Cuts a whole tile down to its slope. A flat one is left a plain box. */
static void cut_slope(level_collider *collider, const grz_tile *tile) {
    const grz_fixed left = to_fixed(tile->left);
    const grz_fixed right = to_fixed(tile->right);
    const grz_fixed width = left == right ? 0 : collider->box.max.x - collider->box.min.x;
    if (tile->kind == GRZ_TILE_FLOOR) {
        collider->box.min.y = collider->box.max.y - max32(left, right);
        collider->anchor.y = collider->box.max.y - left;
        collider->slant = (vec){left - right, -width};
    } else {
        collider->box.max.y = collider->box.min.y + max32(left, right);
        collider->anchor.y = collider->box.min.y + left;
        collider->slant = (vec){left - right, width};
    }
}

bool grzi_visit_tile(tile_view *view, traversal *path, grz_cell cell) {
    const aabb box = cell_box(view, (vec){cell.column, cell.row});
    level_collider collider = {.box = box, .anchor = box.min, .cell = cell, .source = FROM_TILE};
    if (!view->map->tiles) {
        return path->visit(path, &collider);
    }
    const grz_tile *tile = &view->map->tiles[cell.value];
    if (!grzi_tile_is_well_formed(view, tile)) {
        view->status = GRZ_ERROR_TILE;
        return true;
    }
    if (kind_is_slope(tile->kind)) {
        cut_slope(&collider, tile);
        return aabb_is_empty(collider.box) || path->visit(path, &collider);
    }
    for (int32_t i = 0; i < tile->shape_count; i++) {
        const grz_shape *shape = &tile->shapes[i];
        if (shape_is_empty(shape)) {
            continue;
        }
        collider.box = aabb_shift(shape_bounds(shape), box.min);
        collider.shape = shape->kind == GRZ_BOX ? NULL : shape;
        if (!path->visit(path, &collider)) {
            return false;
        }
    }
    return tile->shape_count > 0 || path->visit(path, &collider);
}

/* The cells of the map that a box touches, as a first and a last. There may be none. */
static aabb cells_touched(const tile_view *view, aabb box) {
    const vec first = cell_at(view, vec_sub(box.min, (vec){1, 1}));
    const vec last = cell_at(view, box.max);
    return (aabb){{max32(first.x, 0), max32(first.y, 0)},
                  {min32(last.x, view->map->columns - 1), min32(last.y, view->map->rows - 1)}};
}

/* Visits the columns `first` to `last` of a row. If they lie in a gap between chunks that is as
 * wide as the map, `row` moves on to that gap's far end. */
static bool traverse_row(tile_view *view, traversal *path, int32_t *row, int32_t first,
                         int32_t last) {
    const int32_t step = path->by.x < 0 ? -1 : 1;
    vec at = {step > 0 ? first : last, *row};
    cell_block block = {NULL, {0, 0}, {-1, -1}};
    for (; at.x >= first && at.x <= last; at.x += step) {
        if (at.x < block.first.x || at.x > block.last.x) {
            block = block_at(view, at);
        }
        const uint32_t value = block_value(view, &block, at);
        const grz_tile_kind kind = value_kind(view->map, value);
        if (kind != GRZ_TILE_EMPTY) {
            if (!aabb_touch(cell_box(view, at), path->reach)) {
                break;
            }
            if (!grzi_visit_tile(view, path, (grz_cell){at.x, at.y, value, kind})) {
                return false;
            }
        } else if (!block.cells) {
            at.x = step > 0 ? block.last.x : block.first.x;
            if (block.first.x == 0 && block.last.x >= view->map->columns - 1) {
                *row = path->by.y < 0 ? block.first.y : block.last.y;
            }
        }
    }
    return true;
}

static bool traverse_outside(const tile_view *view, traversal *path) {
    const aabb map = view->bounds;
    if (aabb_contains(map, aabb_grow(path->reach, 1))) {
        return true;
    }
    const aabb outer = aabb_grow(path_bounds(path, path->by), OUTSIDE_DEPTH);
    aabb sides[4];
    sides[0] = (aabb){outer.min, {outer.max.x, min32(map.min.y, outer.max.y)}};
    sides[1] = (aabb){outer.min, {min32(map.min.x, outer.max.x), outer.max.y}};
    sides[2] = (aabb){{max32(map.max.x, outer.min.x), outer.min.y}, outer.max};
    sides[3] = (aabb){{outer.min.x, max32(map.max.y, outer.min.y)}, outer.max};
    for (int32_t i = 0; i < 4; i++) {
        if (aabb_touch(sides[i], path->reach)) {
            const level_collider collider = {
                .box = sides[i], .cell = {.kind = GRZ_TILE_SOLID}, .source = FROM_OUTSIDE};
            if (!path->visit(path, &collider)) {
                return false;
            }
        }
    }
    return true;
}

bool grzi_traverse_map(tile_view *view, traversal *path) {
    const aabb all = cells_touched(view, path->reach);
    const bool narrow = min32(all.max.x - all.min.x, all.max.y - all.min.y) < NARROW_PATH;
    const int32_t step = path->by.y < 0 ? -1 : 1;
    int32_t row = step > 0 ? all.min.y : all.max.y;
    for (; row >= all.min.y && row <= all.max.y && all.min.x <= all.max.x; row += step) {
        aabb band = cell_box(view, (vec){0, row});
        if (band.min.y > path->reach.max.y || band.max.y < path->reach.min.y) {
            break;
        }
        aabb cells = all;
        if (!narrow) {
            const x_range range = row_range(view, path, row);
            band.min.x = max32(range.low, path->reach.min.x);
            band.max.x = min32(range.high, path->reach.max.x);
            cells = cells_touched(view, band);
        }
        if (!traverse_row(view, path, &row, cells.min.x, cells.max.x)) {
            return false;
        }
    }
    return view->map->open || traverse_outside(view, path);
}
