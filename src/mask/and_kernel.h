/* Masks against each other, LANES rows of a strip at a time. No include guard: see simd/simd.h. */

/* Whether two masks share a pixel, with the second at (dx, dy) whole pixels from the first.
 *
 * The one on the right is read strip by strip, and the other is shifted to match. Rows past the
 * overlap may be read, up to a vector of them, since one of the two has its clear padding there. */
KERNEL_INLINE bool KERNEL(and_masks)(const grz_mask *a, const grz_mask *b, int32_t dx, int32_t dy) {
    const int32_t swap = dx >> 31;
    const grz_mask *const both[] = {a, b};
    const grz_mask *left = both[-swap];
    const grz_mask *right = both[1 + swap];
    dx = (dx ^ swap) - swap;
    dy = (dy ^ swap) - swap;
    const int32_t left_top = max32(dy, 0);
    const int32_t right_top = left_top - dy;
    const int32_t rows = min32(left->height - left_top, right->height - right_top);
    int32_t columns = min32(left->width - dx, right->width);
    if (rows <= 0 || columns <= 0) {
        return false;
    }
    const int32_t shift = dx & (STRIP_WIDTH - 1);
    const uint32_t *low = left->words + word_index(left, dx >> 5, left_top);
    const uint32_t *aligned = right->words + right_top;
    for (;;) {
        const uint32_t *high = low + word_index(left, 1, 0);
        vint shared = v_splat(0);
        for (int32_t y = 0; y < rows; y += 2 * LANES) {
            const int32_t next = min32(y + LANES, rows);
            const vint upper = v_shift_pair(v_load(low + y), v_load(high + y), shift);
            const vint lower = v_shift_pair(v_load(low + next), v_load(high + next), shift);
            shared = v_or(shared, v_or(v_and(upper, v_load(aligned + y)),
                                       v_and(lower, v_load(aligned + next))));
        }
        columns -= STRIP_WIDTH;
        if (columns <= 0 || v_any(shared)) {
            return v_any(shared);
        }
        low = high;
        aligned += word_index(right, 1, 0);
    }
}

KERNEL_INLINE vint KERNEL(swap_bit_groups)(vint bits, int32_t size, int32_t lower_groups) {
    const vint lower = v_splat(lower_groups);
    return v_or(v_shift_left(v_and(bits, lower), size),
                v_and(v_shift_right_unsigned(bits, size), lower));
}

KERNEL_INLINE vint KERNEL(mirror_bits)(vint bits) {
    bits = KERNEL(swap_bit_groups)(bits, 1, 0x55555555);
    bits = KERNEL(swap_bit_groups)(bits, 2, 0x33333333);
    bits = KERNEL(swap_bit_groups)(bits, 4, 0x0f0f0f0f);
    bits = KERNEL(swap_bit_groups)(bits, 8, 0x00ff00ff);
    return v_shift_pair(bits, bits, 16);
}

/* shown_bits for LANES rows from y, which all lie in the mask. So does one of the 32 columns. */
KERNEL_INLINE vint KERNEL(shown_rows)(const grz_shape *shape, int32_t x, int32_t y) {
    const grz_mask *mask = shape->mask;
    x = shape->flip_x ? mask->width - STRIP_WIDTH - x : x;
    y = shape->flip_y ? mask->height - LANES - y : y;
    const uint32_t *high = mask->words + word_index(mask, (x + STRIP_WIDTH) / STRIP_WIDTH, y);
    const vint low = x < 0 ? v_splat(0) : v_load(high - word_index(mask, 1, 0));
    vint bits = v_shift_pair(low, v_load(high), x & (STRIP_WIDTH - 1));
    bits = shape->flip_x ? KERNEL(mirror_bits)(bits) : bits;
    return shape->flip_y ? v_reverse(bits) : bits;
}

/* and_masks for shapes of which either may be flipped. */
KERNEL_FUNCTION bool KERNEL(and_flipped)(const grz_shape *a, const grz_shape *b, int32_t dx,
                                         int32_t dy) {
    const pixel_area area = {max32(dx, 0), max32(dy, 0), min32(a->mask->width, dx + b->mask->width),
                             min32(a->mask->height, dy + b->mask->height)};
    const int32_t last = area.bottom - LANES;
    bool hit = false;
    for (int32_t x = area.left; x < area.right && !hit; x += STRIP_WIDTH) {
        for (int32_t y = area.top; y < area.bottom && !hit; y += last < area.top ? 1 : LANES) {
            if (last < area.top) {
                hit = shown_bits(a, x, y) & shown_bits(b, x - dx, y - dy);
            } else {
                const int32_t top = min32(y, last);
                hit = v_any(
                    v_and(KERNEL(shown_rows)(a, x, top), KERNEL(shown_rows)(b, x - dx, top - dy)));
            }
        }
    }
    return hit;
}

/* At an offset of part of a pixel, each pixel lies over two of the other's on that axis. So the
 * masks overlap if they do at one of the whole offsets around it. */
KERNEL_FUNCTION NEVER_INLINE bool KERNEL(masks_overlap_anyhow)(const grz_shape *a,
                                                               const grz_shape *b) {
    const vec offset = vec_sub(b->points[0], a->points[0]);
    const bool flipped = a->flip_x || a->flip_y || b->flip_x || b->flip_y;
    for (int32_t dy = floor_pixel(offset.y); dy * GRZ_ONE < offset.y + GRZ_ONE; dy++) {
        for (int32_t dx = floor_pixel(offset.x); dx * GRZ_ONE < offset.x + GRZ_ONE; dx++) {
            if (flipped ? KERNEL(and_flipped)(a, b, dx, dy)
                        : KERNEL(and_masks)(a->mask, b->mask, dx, dy)) {
                return true;
            }
        }
    }
    return false;
}

KERNEL_INLINE bool KERNEL(sound_masks_overlap)(const grz_shape *a, const grz_shape *b) {
    const vec offset = vec_sub(b->points[0], a->points[0]);
    if (((offset.x | offset.y) & (GRZ_ONE - 1)) || a->flip_x || a->flip_y || b->flip_x ||
        b->flip_y) {
        return aabb_overlap(shape_box(a), shape_box(b)) && KERNEL(masks_overlap_anyhow)(a, b);
    }
    return KERNEL(and_masks)(a->mask, b->mask, floor_pixel(offset.x), floor_pixel(offset.y));
}

KERNEL_FUNCTION bool KERNEL(masks_overlap)(const grz_shape *a, const grz_shape *b) {
    return KERNEL(sound_masks_overlap)(a, b);
}

KERNEL_FUNCTION bool KERNEL(unchecked_masks_overlap)(const grz_shape *a, const grz_shape *b) {
    return is_sound_mask(a) && is_sound_mask(b) && KERNEL(sound_masks_overlap)(a, b);
}
