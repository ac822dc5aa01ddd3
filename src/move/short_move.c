/* A body that goes at most one tile on each axis sweeps a window of three by three regions. Seen in
 * the direction of travel, a region's column is the one at the body's Back, the Middle ones that it
 * also covers (there may be none), or the New one that it enters (if any). So is its row:
 *
 *     BB MB NB
 *     BM MM NM     The body starts in the four at the top left.
 *     BN MN NN
 *
 * Which regions are solid, and the order in which the body's edges cross their lines, decide the
 * move. A branch on any of that would often be mispredicted, so the code has few. */
#include "move/short_move.h"

enum {
    REGION_BB = 1 << 0,
    REGION_MB = 1 << 1,
    REGION_NB = 1 << 2,
    REGION_BM = 1 << 3,
    REGION_MM = 1 << 4,
    REGION_NM = 1 << 5,
    REGION_BN = 1 << 6,
    REGION_MN = 1 << 7,
    REGION_NN = 1 << 8,
    START_REGIONS = REGION_BB | REGION_MB | REGION_BM | REGION_MM,
    NEW_ROW = REGION_BN | REGION_MN | REGION_NN,
    REGION_COUNT = 9
};

/* What a cell holds, placed for the region BB. A word of regions has nine bits for each. */
enum {
    CELL_SOLID = 1,
    CELL_ONE_WAY = 1 << REGION_COUNT,
    CELL_COMPLEX = 1 << 2 * REGION_COUNT /* a slope or a shape, which needs the general path */
};

/* One axis of a move, seen in its direction. */
typedef struct region_axis {
    int32_t step;       /* 1 or -1 */
    grz_fixed speed;    /* the length of the move */
    grz_fixed gap;      /* from the body's front to the next line between cells */
    grz_fixed to_leave; /* from its back to the end of that cell */
    int32_t back;       /* the column or row of its back */
    int32_t middle;     /* how many more it covers */
    int32_t beyond;     /* the same, with the new one */
} region_axis;

/* How many more units of its cell lie ahead of a place. `backward` has all bits set or none.
 *
 *     forward:   tile + ~rest, which is tile - 1 - rest
 *     backward:     0 +  rest
 */
ALWAYS_INLINE grz_fixed units_ahead(cell_place place, grz_fixed tile, int32_t backward) {
    const grz_fixed tile_if_forward = tile & ~backward;
    const grz_fixed rest_inverted_if_forward = ~place.rest ^ backward;
    return tile_if_forward + rest_inverted_if_forward;
}

/* `low` is the body's place from the map's origin, and all of its path is inside the map. */
ALWAYS_INLINE region_axis region_axis_of(grz_fixed low, grz_fixed size, grz_fixed by,
                                         grz_fixed tile) {
    const int32_t backward = by >> 31;
    /* The body's hindmost unit, and its foremost. */
    const cell_place back = place_in_cells(low + ((size - 1) & backward), tile);
    const cell_place front = place_in_cells(low + ((size - 1) & ~backward), tile);
    region_axis axis = {.step = backward | 1,
                        .speed = (by ^ backward) - backward, /* negated if backward */
                        .gap = units_ahead(front, tile, backward),
                        .to_leave = units_ahead(back, tile, backward) + 1,
                        .back = back.cell};
    axis.middle = (front.cell - axis.back) * axis.step;
    axis.beyond = axis.middle + (axis.speed > axis.gap);
    return axis;
}

static uint32_t tile_class(const grz_tile *tile) {
    if (tile->kind == GRZ_TILE_EMPTY) {
        return 0;
    }
    if ((uint32_t)tile->kind > GRZ_TILE_TRIGGER || tile->shape_count != 0) {
        return CELL_COMPLEX;
    }
    return tile->kind == GRZ_TILE_SOLID     ? CELL_SOLID
           : tile->kind == GRZ_TILE_ONE_WAY ? CELL_ONE_WAY
                                            : 0;
}

/* `bare` is for a map of bytes with no table, which gets code of its own. */
ALWAYS_INLINE uint32_t cell_class(const tile_view *view, bool bare, ptrdiff_t index) {
    const grz_tilemap *map = view->map;
    const uint32_t value = cell_value(map->cells, bare ? 1 : view->bytes, (size_t)index);
    if (bare || !map->tiles) {
        return value != 0;
    }
    return value < (uint32_t)map->tile_count ? tile_class(&map->tiles[value]) : 0;
}

/* Which of the three regions along an axis holds the cell that is `i` on from the back. */
ALWAYS_INLINE int32_t region_of(const region_axis *axis, int32_t i) {
    return (i > 0) + (i > axis->middle);
}

/* To read the last cell twice costs less than a loop whose length is hard to guess. */
ALWAYS_INLINE uint32_t read_region_row(const tile_view *view, bool bare, const region_axis *x,
                                       const region_axis *y, int32_t row) {
    const ptrdiff_t back = (ptrdiff_t)(y->back + row * y->step) * view->map->columns + x->back;
    uint32_t regions =
        cell_class(view, bare, back) | cell_class(view, bare, back + x->beyond * x->step)
                                           << region_of(x, x->beyond);
    for (int32_t i = 1; i < x->beyond; i++) {
        regions |= cell_class(view, bare, back + i * x->step) << 1; /* from BB to MB */
    }
    return regions << 3 * region_of(y, row);
}

