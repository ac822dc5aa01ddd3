/* A mask shape against another shape. Neither is empty. */
#ifndef GRAZE_SRC_MASK_OVERLAP_H
#define GRAZE_SRC_MASK_OVERLAP_H

#include <graze/overlap.h>

#include "geometry/overlap.h"
#include "mask/bits.h"

/* Whether two masks share area. */
bool grzi_mask_mask_overlap(const grz_shape *a, const grz_shape *b);

/* The same for two shapes of kind GRZ_MASK that nothing has checked yet. */
bool grzi_unchecked_mask_mask_overlap(const grz_shape *a, const grz_shape *b);

/* As grzi_convex_overlap, for a mask and a shape of any kind. */
bool grzi_mask_shape_overlap(const grz_shape *mask, const grz_shape *other, grz_fixed margin);

/* Which of the 32 pixels from (x, y) of one mask shape have a solid pixel of another over them. */
static inline uint32_t bits_under_mask(const grz_shape *mask, const grz_shape *other, int32_t x,
                                       int32_t y) {
    /* At an offset of part of a pixel, each pixel lies under two of the other's on that axis. */
    const vec offset = vec_sub(mask->points[0], other->points[0]);
    uint32_t bits = 0;
    for (int32_t dy = floor_pixel(offset.y); dy <= floor_pixel(offset.y + GRZ_ONE - 1); dy++) {
        for (int32_t dx = floor_pixel(offset.x); dx <= floor_pixel(offset.x + GRZ_ONE - 1); dx++) {
            bits |= shown_bits(other, x + dx, y + dy);
        }
    }
    return bits;
}

#endif
