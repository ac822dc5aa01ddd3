#include "level/tile_merge.h"

#include <math.h>

#include "shapes/convex.h"
#include "shapes/decompose.h"

static bool is_slope(grz_tile_kind kind) {
    return kind == GRZ_TILE_FLOOR || kind == GRZ_TILE_CEILING;
}

/* Which kind stays when two share a cell. */
static int32_t strength(grz_tile_kind kind) {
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
        const bool right = c.corners[i].x == size.x;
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

grz_tile grzi_tile_of(grz_tile_kind kind, shape_list list, grz_vec size) {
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

/* Two boxes are one if either holds the other, or if they meet along a whole side. */
static bool join_boxes(grz_shape *a, const grz_shape *b) {
    if (a->kind != GRZ_BOX || b->kind != GRZ_BOX) {
        return grzi_same_shape(a, b);
    }
    const grz_fixed_vec *const p = a->points;
    const grz_fixed_vec *const q = b->points;
    const grz_fixed_vec low = {least(p[0].x, q[0].x), least(p[0].y, q[0].y)};
    const grz_fixed_vec high = {most(p[1].x, q[1].x), most(p[1].y, q[1].y)};
    const int64_t shared = (int64_t)most(least(p[1].x, q[1].x) - most(p[0].x, q[0].x), 0) *
                           most(least(p[1].y, q[1].y) - most(p[0].y, q[0].y), 0);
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
static void gather(job *j, shape_list *list, const grz_tile *tile, grz_vec size) {
    if (is_slope(tile->kind)) {
        const grz_vec corners[] = {{0, 0}, {size.x, 0}, {size.x, tile->right}, {0, tile->left}};
        const affine upturned = grzi_compose(scaling(1, -1), translation(0, size.y));
        grzi_add_polygon(j, list, corners, 4,
                         tile->kind == GRZ_TILE_FLOOR ? upturned : translation(0, 0));
    }
    for (int32_t i = 0; i < tile->shape_count; i++) {
        bool joined = false;
        grzi_spend(j, BUDGET_STEPS, list->count);
        for (int32_t k = 0; k < list->count && !joined; k++) {
            joined = join_boxes(&list->shapes[k], &tile->shapes[i]);
        }
        if (!joined) {
            grzi_add_shape(j, list, &tile->shapes[i]);
        }
    }
}

static bool fills(const grz_tile *tile) {
    return !is_slope(tile->kind) && tile->shape_count == 0;
}

static grz_tile_kind matter(grz_tile_kind kind) {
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

/* Both are of one matter, so the cell is all that either covers. */
static uint32_t unite(palette *p, uint32_t under, uint32_t over) {
    const grz_tile below = p->swatches[under].tile;
    swatch s = p->swatches[over];
    if (fills(&s.tile) || (!fills(&below) && slope_covers(&s.tile, &below, p->tile_size))) {
        return over;
    }
    if (fills(&below) || slope_covers(&below, &s.tile, p->tile_size)) {
        return under;
    }
    shape_list list = {0};
    gather(p->job, &list, &below, p->tile_size);
    gather(p->job, &list, &s.tile, p->tile_size);
    s.tile = grzi_tile_of(matter(s.tile.kind), list, p->tile_size);
    const uint32_t value = grzi_value_of(p, s);
    grzi_drop_shapes(p->job, &list);
    return value;
}

static uint32_t combine(palette *p, uint32_t under, uint32_t over, int32_t column, int32_t row) {
    const grz_tile_kind below = matter(p->swatches[under].tile.kind);
    const grz_tile_kind above = matter(p->swatches[over].tile.kind);
    if (below == above) {
        return unite(p, under, over);
    }
    const bool keep_under = strength(below) > strength(above);
    const grz_tile *const kept = &p->swatches[keep_under ? under : over].tile;
    const grz_tile_kind lost = keep_under ? above : below;
    if (lost != GRZ_TILE_EMPTY && !(kept->kind == GRZ_TILE_SOLID && fills(kept))) {
        grzi_warn(p->job,
                  "a cell has one kind, so at column %d, row %d (and in cells like it) the %s part "
                  "hides the %s part",
                  column, row, kind_name(matter(kept->kind)), kind_name(lost));
    }
    return keep_under ? under : over;
}

void grzi_lay(palette *p, canvas *c, int32_t column, int32_t row, uint32_t value) {
    uint32_t *const cell = grzi_cell(p->job, c, column, row);
    if (*cell != 0 && *cell != value) {
        const uint64_t key = pair_key(*cell, value);
        uint32_t both = grzi_look_up(&p->by_pair, key);
        if (both == 0) {
            both = combine(p, *cell, value, column, row);
            grzi_enter(p->job, &p->by_pair, key, both);
        }
        value = both;
    }
    *cell = value;
}
