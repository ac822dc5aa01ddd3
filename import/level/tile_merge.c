#include "level/tile_merge.h"

#include <math.h>

#include "shapes/convex.h"
#include "shapes/decompose.h"

static bool is_slope(grz_tile_kind kind) {
    return kind == GRZ_TILE_FLOOR || kind == GRZ_TILE_CEILING;
}

/* Which kind stays when two share a cell. */
static int32_t priority(grz_tile_kind kind) {
    static const int32_t order[] = {
        [GRZ_TILE_TRIGGER] = 1, [GRZ_TILE_ONE_WAY] = 2, [GRZ_TILE_SOLID] = 3};
    return order[kind];
}

static const char *kind_name(grz_tile_kind kind) {
    static const char *const names[] = {"empty", "solid", "one-way", "trigger"};
    return names[kind];
}

/* A slope has all its corners on the cell's sides, and two of them on its bottom or its top. */
static void try_slope(const grz_shape *polygon, grz_vec size, grz_tile *out) {
    const convex_polygon c = grzi_corners_of(polygon);
    double top[2] = {size.y, size.y};
    double bottom[2] = {0, 0};
    for (int32_t i = 0; i < c.count; i++) {
        const bool right = c.corners[i].x == size.x; /* as an index: 0 is left, and 1 right */
        if (!right && c.corners[i].x != 0) {
            return;
        }
        top[right] = fmin(top[right], c.corners[i].y);
        bottom[right] = fmax(bottom[right], c.corners[i].y);
    }
    if (bottom[0] == size.y && bottom[1] == size.y) {
        *out =
            (grz_tile){.kind = GRZ_TILE_FLOOR, .left = size.y - top[0], .right = size.y - top[1]};
    } else if (top[0] == 0 && top[1] == 0) {
        *out = (grz_tile){.kind = GRZ_TILE_CEILING, .left = bottom[0], .right = bottom[1]};
    }
}

grz_tile grzi_simplest_tile(grz_tile_kind kind, shape_list list, grz_vec size) {
    grz_tile tile = {.kind = kind, .shapes = list.shapes, .shape_count = list.count};
    if (list.count == 1 && list.shapes[0].kind == GRZ_BOX) {
        const grz_rect b = grz_bounds(&list.shapes[0]);
        if (b.width == size.x && b.height == size.y) {
            tile = (grz_tile){.kind = kind};
        }
    } else if (list.count == 1 && list.shapes[0].kind == GRZ_POLYGON && kind == GRZ_TILE_SOLID) {
        try_slope(&list.shapes[0], size, &tile);
    }
    return tile;
}

/* Grows `a` to take in `b`, if together they are still one shape. Two boxes are one box when the
 * area that they cover is that of the box around both. */
static bool join_boxes(grz_shape *a, const grz_shape *b) {
    if (a->kind != GRZ_BOX || b->kind != GRZ_BOX) {
        return grzi_same_shape(a, b);
    }
    const grz_fixed_vec *const p = a->points;
    const grz_fixed_vec *const q = b->points;
    const grz_fixed_vec low = {min_int(p[0].x, q[0].x), min_int(p[0].y, q[0].y)};
    const grz_fixed_vec high = {max_int(p[1].x, q[1].x), max_int(p[1].y, q[1].y)};
    const int64_t shared = (int64_t)max_int(min_int(p[1].x, q[1].x) - max_int(p[0].x, q[0].x), 0) *
                           max_int(min_int(p[1].y, q[1].y) - max_int(p[0].y, q[0].y), 0);
    const int64_t covered = (int64_t)(p[1].x - p[0].x) * (p[1].y - p[0].y) +
                            (int64_t)(q[1].x - q[0].x) * (q[1].y - q[0].y) - shared;
    if (covered != (int64_t)(high.x - low.x) * (high.y - low.y)) {
        return false;
    }
    a->points[0] = low;
    a->points[1] = high;
    return true;
}

