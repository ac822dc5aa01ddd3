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

/* `vectors` of them. Those past `rows` all read the clear rows that follow, so that there is no
 * branch on the height of the overlap. */
KERNEL_INLINE vint KERNEL(and_block)(const uint32_t *low, int64_t pitch, int32_t shift,
                                     const uint32_t *aligned, int64_t rows, int32_t vectors) {
    vint shared = KERNEL(and_rows)(low, low + pitch, shift, aligned, 0, rows);
    for (int32_t i = 1; i < vectors; i++) {
        const int64_t y = min64(i * LANES, rows);
        shared = v_or(shared, KERNEL(and_rows)(low, low + pitch, shift, aligned, y, rows));
    }
    return shared;
}

/* Two blocks at a time: side by side or, in the last strip, one above the other. Loops of uneven
 * length would cost sprites more in mispredicted branches than these rows cost to read. */
KERNEL_INLINE bool KERNEL(and_area)(const uint32_t *low, int64_t pitch, int32_t shift,
                                    const uint32_t *aligned, int64_t aligned_pitch, int64_t columns,
                                    int64_t rows) {
    const int64_t block = BLOCK_VECTORS * LANES;
    for (int64_t y = 0;;) {
        const int64_t wide = (STRIP_WIDTH - columns) >> 63;
        const int64_t left = rows - y;
        const int64_t down = min64(left - min64(left, block), block);
        const vint first = KERNEL(and_block)(low + y, pitch, shift, aligned + y, left, BLOCK_VECTORS);
        const vint second = KERNEL(and_block)(low + y + select_if(wide, pitch, down), pitch, shift,
                                              aligned + y + select_if(wide, aligned_pitch, down), left, BLOCK_VECTORS);
        const bool hit = v_any(v_or(first, second));
        y += select_if(wide, block, 2 * block);
        const int64_t more = (y - rows) | (2 * STRIP_WIDTH - columns); /* by its sign */
        if ((more & ((int64_t)hit - 1)) >= 0) {
            return hit;
        }
        if (y >= rows) {
            y = 0;
            columns -= 2 * STRIP_WIDTH;
            low += 2 * pitch;
            aligned += 2 * aligned_pitch;
        }
    }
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
    const int64_t columns = min64(left->width - dx, right->width);
    if (rows <= 0 || columns <= 0) {
        return false;
    }
    const int32_t shift = (int32_t)(dx & (STRIP_WIDTH - 1));
    const int64_t left_pitch = (int64_t)left->height + STRIP_PADDING;
    const uint32_t *low = left->words + (dx >> 5) * left_pitch + left_top;
    const uint32_t *aligned = right->words + right_top;
    /* These go by the masks' sizes, which a game repeats, and not by the size of the overlap. */
    const int32_t height = min32(a->height, b->height);
    if (min32(a->width, b->width) <= STRIP_WIDTH && height <= BLOCK_VECTORS * LANES) {
        return height <= BLOCK_VECTORS / 2 * LANES
                   ? v_any(KERNEL(and_block)(low, left_pitch, shift, aligned, rows, BLOCK_VECTORS / 2))
                   : v_any(KERNEL(and_block)(low, left_pitch, shift, aligned, rows, BLOCK_VECTORS));
    }
    return KERNEL(and_area)(low, left_pitch, shift, aligned, (int64_t)right->height + STRIP_PADDING,
                            columns, rows);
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

/* Sprites on whole pixels take so little time that each call and each branch on the answer shows. */
KERNEL_FUNCTION bool KERNEL(unchecked_masks_overlap)(const grz_shape *a, const grz_shape *b) {
    if (UNLIKELY(!is_plain_sprite(a) || !is_plain_sprite(b) ||
                 ((both_axes(&a->points[0]) ^ both_axes(&b->points[0])) & on_both_axes(GRZ_ONE - 1)))) {
        return checked_masks_overlap(a, b);
    }
    const vec offset = vec_sub(b->points[0], a->points[0]);
    return KERNEL(and_masks)(a->mask, b->mask, floor_pixel(offset.x), floor_pixel(offset.y));
}
