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

/* A staged scale, where 0 means 1. */
KERNEL_INLINE vint KERNEL(load_scales)(const uint8_t *at, vint one) {
    const vint scale = v_load(at);
    return v_select(v_equal(v_shift_left(scale, 1), v_splat(0)), one, scale);
}

/* Stages at least the reach that grzi_read_form gives each item, in stages[0], and spoils the
 * others. To look up each item's shape would cost more than all the rest of the scan, so each is
 * taken to be the table's largest. */
KERNEL_FUNCTION NEVER_INLINE const uint8_t *KERNEL(stage_reaches)(const extra_columns *extras,
                                                                  float unit, int32_t first,
                                                                  int32_t count,
                                                                  cull_stage stages[6]) {
    const bool is_boxes = extras->source.kind == GRZ_BOXES;
    const uint8_t *width = extras->width.first
                               ? KERNEL(stage_column)(&extras->width, unit, first, count, stages[1])
                               : NULL;
    const uint8_t *height =
        is_boxes ? KERNEL(stage_column)(&extras->height, unit, first, count, stages[2]) : NULL;
    const uint8_t *scale_x = KERNEL(stage_column)(&extras->scale_x, unit, first, count, stages[3]);
    const uint8_t *scale_y = KERNEL(stage_column)(&extras->scale_y, unit, first, count, stages[4]);
    const uint8_t *graze = KERNEL(stage_column)(&extras->graze, unit, first, count, stages[5]);
    const vint one = f_splat(unit * GRZ_ONE);
    const vint per_one = f_splat(1 / (unit * GRZ_ONE));
    /* A size or a scale may be a unit more once it is rounded. The slack is for these floats. */
    const vint step = f_splat(unit);
    const vint least_base = f_splat((float)(extras->width.same + 1) * unit);
    const vint slack = f_splat((SCALE_SLACK + 12) * unit);
    int32_t *to = stages[0] + MAX_LANES;
    for (int32_t next = 0; next < count; next += LANES) {
        const int32_t i = LANES == 1 ? next : min32(next, count - LANES);
        const ptrdiff_t at = i * (ptrdiff_t)sizeof(float);
        vint base = width ? f_add(least_base, v_load(width + at)) : least_base;
        base = height ? f_add(base, f_add(step, v_load(height + at))) : base;
        /* The bits of floats that are not negative are in the order of their values. */
        const vint scale = v_max(v_splat(0), v_max(KERNEL(load_scales)(scale_x + at, one),
                                                   KERNEL(load_scales)(scale_y + at, one)));
        const vint scaled = f_mul(base, f_mul(f_add(scale, step), per_one));
        v_store(to + i, f_add(scaled, f_add(v_load(graze + at), slack)));
    }
    return (const uint8_t *)to;
}
