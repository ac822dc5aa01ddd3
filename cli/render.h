/* Painting art and shapes through a canvas's camera and zoom: what draw and tune share. */
#ifndef CLI_RENDER_H
#define CLI_RENDER_H

#include "outline.h"

#include <paint.h>

#define COLOR_PAGE 0x14161fffU
#define COLOR_PANEL 0x1f2333ffU
#define COLOR_RULE 0x363c54ffU
#define COLOR_TEXT 0xe8ebf5ffU
#define COLOR_QUIET 0x8c94b0ffU
#define COLOR_ALARM 0xff5470ffU

/* Text is painted at twice the font's size. */
enum { LETTER_WIDTH = 2 * FONT_ADVANCE, LETTER_HEIGHT = 2 * FONT_HEIGHT, LINE_HEIGHT = 20 };

typedef struct shape_style {
    grz_color fill, line; /* the line lies just inside the edge */
    const grz_mask *mask; /* if set, the fill is striped wherever this is not solid */
} shape_style;

grz_color with_alpha(grz_color color, uint32_t alpha);

/* The colour of an RGBA pixel, with another alpha. */
grz_color color_of(const uint8_t *pixel, uint32_t alpha);

/* The whole number from 0 to `limit` that is nearest below a value. */
int32_t clamp_to(double value, int32_t limit);

/* The names of a sprite's hitboxes in the order that they first come, which gives each its colour.
 */
typedef struct hitbox_palette {
    const char *names[64];
    int32_t count;
} hitbox_palette;

hitbox_palette palette_of(const grz_sprite *sprite);
grz_color hitbox_color(const hitbox_palette *palette, const char *name);

/* A rectangle of a canvas, as a canvas that clips to it. It must lie inside. */
grz_canvas canvas_part(const grz_canvas *whole, int32_t x, int32_t y, int32_t width,
                       int32_t height);

grz_vec to_screen(const grz_canvas *canvas, grz_vec place);
grz_vec to_world(const grz_canvas *canvas, grz_vec pixel);

/* An outline in the world, with smooth edges. One with no area is shown as a thin one. */
void paint_outline(const grz_canvas *canvas, outline shown, shape_style style);

/* The same for a shape, which may also be a mask. */
void paint_shape(const grz_canvas *canvas, const grz_shape *shape, shape_style style);

/* A frame at (0, 0) on a chequered ground, with its pivot. Pixels that are not solid are faint. */
void paint_frame(const grz_canvas *canvas, const grz_frame *frame, bool mask_only);

/* A frame's solid pixels as a ghost, where `current` has none. */
void paint_onion_skin(const grz_canvas *canvas, const grz_frame *frame, const grz_frame *current);

/* Text that is cut short to `width` pixels. Returns the x at which more would follow. */
int32_t paint_label(const grz_canvas *canvas, int32_t x, int32_t y, int32_t width, const char *text,
                    grz_color color);

/* A line of a list of hitboxes: its colour, its name and the share of it on transparent pixels. */
void paint_hitbox_entry(const grz_canvas *canvas, int32_t x, int32_t y, int32_t width,
                        const grz_frame *frame, int32_t index, grz_color color);

/* A frame's art in the world, and the hitboxes that reach beyond it. */
grz_rect frame_extent(const grz_frame *frame);

#endif
