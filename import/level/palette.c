#include "level/palette.h"

#include <stdlib.h>
#include <string.h>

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

palette grzi_start_palette(job *j) {
    palette p = {.job = j};
    APPEND(j, SCRATCH, p.swatches, p.count)->legend = (grz_legend){.name = "", .tileset = ""};
    return p;
}

static uint64_t stir_text(job *j, uint64_t hash, const char *text) {
    grzi_spend(j, BUDGET_STEPS, (int64_t)strlen(text));
    for (; *text; text++) {
        hash = stir(hash, (uint8_t)*text);
    }
    return hash;
}

static uint32_t flips_of(const grz_legend *l) {
    return (uint32_t)(l->flip_x | l->flip_y << 1 | l->flip_diagonal << 2);
}

static uint64_t hash_of(job *j, const swatch *s) {
    uint64_t hash = stir(s->tile.kind, pair_key(s->legend.id, flips_of(&s->legend) << 8));
    hash = stir(hash, pair_key((uint32_t)grz_to_fixed(s->tile.left),
                               (uint32_t)grz_to_fixed(s->tile.right)));
    for (int32_t i = 0; i < s->tile.shape_count; i++) {
        const grz_shape *const shape = &s->tile.shapes[i];
        hash = stir(hash, pair_key(shape->kind, (uint32_t)shape->radius));
        for (int32_t k = 0; k < shape->count; k++) {
            hash = stir(hash, pair_key((uint32_t)shape->points[k].x, (uint32_t)shape->points[k].y));
        }
    }
    return stir_text(j, hash, s->legend.name);
}

static bool same_shape(const grz_shape *a, const grz_shape *b) {
    return a->kind == b->kind && a->count == b->count && a->radius == b->radius &&
           memcmp(a->points, b->points, (size_t)a->count * sizeof *a->points) == 0;
}

static bool same_tile(const grz_tile *a, const grz_tile *b) {
    bool same = a->kind == b->kind && a->left == b->left && a->right == b->right &&
                a->shape_count == b->shape_count;
    for (int32_t i = 0; same && i < a->shape_count; i++) {
        same = same_shape(&a->shapes[i], &b->shapes[i]);
    }
    return same;
}

static bool same_swatch(const swatch *a, const swatch *b) {
    return same_tile(&a->tile, &b->tile) && a->legend.id == b->legend.id &&
           flips_of(&a->legend) == flips_of(&b->legend) &&
           strcmp(a->legend.name, b->legend.name) == 0;
}

uint32_t grzi_value_of(palette *p, swatch s) {
    job *const j = p->job;
    uint64_t key = hash_of(j, &s);
    for (uint32_t value = 0; (value = grzi_look_up(&p->by_content, key)) != 0; key++) {
        if (same_swatch(&p->swatches[value], &s)) {
            return value;
        }
    }
    if (p->count >= MAX_TILES) {
        grzi_fail(j, GRZ_ERROR_LIMIT, "this is past the limit of %lld different tiles",
                  (long long)MAX_TILES);
    }
    shape_list copy = {0};
    for (int32_t i = 0; i < s.tile.shape_count; i++) {
        grzi_add_shape(j, &copy, &s.tile.shapes[i]);
    }
    s.tile.shapes = copy.shapes;
    grzi_enter(j, &p->by_content, key, (uint32_t)p->count);
    *APPEND(j, SCRATCH, p->swatches, p->count) = s;
    return (uint32_t)p->count - 1;
}

/* Two boxes are one if either holds the other, or if they meet along a whole side. */
static bool join_boxes(grz_shape *a, const grz_shape *b) {
    if (a->kind != GRZ_BOX || b->kind != GRZ_BOX) {
        return same_shape(a, b);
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
        const affine upturned = grzi_then(scaling(1, -1), shifting(0, size.y));
        grzi_add_polygon(j, list, corners, 4,
                         tile->kind == GRZ_TILE_FLOOR ? upturned : shifting(0, 0));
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
        const convex c = grzi_corners_of(&b->shapes[i]);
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
    if (fills(&s.tile) || (!fills(&below) && slope_covers(&s.tile, &below, p->tile))) {
        return over;
    }
    if (fills(&below) || slope_covers(&below, &s.tile, p->tile)) {
        return under;
    }
    shape_list list = {0};
    gather(p->job, &list, &below, p->tile);
    gather(p->job, &list, &s.tile, p->tile);
    s.tile = grzi_tile_of(matter(s.tile.kind), list, p->tile);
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

static int by_key(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

void grzi_export_palette(const palette *p, uint32_t *used, grz_level *level) {
    job *const j = p->job;
    uint64_t *const order = grzi_allocate(j, SCRATCH, p->count, sizeof *order);
    int32_t count = 1;
    for (int32_t i = 1; i < p->count; i++) {
        if (used[i]) {
            order[count++] = pair_key(p->swatches[i].legend.id, (uint32_t)i);
        }
    }
    qsort(order, (size_t)count, sizeof *order, by_key);
    grz_tile *const tiles = grzi_allocate(j, KEPT, count, sizeof *tiles);
    grz_legend *const legend = grzi_allocate(j, KEPT, count, sizeof *legend);
    for (int32_t i = 0; i < count; i++) {
        const swatch *const s = &p->swatches[(uint32_t)order[i]];
        used[(uint32_t)order[i]] = (uint32_t)i;
        tiles[i] = s->tile;
        tiles[i].shapes = grzi_keep(j, s->tile.shapes);
        legend[i] = s->legend;
    }
    level->legend = legend;
    level->map.tiles = tiles;
    level->map.tile_count = count;
    level->map.cell_bytes = count <= 0x100 ? 1 : count <= 0x10000 ? 2 : 4;
}
