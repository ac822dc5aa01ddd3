/* Listing items in the cells near them. No include guard: see simd/simd.h. */

/* Finds the windows of `count` slots from `first` on. */
KERNEL_INLINE void KERNEL(find_windows)(cell_windows *out, const item_columns *items,
                                        const cell_lists *lists, int32_t first, int32_t count) {
    const vint pad = v_splat(lists->pad);
    const int32_t shift = lists->cells.shift;
    for (int32_t i = 0; i < count; i += LANES) {
        const item_lanes next = KERNEL(load_items)(items, items->kind, first + i);
        const vint left =
            v_shift_right(v_sub(KERNEL(low_edge)(items->kind, next.x, next.width), pad), shift);
        const vint top =
            v_shift_right(v_sub(KERNEL(low_edge)(items->kind, next.y, next.height), pad), shift);
        const vint right = v_shift_right(v_add(v_add(next.x, next.width), pad), shift);
        const vint bottom = v_shift_right(v_add(v_add(next.y, next.height), pad), shift);
        v_store(out->corners + i, v_and(v_add(v_mul(top, v_splat(lists->cells.stride)), left),
                                        v_splat(lists->cells.size - 1)));
        v_store(out->columns + i, v_add(v_sub(right, left), v_splat(1)));
        v_store(out->rows + i, v_add(v_sub(bottom, top), v_splat(1)));
    }
}

/* Notes a slot in the cells of a patch that lie within `size`. Returns the new count of notes. */
KERNEL_INLINE int32_t KERNEL(note_patch)(list_builder *builder, int32_t noted, spatial_hash cells,
                                         int32_t corner, vec size, int32_t slot) {
    for (int32_t i = 0; i < PATCH_CELLS; i += LANES) {
        const vint cell = v_add(v_ramp(), v_splat(i));
        const vint column = v_and(cell, v_splat(PATCH_SIDE - 1));
        const vint row = v_shift_right(cell, PATCH_SHIFT);
        const vint bucket =
            v_add(v_splat(corner), v_add(v_mul(row, v_splat(cells.stride)), column));
        const uint32_t bits =
            v_signs(v_and(v_sub(column, v_splat(size.x)), v_sub(row, v_splat(size.y))));
        v_store_kept(builder->buckets + noted, v_and(bucket, v_splat(cells.size - 1)), bits);
        v_store(builder->slots + noted, v_splat(slot + 1));
        noted += v_count_lanes(bits);
    }
    return UNLIKELY(noted >= BLOCK_ITEMS) ? link_notes(builder, noted) : noted;
}

/* Returns how many listings it made, or 0 if an item has more cells than there are links left. */
KERNEL_FUNCTION uint32_t KERNEL(list_slots)(list_builder *builder, const grz_grid *grid,
                                            const cell_lists *lists, int32_t slots,
                                            uint32_t link_count) {
    const spatial_hash cells = lists->cells;
    cell_windows windows;
    uint32_t listed = 0;
    int32_t noted = 0;
    for (int32_t slot = 0; slot < slots; slot++) {
        const int32_t i = slot & (WINDOW_COUNT - 1);
        if (i == 0) {
            KERNEL(find_windows)
            (&windows, &grid->items, lists, slot, min32(slots - slot, WINDOW_COUNT));
        }
        const vec size = {windows.columns[i], windows.rows[i]};
        const uint32_t count = (uint32_t)(size.x * size.y);
        if (UNLIKELY(count + (uint32_t)noted > link_count - builder->used)) {
            noted = link_notes(builder, noted);
            if (count > link_count - builder->used) {
                return 0;
            }
        }
        listed += count;
        if (LIKELY(max32(size.x, size.y) <= PATCH_SIDE)) {
            noted = KERNEL(note_patch)(builder, noted, cells, windows.corners[i], size, slot);
            continue;
        }
        for (vec at = {0, 0}; at.y < size.y; at.y += PATCH_SIDE) {
            for (at.x = 0; at.x < size.x; at.x += PATCH_SIDE) {
                const int32_t corner = bucket_of(cells, windows.corners[i] + at.x, at.y);
                noted = KERNEL(note_patch)(builder, noted, cells, corner, vec_sub(size, at), slot);
            }
        }
    }
    link_notes(builder, noted);
    return listed;
}
