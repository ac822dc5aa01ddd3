#include "render.h"

#include "fairness.h"

#include <math.h>
#include <string.h>

grz_color with_alpha(grz_color color, uint32_t alpha) {
    return (color & ~0xffU) | alpha;
}

grz_color color_of(const uint8_t *pixel, uint32_t alpha) {
    return (grz_color)pixel[0] << 24 | (grz_color)pixel[1] << 16 | (grz_color)pixel[2] << 8 | alpha;
}

static int32_t name_index(const hitbox_palette *palette, const char *name) {
    int32_t index = 0;
    while (index < palette->count && strcmp(palette->names[index], name) != 0) {
        index++;
    }
    return index;
}

hitbox_palette palette_of(const grz_sprite *sprite) {
    hitbox_palette made = {.count = 0};
    const int32_t room = sizeof made.names / sizeof *made.names;
    for (const grz_frame *each = sprite->frames; each < sprite->frames + sprite->frame_count;
         each++) {
        for (int32_t i = 0; i < each->hitbox_count && made.count < room; i++) {
            if (name_index(&made, each->hitboxes[i].name) == made.count) {
                made.names[made.count++] = each->hitboxes[i].name;
            }
        }
    }
    return made;
}

grz_color hitbox_color(const hitbox_palette *palette, const char *name) {
    static const grz_color colors[] = {0x4df0a0ff, 0xffd24dff, 0x5cc8ffff, 0xff8ae2ff, 0xff9f5aff,
                                       0xb9a2ffff, 0xc4f05aff, 0x5af0e6ff, 0xffc2b0ff};
    return colors[(size_t)name_index(palette, name) % (sizeof colors / sizeof *colors)];
}

grz_canvas canvas_part(const grz_canvas *whole, int32_t x, int32_t y, int32_t width,
                       int32_t height) {
    int32_t pitch = whole->pitch ? whole->pitch : whole->width * 4;
    return (grz_canvas){.rgba = whole->rgba + (ptrdiff_t)y * pitch + x * 4,
                        .width = width,
                        .height = height,
                        .pitch = pitch,
                        .zoom = 1};
}

grz_vec to_screen(const grz_canvas *canvas, grz_vec place) {
    return (grz_vec){(place.x - canvas->camera.x) * canvas->zoom,
                     (place.y - canvas->camera.y) * canvas->zoom};
}

grz_vec to_world(const grz_canvas *canvas, grz_vec pixel) {
    return (grz_vec){pixel.x / canvas->zoom + canvas->camera.x,
                     pixel.y / canvas->zoom + canvas->camera.y};
}

int32_t clamp_to(double value, int32_t limit) {
    return (int32_t)fmax(0, fmin(limit, value));
}

/* The pixel of the world under the middle of a pixel of the canvas. */
static void pixel_under(const grz_canvas *canvas, int32_t x, int32_t y, int32_t *u, int32_t *v) {
    grz_vec place = to_world(canvas, (grz_vec){x + 0.5, y + 0.5});
    *u = (int32_t)floor(place.x);
    *v = (int32_t)floor(place.y);
}

static bool is_solid_under(const grz_canvas *canvas, int32_t x, int32_t y, const grz_mask *mask) {
    int32_t u;
    int32_t v;
    pixel_under(canvas, x, y, &u, &v);
    return grz_mask_get(mask, u, v);
}

static void blend(const grz_canvas *canvas, int32_t x, int32_t y, grz_color color, double share) {
    if (share > 0) {
        paint_rect(canvas, x, y, 1, 1,
                   with_alpha(color, (uint32_t)((color & 255) * fmin(1, share))));
    }
}

static void paint_stripes(const grz_canvas *canvas, int32_t x, int32_t y, int32_t length,
                          shape_style style) {
    for (int32_t end = x + length; x < end && style.mask; x++) {
        if ((x + y) % 7 < 2 && !is_solid_under(canvas, x, y, style.mask)) {
            blend(canvas, x, y, COLOR_ALARM, 0.85);
        }
    }
}

