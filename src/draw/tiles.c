/* The outlines of a map's tiles, and of what a move touched. */
#include "draw/canvas.h"
#include "tiles/scan.h"

typedef struct tile_pen {
    const grz_canvas *canvas;
    grz_color color;
} tile_pen;

static bool draw_tile_part(tile_scan *scan, const level_part *part) {
    const tile_pen *pen = scan->job;
    const aabb box = part->box;
    const vec top_right = {box.max.x, box.min.y};
    if (part->source == PART_OF_OUTSIDE) {
        return false;
    }
    if (part->cell.kind == GRZ_TILE_ONE_WAY && !part->shape) {
        const vec hem = {0, (box.max.y - box.min.y) / 4};
        grzi_draw_segment(pen->canvas, box.min, top_right, pen->color);
        grzi_draw_segment(pen->canvas, box.min, vec_add(box.min, hem), pen->color);
        grzi_draw_segment(pen->canvas, top_right, vec_add(top_right, hem), pen->color);
        return true;
    }
    grz_shape shape;
    grzi_part_shape(&shape, part);
    grzi_draw_shape(pen->canvas, &shape, pen->color);
    if (part->cell.kind == GRZ_TILE_TRIGGER) {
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
        tile_scan scan = scan_of_box(&shown, (vec){0, 0}, draw_tile_part, &pen);
        grzi_scan_map(&view, &scan);
    }
}

void grz_draw_touches(const grz_canvas *canvas, const grz_touch *touches, int32_t count,
                      grz_color color) {
    for (int32_t i = 0; touches && i < count; i++) {
        grz_draw_contact(canvas, touches[i].point, touches[i].normal, color);
    }
}
