/* A block of shots and their paths, a vector at a time. No include guard: see simd/simd.h. */

/* Turns the values of a block's motion columns into moves, and takes the shots to their starts. */
KERNEL_FUNCTION void KERNEL(start_shots)(shot_block *block, const item_block *values,
                                         const batch_moves *moves, uint32_t layers) {
    item_block *shots = &block->shots.copy;
    const vint is_previous = v_splat(-(int32_t)moves->is_previous);
    const int32_t padded = round_up(block->shots.count, MAX_LANES);
    for (int32_t i = 0; i < padded; i += LANES) {
        const vint x = v_load(shots->x + i);
        const vint y = v_load(shots->y + i);
        const vint value_x = v_load(values->x + i);
        const vint value_y = v_load(values->y + i);
        const vint dx = v_select(is_previous, v_sub(x, value_x), value_x);
        const vint dy = v_select(is_previous, v_sub(y, value_y), value_y);
        const vint wanted = v_and(v_load(shots->layers + i), v_splat((int32_t)layers));
        const vint too_far = v_greater(v_max(v_abs(dx), v_abs(dy)), v_splat(MAX_EXTENT));
        const vint bad = v_or(too_far, v_equal(v_load(values->layers + i), v_splat(0)));
        v_store(shots->x + i, v_select(is_previous, value_x, x));
        v_store(shots->y + i, v_select(is_previous, value_y, y));
        v_store(shots->layers + i, v_and_not(wanted, bad));
        v_store(block->dx + i, v_and_not(dx, bad));
        v_store(block->dy + i, v_and_not(dy, bad));
    }
}

/* Makes the bounds of each shot's path a box to probe with. A path that goes farther than
 * `max_length` on an axis is left out, and listed in `long_shots`. Returns how many those are. */
KERNEL_FUNCTION int32_t KERNEL(bound_paths)(item_block *boxes, int32_t *long_shots,
                                            const shot_block *block, grz_fixed margin,
                                            grz_fixed max_length) {
    const item_columns shots = block->shots.items;
    const vint zero = v_splat(0);
    const vint pad = v_splat(margin);
    const int32_t padded = round_up(block->shots.count, MAX_LANES);
    int32_t long_count = 0;
    for (int32_t i = 0; i < padded; i += LANES) {
        const item_lanes next = KERNEL(load_items)(&shots, shots.kind, i);
        const vint dx = v_load(block->dx + i);
        const vint dy = v_load(block->dy + i);
        const vint left =
            v_sub(v_add(KERNEL(low_edge)(shots.kind, next.x, next.width), v_min(dx, zero)), pad);
        const vint top =
            v_sub(v_add(KERNEL(low_edge)(shots.kind, next.y, next.height), v_min(dy, zero)), pad);
        const vint right = v_add(v_add(v_add(next.x, next.width), v_max(dx, zero)), pad);
        const vint bottom = v_add(v_add(v_add(next.y, next.height), v_max(dy, zero)), pad);
        const vint layers = v_load(shots.layers + i);
        const vint is_long = v_greater(v_max(v_abs(dx), v_abs(dy)), v_splat(max_length));
        v_store(boxes->x + i, left);
        v_store(boxes->y + i, top);
        v_store(boxes->width + i, v_sub(right, left));
        v_store(boxes->height + i, v_sub(bottom, top));
        v_store(boxes->layers + i, v_and_not(layers, is_long));
        const uint32_t bits = v_signs(v_and_not(is_long, v_equal(layers, zero)));
        v_store_kept(long_shots + long_count, v_add(v_ramp(), v_splat(i)), bits);
        long_count += v_count_lanes(bits);
    }
    return long_count;
}
