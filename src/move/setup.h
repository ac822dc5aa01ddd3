/* What a body moves through: a caller's map, solids and options, checked and in units. */
#ifndef GRAZE_SRC_MOVE_SETUP_H
#define GRAZE_SRC_MOVE_SETUP_H

#include <graze/move.h>

#include "tiles/map.h"

/* A grz_solid in units. One whose box has no area is not there. */
typedef struct solid_box {
    aabb box;
    vec by;
    bool one_way;
} solid_box;

/* Solids in whatever form their owner keeps them. `get` is asked for each several times in a move,
 * and gives numbers that are within the limits. */
typedef struct solid_list {
    solid_box (*get)(const void *items, int32_t index);
    const void *items;
    int32_t count;
} solid_list;

/* What a body moves through, and by which rules. */
typedef struct move_setup {
    tile_view view; /* its `map` is NULL if there is none */
    solid_list solids;
    bool drop_through, stay_grounded;
    grz_fixed nudge;
    uint32_t nudge_sides;
    grz_touch *touches;
    int32_t touch_capacity;
} move_setup;

/* Checks a caller's map and options, either of which may be NULL. A caller with solids of its own
 * then replaces `out->solids`. */
grz_status grzi_move_setup(move_setup *out, const grz_tilemap *map,
                           const grz_move_options *options);

#endif
