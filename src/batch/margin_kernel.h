/* The cull's tests. Each gives a vector of items their margins, negative for those that lie clear.
 * `method` is a constant in each copy of the scan, and settles most of what follows it. No include
 * guard: see simd/simd.h. */

/* What a scan keeps in registers. Each method sets only the fields that it reads. */
typedef struct {
    /* For circles at rest: floats, or units for CULL_UNITS. One size for all is part of `reach`. */
    vint centre[2], reach;
    vdouble double_centre[2], double_reach;
    /* For bounds: the window's sides, and a mask that is set if a size reaches back too. */
    vint low[2], high[2], is_centred;
    /* For structs. A circle's radius comes with its position. */
    vstructs at_fields, size_fields, move_fields;
    vint one_size[2];
    reach_scan extras;

    const uint8_t *at[2], *size[2], *move[2]; /* arrays, by axis; size[0] is NULL for one size */
    int64_t prefetch_end;
    vec half;
    column_type type;
    bool is_boxes, has_moves, is_previous;
} cull_scan;

KERNEL_INLINE vint KERNEL(splat_length)(grz_fixed length, float unit) {
    return f_mul(f_from_int(v_splat(length)), f_splat(unit));
}

/* For a column with another straight after it, and perhaps a third in the same structs. */
KERNEL_INLINE vstructs KERNEL(plan_fields)(const batch_column *pair, const uint8_t *third) {
    return v_plan_structs((struct_fields){pair->first, third, pair->stride});
}

KERNEL_INLINE void KERNEL(start_circles)(cull_scan *scan, const batch_cull *cull,
                                         cull_method method) {
    const batch_view *view = cull->view;
    const vec centre = cull->centre;
    const grz_fixed one_size = view->width.same; /* 0 for an array */
    scan->at[0] = view->x.first;
    scan->at[1] = view->y.first;
    scan->size[0] = view->width.first;
    scan->prefetch_end = view->count > LONG_BATCH ? view->count - ITEMS_AHEAD - CULL_STEP : 0;
    if (method == CULL_UNITS) {
        scan->centre[0] = v_splat(centre.x);
        scan->centre[1] = v_splat(centre.y);
        scan->reach = v_splat(one_size);
        scan->half = cull->half;
    } else if (method == CULL_DOUBLES) {
        scan->double_centre[0] = d_splat(to_pixels(centre.x));
        scan->double_centre[1] = d_splat(to_pixels(centre.y));
        scan->double_reach = d_splat(to_pixels(cull->half.x + one_size));
    } else {
        const float unit =
            method == CULL_INTEGERS || method == CULL_REACHES ? unit_of(view) : 1.0F / GRZ_ONE;
        scan->centre[0] = KERNEL(splat_length)(centre.x, unit);
        scan->centre[1] = KERNEL(splat_length)(centre.y, unit);
        scan->reach = KERNEL(splat_length)(cull->half.x + one_size, unit);
    }
    if (method == CULL_STRUCTS) {
        scan->at_fields = KERNEL(plan_fields)(&view->x, view->width.first);
    }
}

KERNEL_INLINE void KERNEL(start_bounds)(cull_scan *scan, const batch_cull *cull,
                                        cull_method method) {
    const batch_view *view = cull->view;
    const float unit = unit_of(view);
    scan->low[0] = KERNEL(splat_length)(cull->centre.x - cull->half.x, unit);
    scan->low[1] = KERNEL(splat_length)(cull->centre.y - cull->half.y, unit);
    scan->high[0] = KERNEL(splat_length)(cull->centre.x + cull->half.x, unit);
    scan->high[1] = KERNEL(splat_length)(cull->centre.y + cull->half.y, unit);
    scan->is_boxes = method != CULL_STRUCT_SQUARES && view->kind == GRZ_BOXES;
    scan->is_centred = v_splat(scan->is_boxes ? 0 : -1);
    scan->has_moves = method == CULL_STRUCT_BOUNDS ? cull->moves != NULL : method == CULL_PATHS;
    scan->is_previous = scan->has_moves && cull->moves->is_previous;
    if (method <= CULL_STRUCT_BOUNDS) {
        scan->type = method == CULL_STRUCT_SQUARES ? COLUMN_FLOAT : view->x.type;
        scan->size[0] = view->width.first;
        scan->one_size[0] = KERNEL(splat_length)(view->width.same, unit);
        scan->one_size[1] = KERNEL(splat_length)(view->height.same, unit);
        scan->at_fields = KERNEL(plan_fields)(&view->x, scan->is_boxes ? NULL : scan->size[0]);
        /* A plan that goes unused is that of the position. */
        scan->size_fields =
            KERNEL(plan_fields)(scan->is_boxes && scan->size[0] ? &view->width : &view->x, NULL);
        scan->move_fields = KERNEL(plan_fields)(scan->has_moves ? &cull->moves->x : &view->x, NULL);
    }
}

