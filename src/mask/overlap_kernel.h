/* Masks against each other, LANES rows of a strip at a time. No include guard: see simd/simd.h. */

/* A vector of a strip's rows from `y`, of which those before `end` matter. Masks that games have
 * baked pad a strip by STRIP_PADDING rows and no more, so a wider vector must stop at `end`. */
KERNEL_INLINE vint KERNEL(load_rows)(const uint32_t *strip, int64_t y, int64_t end) {
    if ((int32_t)LANES <= STRIP_PADDING || y + LANES <= end) {
        return v_load(strip + y);
    }
    uint32_t rows[LANES] = {0};
    copy_bytes(rows, strip + y, (size_t)(end - y) * sizeof *rows);
    return v_load(rows);
}

KERNEL_INLINE vint KERNEL(and_rows)(const uint32_t *low, const uint32_t *high, int32_t shift,
                                    const uint32_t *aligned, int64_t y, int64_t end) {
    const vint shifted =
        v_shift_pair(KERNEL(load_rows)(low, y, end), KERNEL(load_rows)(high, y, end), shift);
    return v_and(shifted, KERNEL(load_rows)(aligned, y, end));
}

/* Whether two masks share a pixel, with the second at (dx, dy) whole pixels from the first.
 *
 * The one on the right is read strip by strip, and the other is shifted to match. Rows past the
 * overlap may be read, since one of the two has its clear padding there. */
KERNEL_INLINE bool KERNEL(and_masks)(const grz_mask *a, const grz_mask *b, int64_t dx, int64_t dy) {
    /* If b is on the left, swap the two and negate the offset. A branch could not be predicted. */
    const int64_t swap = dx >> 63;
    const grz_mask *left = pick_mask(swap, b, a);
    const grz_mask *right = pick_mask(swap, a, b);
    dx = negate_if(swap, dx);
    dy = negate_if(swap, dy);
    const int64_t left_top = max64(dy, 0);
    const int64_t right_top = left_top - dy;
    const int64_t rows = min64(left->height - left_top, right->height - right_top);
    int64_t columns = min64(left->width - dx, right->width);
    if (rows <= 0 || columns <= 0) {
        return false;
    }
    const int32_t shift = (int32_t)(dx & (STRIP_WIDTH - 1));
    const int64_t left_pitch = (int64_t)left->height + STRIP_PADDING;
    const uint32_t *low = left->words + (dx >> 5) * left_pitch + left_top;
    const uint32_t *aligned = right->words + right_top;
    for (;;) {
        const uint32_t *high = low + left_pitch;
        vint shared = v_splat(0);
        int64_t y = 0;
        do {
            const int64_t next = min64(y + LANES, rows);
            shared = v_or(shared, KERNEL(and_rows)(low, high, shift, aligned, y, rows));
            shared = v_or(shared, KERNEL(and_rows)(low, high, shift, aligned, next, rows));
            y += 2 * LANES;
        } while (y < rows);
        if (v_any(shared)) {
            return true;
        }
        columns -= STRIP_WIDTH;
        if (columns <= 0) {
            return false;
        }
        low = high;
        aligned += (int64_t)right->height + STRIP_PADDING;
    }
}

KERNEL_INLINE vint KERNEL(swap_bit_groups)(vint bits, int32_t size, int32_t lower_groups) {
    const vint lower = v_splat(lower_groups);
    return v_or(v_shift_left(v_and(bits, lower), size),
                v_and(v_shift_right_unsigned(bits, size), lower));
}

/* reverse_bits in each lane. */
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
    /* The last vector backs up to end with the area. In a shorter area, rows go one by one. */
    const int32_t last = area.bottom - LANES;
    const bool singly = last < area.top;
    bool hit = false;
    for (int32_t x = area.left; x < area.right && !hit; x += STRIP_WIDTH) {
        for (int32_t y = area.top; y < area.bottom && !hit; y += singly ? 1 : LANES) {
            if (singly) {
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
KERNEL_FUNCTION bool KERNEL(masks_overlap)(const grz_shape *a, const grz_shape *b) {
    const vec offset = vec_sub(b->points[0], a->points[0]);
    const bool flipped = is_flipped(a) || is_flipped(b);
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

/* and_masks goes by the masks' own sizes and is safe at any offset. A malformed shape is a miss
 * too, so only a hit needs the shapes checked. */
KERNEL_FUNCTION bool KERNEL(unchecked_masks_overlap)(const grz_shape *a, const grz_shape *b) {
    const int64_t dx = (int64_t)b->points[0].x - a->points[0].x;
    const int64_t dy = (int64_t)b->points[0].y - a->points[0].y;
    if (((dx | dy) & (GRZ_ONE - 1)) || is_flipped(a) || is_flipped(b) || !has_words(a) ||
        !has_words(b)) {
        return checked_masks_overlap(a, b);
    }
    return KERNEL(and_masks)(a->mask, b->mask, dx >> FIXED_BITS, dy >> FIXED_BITS) &&
           both_valid(a, b);
}
