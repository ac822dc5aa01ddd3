/* The fast paths. Most moves are short and among whole tiles or on the ground, and need no cast. */
#ifndef GRAZE_SRC_MOVE_SHORT_MOVE_H
#define GRAZE_SRC_MOVE_SHORT_MOVE_H

#include "move/setup.h"

typedef struct short_move {
    vec travel;
    uint32_t blocked;
    bool taken; /* if not, the move needs the general path */
} short_move;

/* A place along one axis of a map, at or after its origin. */
typedef struct cell_place {
    int32_t cell;
    grz_fixed rest;
} cell_place;

ALWAYS_INLINE cell_place place_in_cells(grz_fixed offset, grz_fixed tile) {
    if ((tile & (tile - 1)) == 0) {
        return (cell_place){offset >> lowest_bit((uint32_t)tile), offset & (tile - 1)};
    }
    return (cell_place){offset / tile, offset % tile};
}

static inline bool fast_paths_apply(const move_setup *setup) {
    const grz_tilemap *map = setup->view.map;
    return map && map->cells && !setup->touches && setup->rounding.feet_doubt == 0;
}

/* A flat move covers no cells below it, where a slope to follow would lie. */
static inline bool may_follow_unseen_slope(const move_setup *setup, vec by) {
    return setup->stay_grounded && by.y == 0;
}

static inline bool nears_a_solid(const move_setup *setup, aabb path) {
    return (setup->solids.count > 0 || setup->searched) && grzi_nears_a_solid(setup, path);
}

short_move grzi_short_move(const move_setup *setup, vec at, vec size, vec by);

/* The same for a body that walks with `stay_grounded` on unbroken ground, slopes included. */
short_move grzi_short_walk(const move_setup *setup, vec at, vec size, vec by);

ALWAYS_INLINE bool cell_is_empty(const tile_view *view, size_t index) {
    return value_kind(view->map, cell_value(view->map->cells, view->bytes, index)) ==
           GRZ_TILE_EMPTY;
}

/* The batch's early-out for one body: whether a box lies on at most two by two cells, all empty. */
ALWAYS_INLINE bool lies_in_the_open(const tile_view *view, aabb box) {
    if (!aabb_contains(view->bounds, box) || aabb_is_empty(box)) {
        return false;
    }
    const vec tile = view->tile;
    const cell_place x = place_in_cells(box.min.x - view->bounds.min.x, tile.x);
    const cell_place y = place_in_cells(box.min.y - view->bounds.min.y, tile.y);
    const vec end = {x.rest + box.max.x - box.min.x, y.rest + box.max.y - box.min.y};
    if (end.x > 2 * tile.x || end.y > 2 * tile.y) {
        return false;
    }
    const size_t columns = (size_t)view->map->columns;
    const size_t top = (size_t)y.cell * columns + (size_t)x.cell;
    const size_t bottom = top + columns * (end.y > tile.y);
    const size_t across = end.x > tile.x;
    if (view->bytes == 1 && !view->map->tiles) {
        const uint8_t *cells = view->map->cells;
        return (cells[top] | cells[top + across] | cells[bottom] | cells[bottom + across]) == 0;
    }
    return cell_is_empty(view, bottom) && cell_is_empty(view, bottom + across) &&
           cell_is_empty(view, top) && cell_is_empty(view, top + across);
}

/* Tries each fast path, the cheapest first. */
ALWAYS_INLINE short_move try_fast_paths(const move_setup *setup, aabb body, vec by) {
    if (!fast_paths_apply(setup) || may_follow_unseen_slope(setup, by)) {
        return (short_move){.taken = false};
    }
    const aabb path = aabb_swept(body, by);
    if (lies_in_the_open(&setup->view, path) && !nears_a_solid(setup, path)) {
        return (short_move){by, 0, true};
    }
    const vec size = vec_sub(body.max, body.min);
    if (setup->stay_grounded && by.y > 0) {
        const short_move walk = grzi_short_walk(setup, body.min, size, by);
        if (walk.taken) {
            return walk;
        }
    }
    return grzi_short_move(setup, body.min, size, by);
}

#endif
