/* Items and their cells, a vector at a time. No include guard: see simd/simd.h. */

typedef struct item_lanes {
    vint x, y, width, height;
} item_lanes;

KERNEL_INLINE item_lanes KERNEL(load_items)(const item_columns *items, grz_batch_kind kind,
                                            ptrdiff_t i) {
    const vint width = v_load(items->width + i);
    return (item_lanes){v_load(items->x + i), v_load(items->y + i), width,
                        kind == GRZ_BOXES ? v_load(items->height + i) : width};
}

/* Along one axis, where items begin. They end at `at + size` whatever their kind. */
KERNEL_INLINE vint KERNEL(low_edge)(grz_batch_kind kind, vint at, vint size) {
    return kind == GRZ_BOXES ? at : v_sub(at, size);
}

KERNEL_INLINE vint KERNEL(middle)(grz_batch_kind kind, vint at, vint size) {
    return kind == GRZ_BOXES ? v_add(at, v_shift_right(size, 1)) : at;
}

/* The larger of their width and height. */
KERNEL_INLINE vint KERNEL(extent)(grz_batch_kind kind, item_lanes items) {
    return kind == GRZ_BOXES ? v_max(items.width, items.height) : v_add(items.width, items.width);
}

/* The buckets of the cells that hold the items' centres. */
KERNEL_INLINE vint KERNEL(buckets_of)(spatial_hash cells, grz_batch_kind kind, item_lanes items) {
    const vint column = v_shift_right(KERNEL(middle)(kind, items.x, items.width), cells.shift);
    const vint row = v_shift_right(KERNEL(middle)(kind, items.y, items.height), cells.shift);
    return v_and(v_add(v_mul(row, v_splat(cells.stride)), column), v_splat(cells.size - 1));
}

/* Negative where (x, y) is no longer than a `reach` that is below INT16_MAX. One less than the
 * squared length is then below the squared reach, with no wrap at 2^31. */
KERNEL_INLINE vint KERNEL(within_reach)(vint x, vint y, vint reach) {
    if (LANES == 1) { /* which would take longer to clamp the numbers than to multiply in full */
        int32_t values[3][LANES];
        v_store(values[0], x);
        v_store(values[1], y);
        v_store(values[2], reach);
        return v_splat(-(int32_t)is_within((vec){*values[0], *values[1]}, *values[2]));
    }
    return v_sub(v_add(v_length_squared(x, y), v_splat(-1)), v_square(reach));
}

KERNEL_INLINE vint KERNEL(tagged)(vint values, vint places) {
    return v_or(v_shift_left(values, PLACE_BITS), places);
}

KERNEL_INLINE vint KERNEL(tag_of)(vint tagged) {
    return v_and(tagged, v_splat(BLOCK_ITEMS - 1));
}

/* Of a cell list: its first item's slot + 1, and the link to the rest. Either is 0 for none. */
KERNEL_INLINE vint KERNEL(list_item)(vint lists) {
    return v_and(lists, v_splat(UINT16_MAX));
}

KERNEL_INLINE vint KERNEL(list_link)(vint lists) {
    return v_shift_right_unsigned(lists, 16);
}

/* A pass that fills an array from a table stores what start_look_up gives, and then calls
 * finish_look_ups. Wide vectors gather at once, which saves a loop. Narrow ones gather in a loop of
 * their own, where the indices are in memory, and only for the lanes that the pass kept. */
KERNEL_INLINE vint KERNEL(start_look_up)(const int32_t *table, vint indices) {
    if (!HAS_WIDE_LANES) {
        return indices;
    }
    int32_t stored[LANES];
    v_store(stored, indices);
    return v_gather(table, stored);
}

KERNEL_INLINE void KERNEL(finish_look_ups)(const int32_t *table, int32_t *values, ptrdiff_t count) {
    if (!HAS_WIDE_LANES) {
        v_store(values + count, v_splat(0));
        for (ptrdiff_t i = 0; i < count; i += LANES) {
            v_store(values + i, v_gather(table, values + i));
        }
    }
}

/* A bit for each lane that is above 0. None is below. */
KERNEL_INLINE uint32_t KERNEL(positive_lanes)(vint a) {
    return v_signs(v_sub(v_splat(0), a));
}
