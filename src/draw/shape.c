/* The outlines of shapes. */
#include "draw/canvas.h"
#include "geometry/angle.h"
#include "mask/bits.h"

/* Half a circle, clockwise from the direction `start`, in more steps the larger it is on screen. */
static void draw_half_circle(const grz_canvas *canvas, vec centre, grz_fixed radius, unit_vec start,
                             grz_color color) {
    const double size = to_pixels(radius) * canvas_zoom(canvas);
    const int32_t steps = size < 3 ? 4 : size < 12 ? 8 : size < 48 ? 16 : 64;
    const vec spoke = unit_times(start, radius);
    vec from = vec_add(centre, spoke);
    for (int32_t step = 1; step <= steps; step++) {
        const unit_vec rotation = grzi_direction((uint16_t)(step * 2 * QUARTER_TURN / steps));
        const vec to = vec_add(centre, vec_rotate(spoke, rotation));
        grzi_draw_segment(canvas, from, to, color);
        from = to;
    }
}

static void draw_cross(const grz_canvas *canvas, grz_vec at, grz_color color) {
    const double arm = 2 / canvas_zoom(canvas);
    grz_draw_line(canvas, at.x - arm, at.y, at.x + arm, at.y, color);
    grz_draw_line(canvas, at.x, at.y - arm, at.x, at.y + arm, color);
}

static void draw_capsule(const grz_canvas *canvas, vec a, vec b, grz_fixed radius,
                         grz_color color) {
    const unit_vec side = grzi_normalize(b.y - a.y, a.x - b.x);
    const vec offset = unit_times(side, radius);
    if (!vec_equal(a, b)) {
        grzi_draw_segment(canvas, vec_add(a, offset), vec_add(b, offset), color);
    } else if (radius == 0) {
        draw_cross(canvas, vec_to_pixels(a), color);
    }
    if (radius > 0) {
        draw_half_circle(canvas, b, radius, side, color);
        draw_half_circle(canvas, a, radius, vec_negate(side), color);
    }
    if (radius > 0 && !vec_equal(a, b)) {
        grzi_draw_segment(canvas, vec_sub(b, offset), vec_sub(a, offset), color);
    }
}

static void draw_pixel_edge(const grz_canvas *canvas, const grz_shape *mask, pixel_area edge,
                            grz_color color) {
    grz_shape box;
    pixel_box(&box, mask, edge);
    grzi_draw_segment(canvas, box.points[0], box.points[1], color);
}

/* The edges between solid and clear pixels in one strip of a mask. */
static void draw_mask_strip(const grz_canvas *canvas, const grz_shape *mask, int32_t x, int32_t top,
                            int32_t bottom, grz_color color) {
    int32_t began[STRIP_WIDTH] = {0}; /* the row at which each upright edge that is open began */
    uint32_t open = 0;
    for (int32_t y = top; y <= bottom; y++) {
        const uint32_t row = shown_bits(mask, x, y);
        for (uint32_t level = row ^ shown_bits(mask, x, y - 1); level;) {
            const int32_t left = lowest_bit(level);
            const uint32_t beyond = ~(level | low_bits(left));
            const int32_t right = beyond ? lowest_bit(beyond) : STRIP_WIDTH;
            draw_pixel_edge(canvas, mask, (pixel_area){x + left, y, x + right, y}, color);
            level &= ~low_bits(right);
        }
        const uint32_t upright = y < bottom ? row ^ shown_bits(mask, x - 1, y) : 0;
        for (uint32_t changed = upright ^ open; changed; changed &= changed - 1) {
            const int32_t bit = lowest_bit(changed);
            if (open >> bit & 1) {
                draw_pixel_edge(canvas, mask, (pixel_area){x + bit, began[bit], x + bit, y}, color);
            }
            began[bit] = y;
        }
        open = upright;
    }
}

void grzi_draw_shape(const grz_canvas *canvas, const grz_shape *shape, grz_color color) {
    const aabb view = aabb_grow(grzi_canvas_view(canvas), 2 * GRZ_ONE);
    if (shape->kind == GRZ_NOTHING || !aabb_touch(view, shape_bounds(shape))) {
        return;
    }
    if (shape_is_round(shape)) {
        draw_capsule(canvas, shape->points[0], shape->points[shape->count - 1], shape->radius,
                     color);
    } else if (shape->kind == GRZ_BOX) {
        grzi_draw_box(canvas, shape_box(shape), color);
    } else if (shape->kind == GRZ_POLYGON) {
        for (int32_t i = 0; i < shape->count; i++) {
            grzi_draw_segment(canvas, shape->points[i], shape->points[(i + 1) % shape->count],
                              color);
        }
    } else {
        const pixel_area area = pixels_under(shape, view);
        for (int32_t x = area.left; x <= area.right; x += STRIP_WIDTH) {
            draw_mask_strip(canvas, shape, x, area.top, area.bottom, color);
        }
    }
}

void grz_draw_shape(const grz_canvas *canvas, const grz_shape *shape, grz_color color) {
    if (canvas && grzi_shape_check_limits(shape) == GRZ_OK) {
        grzi_draw_shape(canvas, shape, color);
    }
}

void grz_draw_contact(const grz_canvas *canvas, grz_vec point, grz_vec normal, grz_color color) {
    if (!canvas) {
        return;
    }
    const double head = 3 / canvas_zoom(canvas);
    const grz_vec step = {normal.x * head, normal.y * head};
    const grz_vec tip = {point.x + 5 * step.x, point.y + 5 * step.y};
    draw_cross(canvas, point, color);
    grz_draw_line(canvas, point.x, point.y, tip.x, tip.y, color);
    grz_draw_line(canvas, tip.x, tip.y, tip.x - step.x - step.y, tip.y - step.y + step.x, color);
    grz_draw_line(canvas, tip.x, tip.y, tip.x - step.x + step.y, tip.y - step.y - step.x, color);
}
