/* The passes over a draft that vectors can make. No include guard: see simd/simd.h. */

KERNEL_INLINE int32_t KERNEL(greatest_lane)(vint values) {
    int32_t lanes[LANES];
    v_store(lanes, values);
    int32_t greatest = lanes[0];
    for (int32_t i = 1; i < LANES; i++) {
        greatest = max32(greatest, lanes[i]);
    }
    return greatest;
}

KERNEL_INLINE int32_t KERNEL(least_lane)(vint values) {
    return ~KERNEL(greatest_lane)(v_xor(values, v_splat(-1)));
}

/* How many items with no level yet have an extent of at most `limit`. */
KERNEL_FUNCTION int32_t KERNEL(count_fitting)(const grid_draft *draft, grz_fixed limit) {
    int32_t count = 0;
    for (int32_t i = 0; i < draft->count; i += LANES) {
        const vint keys = v_load(draft->keys + i);
        count += v_count_lanes(v_signs(v_and_not(keys, v_add(keys, v_splat(limit + 1)))));
    }
    return count;
}

/* Sets a draft's keys, bounds and counts from its runs. */
KERNEL_FUNCTION void KERNEL(survey_draft)(grid_draft *draft) {
    const grid_draft in = *draft;
    const vint far = v_splat(FIXED_HUGE);
    vint left = far;
    vint top = far;
    vint right = v_splat(-FIXED_HUGE);
    vint bottom = right;
    vint least_key = v_splat(0);
    for (int32_t first = 0; first < in.count; first += RUN_LENGTH) {
        const item_run *run = &in.runs[first / RUN_LENGTH];
        for (int32_t i = 0; i < min32(RUN_LENGTH, in.count - first); i += LANES) {
            const vint x = v_load(run->x + i);
            const vint y = v_load(run->y + i);
            const vint width = v_load(run->width + i);
            const vint height = v_load(run->height + i);
            const vint absent = KERNEL(absent)(in.kind, v_load(run->layers + i), width, height);
            const vint away = v_and(absent, far); /* keeps them out of the bounds */
            left = v_min(left, v_add(KERNEL(near_edge)(in.kind, x, width), away));
            top = v_min(top, v_add(KERNEL(near_edge)(in.kind, y, height), away));
            right = v_max(right, v_sub(v_add(x, width), away));
            bottom = v_max(bottom, v_sub(v_add(y, height), away));
            const vint keys =
                v_xor(v_or(KERNEL(extent)(in.kind, width, height), absent), v_splat(-1));
            least_key = v_min(least_key, keys);
            v_store(in.keys + first + i, keys);
        }
    }
    draft->bounds = (aabb){{KERNEL(least_lane)(left), KERNEL(least_lane)(top)},
                           {KERNEL(greatest_lane)(right), KERNEL(greatest_lane)(bottom)}};

    const int32_t largest = shift_to_hold(~KERNEL(least_lane)(least_key));
    int32_t fitting = KERNEL(count_fitting)(draft, 1 << MAX_CELL_SHIFT);
    for (int32_t shift = MAX_CELL_SHIFT; shift >= MIN_CELL_SHIFT; shift--) {
        if (shift < largest && fitting > 0) {
            fitting = KERNEL(count_fitting)(draft, 1 << shift);
        }
        draft->fitting[shift] = fitting;
    }
}

/* Gives a level's items their entries, from `first_entry` on, and measures their reach. */
KERNEL_FUNCTION void KERNEL(file_level)(const grid_draft *draft, grid_level *level,
                                        int32_t first_entry) {
    const grid_draft in = *draft;
    const lattice cells = level->cells;
    const vint past_limit = v_splat(level->max_extent + 1);
    vint widest = v_splat(0);
    vint tallest = widest;
    for (int32_t first = 0; first < in.count; first += RUN_LENGTH) {
        const item_run *run = &in.runs[first / RUN_LENGTH];
        for (int32_t i = 0; i < min32(RUN_LENGTH, in.count - first); i += LANES) {
            const vint keys = v_load(in.keys + first + i);
            const vint taken = v_shift_right(v_and_not(keys, v_add(keys, past_limit)), 31);
            const vint width = v_load(run->width + i);
            const vint height = v_load(run->height + i);
            const vint entries = KERNEL(entries_of)(cells, in.kind, v_load(run->x + i),
                                                    v_load(run->y + i), width, height);
            widest = v_max(widest, v_and(width, taken));
            tallest = v_max(tallest, v_and(height, taken));
            v_store(in.keys + first + i,
                    v_select(taken, v_add(entries, v_splat(first_entry)), keys));
        }
    }
    const vec size = {KERNEL(greatest_lane)(widest), KERNEL(greatest_lane)(tallest)};
    level->reach = in.kind == GRZ_BOXES ? (vec){(size.x + 1) / 2, (size.y + 1) / 2} : size;
}
