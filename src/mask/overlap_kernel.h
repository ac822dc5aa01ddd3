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

/* A few vectors of rows, from some words further into a window. Those past `rows` all read the rows
 * that follow, where one of the two masks has its clear padding, so there is no branch on it. */
KERNEL_INLINE vint KERNEL(and_block)(const mask_window *window, int64_t shifted, int64_t aligned,
                                     int64_t rows, int32_t vectors) {
    const uint32_t *low = window->shifted + shifted;
    const uint32_t *high = low + window->shifted_pitch;
    vint shared = KERNEL(and_rows)(low, high, window->shift, window->aligned + aligned, 0, rows);
    for (int32_t i = 1; i < vectors; i++) {
        shared = v_or(shared, KERNEL(and_rows)(low, high, window->shift, window->aligned + aligned,
                                               min64(i * LANES, rows), rows));
    }
    return shared;
}

/* Whether two masks share a pixel, with the second at (dx, dy) whole pixels from the first. */
KERNEL_FUNCTION NEVER_INLINE bool KERNEL(and_any_masks)(const grz_mask *a, const grz_mask *b,
                                                        int64_t dx, int64_t dy) {
    mask_window window;
    if (!open_window(&window, a, b, dx, dy)) {
        return false;
    }
    for (int64_t strip = 0; strip * STRIP_WIDTH < window.columns; strip++) {
        for (int64_t y = 0; y < window.rows; y += BLOCK_VECTORS * LANES) {
            if (v_any(KERNEL(and_block)(&window, strip * window.shifted_pitch + y,
                                        strip * window.aligned_pitch + y, window.rows - y,
                                        BLOCK_VECTORS))) {
                return true;
            }
        }
    }
    return false;
}

/* The same where one is a sprite of up to two blocks each way. Two blocks of the window come first:
 * side by side or, if it is one strip wide, one above the other. Loops of uneven length would cost
 * more in mispredicted branches than these rows cost, and a window of four is seldom a miss. */
KERNEL_INLINE bool KERNEL(and_large_sprite)(const grz_mask *a, const grz_mask *b, int64_t dx,
                                            int64_t dy) {
    mask_window window;
    if (!open_window(&window, a, b, dx, dy)) {
        return false;
    }
    const int64_t wide = (STRIP_WIDTH - window.columns) >> 63;
    const int64_t below = max64(window.rows - BLOCK_VECTORS * LANES, 0);
    const int64_t down = below & ~wide;
    const bool hit = v_any(
        v_or(KERNEL(and_block)(&window, 0, 0, window.rows, BLOCK_VECTORS),
             KERNEL(and_block)(&window, (window.shifted_pitch & wide) | down,
                               (window.aligned_pitch & wide) | down, window.rows, BLOCK_VECTORS)));
    const int64_t unread = (below - down) & ((int64_t)hit - 1);
    return UNLIKELY(unread != 0) ? KERNEL(and_any_masks)(a, b, dx, dy) : hit;
}

/* The same where one is a sprite of one block. */
KERNEL_FUNCTION NEVER_INLINE bool KERNEL(and_small_sprite)(const grz_mask *a, const grz_mask *b,
                                                           int64_t dx, int64_t dy) {
    mask_window window;
    if (!open_window(&window, a, b, dx, dy)) {
        return false;
    }
    return v_any(min64(a->height, b->height) <= BLOCK_VECTORS * LANES / 2
                     ? KERNEL(and_block)(&window, 0, 0, window.rows, BLOCK_VECTORS / 2)
                     : KERNEL(and_block)(&window, 0, 0, window.rows, BLOCK_VECTORS));
}

/* The same for such a sprite at (dx, dy) in a terrain. Unless it is over an edge, there is no
 * window to work out: the sprite's own rows are all that count. */
KERNEL_FUNCTION NEVER_INLINE bool
KERNEL(and_terrain)(const grz_mask *terrain, const grz_mask *sprite, int64_t dx, int64_t dy) {
    const int64_t rows = sprite->height;
    if (UNLIKELY((uint64_t)dx >= (uint64_t)terrain->width || dy < 0 ||
                 dy + rows > terrain->height)) {
        return KERNEL(and_small_sprite)(terrain, sprite, dx, dy);
    }
    const uint32_t *low = terrain->words + word_index(terrain, (int32_t)(dx >> 5), 0) + dy;
    const uint32_t *high = low + word_index(terrain, 1, 0);
    vint shared = v_splat(0);
    for (int64_t y = 0; y < rows; y += LANES) {
        shared = v_or(shared, KERNEL(and_rows)(low, high, (int32_t)(dx & (STRIP_WIDTH - 1)),
                                               sprite->words, y, rows));
    }
    return v_any(shared);
}

/* It chooses by the masks' sizes, which a game repeats, and not by the size of the overlap. */
KERNEL_INLINE bool KERNEL(and_masks)(const grz_mask *a, const grz_mask *b, int64_t dx, int64_t dy) {
    const int32_t block = BLOCK_VECTORS * LANES;
    if (mask_fits(a, STRIP_WIDTH, block)) {
        return is_terrain(b) ? KERNEL(and_terrain)(b, a, -dx, -dy)
                             : KERNEL(and_small_sprite)(a, b, dx, dy);
    }
    if (mask_fits(b, STRIP_WIDTH, block)) {
        return is_terrain(a) ? KERNEL(and_terrain)(a, b, dx, dy)
                             : KERNEL(and_small_sprite)(a, b, dx, dy);
    }
    return mask_fits(a, 2 * STRIP_WIDTH, 2 * block) || mask_fits(b, 2 * STRIP_WIDTH, 2 * block)
               ? KERNEL(and_large_sprite)(a, b, dx, dy)
               : KERNEL(and_any_masks)(a, b, dx, dy);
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

/* Sprites on whole pixels take so little time that each call and each branch shows. */
KERNEL_FUNCTION bool KERNEL(unchecked_masks_overlap)(const grz_shape *a, const grz_shape *b) {
    if (UNLIKELY(!are_plain_sprites(a, b))) {
        return checked_masks_overlap(a, b);
    }
    return KERNEL(and_masks)(a->mask, b->mask, pixels_between(a->points[0].x, b->points[0].x),
                             pixels_between(a->points[0].y, b->points[0].y));
}