/* Anti-aliasing by a signed distance field: a pixel's distance to the edge gives its share of the
 * fill and of the line. */
void paint_outline(const grz_canvas *canvas, outline shown, shape_style style) {
    const double line_width = 2;
    outline on_screen = outline_with_corners(
        outline_transformed(shown, canvas->zoom, to_screen(canvas, (grz_vec){0, 0})));
    grz_rect bounds = outline_bounds(&on_screen);
    if (on_screen.count <= 2 || fmin(bounds.width, bounds.height) < 1) {
        on_screen.radius = fmax(on_screen.radius, on_screen.count == 1 ? 2.5 : 1);
        bounds = outline_bounds(&on_screen);
    }
    int32_t right = clamp_to(ceil(bounds.x + bounds.width), canvas->width);
    int32_t bottom = clamp_to(ceil(bounds.y + bounds.height), canvas->height);
    for (int32_t y = clamp_to(bounds.y, canvas->height); y < bottom; y++) {
        /* The distance to the edge says how many pixels ahead are all inside or all outside. */
        for (int32_t x = clamp_to(bounds.x, canvas->width), run; x < right; x += run) {
            double depth = -signed_distance(&on_screen, (grz_vec){x + 0.5, y + 0.5});
            run = 1 + clamp_to(fabs(depth) - line_width - 3, right - x - 1);
            if (depth >= 0.5) {
                paint_rect(canvas, x, y, run, 1, style.fill);
                paint_stripes(canvas, x, y, run, style);
            } else {
                blend(canvas, x, y, style.fill, depth + 0.5);
            }
            if (style.mask) { /* a dark lining parts the line from art of its own colour */
                blend(canvas, x, y, with_alpha(COLOR_PAGE, 190),
                      fmin(depth, line_width + 1.5 - depth) + 0.5);
            }
            blend(canvas, x, y, style.line, fmin(depth, line_width - depth) + 0.5);
        }
    }
}

void paint_shape(const grz_canvas *canvas, const grz_shape *shape, shape_style style) {
    if (shape->kind != GRZ_MASK) {
        paint_outline(canvas, outline_of(shape), style);
        return;
    }
    grz_vec corner = grz_position(shape);
    grz_canvas own = *canvas;
    own.camera = (grz_vec){canvas->camera.x - corner.x, canvas->camera.y - corner.y};
    for (int32_t y = 0; y < canvas->height; y++) {
        for (int32_t x = 0; x < canvas->width; x++) {
            if (is_solid_under(&own, x, y, shape->mask)) {
                paint_rect(canvas, x, y, 1, 1, style.fill);
                paint_stripes(canvas, x, y, 1, style);
            }
        }
    }
    grz_draw_shape(canvas, shape, style.line);
}

static grz_color art_color(const grz_frame *frame, int32_t u, int32_t v, bool mask_only) {
    bool solid = grz_mask_get(&frame->mask, u, v);
    if (mask_only || !frame->rgba) {
        return solid ? 0xb4bbd0ff : 0;
    }
    const uint8_t *art = frame->rgba + ((ptrdiff_t)v * frame->mask.width + u) * 4;
    return color_of(art, solid ? 255U : art[3] / 5U);
}

static void paint_pivot(const grz_canvas *canvas, grz_vec pivot) {
    grz_vec at = to_screen(canvas, pivot);
    int32_t x = clamp_to(round(at.x) + 16, canvas->width + 32) - 16;
    int32_t y = clamp_to(round(at.y) + 16, canvas->height + 32) - 16;
    paint_rect(canvas, x - 6, y - 2, 12, 4, COLOR_PAGE);
    paint_rect(canvas, x - 2, y - 6, 4, 12, COLOR_PAGE);
    paint_rect(canvas, x - 5, y - 1, 10, 2, COLOR_TEXT);
    paint_rect(canvas, x - 1, y - 5, 2, 10, COLOR_TEXT);
}

