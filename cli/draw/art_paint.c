#include "art.h"
#include "render.h"

#include <math.h>

grz_rect piece_bounds(const art_piece *piece) {
    grz_vec across = piece->across;
    grz_vec down = piece->down;
    return (grz_rect){piece->corner.x + fmin(0, across.x) + fmin(0, down.x),
                      piece->corner.y + fmin(0, across.y) + fmin(0, down.y),
                      fabs(across.x) + fabs(down.x), fabs(across.y) + fabs(down.y)};
}

/* Inverse mapping: each pixel of the canvas takes the nearest of the image's. */
static void paint_piece(const grz_canvas *canvas, const art_piece *piece) {
    grz_rect bounds = piece_bounds(piece);
    grz_vec low = to_screen(canvas, (grz_vec){bounds.x, bounds.y});
    int32_t right = clamp_to(ceil(low.x + bounds.width * canvas->zoom), canvas->width);
    int32_t bottom = clamp_to(ceil(low.y + bounds.height * canvas->zoom), canvas->height);
    double area = piece->across.x * piece->down.y - piece->across.y * piece->down.x;
    for (int32_t y = clamp_to(low.y, canvas->height); y < bottom && area != 0; y++) {
        for (int32_t x = clamp_to(low.x, canvas->width); x < right; x++) {
            grz_vec at = to_world(canvas, (grz_vec){x + 0.5, y + 0.5});
            at = (grz_vec){at.x - piece->corner.x, at.y - piece->corner.y};
            double u = (at.x * piece->down.y - at.y * piece->down.x) / area * piece->width;
            double v = (at.y * piece->across.x - at.x * piece->across.y) / area * piece->height;
            if (u >= 0 && v >= 0 && u < piece->width && v < piece->height) {
                ptrdiff_t row = piece->y + (ptrdiff_t)v;
                const uint8_t *pixel =
                    piece->image->rgba + (row * piece->image->width + piece->x + (ptrdiff_t)u) * 4;
                paint_rect(canvas, x, y, 1, 1,
                           color_of(pixel, (uint32_t)clamp_to(pixel[3] * piece->opacity, 255)));
            }
        }
    }
}

void paint_art(const grz_canvas *canvas, const level_art *art) {
    for (int32_t i = 0; i < art->count; i++) {
        paint_piece(canvas, &art->pieces[i]);
    }
}
