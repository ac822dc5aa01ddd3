/* A fast path: a short slide, seen from above, among tiles that are empty or wholly solid.
 *
 * A path that lies on two by two cells can meet no corner but the one in their middle. Unless it
 * does, each solid cell is an upright or a level wall, and to slide is to clamp the move. */
#ifndef GRAZE_SRC_SLIDE_WHOLE_TILES_H
#define GRAZE_SRC_SLIDE_WHOLE_TILES_H

#include "move/early_out.h"

/* What blocks in a cell: nothing, all of it, or else some part or side. */
enum { EMPTY_FILLING = 0, WHOLE_FILLING = 1, OTHER_FILLING = 16 };

enum { LAST_FILLING = UINT8_MAX + 1 }; /* higher values share its entry */

/* A map with no chunks, ready for the fast path. */
typedef struct whole_tiles {
    const early_out_map *map;
    bool may_push; /* a body may be pushed out by as much as its radius on each axis */
    uint8_t fillings[LAST_FILLING + 1]; /* by a cell's value */
} whole_tiles;

ALWAYS_INLINE uint32_t value_filling(const whole_tiles *tiles, uint32_t value) {
    return tiles->fillings[value < LAST_FILLING ? value : LAST_FILLING];
}

/* The column or row of a place that is not before the map. */
ALWAYS_INLINE int32_t cell_along(const cell_divider *axis, grz_fixed place) {
    return axis->reciprocal ? (place - axis->origin) / axis->tile
                            : (place - axis->origin) >> axis->shift;
}

/* A circle or a box, as a box with a radius. */
typedef struct tile_slide {
    aabb core;
    grz_fixed radius;
    vec move;
    bool hit;
    bool strayed; /* it was pushed or turned aside, and may have left the bounds of its move */
} tile_slide;

void grzi_whole_tiles_open(whole_tiles *out, const early_out_map *map, const grz_tilemap *tiles,
                           bool may_push);

/* Moves the core as the engine would, or returns false if it cannot be sure to. */
bool grzi_slide_on_whole_tiles(const whole_tiles *tiles, tile_slide *slide);

#endif