ALWAYS_INLINE uint32_t read_regions(const tile_view *view, bool bare, const region_axis *x,
                                    const region_axis *y) {
    uint32_t regions = read_region_row(view, bare, x, y, y->beyond);
    int32_t row = 0;
    do {
        regions |= read_region_row(view, bare, x, y, row);
    } while (++row < y->beyond);
    return regions;
}

ALWAYS_INLINE uint32_t bits_if(bool condition, uint32_t bits) {
    return condition * bits;
}

/* Rules 2 and 3, given the regions that would stop x and those that would stop y. */
ALWAYS_INLINE void decide_regions(uint32_t walls, uint32_t floors, const region_axis *x,
                                  const region_axis *y, bool *x_blocked, bool *y_blocked) {
    /* Times, each multiplied by both speeds. */
    const int64_t x_enters = (int64_t)x->gap * y->speed;
    const int64_t y_enters = (int64_t)y->gap * x->speed;
    const bool y_first = y_enters < x_enters;
    const bool in_back_row = x_enters < (int64_t)y->to_leave * x->speed;
    const bool in_back_column = y_enters < (int64_t)x->to_leave * y->speed;
    /* Where the body is on one axis, as it enters the new line of the other, says which regions of
     * that line it enters. */
    const bool wall =
        walls & (REGION_NM | bits_if(in_back_row, REGION_NB) | bits_if(y_first, REGION_NN));
    const bool floor =
        floors & (REGION_MN | bits_if(in_back_column, REGION_BN) | bits_if(!y_first, REGION_NN));
    const bool wall_first = wall & !(floor & y_first);
    const bool floor_first = floor & !wall_first;

    /* What the body hits as it slides, once the other axis has stopped flush. */
    const bool then_wall = walls & (REGION_NM | bits_if(y->gap < y->to_leave, REGION_NB));
    const bool then_floor = floors & (REGION_MN | bits_if(x->gap < x->to_leave, REGION_BN));
    *x_blocked = wall_first | (floor_first & then_wall);
    *y_blocked = floor_first | (wall_first & then_floor);
}

ALWAYS_INLINE bool path_is_short(grz_fixed low, grz_fixed size, grz_fixed by, grz_fixed tile,
                                 grz_fixed length) {
    return in_range(by, tile) && size > 0 && (low | (low + by)) >= 0 &&
           low + size + max32(by, 0) <= length;
}

short_move grzi_short_move(const move_setup *setup, vec at, vec size, vec by) {
    const tile_view *view = &setup->view;
    const vec low = vec_sub(at, view->bounds.min);
    const vec length = vec_sub(view->bounds.max, view->bounds.min);
    const short_move none = {.taken = false};
    if (!fast_paths_apply(setup) || may_follow_unseen_slope(setup, by) ||
        !path_is_short(low.x, size.x, by.x, view->tile.x, length.x) ||
        !path_is_short(low.y, size.y, by.y, view->tile.y, length.y) ||
        (setup->solids.count > 0 &&
         grzi_nears_a_solid(setup, aabb_swept((aabb){at, vec_add(at, size)}, by)))) {
        return none;
    }
    const region_axis x = region_axis_of(low.x, size.x, by.x, view->tile.x);
    const region_axis y = region_axis_of(low.y, size.y, by.y, view->tile.y);
    const uint32_t regions = view->bytes == 1 && !view->map->tiles
                                 ? read_regions(view, true, &x, &y)
                                 : read_regions(view, false, &x, &y);
    const bool lands = !setup->drop_through & (by.y > 0);
    const uint32_t one_ways = regions >> REGION_COUNT;
    const uint32_t floors = regions | (one_ways & bits_if(lands, NEW_ROW));
    bool x_blocked;
    bool y_blocked;
    decide_regions(regions, floors, &x, &y, &x_blocked, &y_blocked);

    /* GRZ_LEFT is the bit below GRZ_RIGHT, and GRZ_UP the bit below GRZ_DOWN. */
    const uint32_t x_side = (uint32_t)GRZ_RIGHT >> (by.x < 0);
    const uint32_t y_side = (uint32_t)GRZ_DOWN >> (by.y < 0);
    const uint32_t blocked = bits_if(x_blocked, x_side) | bits_if(y_blocked, y_side);
    const bool has_complex_cell = regions >= CELL_COMPLEX;
    const bool starts_inside = regions & START_REGIONS;
    if (has_complex_cell || starts_inside || (setup->nudge > 0 && blocked & setup->nudge_sides) ||
        (setup->step_up > 0 && x_blocked)) {
        return none;
    }
    const vec lost = {x_blocked * (x.speed - x.gap) * x.step,
                      y_blocked * (y.speed - y.gap) * y.step};
    return (short_move){vec_sub(by, lost), blocked, true};
}
