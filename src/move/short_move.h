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

short_move grzi_short_move(const move_setup *setup, vec at, vec size, vec by);

/* The same for a body that walks with `stay_grounded` on unbroken ground, slopes included. */
short_move grzi_short_walk(const move_setup *setup, vec at, vec size, vec by);

ALWAYS_INLINE short_move try_fast_paths(const move_setup *setup, vec at, vec size, vec by) {
    if (setup->stay_grounded && by.y > 0) {
        const short_move walk = grzi_short_walk(setup, at, size, by);
        if (walk.taken) {
            return walk;
        }
    }
    return grzi_short_move(setup, at, size, by);
}

#endif
