/* Blocks of items, read with vectors. No include guard: see simd/simd.h. */

/* Writes `count` values of a column, and pads them to a multiple of MAX_LANES. */
KERNEL_FUNCTION void KERNEL(read_column)(const batch_column *source, int32_t first, int32_t count,
                                         grz_fixed *out) {
    const batch_column column = *source;
    int32_t i = 0;
    if (column.type == COLUMN_SAME) {
        for (; i + LANES <= count; i += LANES) {
            v_store(out + i, v_splat(column.same));
        }
    } else if (has_two_bytes(column.type)) {
        widen_shorts(out, &column, first, count, column.type == COLUMN_SHORT ? GRZ_ONE : 1);
        i = count;
    } else if (has_four_bytes(column.type)) {
        for (; i + LANES <= count; i += LANES) {
            const uint8_t *at = column_at(&column, first + i);
            const vint raw =
                column.stride == sizeof(int32_t) ? v_load(at) : v_load_spaced(at, column.stride);
            v_store(out + i, KERNEL(to_units)(raw, column.type));
        }
    }
    for (; i < count; i++) {
        out[i] = column_value(&column, first + i);
    }
    for (; i % MAX_LANES != 0; i++) {
        out[i] = 0;
    }
}

/* Negative where a coordinate is past the limit, with or without the origin. */
KERNEL_INLINE vint KERNEL(past_limits)(vint value, grz_fixed origin) {
    return KERNEL(outside)(value, -MAX_POSITION - min32(origin, 0),
                           MAX_POSITION - max32(origin, 0));
}

/* Completes a block whose layers have been read. */
KERNEL_FUNCTION void KERNEL(read_block)(const batch_view *view, int32_t first, int32_t count,
                                        item_block *block) {
    const vec origin = view->origin;
    const grz_fixed max_size = view->max_size;
    const grz_fixed *heights = view->kind == GRZ_BOXES ? block->height : block->width;
    KERNEL(read_column)(&view->x, first, count, block->x);
    KERNEL(read_column)(&view->y, first, count, block->y);
    KERNEL(read_column)(&view->width, first, count, block->width);
    if (view->kind == GRZ_BOXES) {
        KERNEL(read_column)(&view->height, first, count, block->height);
    }
    for (int32_t i = 0; i < round_up(count, MAX_LANES); i += LANES) {
        const vint x = v_load(block->x + i);
        const vint y = v_load(block->y + i);
        const vint width = v_load(block->width + i);
        const vint height = v_load(heights + i);
        const vint layers = v_load(block->layers + i);
        const vint bad =
            v_or(v_or(KERNEL(past_limits)(x, origin.x), KERNEL(past_limits)(y, origin.y)),
                 v_or(KERNEL(outside)(width, 0, max_size), KERNEL(outside)(height, 0, max_size)));
        const vint dead = v_or(v_shift_right(bad, 31), v_equal(layers, v_splat(0)));
        v_store(block->x + i, v_and_not(v_add(x, v_splat(origin.x)), dead));
        v_store(block->y + i, v_and_not(v_add(y, v_splat(origin.y)), dead));
        v_store(block->width + i, v_and_not(width, dead));
        v_store(block->height + i, v_and_not(height, dead));
        v_store(block->layers + i, v_and_not(layers, dead));
    }
}
