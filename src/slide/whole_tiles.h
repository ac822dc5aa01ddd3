/* A fast path: a short slide, seen from above, among tiles that are empty or wholly solid.
 *
 * A path that lies on two by two cells can meet no corner but the one in their middle. Unless it
 * does, each solid cell is an upright or a level wall, and to slide is to clamp the move. */
#ifndef GRAZE_SRC_SLIDE_WHOLE_TILES_H
#define GRAZE_SRC_SLIDE_WHOLE_TILES_H

#include "move/early_out.h"

/* A map with no chunks, ready for the fast path. */
typedef struct whole_tiles {
    const early_out_map *map;
    bool may_push; /* a body may be pushed out by as much as its radius on each axis */
    /* For each of the first cell values: 0 if nothing blocks there, 1 if all does, or else 16. */
    uint8_t fillings[UINT8_MAX + 2];
} whole_tiles;

/* A circle or a box, as a box with a radius. */
typedef struct tile_slide {
    aabb core;
    grz_fixed radius;
    vec move;
    bool hit;
} tile_slide;

void grzi_whole_tiles_open(whole_tiles *out, const early_out_map *map, const grz_tilemap *tiles,
                           bool may_push);

/* Moves the core as the engine would, or returns false if it cannot be sure to. */
bool grzi_slide_on_whole_tiles(const whole_tiles *tiles, tile_slide *slide);

#endif
