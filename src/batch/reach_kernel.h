/* How far items with extras reach, for the cull. To look up each item's shape would cost more than
 * all the rest of the scan, so each is taken to be its table's largest. No include guard: see
 * simd/simd.h. */

/* Staged columns, and constants in their unit. */
typedef struct {
    const uint8_t *size[2]; /* NULL for one size, and the second for all but boxes */
    const uint8_t *scale[2], *graze;
    vint one, per_one, step, slack;
    vint least_size; /* in pixels, so that a scale times it is in the columns' unit */
} reach_scan;

/* `pad` is added to every reach. */
KERNEL_INLINE void KERNEL(start_reaches)(reach_scan *scan, const extra_columns *extras, float unit,
                                         grz_fixed pad) {
    scan->one = f_splat(unit * GRZ_ONE);
    scan->per_one = f_splat(1 / (unit * GRZ_ONE));
    /* Each size and scale may be a unit more once it is rounded. The slack is for these floats. */
    scan->step = f_splat(unit);
    scan->least_size = f_splat((float)(extras->width.same + 2) / GRZ_ONE);
    scan->slack = f_splat((float)(pad + SCALE_SLACK + 12) * unit);
}

/* It takes five stages. */
KERNEL_INLINE void KERNEL(stage_extras)(reach_scan *scan, const extra_columns *extras, float unit,
                                        int32_t first, int32_t count, cull_stage *stages) {
    scan->size[0] = extras->width.first
                        ? KERNEL(stage_column)(&extras->width, unit, first, count, stages[0])
                        : NULL;
    scan->size[1] = extras->source.kind == GRZ_BOXES
                        ? KERNEL(stage_column)(&extras->height, unit, first, count, stages[1])
                        : NULL;
    scan->scale[0] = KERNEL(stage_column)(&extras->scale_x, unit, first, count, stages[2]);
    scan->scale[1] = KERNEL(stage_column)(&extras->scale_y, unit, first, count, stages[3]);
    scan->graze = KERNEL(stage_column)(&extras->graze, unit, first, count, stages[4]);
}

/* At least the reaches that grzi_read_form gives. A box's sides add up to more than its diagonal.
 */
KERNEL_INLINE vint KERNEL(reaches)(const reach_scan *scan, int64_t index) {
    const int64_t at = index * (int64_t)sizeof(float);
    vint size = scan->least_size;
    if (UNLIKELY(scan->size[0] || scan->size[1])) {
        const vint width = scan->size[0] ? v_load(scan->size[0] + at) : v_splat(0);
        const vint height = scan->size[1] ? v_load(scan->size[1] + at) : v_splat(0);
        size = f_add(size, f_mul(f_add(width, height), scan->per_one));
    }
    const vint scale =
        KERNEL(greater_scale)(v_load(scan->scale[0] + at), v_load(scan->scale[1] + at), scan->one);
    return f_add(f_mul(f_add(scale, scan->step), size),
                 f_add(v_load(scan->graze + at), scan->slack));
}

/* Stages those reaches in the first of six stages, and spoils the others. */
KERNEL_FUNCTION NEVER_INLINE const uint8_t *KERNEL(stage_reaches)(const extra_columns *extras,
                                                                  float unit, int32_t first,
                                                                  int32_t count,
                                                                  cull_stage *stages) {
    reach_scan scan;
    KERNEL(start_reaches)(&scan, extras, unit, 0);
    KERNEL(stage_extras)(&scan, extras, unit, first, count, stages + 1);
    int32_t *to = stages[0] + MAX_LANES;
    for (int32_t next = 0; next < count; next += LANES) {
        const int32_t i = LANES == 1 ? next : min32(next, count - LANES);
        v_store(to + i, KERNEL(reaches)(&scan, i));
    }
    return (const uint8_t *)to;
}