KERNEL_INLINE vint KERNEL(load_array)(const uint8_t *array, int64_t index) {
    return v_load(array + index * 4);
}

KERNEL_INLINE void KERNEL(make_floats)(vint fields[3], column_type type) {
    fields[0] = KERNEL(as_floats)(fields[0], type);
    fields[1] = KERNEL(as_floats)(fields[1], type);
    fields[2] = KERNEL(as_floats)(fields[2], type);
}

KERNEL_INLINE void KERNEL(load_fields)(const vstructs *fields, int64_t index, column_type type,
                                       vint out[3]) {
    v_load_structs(fields, (size_t)index, out);
    KERNEL(make_floats)(out, type);
}

/* Circles against a circle: the square of the sum of the radii, less that of the distance. */
KERNEL_INLINE vint KERNEL(round_margins)(const cull_scan *scan, vint x, vint y, vint reach) {
    const vint margin = f_sub_square(f_mul(reach, reach), f_sub(scan->centre[0], x));
    return f_sub_square(margin, f_sub(scan->centre[1], y));
}

KERNEL_INLINE vint KERNEL(circle_margins)(const cull_scan *scan, int64_t index,
                                          cull_method method) {
    vint item[3];
    if (method == CULL_STRUCTS) {
        v_load_structs(&scan->at_fields, (size_t)index, item);
    } else {
        item[0] = KERNEL(load_array)(scan->at[0], index);
        item[1] = KERNEL(load_array)(scan->at[1], index);
        item[2] = scan->size[0] ? KERNEL(load_array)(scan->size[0], index) : item[0];
        KERNEL(make_floats)(item, method == CULL_FLOATS ? COLUMN_FLOAT : COLUMN_INTEGER);
    }
    return KERNEL(round_margins)(scan, item[0], item[1],
                                 scan->size[0] ? f_add(scan->reach, item[2]) : scan->reach);
}

/* The same in doubles, which is quicker than to make floats of them. */
KERNEL_INLINE vint KERNEL(double_margins)(const cull_scan *scan, int64_t index) {
    const vdouble dx = d_sub(scan->double_centre[0], d_load(scan->at[0] + index * 8));
    const vdouble dy = d_sub(scan->double_centre[1], d_load(scan->at[1] + index * 8));
    vdouble reach = scan->double_reach;
    if (scan->size[0]) {
        reach = d_add(reach, d_load(scan->size[0] + index * 8));
    }
    return d_high_words(d_sub_square(d_sub_square(d_mul(reach, reach), dx), dy));
}

/* Bounds against the window, on one axis. A path is clear if both its ends are past one side. */
KERNEL_INLINE vint KERNEL(axis_margins)(const cull_scan *scan, int32_t axis, vint at, vint size,
                                        vint move) {
    vint past_low = f_add(f_sub(at, scan->low[axis]), size);
    vint short_of_high = f_add(f_sub(scan->high[axis], at), v_and(size, scan->is_centred));
    if (scan->has_moves) {
        const vint by = scan->is_previous ? f_sub(at, move) : move;
        past_low = v_and(past_low, f_sub(past_low, by));
        short_of_high = v_and(short_of_high, f_add(short_of_high, by));
    }
    return v_or(past_low, short_of_high);
}

KERNEL_INLINE vint KERNEL(staged_margins)(const cull_scan *scan, int32_t axis, int64_t index) {
    const vint at = KERNEL(load_array)(scan->at[axis], index);
    return KERNEL(axis_margins)(scan, axis, at, KERNEL(load_array)(scan->size[axis], index),
                                scan->has_moves ? KERNEL(load_array)(scan->move[axis], index) : at);
}

