/* Candidates against a small circle, a vector at a time. No include guard: see simd/simd.h. */

/* The values of some items in a column that does not hold doubles, as to_units gives them. */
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
