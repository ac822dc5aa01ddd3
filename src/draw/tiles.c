/* The outlines of a map's tiles, and of what a move touched. */
#include "draw/canvas.h"
#include "tiles/traverse.h"

typedef struct tile_pen {
    const grz_canvas *canvas;
    grz_color color;
} tile_pen;

static bool draw_collider(traversal *path, const level_collider *collider) {
    const tile_pen *pen = path->context;
    const aabb box = collider->box;
    const vec top_right = {box.max.x, box.min.y};
    if (collider->source == FROM_OUTSIDE) {
        return false;
    }
    if (collider->cell.kind == GRZ_TILE_ONE_WAY && !collider->shape) {
        const vec hem = {0, (box.max.y - box.min.y) / 4};
        grzi_draw_segment(pen->canvas, box.min, top_right, pen->color);
        grzi_draw_segment(pen->canvas, box.min, vec_add(box.min, hem), pen->color);
        grzi_draw_segment(pen->canvas, top_right, vec_add(top_right, hem), pen->color);
        return true;
    }
    grz_shape shape;
    grzi_collider_shape(&shape, collider);
    grzi_draw_shape(pen->canvas, &shape, pen->color);
    if (collider->cell.kind == GRZ_TILE_TRIGGER) {
        grzi_draw_segment(pen->canvas, box.min, box.max, pen->color);
        grzi_draw_segment(pen->canvas, top_right, (vec){box.min.x, box.max.y}, pen->color);
    }
    return true;
}

void grz_draw_tilemap(const grz_canvas *canvas, const grz_tilemap *map, grz_color color) {
    tile_view view;
    if (canvas && grzi_tile_view_read(&view, map) == GRZ_OK) {
        const aabb shown = grzi_canvas_view(canvas);
        tile_pen pen = {canvas, color};
        traversal path = box_traversal(&shown, (vec){0, 0}, draw_collider, &pen);
        grzi_traverse_map(&view, &path);
    }
}

void grz_draw_touches(const grz_canvas *canvas, const grz_touch *touches, int32_t count,
                      grz_color color) {
    for (int32_t i = 0; touches && i < count; i++) {
        grz_draw_contact(canvas, touches[i].point, touches[i].normal, color);
    }
}
