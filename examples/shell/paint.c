#include "paint.h"

typedef struct span {
    int32_t from, to;
} span;

/* The part of a stretch that lies from 0 up to `limit`. */
static span clip(int32_t start, int32_t length, int32_t limit) {
    const span inside = {start < 0 ? 0 : start, start + length > limit ? limit : start + length};
    return inside;
}

uint8_t *screen_pixel(const grz_canvas *screen, int32_t x, int32_t y) {
    const ptrdiff_t pitch = screen->pitch ? screen->pitch : screen->width * 4;
    return screen->rgba + y * pitch + x * 4;
}

static uint32_t channel(grz_color color, int32_t index) {
    return color >> (24 - 8 * index) & 255;
}

static uint8_t mix(uint32_t from, uint32_t to, uint32_t share) {
    return (uint8_t)((from * (255 - share) + to * share + 127) / 255);
}

static inline void put(uint8_t *pixel, const uint8_t *source, const paint_style *style) {
    const uint32_t alpha = style->tint ? mix(0, source[3], channel(style->tint, 3)) : source[3];
    for (int32_t i = 0; i < 3; i++) {
        uint32_t value = style->tint ? mix(0, source[i], channel(style->tint, i)) : source[i];
        value = style->flash ? mix(value, 255, style->flash) : value;
        if (style->glow) {
            const uint32_t sum = (uint32_t)pixel[i] + mix(0, value, alpha);
            pixel[i] = (uint8_t)(sum > 255 ? 255 : sum);
        } else {
            pixel[i] = alpha == 255 ? (uint8_t)value : mix(pixel[i], value, alpha);
        }
    }
}

picture picture_of(const grz_frame *frame) {
    const picture whole = {frame->rgba, frame->mask.width, frame->mask.height,
                           frame->mask.width * 4};
    return frame->rgba ? whole : (picture){0};
}

picture picture_part(picture whole, int32_t x, int32_t y, int32_t width, int32_t height) {
    const span columns = clip(x, width, whole.width), rows = clip(y, height, whole.height);
    if (columns.from >= columns.to || rows.from >= rows.to) {
        return (picture){0};
    }
    return (picture){whole.rgba + rows.from * whole.pitch + columns.from * 4,
                     columns.to - columns.from, rows.to - rows.from, whole.pitch};
}

void paint_clear(const grz_canvas *screen, grz_color color) {
    paint_rect(screen, 0, 0, screen->width, screen->height, color | 255);
}

void paint_rect(const grz_canvas *screen, int32_t x, int32_t y, int32_t width, int32_t height,
                grz_color color) {
    const span columns = clip(x, width, screen->width), rows = clip(y, height, screen->height);
    const uint32_t alpha = channel(color, 3);
    for (int32_t row = rows.from; row < rows.to && columns.from < columns.to; row++) {
        uint8_t *pixel = screen_pixel(screen, columns.from, row);
        for (int32_t column = columns.from; column < columns.to; column++, pixel += 4) {
            for (int32_t i = 0; i < 3; i++) {
                pixel[i] = alpha == 255 ? (uint8_t)channel(color, i)
                                        : mix(pixel[i], channel(color, i), alpha);
            }
            pixel[3] = 255;
        }
    }
}

void paint_border(const grz_canvas *screen, int32_t x, int32_t y, int32_t width, int32_t height,
                  grz_color color) {
    paint_rect(screen, x, y, width, 1, color);
    paint_rect(screen, x, y + height - 1, width, 1, color);
    paint_rect(screen, x, y + 1, 1, height - 2, color);
    paint_rect(screen, x + width - 1, y + 1, 1, height - 2, color);
}

static const uint8_t *sample(picture art, int32_t x, int32_t y, const paint_style *style) {
    return art.rgba + (style->flip_y ? art.height - 1 - y : y) * art.pitch +
           (style->flip_x ? art.width - 1 - x : x) * 4;
}

/* Most of a screen is drawn with no style, and most of that is opaque. */
static void paint_plain(const grz_canvas *screen, picture art, int32_t x, int32_t y) {
    const span columns = clip(x, art.width, screen->width);
    const span rows = clip(y, art.height, screen->height);
    for (int32_t row = rows.from; row < rows.to && columns.from < columns.to; row++) {
        uint8_t *pixel = screen_pixel(screen, columns.from, row);
        const uint8_t *source = art.rgba + (row - y) * art.pitch + (columns.from - x) * 4;
        for (int32_t left = columns.to - columns.from; left > 0; left--, pixel += 4, source += 4) {
            const uint32_t alpha = source[3];
            for (int32_t i = 0; i < 3 && alpha; i++) {
                pixel[i] = alpha == 255 ? source[i] : mix(pixel[i], source[i], alpha);
            }
        }
    }
}

static void paint_upright(const grz_canvas *screen, picture art, int32_t x, int32_t y,
                          paint_style style) {
    const span columns = clip(x, art.width, screen->width);
    const span rows = clip(y, art.height, screen->height);
    for (int32_t row = rows.from; row < rows.to && columns.from < columns.to; row++) {
        uint8_t *pixel = screen_pixel(screen, columns.from, row);
        for (int32_t column = columns.from; column < columns.to; column++, pixel += 4) {
            const uint8_t *source = sample(art, column - x, row - y, &style);
            if (source[3]) {
                put(pixel, source, &style);
            }
        }
    }
}

static double magnitude(double value) {
    return value < 0 ? -value : value;
}

/* Carries the centre of each screen pixel back into the picture, in 16.16 fixed point. */
static void paint_turned(const grz_canvas *screen, picture art, int32_t x, int32_t y,
                         paint_style style) {
    const double scale = style.scale > 0 ? style.scale : 1;
    const grz_vec turn = grz_direction(style.angle);
    const int64_t cosine = (int64_t)(turn.x * 65536 / scale);
    const int64_t sine = (int64_t)(turn.y * 65536 / scale);
    const double along = magnitude(turn.x) * scale, across = magnitude(turn.y) * scale;
    const int32_t wide = (int32_t)(art.width * along + art.height * across) + 4;
    const int32_t tall = (int32_t)(art.width * across + art.height * along) + 4;
    const span columns = clip(x + (art.width - wide) / 2, wide, screen->width);
    const span rows = clip(y + (art.height - tall) / 2, tall, screen->height);

    for (int32_t row = rows.from; row < rows.to; row++) {
        const int64_t dx = 2 * (columns.from - x) + 1 - art.width;
        const int64_t dy = 2 * (row - y) + 1 - art.height;
        int64_t u = (dx * cosine + dy * sine) / 2 + (int64_t)art.width * 32768;
        int64_t v = (dy * cosine - dx * sine) / 2 + (int64_t)art.height * 32768;
        for (int32_t column = columns.from; column < columns.to; column++, u += cosine, v -= sine) {
            if (u < 0 || v < 0 || u >> 16 >= art.width || v >> 16 >= art.height) {
                continue;
            }
            const uint8_t *source = sample(art, (int32_t)(u >> 16), (int32_t)(v >> 16), &style);
            if (source[3]) {
                put(screen_pixel(screen, column, row), source, &style);
            }
        }
    }
}

void paint_picture(const grz_canvas *screen, picture art, int32_t x, int32_t y,
                   const paint_style *style) {
    if (!style) {
        paint_plain(screen, art, x, y);
    } else if (style->angle == 0 && (style->scale == 0 || style->scale == 1)) {
        paint_upright(screen, art, x, y, *style);
    } else {
        paint_turned(screen, art, x, y, *style);
    }
}
