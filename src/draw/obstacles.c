/* The outlines of the obstacles of move and slide. */
#include "draw/canvas.h"

static void draw_posed_shape(const grz_canvas *canvas, const grz_shape *shape, const grz_pose *pose,
                             grz_color color) {
    grz_shape placed;
    if (grz_place(&placed, shape, pose) == GRZ_OK) {
        grzi_draw_shape(canvas, &placed, color);
    }
}

static void draw_posed_polyline(const grz_canvas *canvas, const grz_polyline *line,
                                const grz_pose *pose, grz_color color) {
    for (int32_t i = line->closed && line->count > 2 ? 0 : 1; line->points && i < line->count;
         i++) {
        const grz_vec from = line->points[(i > 0 ? i : line->count) - 1];
        const grz_vec to = line->points[i];
        grz_shape segment;
        if (grz_capsule(&segment, from.x, from.y, to.x, to.y, 0) == GRZ_OK) {
            draw_posed_shape(canvas, &segment, pose, color);
        }
    }
}

void grz_draw_obstacles(const grz_canvas *canvas, const grz_obstacle *obstacles, int32_t count,
                        grz_color color) {
    static const grz_pose unmoved = {0};
    for (int32_t i = 0; canvas && obstacles && i < count; i++) {
        const grz_obstacle *obstacle = &obstacles[i];
        const grz_pose *pose = obstacle->pose ? obstacle->pose : &unmoved;
        if (obstacle->shape) {
            draw_posed_shape(canvas, obstacle->shape, pose, color);
        } else if (obstacle->polyline) {
            draw_posed_polyline(canvas, obstacle->polyline, pose, color);
        } else if (obstacle->map) {
            grz_tilemap map = *obstacle->map;
            map.origin.x += pose->x - pose->pivot.x;
            map.origin.y += pose->y - pose->pivot.y;
            grz_draw_tilemap(canvas, &map, color);
        }
    }
}
