#include "tiles/scan.h"

/* The outside is cut off this far past the way, so that its parts are ordinary boxes. */
enum { OUTSIDE_DEPTH = 256 * GRZ_ONE };

/* Across so few tiles, to work out which of them a shape passes costs more than to visit all. */
enum { NARROW_SCAN = 3 };

typedef struct x_range {
    grz_fixed low, high;
} x_range;

tile_scan grzi_scan_of_shape(const grz_shape *shape, vec by, grz_fixed margin, part_visitor *visit,
                             void *job) {
    tile_scan scan = {shape->points, shape->count, {{0, 0}, {0, 0}}, by, {{0, 0}, {0, 0}},
                      visit,         job};
    if (shape->kind == GRZ_BOX || shape->kind == GRZ_MASK) {
        scan.count = 1;
        scan.pad.max = vec_sub(shape->points[1], shape->points[0]);
    }
    scan.pad = aabb_grow(scan.pad, shape->radius + margin);
    scan.reach = aabb_swept(aabb_grow(shape_bounds(shape), margin), by);
    return scan;
}

static aabb way_bounds(const tile_scan *scan, vec travel) {
    const aabb spread = points_bounds(scan->points, scan->count);
    const aabb start = {vec_add(spread.min, scan->pad.min), vec_add(spread.max, scan->pad.max)};
    return aabb_swept(start, travel);
}

void grzi_scan_shorten(tile_scan *scan, vec travel) {
    scan->reach = way_bounds(scan, travel);
}

/* Widens a range to hold the stretch of a segment that lies between two heights. */
static void cover_segment(x_range *range, vec a, vec b, grz_fixed top, grz_fixed bottom) {
    const vec from = a.y <= b.y ? a : b;
    const vec to = a.y <= b.y ? b : a;
    if (to.y < top || from.y > bottom) {
        return;
    }
    const vec run = vec_sub(to, from);
    const int64_t x1 = from.y < top ? from.x + (int64_t)run.x * (top - from.y) / run.y : from.x;
    const int64_t x2 = to.y > bottom ? from.x + (int64_t)run.x * (bottom - from.y) / run.y : to.x;
    range->low = min32(range->low, (grz_fixed)min64(x1, x2) - 1);
    range->high = max32(range->high, (grz_fixed)max64(x1, x2) + 1);
}

/* All that the shape covers of one row. The outline of its way is made of its edges at the start,
 * its edges at the end, and the tracks of its points. */
static x_range row_range(const tile_view *view, const tile_scan *scan, int32_t row) {
    const aabb band = cell_box(view, (vec){0, row});
    const grz_fixed top = band.min.y - scan->pad.max.y;
    const grz_fixed bottom = band.max.y - scan->pad.min.y;
    x_range range = {FIXED_HUGE, -FIXED_HUGE};
    for (int32_t i = 0; i < scan->count; i++) {
        const vec a = scan->points[i];
        const vec b = scan->points[i > 0 ? i - 1 : scan->count - 1];
        cover_segment(&range, a, vec_add(a, scan->by), top, bottom);
        cover_segment(&range, a, b, top, bottom);
        cover_segment(&range, vec_add(a, scan->by), vec_add(b, scan->by), top, bottom);
    }
    return (x_range){range.low + scan->pad.min.x, range.high + scan->pad.max.x};
}

/* Cuts a whole tile down to its slope. A level one is left a plain box. */
static void cut_slope(level_part *part, const grz_tile *tile) {
    const grz_fixed left = to_fixed(tile->left);
    const grz_fixed right = to_fixed(tile->right);
    const grz_fixed width = left == right ? 0 : part->box.max.x - part->box.min.x;
    if (tile->kind == GRZ_TILE_FLOOR) {
        part->box.min.y = part->box.max.y - max32(left, right);
        part->anchor.y = part->box.max.y - left;
        part->slant = (vec){left - right, -width};
    } else {
        part->box.max.y = part->box.min.y + max32(left, right);
        part->anchor.y = part->box.min.y + left;
        part->slant = (vec){left - right, width};
    }
}

