/* Candidates against a small circle, a vector at a time. No include guard: see simd/simd.h. */

/* gather_units for a column of four bytes or of one value. */
KERNEL_INLINE vint KERNEL(pick_values)(const batch_column *column, const int32_t *items) {
    if (column->type == COLUMN_SAME) {
        return v_splat(column->same);
    }
    return KERNEL(to_units)(v_gather_spaced(column->first, column->stride, items), column->type);
}

/* Takes the candidates that missed off the list, which leaves the classes out of step. */
KERNEL_FUNCTION void KERNEL(drop_misses)(candidate_list *found, const int32_t *classes) {
    const int32_t count = found->count;
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i += LANES) {
        const uint32_t bits = v_signs(v_and(v_greater(v_splat(CLASS_MISS), v_load(classes + i)),
                                            v_greater(v_splat(count - i), v_ramp())));
        v_store_kept(found->items + kept, v_load(found->items + i), bits);
        kept += v_count_lanes(bits);
    }
    found->count = kept;
}

/* Classifies the circles that bound the candidates, whatever their layers. Returns false if a
 * radius is bad, or too long for v_length_squared. */
KERNEL_FUNCTION bool KERNEL(classify_small_circles)(const hit_search *search,
                                                    const candidate_list *found, int32_t *classes) {
    const batch_view *view = &search->view;
    const vec centre = vec_sub(search->shape->points[0], view->origin);
    const grz_fixed hit_radius = search->shape->radius;
    const grz_fixed graze_radius = hit_radius + search->query.graze;
    vint unfit = v_splat(0);
    for (int32_t i = 0; i < found->count; i += LANES) {
        const vint dx = v_sub(KERNEL(pick_values)(&view->x, found->items + i), v_splat(centre.x));
        const vint dy = v_sub(KERNEL(pick_values)(&view->y, found->items + i), v_splat(centre.y));
        const vint radius = KERNEL(pick_values)(&view->width, found->items + i);
        /* One less than the squared distance, which does not wrap at 2^31. */
        const vint distance = v_add(v_length_squared(dx, dy), v_splat(-1));
        const vint hits = v_greater(v_square(v_add(radius, v_splat(hit_radius))), distance);
        const vint grazes = v_greater(v_square(v_add(radius, v_splat(graze_radius))), distance);
        /* class_of, with -1 for true. */
        v_store(classes + i, v_add(v_splat(CLASS_MISS), v_add(hits, grazes)));
        unfit = v_or(unfit, KERNEL(outside)(radius, 0, max32(INT16_MAX - 1 - graze_radius, -1)));
    }
    return v_signs(unfit) == 0;
}

/* gather_units for all the candidates. */
KERNEL_FUNCTION NEVER_INLINE void KERNEL(pick_column)(grz_fixed *RESTRICT out,
                                                      const batch_column *source,
                                                      const candidate_list *found) {
    const batch_column column = *source;
    for (int32_t i = 0; i < found->count; i += LANES) {
        v_store(out + i, KERNEL(gather_units)(&column, found->items + i));
    }
}

/* The cull took every item to have the largest shape of its table. This marks as misses the
 * candidates whose own shapes leave them short of the rectangle `core`, by more than `radius`. */
KERNEL_FUNCTION void KERNEL(classify_by_reach)(const batch_view *view, aabb core, grz_fixed radius,
                                               const candidate_list *found, int32_t *classes) {
    enum { X, Y, SCALE_X, SCALE_Y, GRAZE, COLUMNS };
    const extra_columns *extras = &view->extras;
    grz_fixed values[COLUMNS][MAX_CANDIDATES + MAX_LANES];
    grz_fixed *reaches = classes;
    look_up_reaches(reaches, extras, found->items, round_up(found->count, LANES));
    KERNEL(pick_column)(values[X], &view->x, found);
    KERNEL(pick_column)(values[Y], &view->y, found);
    KERNEL(pick_column)(values[SCALE_X], &extras->scale_x, found);
    KERNEL(pick_column)(values[SCALE_Y], &extras->scale_y, found);
    KERNEL(pick_column)(values[GRAZE], &extras->graze, found);
    const vint zero = v_splat(0);
    for (int32_t i = 0; i < found->count; i += LANES) {
        const vint x = v_load(values[X] + i);
        const vint y = v_load(values[Y] + i);
        const vint dx = v_max(v_sub(v_splat(core.min.x), x), v_sub(x, v_splat(core.max.x)));
        const vint dy = v_max(v_sub(v_splat(core.min.y), y), v_sub(y, v_splat(core.max.y)));
        const vint scale = KERNEL(greater_scale)(v_load(values[SCALE_X] + i),
                                                 v_load(values[SCALE_Y] + i), v_splat(GRZ_ONE));
        /* The unit more of scale is for its rounding, and the slack for that of the floats. */
        const vint scaled = f_mul(f_mul(f_from_int(v_load(reaches + i)), f_splat(1.0F / GRZ_ONE)),
                                  f_from_int(v_add(scale, v_splat(1))));
        const vint reach =
            f_add(scaled,
                  f_from_int(v_add(v_load(values[GRAZE] + i), v_splat(radius + SCALE_SLACK + 32))));
        const vint margin =
            f_sub_square(f_sub_square(f_mul(reach, reach), f_from_int(v_max(dx, zero))),
                         f_from_int(v_max(dy, zero)));
        v_store(classes + i, v_and(v_shift_right(margin, 31), v_splat(CLASS_MISS)));
    }
}