void paint_frame(const grz_canvas *canvas, const grz_frame *frame, bool mask_only) {
    grz_vec low = to_screen(canvas, (grz_vec){0, 0});
    grz_vec high = to_screen(canvas, (grz_vec){frame->mask.width, frame->mask.height});
    int32_t square = (int32_t)ceil(6 / canvas->zoom); /* in the art's pixels */
    int32_t right = clamp_to(ceil(high.x), canvas->width);
    int32_t bottom = clamp_to(ceil(high.y), canvas->height);
    for (int32_t y = clamp_to(low.y, canvas->height); y < bottom; y++) {
        for (int32_t x = clamp_to(low.x, canvas->width); x < right; x++) {
            int32_t u;
            int32_t v;
            pixel_under(canvas, x, y, &u, &v);
            if (u >= 0 && v >= 0 && u < frame->mask.width && v < frame->mask.height) {
                paint_rect(canvas, x, y, 1, 1,
                           (u / square + v / square) % 2 ? 0x343a4eff : 0x3b4258ff);
                paint_rect(canvas, x, y, 1, 1, art_color(frame, u, v, mask_only));
            }
        }
    }
    if (frame->pivot.x != 0 || frame->pivot.y != 0) {
        paint_pivot(canvas, frame->pivot);
    }
}

void paint_onion_skin(const grz_canvas *canvas, const grz_frame *frame, const grz_frame *current) {
    grz_vec low = to_screen(canvas, (grz_vec){0, 0});
    grz_vec high = to_screen(canvas, (grz_vec){frame->mask.width, frame->mask.height});
    int32_t right = clamp_to(ceil(high.x), canvas->width);
    int32_t bottom = clamp_to(ceil(high.y), canvas->height);
    for (int32_t y = clamp_to(low.y, canvas->height); y < bottom; y++) {
        for (int32_t x = clamp_to(low.x, canvas->width); x < right; x++) {
            int32_t u;
            int32_t v;
            pixel_under(canvas, x, y, &u, &v);
            if (grz_mask_get(&frame->mask, u, v) && !grz_mask_get(&current->mask, u, v)) {
                paint_rect(canvas, x, y, 1, 1, with_alpha(art_color(frame, u, v, false), 80));
                paint_rect(canvas, x, y, 1, 1, with_alpha(COLOR_TEXT, 24)); /* for dark art */
            }
        }
    }
}

int32_t paint_label(const grz_canvas *canvas, int32_t x, int32_t y, int32_t width, const char *text,
                    grz_color color) {
    phrase shown = {""};
    size_t room = (size_t)clamp_to((double)width / LETTER_WIDTH, sizeof shown.text - 1);
    size_t length = 0;
    for (; *text && length < room; text++) {
        if ((*text & 0xc0) != 0x80) { /* one mark for each character that the font lacks */
            shown.text[length++] = *text;
        }
    }
    if (*text && length > 2) {
        memset(shown.text + length - 2, '.', 2);
    }
    return paint_text(canvas, x, y, shown.text, 2, color);
}

void paint_hitbox_entry(const grz_canvas *canvas, int32_t x, int32_t y, int32_t width,
                        const grz_frame *frame, int32_t index, grz_color color) {
    const grz_hitbox *hitbox = &frame->hitboxes[index];
    int32_t unfair = percent(fairness_of(&hitbox->shape, &frame->mask).transparent);
    phrase share = phrase_of("%d%%", unfair);
    int32_t share_width = text_width(share.text, 2);
    paint_rect(canvas, x, y + 2, 10, 10, color);
    paint_label(canvas, x + 16, y, width - 22 - share_width, hitbox->name, color);
    paint_text(canvas, x + width - share_width, y, share.text, 2,
               unfair ? COLOR_ALARM : COLOR_QUIET);
}

grz_rect frame_extent(const grz_frame *frame) {
    grz_rect extent = {0, 0, frame->mask.width, frame->mask.height};
    for (int32_t i = 0; i < frame->hitbox_count; i++) {
        extent = rect_union(extent, grz_bounds(&frame->hitboxes[i].shape));
    }
    return extent;
}
