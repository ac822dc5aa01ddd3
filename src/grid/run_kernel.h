/* Checking a run. No include guard: see simd/simd.h. */

/* Sets a run's max_extent, and returns whether all its items are within the limits and not empty.
 */
KERNEL_INLINE bool KERNEL(measure_block_of)(grid_block *block, grz_batch_kind kind,
                                            grz_fixed max_size) {
    const item_columns items = block->items;
    const int32_t count = block->count;
    vint least = v_splat(0);
    vint greatest = least;
    vint largest = least;
    vint smallest = v_splat(1);
    for (int32_t i = 0; i < count; i += LANES) {
        const item_lanes next = KERNEL(load_items)(&items, kind, i);
        least = v_min(least, v_min(next.x, next.y));
        greatest = v_max(greatest, v_max(next.x, next.y));
        smallest = v_min(smallest, kind == GRZ_BOXES ? v_min(next.width, next.height) : next.width);
        largest = v_max(largest, kind == GRZ_BOXES ? v_max(next.width, next.height) : next.width);
    }
    block->max_extent = min32(v_greatest(largest), max_size) * (kind == GRZ_BOXES ? 1 : 2);
    return !v_any(v_or(
        v_or(v_greater(v_splat(-MAX_POSITION), least), v_greater(greatest, v_splat(MAX_POSITION))),
        v_or(v_greater(v_splat(kind == GRZ_BOXES), smallest),
             v_greater(largest, v_splat(max_size)))));
}

KERNEL_FUNCTION bool KERNEL(measure_block)(grid_block *block, grz_fixed max_size) {
    return block->items.kind == GRZ_BOXES ? KERNEL(measure_block_of)(block, GRZ_BOXES, max_size)
                                          : KERNEL(measure_block_of)(block, GRZ_CIRCLES, max_size);
}

KERNEL_FUNCTION void KERNEL(drop_empty_boxes)(item_block *block, int32_t count) {
    for (int32_t i = 0; i < count; i += LANES) {
        const vint empty =
            v_equal(v_min(v_load(block->width + i), v_load(block->height + i)), v_splat(0));
        v_store(block->layers + i, v_and_not(v_load(block->layers + i), empty));
    }
}
