/* Listing items in the cells near them. No include guard: see simd/simd.h. */

/* Notes the cells of a patch that lie within `size`, and returns the new count of listings. */
KERNEL_INLINE int32_t KERNEL(note_patch)(list_builder *builder, int32_t count, spatial_hash cells,
                                         vec corner, vec size, int32_t slot) {
    const vint first = v_splat(bucket_of(cells, corner.x, corner.y));
    for (int32_t i = 0; i < PATCH_CELLS; i += LANES) {
        const vint cell = v_add(v_ramp(), v_splat(i));
        const vint column = v_and(cell, v_splat(PATCH_SIDE - 1));
        const vint row = v_shift_right(cell, PATCH_SHIFT);
        const vint bucket = v_add(first, v_add(v_mul(row, v_splat(cells.stride)), column));
        const uint32_t bits =
            v_signs(v_and(v_sub(column, v_splat(size.x)), v_sub(row, v_splat(size.y))));
        v_store_kept(builder->buckets + count, v_and(bucket, v_splat(cells.size - 1)), bits);
        v_store(builder->slots + count, v_splat(slot + 1));
        count += v_count_lanes(bits);
    }
    return count;
}

/* Returns how many listings it made, or 0 if an item might have needed more links than were left. */
KERNEL_FUNCTION uint32_t KERNEL(list_slots)(list_builder *builder, const grz_grid *grid,
                                            const cell_lists *lists, int32_t slots,
                                            uint32_t link_count) {
    const spatial_hash cells = lists->cells;
    const item_columns items = grid->items;
    const grz_fixed pad = lists->pad;
    uint32_t listed = 0;
    int32_t noted = 0;
    for (int32_t slot = 0; slot < slots; slot++) {
        const aabb padded = aabb_grow(bounds_at(&items, slot), pad);
        const vec from = cell_of(cells, padded.min);
        const vec past = vec_add(cell_of(cells, padded.max), (vec){1, 1});
        const uint32_t count = (uint32_t)((past.x - from.x) * (past.y - from.y));
        if (UNLIKELY(count + (uint32_t)noted > link_count - builder->used)) {
            link_listings(builder, noted);
            noted = 0;
            if (count > link_count - builder->used) {
                return 0;
            }
        }
        listed += count;
        for (vec at = from; at.y < past.y; at.y += PATCH_SIDE) {
            for (at.x = from.x; at.x < past.x; at.x += PATCH_SIDE) {
                noted = KERNEL(note_patch)(builder, noted, cells, at, vec_sub(past, at), slot);
                if (UNLIKELY(noted >= BLOCK_ITEMS)) {
                    link_listings(builder, noted);
                    noted = 0;
                }
            }
        }
    }
    link_listings(builder, noted);
    return listed;
}
