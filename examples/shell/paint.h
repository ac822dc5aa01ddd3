/* Software drawing for the games. Places are screen pixels, whatever the canvas's camera says,
 * everything is clipped, and a colour's alpha blends it with what is there. */
#ifndef SHELL_PAINT_H
#define SHELL_PAINT_H

#include <graze/graze.h>

/* Borrowed RGBA pixels: a frame's art, or a part of it. */
typedef struct picture {
    const uint8_t *rgba;
    int32_t width, height;
    int32_t pitch; /* bytes from one row to the next */
} picture;

/* How to draw a picture. NULL, like zero in each field, draws it as it is. */
typedef struct paint_style {
    bool flip_x, flip_y;
    double angle;   /* in degrees, about the picture's centre */
    double scale;   /* about the centre too; 0 means 1 */
    grz_color tint; /* multiplies each channel, alpha too */
    uint8_t flash;  /* how far toward white, out of 255 */
    bool glow;      /* adds its light to the screen, and covers nothing */
} paint_style;

picture picture_of(const grz_frame *frame);

/* A rectangle of a picture, such as a cell of a sheet. What lies outside is cut off. */
picture picture_part(picture whole, int32_t x, int32_t y, int32_t width, int32_t height);

/* The bytes of a pixel, which must lie on the screen. */
uint8_t *screen_pixel(const grz_canvas *screen, int32_t x, int32_t y);

void paint_clear(const grz_canvas *screen, grz_color color);
void paint_rect(const grz_canvas *screen, int32_t x, int32_t y, int32_t width, int32_t height,
                grz_color color);

/* The outermost pixels of a rectangle. */
void paint_border(const grz_canvas *screen, int32_t x, int32_t y, int32_t width, int32_t height,
                  grz_color color);

/* (x, y) is the picture's top-left corner before it is turned or scaled. */
void paint_picture(const grz_canvas *screen, picture art, int32_t x, int32_t y,
                   const paint_style *style);

/* The font has capitals, digits and punctuation. Small letters are drawn as capitals. */
enum { FONT_ADVANCE = 6, FONT_HEIGHT = 7 };

/* Draws text from its top-left corner, and returns the x at which more would follow. */
int32_t paint_text(const grz_canvas *screen, int32_t x, int32_t y, const char *text, int32_t scale,
                   grz_color color);

/* Draws text with the middle of its top edge at (x, y). */
void paint_text_centred(const grz_canvas *screen, int32_t x, int32_t y, const char *text,
                        int32_t scale, grz_color color);

int32_t text_width(const char *text, int32_t scale);

enum { NUMBER_SIZE = 24 };

/* Returns a number in decimal, somewhere in `out`, with zeros in front to make up `digits`. */
const char *format_number(char out[NUMBER_SIZE], int64_t value, int32_t digits);

#endif