KERNEL_INLINE vint KERNEL(struct_margins)(const cull_scan *scan, int64_t index) {
    vint at[3];
    KERNEL(load_fields)(&scan->at_fields, index, scan->type, at);
    vint size[3];
    if (!scan->size[0]) {
        size[0] = scan->one_size[0];
        size[1] = scan->one_size[1];
    } else if (scan->is_boxes) {
        KERNEL(load_fields)(&scan->size_fields, index, scan->type, size);
    } else {
        size[0] = size[1] = at[2];
    }
    vint move[3];
    move[0] = move[1] = v_splat(0);
    if (scan->has_moves) {
        KERNEL(load_fields)(&scan->move_fields, index, scan->type, move);
    }
    return v_or(KERNEL(axis_margins)(scan, 0, at[0], size[0], move[0]),
                KERNEL(axis_margins)(scan, 1, at[1], size[1], move[1]));
}

KERNEL_INLINE vint KERNEL(unit_offsets)(const cull_scan *scan, int32_t axis, int64_t index) {
    return v_sub(scan->centre[axis], KERNEL(load_array)(scan->at[axis], index));
}

KERNEL_INLINE vint KERNEL(unit_radii)(const cull_scan *scan, int64_t index) {
    return scan->size[0] ? KERNEL(load_array)(scan->size[0], index) : scan->reach;
}

/* Circles, taken as squares, against the window. */
KERNEL_INLINE vint KERNEL(unit_margins)(const cull_scan *scan, int64_t index) {
    const vint gap_x = v_sub(v_abs(KERNEL(unit_offsets)(scan, 0, index)), v_splat(scan->half.x));
    const vint gap_y = v_sub(v_abs(KERNEL(unit_offsets)(scan, 1, index)), v_splat(scan->half.y));
    const vint radii = KERNEL(unit_radii)(scan, index);
    return v_or(v_sub(radii, gap_x), v_sub(radii, gap_y));
}

KERNEL_INLINE vint KERNEL(margins)(const cull_scan *scan, int64_t index, cull_method method) {
    switch (method) {
    case CULL_UNITS:
        return KERNEL(unit_margins)(scan, index);
    case CULL_INTEGERS:
    case CULL_FLOATS:
    case CULL_STRUCTS:
        return KERNEL(circle_margins)(scan, index, method);
    case CULL_DOUBLES:
        return KERNEL(double_margins)(scan, index);
    case CULL_REACHES:
        return KERNEL(round_margins)(scan, KERNEL(load_array)(scan->at[0], index),
                                     KERNEL(load_array)(scan->at[1], index),
                                     KERNEL(reaches)(&scan->extras, index));
    case CULL_STRUCT_SQUARES:
    case CULL_STRUCT_BOUNDS:
        return KERNEL(struct_margins)(scan, index);
    default:
        return v_or(KERNEL(staged_margins)(scan, 0, index), KERNEL(staged_margins)(scan, 1, index));
    }
}

/* The margins of two vectors of items, in 16 bits. Units are narrowed at once, which halves the
 * rest of their test. Clamping can only bring a square nearer, or give it a reach that passes every
 * gap. */
KERNEL_INLINE vshort KERNEL(short_margins)(const cull_scan *scan, int64_t index,
                                           cull_method method) {
    const int64_t next = index + LANES;
    if (method != CULL_UNITS) {
        return v_narrow(KERNEL(margins)(scan, index, method), KERNEL(margins)(scan, next, method));
    }
    const vshort dx =
        v_narrow(KERNEL(unit_offsets)(scan, 0, index), KERNEL(unit_offsets)(scan, 0, next));
    const vshort dy =
        v_narrow(KERNEL(unit_offsets)(scan, 1, index), KERNEL(unit_offsets)(scan, 1, next));
    return s_sub(v_narrow(KERNEL(unit_radii)(scan, index), KERNEL(unit_radii)(scan, next)),
                 s_max(s_gap(dx, (uint16_t)scan->half.x), s_gap(dy, (uint16_t)scan->half.y)));
}
