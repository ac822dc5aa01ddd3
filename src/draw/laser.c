#include "draw/canvas.h"
#include "pair/pair.h"

void grz_draw_laser(const grz_canvas *canvas, const grz_laser *laser, grz_color color) {
    grz_status status;
    const int64_t count = grzi_laser_child_count(laser, &status);
    for (int64_t i = 0; i < count; i++) {
        grz_shape child;
        grzi_laser_child(&child, laser, i);
        grz_draw_shape(canvas, &child, color);
    }
}
