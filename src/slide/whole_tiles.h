/* A fast path: a short slide, seen from above, among tiles that are empty or wholly solid. */
#ifndef GRAZE_SRC_SLIDE_WHOLE_TILES_H
#define GRAZE_SRC_SLIDE_WHOLE_TILES_H

#include "tiles/map.h"

/* A circle or a box, as a box with a radius. */
typedef struct tile_slide {
    aabb core;
    grz_fixed radius;
    vec move;
    bool hit;
} tile_slide;

/* Moves the core as the engine would, or returns false if it cannot be sure to. The map has no
 * chunks. */
bool grzi_slide_on_whole_tiles(const tile_view *view, tile_slide *slide);

#endif