static bool visit_tile(tile_view *view, tile_scan *scan, grz_cell cell) {
    const aabb box = cell_box(view, (vec){cell.column, cell.row});
    level_part part = {.box = box, .anchor = box.min, .cell = cell, .source = PART_OF_TILE};
    if (!view->map->tiles) {
        return scan->visit(scan, &part);
    }
    const grz_tile *tile = &view->map->tiles[cell.value];
    if (!grzi_tile_usable(view, tile)) {
        view->status = GRZ_ERROR_TILE;
        return true;
    }
    if (kind_is_slope(tile->kind)) {
        cut_slope(&part, tile);
        return aabb_is_empty(part.box) || scan->visit(scan, &part);
    }
    for (int32_t i = 0; i < tile->shape_count; i++) {
        const grz_shape *shape = &tile->shapes[i];
        if (shape_is_empty(shape)) {
            continue;
        }
        part.box = aabb_shift(shape_bounds(shape), box.min);
        part.shape = shape->kind == GRZ_BOX ? NULL : shape;
        if (!scan->visit(scan, &part)) {
            return false;
        }
    }
    return tile->shape_count > 0 || scan->visit(scan, &part);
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
static bool scan_row(tile_view *view, tile_scan *scan, int32_t *row, int32_t first, int32_t last) {
    const int32_t step = scan->by.x < 0 ? -1 : 1;
    vec at = {step > 0 ? first : last, *row};
    cell_block block = {NULL, {0, 0}, {-1, -1}};
    for (; at.x >= first && at.x <= last; at.x += step) {
        if (at.x < block.first.x || at.x > block.last.x) {
            block = block_at(view, at);
        }
        const uint32_t value = block_value(view, &block, at);
        const grz_tile_kind kind = value_kind(view->map, value);
        if (kind != GRZ_TILE_EMPTY) {
            if (!aabb_touch(cell_box(view, at), scan->reach)) {
                break;
            }
            if (!visit_tile(view, scan, (grz_cell){at.x, at.y, value, kind})) {
                return false;
            }
        } else if (!block.cells) {
            at.x = step > 0 ? block.last.x : block.first.x;
            if (block.first.x == 0 && block.last.x >= view->map->columns - 1) {
                *row = scan->by.y < 0 ? block.first.y : block.last.y;
            }
        }
    }
    return true;
}

static bool scan_outside(const tile_view *view, tile_scan *scan) {
    const aabb map = view->bounds;
    if (aabb_holds(map, aabb_grow(scan->reach, 1))) {
        return true;
    }
    const aabb far = aabb_grow(way_bounds(scan, scan->by), OUTSIDE_DEPTH);
    const aabb sides[] = {{far.min, {far.max.x, min32(map.min.y, far.max.y)}},
                          {far.min, {min32(map.min.x, far.max.x), far.max.y}},
                          {{max32(map.max.x, far.min.x), far.min.y}, far.max},
                          {{far.min.x, max32(map.max.y, far.min.y)}, far.max}};
    for (int32_t i = 0; i < 4; i++) {
        if (aabb_touch(sides[i], scan->reach)) {
            const level_part part = {
                .box = sides[i], .cell.kind = GRZ_TILE_SOLID, .source = PART_OF_OUTSIDE};
            if (!scan->visit(scan, &part)) {
                return false;
            }
        }
    }
    return true;
}

bool grzi_scan_map(tile_view *view, tile_scan *scan) {
    const aabb all = cells_touched(view, scan->reach);
    const bool narrow = min32(all.max.x - all.min.x, all.max.y - all.min.y) < NARROW_SCAN;
    const int32_t step = scan->by.y < 0 ? -1 : 1;
    int32_t row = step > 0 ? all.min.y : all.max.y;
    for (; row >= all.min.y && row <= all.max.y && all.min.x <= all.max.x; row += step) {
        aabb band = cell_box(view, (vec){0, row});
        if (band.min.y > scan->reach.max.y || band.max.y < scan->reach.min.y) {
            break;
        }
        aabb cells = all;
        if (!narrow) {
            const x_range range = row_range(view, scan, row);
            band.min.x = max32(range.low, scan->reach.min.x);
            band.max.x = min32(range.high, scan->reach.max.x);
            cells = cells_touched(view, band);
        }
        if (!scan_row(view, scan, &row, cells.min.x, cells.max.x)) {
            return false;
        }
    }
    return view->map->open || scan_outside(view, scan);
}
