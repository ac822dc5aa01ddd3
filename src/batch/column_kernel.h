/* A column's values, a vector at a time. No include guard: see simd/simd.h. */

/* column_value for four-byte values, except that any value past the limits may stand for NaN or
 * for another such value. */
KERNEL_INLINE vint KERNEL(to_units)(vint raw, column_type type) {
    if (type == COLUMN_FLOAT) {
        const vint size = v_and(raw, v_splat(INT32_MAX));
        const vint huge = v_greater(size, v_splat(FLOAT_BITS_OF_POWER(21)));
        /* Adding to the exponent multiplies by GRZ_ONE. */
        const vint scaled = v_add(raw, v_splat(FIXED_BITS * FLOAT_EXPONENT_ONE));
        return v_select(huge, v_splat(FIXED_HUGE), v_round_float(scaled));
    }
    if (type == COLUMN_16_16) {
        const vint whole = v_shift_right(raw, 8);
        const vint nudge = v_add(v_and(whole, v_splat(1)), v_splat(127));
        return v_add(whole, v_shift_right(v_add(v_and(raw, v_splat(255)), nudge), 8));
    }
    if (type == COLUMN_INTEGER) {
        const vint units = v_shift_left(raw, FIXED_BITS);
        return v_select(v_equal(v_shift_right(units, FIXED_BITS), raw), units, v_splat(FIXED_HUGE));
    }
    return raw;
}

/* The values of some items in a column of any type, as to_units gives them. */
KERNEL_INLINE vint KERNEL(gather_units)(const batch_column *column, const int32_t *items) {
    if (has_four_bytes(column->type)) {
        return KERNEL(to_units)(v_gather_spaced(column->first, column->stride, items),
                                column->type);
    }
    if (column->type == COLUMN_SAME) {
        return v_splat(column->same);
    }
    grz_fixed values[LANES];
    KEEP_ROLLED
    for (int32_t i = 0; i < LANES; i++) {
        values[i] = other_format_value(column_at(column, items[i]), column->type);
    }
    return v_load(values);
}

/* The greater of two scales, where 0 means `one`. They may be integers or floats, whose bits are in
 * the same order where it matters. */
KERNEL_INLINE vint KERNEL(greater_scale)(vint x, vint y, vint one) {
    return v_max(v_max(x, y), v_and(v_greater(v_splat(1), v_min(x, y)), one));
}

/* Negative in the lanes that lie outside low..high. */
KERNEL_INLINE vint KERNEL(outside)(vint value, int32_t low, int32_t high) {
    return v_or(v_sub(value, v_splat(low)), v_sub(v_splat(high), value));
}
