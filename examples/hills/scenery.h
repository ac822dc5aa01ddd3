/* The sky and the ground. The canvas's camera is in whole pixels. */
#ifndef HILLS_SCENERY_H
#define HILLS_SCENERY_H

#include "hills.h"

/* Traces the level's polygons, so the picture follows whatever is drawn in Tiled. */
void scenery_load(const grz_level *level);

void scenery_draw_sky(const grz_canvas *screen, int32_t tick);
void scenery_draw_ground(const grz_canvas *screen, const hills *h);

static inline int32_t wave(double degrees, double height) {
    return (int32_t)(grz_direction(degrees).y * height + 1000) - 1000;
}

#endif