/* A slope that shares its cell with more can only be a polygon among the shapes. */
static void append_tile_shapes(import_context *ctx, shape_list *list, const grz_tile *tile,
                               grz_vec size) {
    if (is_slope(tile->kind)) {
        const grz_vec corners[] = {{0, 0}, {size.x, 0}, {size.x, tile->right}, {0, tile->left}};
        const affine flip_y = grzi_compose(scaling(1, -1), translation(0, size.y));
        grzi_add_polygon(ctx, list, corners, 4,
                         tile->kind == GRZ_TILE_FLOOR ? flip_y : translation(0, 0));
    }
    for (int32_t i = 0; i < tile->shape_count; i++) {
        bool joined = false;
        grzi_spend(ctx, BUDGET_STEPS, list->count);
        for (int32_t k = 0; k < list->count && !joined; k++) {
            joined = join_boxes(&list->shapes[k], &tile->shapes[i]);
        }
        if (!joined) {
            grzi_add_shape(ctx, list, &tile->shapes[i]);
        }
    }
}

static bool is_full(const grz_tile *tile) {
    return !is_slope(tile->kind) && tile->shape_count == 0;
}

/* For merging, a slope counts as solid. */
static grz_tile_kind base_kind(grz_tile_kind kind) {
    return is_slope(kind) ? GRZ_TILE_SOLID : kind;
}

/* Whether all of `b` lies inside the slope `a`. */
static bool slope_covers(const grz_tile *a, const grz_tile *b, grz_vec size) {
    bool covered =
        is_slope(a->kind) &&
        (!is_slope(b->kind) || (a->kind == b->kind && a->left >= b->left && a->right >= b->right));
    for (int32_t i = 0; covered && i < b->shape_count; i++) {
        const convex_polygon c = grzi_corners_of(&b->shapes[i]);
        for (int32_t k = 0; k < c.count; k++) {
            const double depth =
                a->kind == GRZ_TILE_FLOOR ? size.y - c.corners[k].y : c.corners[k].y;
            covered = covered && depth <= a->left + (a->right - a->left) * c.corners[k].x / size.x;
        }
    }
    return covered;
}

/* Both have the same base kind, so the cell is the union of the two. */
static uint32_t merge_same_kind(tile_table *table, uint32_t under, uint32_t over) {
    const grz_tile below = table->entries[under].tile;
    tile_entry entry = table->entries[over];
    if (is_full(&entry.tile) ||
        (!is_full(&below) && slope_covers(&entry.tile, &below, table->tile_size))) {
        return over;
    }
    if (is_full(&below) || slope_covers(&below, &entry.tile, table->tile_size)) {
        return under;
    }
    shape_list list = {0};
    append_tile_shapes(table->ctx, &list, &below, table->tile_size);
    append_tile_shapes(table->ctx, &list, &entry.tile, table->tile_size);
    entry.tile = grzi_simplest_tile(base_kind(entry.tile.kind), list, table->tile_size);
    const uint32_t value = grzi_intern_tile(table, entry);
    grzi_drop_shapes(table->ctx, &list);
    return value;
}

static uint32_t merge_values(tile_table *table, uint32_t under, uint32_t over, int32_t column,
                             int32_t row) {
    const grz_tile_kind below = base_kind(table->entries[under].tile.kind);
    const grz_tile_kind above = base_kind(table->entries[over].tile.kind);
    if (below == above) {
        return merge_same_kind(table, under, over);
    }
    const bool keep_under = priority(below) > priority(above);
    const grz_tile *const kept = &table->entries[keep_under ? under : over].tile;
    const grz_tile_kind lost = keep_under ? above : below;
    if (lost != GRZ_TILE_EMPTY && !(kept->kind == GRZ_TILE_SOLID && is_full(kept))) {
        grzi_warn(table->ctx,
                  "a cell has one kind, so at column %d, row %d (and in cells like it) the %s part "
                  "hides the %s part",
                  column, row, kind_name(base_kind(kept->kind)), kind_name(lost));
    }
    return keep_under ? under : over;
}

void grzi_merge_cell(tile_table *table, sparse_grid *grid, int32_t column, int32_t row,
                     uint32_t value) {
    uint32_t *const cell = grzi_sparse_cell(table->ctx, grid, column, row);
    if (*cell != 0 && *cell != value) {
        const uint64_t key = pair_key(*cell, value);
        uint32_t both = grzi_hash_get(&table->by_pair, key);
        if (both == 0) {
            both = merge_values(table, *cell, value, column, row);
            grzi_hash_put(table->ctx, &table->by_pair, key, both);
        }
        value = both;
    }
    *cell = value;
}
