/* Which cells lie under the paths of a block of bodies. No include guard: see simd/simd.h. */

KERNEL_INLINE vint KERNEL(load_lanes)(const void *values, int32_t first) {
    return v_load((const uint8_t *)values + (size_t)first * sizeof(grz_fixed));
}

KERNEL_INLINE void KERNEL(mark_pending)(body_block *block, int32_t first, vint mask) {
    block->pending[first >> 5] |= v_signs(mask) << (first & 31);
}

/* Returns the first cell of a path along one axis, and in `second` a mask of the paths that reach
 * the next. Makes `unsure` negative where a path is longer still, is not inside the map or has no
 * size. The numbers are bounded before they are added, so a sum that wraps cannot pass. */
KERNEL_INLINE vint KERNEL(first_cell)(const cell_divider *axis, vint at, vint size, vint by,
                                      vint *second, vint *unsure) {
    const vint last = v_splat(axis->tile - 1);
    const vint low = v_add(v_sub(at, v_splat(axis->origin)), v_min(by, v_splat(0)));
    const vint speed = v_abs(by);
    const vint size_less = v_sub(size, v_splat(1));
    const vint span = v_add(size_less, speed);

    vint cell = v_shift_right(low, axis->shift);
    vint rest = v_and(low, last);
    if (axis->reciprocal != 0) {
        const vint tile = v_splat(axis->tile);
        cell = v_shift_right_unsigned(v_mul(cell, v_splat(axis->reciprocal)), RECIPROCAL_BITS);
        rest = v_sub(low, v_mul(cell, tile));
        const vint short_by_one = v_greater(rest, last);
        cell = v_sub(cell, short_by_one);
        rest = v_sub(rest, v_and(short_by_one, tile));
    }
    const vint end = v_add(rest, span);
    *second = v_greater(end, last);
    /* Each of these three is negative where it holds. A size of 0 or less is past the limits too,
     * as its `size_less` has the top bit set. */
    const vint past_limits =
        v_sub(v_splat(0), v_shift_right_unsigned(v_or(size_less, speed), EXTENT_BITS));
    const vint too_long = v_sub(v_splat(2 * axis->tile - 1), end);
    const vint outside = v_or(low, v_sub(v_sub(v_splat(axis->length - 1), span), low));
    *unsure = v_or(*unsure, v_or(past_limits, v_or(too_long, outside)));
    return cell;
}

KERNEL_FUNCTION void KERNEL(find_path_cells)(const early_out_map *map, bool flat_is_unsure,
                                             body_block *RESTRICT block) {
    path_cells *cells = &block->cells;
    const cell_divider x_axis = map->x;
    const cell_divider y_axis = map->y;
    const vint columns = v_splat(map->columns);
    const int32_t padded = round_up(block->count, MAX_LANES);
    for (int32_t i = 0; i < padded; i += LANES) {
        const vint x = KERNEL(load_lanes)(block->x, i);
        const vint y = KERNEL(load_lanes)(block->y, i);
        const vint dx = KERNEL(load_lanes)(block->dx, i);
        const vint dy = KERNEL(load_lanes)(block->dy, i);
        vint unsure = flat_is_unsure ? v_equal(dy, v_splat(0)) : v_splat(0);
        vint two_columns;
        vint two_rows;
        const vint column = KERNEL(first_cell)(&x_axis, x, KERNEL(load_lanes)(block->width, i), dx,
                                               &two_columns, &unsure);
        const vint row = KERNEL(first_cell)(&y_axis, y, KERNEL(load_lanes)(block->height, i), dy,
                                            &two_rows, &unsure);
        /* A body that is unsure reads the map's first cell alone. */
        unsure = v_shift_right(unsure, 31);
        const vint top = v_add(v_mul(row, columns), column);
        v_store(cells->top + i, v_and_not(top, unsure));
        v_store(cells->bottom + i, v_and_not(v_add(top, v_and(two_rows, columns)), unsure));
        v_store(cells->across + i, v_shift_right_unsigned(v_and_not(two_columns, unsure), 31));
        KERNEL(mark_pending)(block, i, unsure);
        v_store(block->end_x + i, v_add(x, dx));
        v_store(block->end_y + i, v_add(y, dy));
    }
}

/* A mask of the paths along one axis that stay clear of the stretch from `low` to `high`. */
KERNEL_INLINE vint KERNEL(paths_clear)(vint at, vint size, vint by, grz_fixed low, grz_fixed high) {
    const vint gap = v_max(v_sub(at, v_splat(high)), v_sub(v_splat(low), v_add(at, size)));
    return v_greater(gap, v_abs(by));
}

KERNEL_FUNCTION void KERNEL(mark_near)(body_block *block, aabb box) {
    for (int32_t i = 0; i < block->count; i += LANES) {
        const vint clear =
            v_or(KERNEL(paths_clear)(KERNEL(load_lanes)(block->x, i),
                                     KERNEL(load_lanes)(block->width, i),
                                     KERNEL(load_lanes)(block->dx, i), box.min.x, box.max.x),
                 KERNEL(paths_clear)(KERNEL(load_lanes)(block->y, i),
                                     KERNEL(load_lanes)(block->height, i),
                                     KERNEL(load_lanes)(block->dy, i), box.min.y, box.max.y));
        KERNEL(mark_pending)(block, i, v_equal(clear, v_splat(0)));
    }
}

KERNEL_FUNCTION void KERNEL(mark_filled)(body_block *block) {
    const int32_t count = block->count;
    for (int32_t i = 0; i < count; i += LANES) {
        KERNEL(mark_pending)(block, i, v_greater(v_load(block->cells.top + i), v_splat(0)));
    }
}
