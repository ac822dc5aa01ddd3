/* A block of slots on its way back to the caller's columns. No include guard: see simd/simd.h. */

/* Lists the items of `count` slots whose columns are to change, with their new values. */
KERNEL_FUNCTION void KERNEL(settle_slots)(change_list *out, const separation *call, int32_t first,
                                          int32_t count) {
    const item_columns items = call->grid->items;
    const int32_t *index = call->grid->index + first;
    const bool as_moves = call->options->as_moves;
    const vint zero = v_splat(0);
    grz_fixed wish_x[BLOCK_ITEMS];
    grz_fixed wish_y[BLOCK_ITEMS];
    grz_fixed dx[BLOCK_ITEMS];
    grz_fixed dy[BLOCK_ITEMS];
    int32_t left_alone[BLOCK_ITEMS]; /* negative if so */
    for (int32_t i = 0; i < count; i += LANES) {
        const vint past_the_end = v_sub(v_splat(count - 1 - i), v_ramp());
        int32_t indices[LANES]; /* the padding's may lie past the caller's arrays */
        v_store(indices, v_and_not(v_load(index + i), v_shift_right(past_the_end, 31)));
        /* The moves that the items want to make. A bad one is past MAX_EXTENT. */
        const vint x = as_moves ? KERNEL(gather_units)(&call->to_x, indices) : zero;
        const vint y = as_moves ? KERNEL(gather_units)(&call->to_y, indices) : zero;
        v_store(left_alone + i,
                v_or(past_the_end, v_or(KERNEL(outside)(x, -MAX_EXTENT, MAX_EXTENT),
                                        KERNEL(outside)(y, -MAX_EXTENT, MAX_EXTENT))));
        v_store(wish_x + i, x);
        v_store(wish_y + i, y);
        v_store(dx + i, x);
        v_store(dy + i, y);
    }
    grzi_settle_pushes(call->pushes + first, count, call->rule, dx, dy);

    const aabb limits = call->limits;
    const vec origin = call->view.origin;
    vint magnitudes = zero;
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i += LANES) {
        vint x = v_load(dx + i);
        vint y = v_load(dy + i);
        const vint same = v_and(v_equal(x, v_load(wish_x + i)), v_equal(y, v_load(wish_y + i)));
        const uint32_t bits = v_signs(v_or(same, v_load(left_alone + i))) ^ ALL_LANES;
        if (!as_moves) {
            x = v_add(x, v_sub(v_load(items.x + first + i), v_splat(origin.x)));
            y = v_add(y, v_sub(v_load(items.y + first + i), v_splat(origin.y)));
        }
        x = v_min(v_max(x, v_splat(limits.min.x)), v_splat(limits.max.x));
        y = v_min(v_max(y, v_splat(limits.min.y)), v_splat(limits.max.y));
        magnitudes = v_or(magnitudes, v_and_not(v_or(v_abs(x), v_abs(y)),
                                                v_shift_right(v_load(left_alone + i), 31)));
        v_store_kept(out->index + kept, v_load(index + i), bits);
        v_store_kept(out->x + kept, x, bits);
        v_store_kept(out->y + kept, y, bits);
        kept += v_count_lanes(bits);
    }
    out->count = kept;
    out->fit_floats = !v_any(v_shift_right_unsigned(magnitudes, 24));
}

/* write_changes for values that fit floats. The arithmetic is then exact, in any rounding mode. */
KERNEL_FUNCTION int32_t KERNEL(write_floats)(const separation *call, change_list *changes) {
    const batch_column to_x = call->to_x;
    const batch_column to_y = call->to_y;
    const int32_t count = changes->count;
    const vint unit = f_splat(1.0F / GRZ_ONE);
    int32_t changed = 0;
    v_store(changes->index + count, v_splat(0));
    for (int32_t i = 0; i < count; i += LANES) {
        const vint x = f_mul(f_from_int(v_load(changes->x + i)), unit);
        const vint y = f_mul(f_from_int(v_load(changes->y + i)), unit);
        const vint same =
            v_and(v_equal(x, v_gather_spaced(to_x.first, to_x.stride, changes->index + i)),
                  v_equal(y, v_gather_spaced(to_y.first, to_y.stride, changes->index + i)));
        changed += v_count_lanes(v_signs(v_and_not(v_sub(v_ramp(), v_splat(count - i)), same)));
        v_store(changes->x + i, x);
        v_store(changes->y + i, y);
    }
    for (int32_t i = 0; i < count; i++) {
        const int32_t index = changes->index[i];
        copy_bytes((uint8_t *)column_at(&to_x, index), &changes->x[i], sizeof(float));
        copy_bytes((uint8_t *)column_at(&to_y, index), &changes->y[i], sizeof(float));
    }
    return changed;
}
