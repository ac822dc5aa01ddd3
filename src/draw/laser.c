#include "draw/canvas.h"
#include "geometry/contact.h"
#include "pair/pair.h"

/* One side of a link that tapers. Its ends are drawn by the circles there. */
static void draw_flank(const grz_canvas *canvas, vec from, vec to, grz_fixed radius,
                       grz_color color) {
    const vec offset = unit_times(edge_normal(vec_sub(to, from)), radius);
    grzi_draw_segment(canvas, vec_add(from, offset), vec_add(to, offset), color);
}

void grz_draw_laser(const grz_canvas *canvas, const grz_laser *laser, grz_color color) {
    grz_status status;
    const int64_t count = canvas ? grzi_laser_child_count(laser, &status) : 0;
    for (int64_t i = 0; i < count; i++) {
        grz_shape child;
        grzi_laser_child(&child, laser, i);
        if (child.count == 3) {
            draw_flank(canvas, child.points[0], child.points[1], child.radius, color);
            draw_flank(canvas, child.points[2], child.points[0], child.radius, color);
        } else {
            grzi_draw_shape(canvas, &child, color);
        }
    }
}
