/* What all the outlines are drawn with. */
#ifndef GRAZE_SRC_DRAW_CANVAS_H
#define GRAZE_SRC_DRAW_CANVAS_H

#include <graze/draw.h>

#include "base/vec.h"

/* The part of the world that a canvas shows: all of it, if the canvas has no size. */
aabb grzi_canvas_view(const grz_canvas *canvas);

void grzi_draw_segment(const grz_canvas *canvas, vec from, vec to, grz_color color);

void grzi_draw_box(const grz_canvas *canvas, aabb box, grz_color color);

/* grz_draw_shape without its check, for shapes that the core made. */
void grzi_draw_shape(const grz_canvas *canvas, const grz_shape *shape, grz_color color);

static inline double canvas_zoom(const grz_canvas *canvas) {
    return !is_nan(canvas->zoom) && canvas->zoom > 0 ? canvas->zoom : 1;
}

#endif
