/* Reading the pixels of a mask shape, flips included. <graze/mask.h> describes the layout. */
#ifndef GRAZE_SRC_MASK_BITS_H
#define GRAZE_SRC_MASK_BITS_H

#include "geometry/shape.h"

enum { STRIP_WIDTH = 32, STRIP_PADDING = 8 };

/* Pixels of a mask, from the left and top up to but not including the right and bottom. */
typedef struct pixel_area {
    int32_t left, top, right, bottom;
} pixel_area;

/* Solid pixels side by side in one row, up to but not including the right. */
typedef struct pixel_span {
    int32_t left, right;
} pixel_span;

static inline size_t word_index(const grz_mask *mask, int32_t strip, int32_t y) {
    return (size_t)strip * (size_t)(mask->height + STRIP_PADDING) + (size_t)y;
}

/* The lowest `count` bits; none below 0 and all past 32. */
static inline uint32_t low_bits(int32_t count) {
    return (uint32_t)((UINT64_C(1) << clamp32(count, 0, STRIP_WIDTH)) - 1);
}

/* By swapping ever larger groups of bits. */
static inline uint32_t reverse_bits(uint32_t bits) {
    bits = (bits & 0x55555555U) << 1 | (bits >> 1 & 0x55555555U);
    bits = (bits & 0x33333333U) << 2 | (bits >> 2 & 0x33333333U);
    bits = (bits & 0x0f0f0f0fU) << 4 | (bits >> 4 & 0x0f0f0f0fU);
    return bits << 24 | (bits & 0xff00U) << 8 | (bits >> 8 & 0xff00U) | bits >> 24;
}

/* The 32 stored pixels from (x, y) rightward, the first in bit 0. Any place may be asked for. */
static inline uint32_t stored_bits(const grz_mask *mask, int32_t x, int32_t y) {
    if (y < 0 || y >= mask->height || x <= -STRIP_WIDTH || x >= mask->width) {
        return 0;
    }
    if (x < 0) {
        return mask->words[y] << -x;
    }
    const uint64_t left = mask->words[word_index(mask, x / STRIP_WIDTH, y)];
    const uint64_t right = mask->words[word_index(mask, x / STRIP_WIDTH + 1, y)];
    return (uint32_t)((right << STRIP_WIDTH | left) >> x % STRIP_WIDTH);
}

/* The same for the pixels as a mask shape shows them. */
static inline uint32_t shown_bits(const grz_shape *shape, int32_t x, int32_t y) {
    const grz_mask *mask = shape->mask;
    y = shape->flip_y ? mask->height - 1 - y : y;
    return shape->flip_x ? reverse_bits(stored_bits(mask, mask->width - STRIP_WIDTH - x, y))
                         : stored_bits(mask, x, y);
}

/* The pixels of a mask shape that share area with a box. Grow the box by a unit to have those
 * that only touch it as well. */
static inline pixel_area pixels_under(const grz_shape *shape, aabb box) {
    box = aabb_shift(box, vec_negate(shape->points[0]));
    return (pixel_area){max32(floor_pixel(box.min.x), 0), max32(floor_pixel(box.min.y), 0),
                        min32(floor_pixel(box.max.x - 1) + 1, shape->mask->width),
                        min32(floor_pixel(box.max.y - 1) + 1, shape->mask->height)};
}

/* Makes `out` the box that some pixels of a mask shape fill. */
static inline const grz_shape *pixel_box(grz_shape *out, const grz_shape *shape, pixel_area area) {
    const aabb box = {{area.left * GRZ_ONE, area.top * GRZ_ONE},
                      {area.right * GRZ_ONE, area.bottom * GRZ_ONE}};
    set_box(out, aabb_shift(box, shape->points[0]));
    return out;
}

/* The first pixel of row y, from x up to `end`, that is solid or clear as asked; else `end`. */
static inline int32_t find_pixel(const grz_shape *shape, int32_t x, int32_t end, int32_t y,
                                 bool solid) {
    for (; x < end; x += STRIP_WIDTH) {
        const uint32_t bits = shown_bits(shape, x, y) ^ (solid ? 0 : UINT32_MAX);
        if (bits) {
            return min32(x + lowest_bit(bits), end);
        }
    }
    return end;
}

/* Steps to the next span of row y, from span->right up to `end`. */
static inline bool next_span(pixel_span *span, const grz_shape *shape, int32_t end, int32_t y) {
    span->left = find_pixel(shape, span->right, end, y, true);
    span->right = find_pixel(shape, span->left, end, y, false);
    return span->left < end;
}

#endif
