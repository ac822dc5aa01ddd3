#include "slide/whole_tiles.h"

#include "slide/round_corner.h"
#include "slide/touch.h"

void grzi_whole_tiles_open(whole_tiles *out, const early_out_map *map, const grz_tilemap *tiles,
                           bool may_push) {
    out->map = map;
    out->may_push = may_push;
    for (uint32_t value = 0; value < LAST_FILLING; value++) {
        const grz_tile_kind kind = value_kind(tiles, value);
        const bool plain =
            kind == GRZ_TILE_EMPTY || !tiles->tiles || tiles->tiles[value].shape_count == 0;
        const bool empty = kind == GRZ_TILE_EMPTY || (plain && kind == GRZ_TILE_TRIGGER);
        const bool whole = plain && kind == GRZ_TILE_SOLID;
        out->fillings[value] = empty ? EMPTY_FILLING : whole ? WHOLE_FILLING : OTHER_FILLING;
    }
    out->fillings[LAST_FILLING] = tiles->tiles ? OTHER_FILLING : WHOLE_FILLING;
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
    const grz_fixed first = low - radius + back;
    out->cell = cell_along(axis, first);
    const grz_fixed line = (out->cell + 1) * axis->tile;
    out->past[0] = line + axis->origin - low;
    out->past[1] = high - axis->origin - line;
    out->nearest[0] = out->past[0] - forth;
    out->nearest[1] = out->past[1] + back;
    out->furthest[0] = out->past[0] - back;
    out->furthest[1] = out->past[1] + forth;
    return (first >= axis->origin) & (line < axis->length) &
           (out->furthest[1] + radius <= axis->tile);
}

ALWAYS_INLINE uint32_t filling_at(const whole_tiles *tiles, size_t index) {
    return value_filling(tiles, cell_value(tiles->map->cells, tiles->map->bytes, index));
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

/* The two by two cells under a path. */
typedef struct cell_square {
    axis_path x, y;
    uint32_t solid; /* a bit for each, in reading order */
} cell_square;

ALWAYS_INLINE bool read_square(cell_square *out, const whole_tiles *tiles,
                               const tile_slide *slide) {
    const early_out_map *map = tiles->map;
    const aabb core = slide->core;
    if (!read_axis_path(&out->x, &map->x, core.min.x, core.max.x, slide->radius, slide->move.x) ||
        !read_axis_path(&out->y, &map->y, core.min.y, core.max.y, slide->radius, slide->move.y)) {
        return false;
    }
    const size_t top = (size_t)out->y.cell * (size_t)map->columns + (size_t)out->x.cell;
    const size_t bottom = top + (size_t)map->columns;
    out->solid = filling_at(tiles, top) | filling_at(tiles, top + 1) << 1 |
                 filling_at(tiles, bottom) << 2 | filling_at(tiles, bottom + 1) << 3;
    return out->solid < OTHER_FILLING;
}

/* Finds the walls, or returns false if the body may meet the corner in the middle. */
ALWAYS_INLINE bool find_walls(const cell_square *square, grz_fixed radius, move_range *x_range,
                              move_range *y_range) {
    /* Closer than this to the end of a side, the engine looks for a seam. */
    const grz_fixed beside = radius > 2 * SEAM_LIP ? 0 : 4 * SEAM_LIP;
    const uint32_t solid = square->solid;
    uint32_t x_walls = 0;
    uint32_t y_walls = 0;
    bool on_corner = false;
    for (uint32_t left = solid; left; left &= left - 1) {
        const int32_t cell = lowest_bit(left);
        const int32_t column = cell & 1;
        const int32_t row = cell >> 1;
        const uint32_t upright = (solid >> (cell ^ 2) & 1) | (square->y.nearest[row] >= beside);
        const uint32_t level = (solid >> (cell ^ 1) & 1) | (square->x.nearest[column] >= beside);
        const vec gap = {min32(square->x.furthest[column], 0), min32(square->y.furthest[row], 0)};
        x_walls |= upright << column;
        y_walls |= level << row;
        on_corner |= !(upright | level) & (vec_dot(gap, gap) <= (int64_t)radius * radius);
    }
    *x_range = range_between(&square->x, x_walls, radius);
    *y_range = range_between(&square->y, y_walls, radius);
    return !on_corner;
}

/* For a circle by the corner of one tile. */
static bool slide_by_corner(const whole_tiles *tiles, const cell_square *square,
                            tile_slide *slide) {
    const int32_t cell = square->solid ? lowest_bit(square->solid) : 0;
    const grz_fixed radius = slide->radius;
    /* It must stay so far within the square that it cannot sense the tiles around. */
    const vec room = {tiles->map->x.tile - radius - 8 * SEAM_LIP,
                      tiles->map->y.tile - radius - 8 * SEAM_LIP};
    const tile_corner corner = {{square->x.past[0], square->y.past[0]},
                                {cell & 1 ? 1 : -1, cell & 2 ? 1 : -1},
                                radius,
                                room};
    vec travel;
    if (square->solid != 1U << cell || radius <= 2 * SEAM_LIP ||
        !grzi_slide_round_corner(&corner, slide->move, &travel, &slide->hit)) {
        return false;
    }
    slide->core = aabb_shift(slide->core, travel);
    slide->strayed = slide->strayed || slide->hit;
    return true;
}

static vec clamp_move(vec move, move_range x, move_range y) {
    return (vec){clamp32(move.x, x.low, x.high), clamp32(move.y, y.low, y.high)};
}

bool grzi_slide_on_whole_tiles(const whole_tiles *tiles, tile_slide *slide) {
    for (int32_t pushes = 0; pushes < 2; pushes++) {
        cell_square square;
        move_range x;
        move_range y;
        if (!read_square(&square, tiles, slide)) {
            return false;
        }
        if (!find_walls(&square, slide->radius, &x, &y)) {
            return slide_by_corner(tiles, &square, slide);
        }
        if (x.low > x.high || y.low > y.high) {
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
        slide->strayed = true;
    }
    return false;
}
