/* The columns of a block, a vector at a time. No include guard: see simd/simd.h. */

/* to_units for doubles. Their high words tell which are too large to round, or NaN. */
KERNEL_INLINE vint KERNEL(doubles_to_units)(vdouble pixels) {
    const vint size = v_and(d_high_words(pixels), v_splat(INT32_MAX));
    const vint huge = v_greater(size, v_splat((int32_t)(double_bits(0x1p21) >> 32)));
    return v_select(huge, v_splat(FIXED_HUGE), d_round(d_mul(pixels, d_splat(GRZ_ONE))));
}

KERNEL_INLINE vint KERNEL(load_units)(const batch_column *column, int32_t index) {
    if (column->type == COLUMN_SAME) {
        return v_splat(column->same);
    }
    const uint8_t *at = column_at(column, index);
    const size_t stride = column->stride;
    prefetch_next_block(at, stride);
    if (column->type == COLUMN_DOUBLE) {
        return KERNEL(doubles_to_units)(stride == sizeof(double) ? d_load(at)
                                                                 : d_load_spaced(at, stride));
    }
    return KERNEL(to_units)(stride == sizeof(int32_t) ? v_load(at) : v_load_spaced(at, stride),
                            column->type);
}

/* For a count that is a multiple of LANES. With no `out`, it only measures. */
KERNEL_INLINE value_range KERNEL(read_vectors)(grz_fixed *out, batch_column column, int32_t first,
                                               int32_t count) {
    vint least = v_splat(INT32_MAX);
    vint greatest = v_splat(INT32_MIN);
    for (int32_t i = 0; i < count; i += LANES) {
        const vint values = KERNEL(load_units)(&column, first + i);
        least = v_min(least, values);
        greatest = v_max(greatest, values);
        if (out) {
            v_store(out + i, values);
        }
    }
    return (value_range){v_least(least), v_greatest(greatest)};
}

/* The same for an array of floats, in half the steps. Floats are in the order of their bits, so the
 * largest magnitude stands in for the greatest value, and also shows up those that do not fit. */
KERNEL_INLINE value_range KERNEL(read_floats)(grz_fixed *out, const uint8_t *from, int32_t count) {
    vint least = v_splat(INT32_MAX);
    vint largest = v_splat(0);
    for (ptrdiff_t i = 0; i < count; i += LANES) {
        const vint raw = v_load(from + (size_t)i * sizeof(float));
        prefetch_next_block(from + (size_t)i * sizeof(float), sizeof(float));
        const vint values = v_round_float(v_add(raw, v_splat(FIXED_BITS * FLOAT_EXPONENT_ONE)));
        least = v_min(least, values);
        largest = v_max(largest, v_and(raw, v_splat(INT32_MAX)));
        v_store(out + i, values);
    }
    const int32_t bits = min32(v_greatest(largest), FLOAT_BITS_OF_POWER(21));
    return (value_range){v_least(least), float_to_fixed(&bits)};
}

KERNEL_FUNCTION value_range KERNEL(measure_values)(const grz_fixed *values, int32_t count) {
    const batch_column column = {(const uint8_t *)values, sizeof *values, COLUMN_24_8, 0};
    return KERNEL(read_vectors)(NULL, column, 0, count);
}

/* Writes `count` values of a column, and pads them with zeros to a multiple of MAX_LANES. NaN comes
 * out as some value past the limits. */
KERNEL_FUNCTION value_range KERNEL(read_values)(grz_fixed *out, const batch_column *column,
                                                int32_t first, int32_t count) {
    int32_t i = count & -LANES;
    /* The usual columns each get a loop with no choice in it. */
    value_range range;
    if (is_array_of(column, COLUMN_FLOAT)) {
        range = KERNEL(read_floats)(out, column_at(column, first), i);
    } else if (column->type == COLUMN_DOUBLE && column->stride == sizeof(double)) {
        const batch_column doubles = {column->first, sizeof(double), COLUMN_DOUBLE, 0};
        range = KERNEL(read_vectors)(out, doubles, first, i);
    } else if (column->type == COLUMN_SAME) {
        range = KERNEL(read_vectors)(out, column_of_one(column->same), first, i);
    } else {
        i = column->type <= COLUMN_DOUBLE ? i : 0; /* the types that load_units knows */
        range = KERNEL(read_vectors)(out, *column, first, i);
    }
    for (; i < count; i++) {
        out[i] = column_value(column, first + i);
        range = (value_range){min32(range.least, out[i]), max32(range.greatest, out[i])};
    }
    for (; i % MAX_LANES != 0; i++) {
        out[i] = 0;
    }
    return range;
}

/* This uses no vint, but gains from each CPU's own instructions. */
KERNEL_FUNCTION void KERNEL(read_layers)(uint32_t *RESTRICT out, const grz_column *layers,
                                         int32_t first, int32_t count) {
    read_layer_values(out, layers, first, count);
}

/* Takes the layers from boxes with no area, and returns the largest size of an item that has any.
 */
KERNEL_FUNCTION grz_fixed KERNEL(measure_living)(grid_block *block) {
    const item_columns items = block->items;
    const int32_t count = block->count;
    const vint min_size = v_splat(items.kind == GRZ_BOXES ? 1 : 0);
    vint largest = v_splat(0);
    for (int32_t i = 0; i < count; i += LANES) {
        const vint width = v_load(items.width + i);
        const vint height = v_load(items.height + i);
        const vint layers =
            v_and_not(v_load(items.layers + i), v_greater(min_size, v_min(width, height)));
        largest = v_max(largest, v_and_not(v_max(width, height), v_equal(layers, v_splat(0))));
        v_store(block->copy.layers + i, layers);
    }
    return v_greatest(largest);
}
