/* Unbroken ground with nothing above it is a height field. A body that stands on it, presses down
 * and keeps to it ends at its full x, resting on the highest point beneath it there.
 *
 * Heights are y times the width of a tile, which makes them whole numbers. */
#include "move/short_move.h"

/* The ground's y at the two sides of a column. */
typedef struct column_ground {
    grz_fixed left, right;
} column_ground;

ALWAYS_INLINE const grz_tile *tile_in(const tile_view *view, int32_t column, int32_t row) {
    static const grz_tile nothing = {.kind = GRZ_TILE_EMPTY};
    const grz_tilemap *map = view->map;
    const size_t index = (size_t)row * (size_t)map->columns + (size_t)column;
    const uint32_t value = cell_value(map->cells, view->bytes, index);
    return value < (uint32_t)map->tile_count ? &map->tiles[value] : &nothing;
}

/* Finds the first tile of a column in some rows. Returns false unless that is plain ground. */
ALWAYS_INLINE bool find_ground(const tile_view *view, int32_t column, int32_t row, int32_t last_row,
                               column_ground *ground) {
    const grz_tile *tile = tile_in(view, column, row);
    while (tile->kind == GRZ_TILE_EMPTY && row < last_row) {
        tile = tile_in(view, column, ++row);
    }
    const grz_fixed height = view->tile.y;
    if (tile->kind != GRZ_TILE_FLOOR) {
        *ground = (column_ground){row * height, row * height};
        return tile->kind == GRZ_TILE_SOLID && tile->shape_count == 0;
    }
    const uint32_t left = (uint32_t)to_fixed(tile->left);
    const uint32_t right = (uint32_t)to_fixed(tile->right);
    const uint32_t bottom = (uint32_t)((row + 1) * height);
    *ground = (column_ground){(grz_fixed)(bottom - left), (grz_fixed)(bottom - right)};
    return left <= (uint32_t)height && right <= (uint32_t)height && (left | right) != 0;
}

/* The highest of a column's ground from `low` to `high`, which count from its left side. */
ALWAYS_INLINE int64_t highest_ground(column_ground ground, grz_fixed low, grz_fixed high,
                                     grz_fixed width) {
    const grz_fixed x = ground.right < ground.left ? min32(high, width) : max32(low, 0);
    const int64_t height = (int64_t)ground.left * width + (int64_t)(ground.right - ground.left) * x;
    return low < width && high > 0 ? height : INT64_MAX;
}

/* The highest ground beneath parts of a walk. */
typedef struct walk_heights {
    int64_t start, end;
    int64_t before_valley,
        after_valley; /* on slopes that fall to the right, and later ones that rise */
} walk_heights;

/* Whether the body's weight may pass from one side of a valley to the other. Where it does so
 * depends on rounding, so that is left to the general path. */
ALWAYS_INLINE bool crosses_valley(const walk_heights *heights, grz_fixed width) {
    const int64_t lowest = max64(heights->start, heights->end);
    return max64(heights->before_valley, heights->after_valley) < lowest + 2 * width;
}

short_move grzi_short_walk(const move_setup *setup, vec at, vec size, vec by) {
    const tile_view *view = &setup->view;
    const short_move none = {.taken = false};
    const vec tile = view->tile;
    const vec low = vec_sub(at, view->bounds.min);
    const grz_fixed left = low.x + min32(by.x, 0);
    const grz_fixed right = low.x + size.x + max32(by.x, 0);
    const grz_fixed feet = low.y + size.y;
    if (!fast_paths_apply(setup) || !view->map->tiles || !in_range(by.x, tile.x) ||
        (setup->nudge > 0 && setup->nudge_sides & GRZ_DOWN) || min32(size.x, size.y) == 0 ||
        left < 0 || right > view->bounds.max.x - view->bounds.min.x || low.y < tile.y ||
        feet >= view->bounds.max.y - view->bounds.min.y) {
        return none;
    }
    /* In a tile's width the ground rises or falls by a tile at most. */
    const int32_t first_row = place_in_cells(low.y, tile.y).cell - 1;
    const int32_t last_row = min32(place_in_cells(feet, tile.y).cell + 2, view->map->rows - 1);

    walk_heights heights = {INT64_MAX, INT64_MAX, INT64_MAX, INT64_MAX};
    column_ground ground = {0, 0};
    int32_t column = place_in_cells(left, tile.x).cell;
    for (grz_fixed side = column * tile.x; side < right; side += tile.x, column++) {
        const grz_fixed joint = ground.right;
        if (!find_ground(view, column, first_row, last_row, &ground) ||
            (side > left && ground.left != joint)) {
            return none;
        }
        const grz_fixed x = low.x - side;
        const int64_t start = highest_ground(ground, x, x + size.x, tile.x);
        const int64_t end = highest_ground(ground, x + by.x, x + by.x + size.x, tile.x);
        const int64_t anywhere = highest_ground(ground, left - side, right - side, tile.x);
        const bool falls = ground.right > ground.left;
        const bool rises_again = (ground.right < ground.left) & (heights.before_valley < INT64_MAX);
        heights.start = min64(heights.start, start);
        heights.end = min64(heights.end, end);
        heights.after_valley = min64(heights.after_valley, rises_again ? anywhere : INT64_MAX);
        heights.before_valley = min64(heights.before_valley, falls ? anywhere : INT64_MAX);
    }
    const bool stands = (uint64_t)(heights.start - (int64_t)feet * tile.x) < (uint64_t)tile.x;
    const aabb path = {{at.x + min32(by.x, 0), at.y - tile.y},
                       {at.x + size.x + max32(by.x, 0), at.y + size.y + tile.y}};
    if (!stands || crosses_valley(&heights, tile.x) || nears_a_solid(setup, path)) {
        return none;
    }
    return (short_move){{by.x, (grz_fixed)(heights.end / tile.x) - feet}, GRZ_DOWN, true};
}
