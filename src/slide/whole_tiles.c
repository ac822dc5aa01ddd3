#include "slide/whole_tiles.h"

#include "slide/surface.h"

enum { OTHER_FILLING = 16, LAST_FILLING = UINT8_MAX + 1 };

void grzi_whole_tiles_open(whole_tiles *out, const early_out_map *map, const grz_tilemap *tiles,
                           bool may_push) {
    out->map = map;
    out->may_push = may_push;
    for (uint32_t value = 0; value < LAST_FILLING; value++) {
        const grz_tile_kind kind = value_kind(tiles, value);
        const bool whole =
            kind == GRZ_TILE_SOLID && (!tiles->tiles || tiles->tiles[value].shape_count == 0);
        out->fillings[value] = kind == GRZ_TILE_EMPTY ? 0 : whole ? 1 : OTHER_FILLING;
    }
    out->fillings[LAST_FILLING] = tiles->tiles ? OTHER_FILLING : 1;
}

/* A path along one axis, seen from the line between the two cells that it lies on. */
typedef struct axis_path {
    int32_t cell;         /* the first of them */
    grz_fixed past[2];    /* how far the core starts past the line, into the first and the second */
    grz_fixed nearest[2]; /* and the least that it is past on the way */
    grz_fixed furthest[2];
} axis_path;

ALWAYS_INLINE bool read_axis_path(axis_path *out, const cell_divider *axis, grz_fixed low,
                                  grz_fixed high, grz_fixed radius, grz_fixed by) {
    const grz_fixed back = min32(by, 0);
    const grz_fixed forth = max32(by, 0);
    const grz_fixed first = low - radius + back - axis->origin;
    out->cell = axis->reciprocal ? first / axis->tile : first >> axis->shift;
    const grz_fixed line = (out->cell + 1) * axis->tile;
    out->past[0] = line + axis->origin - low;
    out->past[1] = high - axis->origin - line;
    out->nearest[0] = out->past[0] - forth;
    out->nearest[1] = out->past[1] + back;
    out->furthest[0] = out->past[0] - back;
    out->furthest[1] = out->past[1] + forth;
    return (first >= 0) & (line < axis->length) & (out->furthest[1] + radius <= axis->tile);
}

ALWAYS_INLINE uint32_t filling_at(const whole_tiles *tiles, size_t index) {
    const uint32_t value = cell_value(tiles->map->cells, tiles->map->bytes, index);
    return tiles->fillings[value < LAST_FILLING ? value : LAST_FILLING];
}

/* The moves along one axis that the walls allow. */
typedef struct move_range {
    grz_fixed low, high;
} move_range;

/* `walls` has a bit for a wall on the first cell's side, and one for the second's. */
static move_range range_between(const axis_path *path, uint32_t walls, grz_fixed radius) {
    return (move_range){walls & 1 ? path->past[0] + radius : -FIXED_HUGE,
                        walls & 2 ? -path->past[1] - radius : FIXED_HUGE};
}

/* Finds the walls, or returns false if the body may meet the corner in the middle. */
ALWAYS_INLINE bool find_walls(const whole_tiles *tiles, const tile_slide *slide, move_range *x_range,
                              move_range *y_range) {
    const early_out_map *map = tiles->map;
    const aabb core = slide->core;
    const grz_fixed radius = slide->radius;
    axis_path x;
    axis_path y;
    if (!read_axis_path(&x, &map->x, core.min.x, core.max.x, radius, slide->move.x) ||
        !read_axis_path(&y, &map->y, core.min.y, core.max.y, radius, slide->move.y)) {
        return false;
    }
    const size_t top = (size_t)y.cell * (size_t)map->columns + (size_t)x.cell;
    const size_t bottom = top + (size_t)map->columns;
    const uint32_t solid = filling_at(tiles, top) | filling_at(tiles, top + 1) << 1 |
                           filling_at(tiles, bottom) << 2 | filling_at(tiles, bottom + 1) << 3;
    if (solid >= OTHER_FILLING) {
        return false;
    }
    /* Closer than this to the end of a side, the engine looks for a seam. */
    const grz_fixed beside = radius > 2 * SEAM_LIP ? 0 : 4 * SEAM_LIP;
    uint32_t x_walls = 0;
    uint32_t y_walls = 0;
    bool on_corner = false;
    for (uint32_t left = solid; left; left &= left - 1) {
        const int32_t cell = lowest_bit(left);
        const int32_t column = cell & 1;
        const int32_t row = cell >> 1;
        const uint32_t upright = (solid >> (cell ^ 2) & 1) | (y.nearest[row] >= beside);
        const uint32_t level = (solid >> (cell ^ 1) & 1) | (x.nearest[column] >= beside);
        const vec gap = {min32(x.furthest[column], 0), min32(y.furthest[row], 0)};
        x_walls |= upright << column;
        y_walls |= level << row;
        on_corner |= !(upright | level) & (vec_dot(gap, gap) <= (int64_t)radius * radius);
    }
    *x_range = range_between(&x, x_walls, radius);
    *y_range = range_between(&y, y_walls, radius);
    return !on_corner;
}

static vec clamp_move(vec move, move_range x, move_range y) {
    return (vec){clamp32(move.x, x.low, x.high), clamp32(move.y, y.low, y.high)};
}

bool grzi_slide_on_whole_tiles(const whole_tiles *tiles, tile_slide *slide) {
    for (int32_t pushes = 0; pushes < 2; pushes++) {
        move_range x;
        move_range y;
        if (longer_side(slide->move) > MAX_EXTENT || !find_walls(tiles, slide, &x, &y) ||
            x.low > x.high || y.low > y.high) {
            return false;
        }
        const vec push = clamp_move((vec){0, 0}, x, y);
        if (vec_is_zero(push)) {
            const vec travel = clamp_move(slide->move, x, y);
            slide->core = aabb_shift(slide->core, travel);
            slide->hit = !vec_equal(travel, slide->move);
            return true;
        }
        /* With its centre outside the walls, a circle's shortest way out is straight back. */
        if (!tiles->may_push || longer_side(push) >= slide->radius) {
            return false;
        }
        slide->core = aabb_shift(slide->core, push);
    }
    return false;
}
