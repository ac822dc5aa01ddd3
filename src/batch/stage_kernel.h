/* Any column as an array of floats, for the cull. No include guard: see simd/simd.h. */

/* The floats keep the column's own unit. */
KERNEL_INLINE vint KERNEL(as_floats)(vint raw, column_type type) {
    return type == COLUMN_FLOAT ? raw : f_from_int(raw);
}

/* Stages `count` items from `first` on. The last vector backs up to end with them, so as not to
 * read past the batch. It may then start before `first`, for which a stage has room in front. */
KERNEL_INLINE void KERNEL(fill_stage)(int32_t *to, const uint8_t *from, int32_t count,
                                      column_type type, size_t stride) {
    for (int32_t next = 0; next < count; next += LANES) {
        const int32_t i = LANES == 1 ? next : min32(next, count - LANES);
        const uint8_t *at = from + i * (ptrdiff_t)stride;
        v_store(to + i, type == COLUMN_DOUBLE ? f_load_doubles(at, stride)
                                              : KERNEL(as_floats)(stride == sizeof(int32_t)
                                                                      ? v_load(at)
                                                                      : v_load_spaced(at, stride),
                                                                  type));
    }
}

/* Returns where the float of item `first` is: in `stage`, unless the column is an array of floats
 * already. `unit` is for a column of one value. */
KERNEL_FUNCTION NEVER_INLINE const uint8_t *KERNEL(stage_column)(const batch_column *column,
                                                                 float unit, int32_t first,
                                                                 int32_t count, cull_stage stage) {
    int32_t *to = stage + MAX_LANES;
    const column_type type = column->type;
    const size_t stride = column->stride;
    if (type == COLUMN_SAME) {
        const vint same = f_splat((float)column->same * unit);
        for (int32_t i = -LANES; i < count; i += LANES) {
            v_store(to + i, same);
        }
        return (const uint8_t *)to;
    }
    const uint8_t *from = column_at(column, first);
    if (is_array_of(column, COLUMN_FLOAT)) {
        return from;
    }
    /* Each call is a loop with less to decide. */
    if (has_two_bytes(type)) {
        const int32_t start = min32(count - LANES, 0);
        widen_shorts(to + start, column, first + start, count - start, 1);
        fill_bytes(to + count, 0, LANES * sizeof *to);
        for (int32_t i = start; i < count; i += LANES) {
            v_store(to + i, f_from_int(v_load(to + i)));
        }
    } else if (type == COLUMN_DOUBLE && stride == sizeof(double)) {
        KERNEL(fill_stage)(to, from, count, COLUMN_DOUBLE, sizeof(double));
    } else if (type != COLUMN_DOUBLE && stride == sizeof(int32_t)) {
        KERNEL(fill_stage)(to, from, count, COLUMN_INTEGER, sizeof(int32_t));
    } else {
        KERNEL(fill_stage)(to, from, count, type, stride);
    }
    return (const uint8_t *)to;
}
