/* Lines: from the world to the screen, and into pixels. No answer depends on this arithmetic. */
#include "draw/canvas.h"

#include "geometry/shape.h"

aabb grzi_canvas_view(const grz_canvas *canvas) {
    const grz_fixed all = MAX_POSITION + 2 * MAX_EXTENT;
    if (canvas->width <= 0 || canvas->height <= 0) {
        return (aabb){{-all, -all}, {all, all}};
    }
    const grz_vec camera = canvas->camera;
    const double zoom = canvas_zoom(canvas);
    return (aabb){{clamp32(to_fixed(camera.x), -all, all), clamp32(to_fixed(camera.y), -all, all)},
                  {clamp32(to_fixed(camera.x + canvas->width / zoom), -all, all),
                   clamp32(to_fixed(camera.y + canvas->height / zoom), -all, all)}};
}

static void blend_pixel(const grz_canvas *canvas, int64_t x, int64_t y, grz_color color) {
    if (x < 0 || x >= canvas->width || y < 0 || y >= canvas->height) {
        return;
    }
    const size_t pitch = canvas->pitch > 0 ? (size_t)canvas->pitch : (size_t)canvas->width * 4;
    uint8_t *pixel = canvas->rgba + (size_t)y * pitch + (size_t)x * 4;
    const uint32_t alpha = color & 0xff;
    for (int32_t channel = 0; channel < 4; channel++) {
        const uint32_t ink = (color | 0xff) >> (24 - 8 * channel) & 0xff;
        pixel[channel] = (uint8_t)((ink * alpha + pixel[channel] * (255 - alpha) + 127) / 255);
    }
}

/* The pixel that holds a screen coordinate, kept small enough for products of two. */
static int64_t screen_pixel(double coordinate) {
    return scale_double(coordinate, FIXED_BITS, 37) >> FIXED_BITS;
}

/* A DDA: one pixel for each step along the line's longer axis, over the steps that are on the
 * canvas. */
static void plot_line(const grz_canvas *canvas, grz_vec from, grz_vec to, grz_color color) {
    const int64_t start[] = {screen_pixel(from.x), screen_pixel(from.y)};
    const int64_t span[] = {screen_pixel(to.x) - start[0], screen_pixel(to.y) - start[1]};
    const bool steep = abs64(span[1]) > abs64(span[0]);
    const int64_t length = span[steep];
    const int64_t first = max64(start[steep] + min64(length, 0), 0);
    const int64_t last = min64(start[steep] + max64(length, 0),
                               (int64_t)(steep ? canvas->height : canvas->width) - 1);
    for (int64_t along = first; along <= last; along++) {
        const int64_t across = start[!steep] + round_div(abs64(along - start[steep]) * span[!steep],
                                                         max64(abs64(length), 1));
        blend_pixel(canvas, steep ? across : along, steep ? along : across, color);
    }
}

void grz_draw_line(const grz_canvas *canvas, double x1, double y1, double x2, double y2,
                   grz_color color) {
    if (!canvas) {
        return;
    }
    const double zoom = canvas_zoom(canvas);
    const grz_vec from = {(x1 - canvas->camera.x) * zoom, (y1 - canvas->camera.y) * zoom};
    const grz_vec to = {(x2 - canvas->camera.x) * zoom, (y2 - canvas->camera.y) * zoom};
    if (is_nan(from.x) || is_nan(from.y) || is_nan(to.x) || is_nan(to.y)) {
        return;
    }
    if (canvas->line) {
        canvas->line(canvas->user, from.x, from.y, to.x, to.y, color);
    }
    /* Rows that overlap or run backward would take the pixels outside their buffer. */
    if (canvas->rgba && (canvas->pitch == 0 || canvas->pitch >= (int64_t)canvas->width * 4)) {
        plot_line(canvas, from, to, color);
    }
}

void grzi_draw_segment(const grz_canvas *canvas, vec from, vec to, grz_color color) {
    grz_draw_line(canvas, to_pixels(from.x), to_pixels(from.y), to_pixels(to.x), to_pixels(to.y),
                  color);
}

void grzi_draw_box(const grz_canvas *canvas, aabb box, grz_color color) {
    vec corners[4];
    box_corners(corners, box);
    for (int32_t i = 0; i < 4; i++) {
        grzi_draw_segment(canvas, corners[i], corners[(i + 1) % 4], color);
    }
}
