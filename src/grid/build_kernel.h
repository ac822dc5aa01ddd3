/* The passes of a build that vectors can make. No include guard: see simd/simd.h. */

/* Copies a batch into a builder, and sets its keys, bounds and max_extent. */
KERNEL_INLINE void KERNEL(read_items_of)(grid_builder *builder, grz_batch_kind kind,
                                         const batch_view *view) {
    const grid_builder to = *builder;
    const vint huge = v_splat(FIXED_HUGE);
    vint left = huge;
    vint top = huge;
    vint right = v_splat(-FIXED_HUGE);
    vint bottom = right;
    for (int32_t first = 0; first < view->count; first += BLOCK_ITEMS) {
        grid_block block;
        grzi_grid_read_block(&block, view, first, min32(BLOCK_ITEMS, view->count - first));
        const item_columns items = block.items;
        const int32_t count = min32(BLOCK_ITEMS, to.count - first);
        for (int32_t i = 0; i < count; i += LANES) {
            const item_lanes next = KERNEL(load_items)(&items, kind, i);
            const vint dead =
                items.layers ? v_equal(v_load(items.layers + i), v_splat(0)) : v_splat(0);
            const vint away = v_and(dead, huge); /* keeps them out of the bounds */
            left = v_min(left, v_add(KERNEL(low_edge)(kind, next.x, next.width), away));
            top = v_min(top, v_add(KERNEL(low_edge)(kind, next.y, next.height), away));
            right = v_max(right, v_sub(v_add(next.x, next.width), away));
            bottom = v_max(bottom, v_sub(v_add(next.y, next.height), away));
            const vint keys = v_sub(v_splat(-1), KERNEL(extent)(kind, next));
            v_store(to.keys + first + i, v_and_not(keys, dead));
            v_store(to.x + first + i, next.x);
            v_store(to.y + first + i, next.y);
            v_store(to.width + first + i, next.width);
            if (kind == GRZ_BOXES) {
                v_store(to.height + first + i, next.height);
            }
        }
        if (to.layers) {
            /* NOLINTNEXTLINE(clang-analyzer-unix.cstring.NullArg): then each block has layers */
            copy_bytes(to.layers + first, items.layers, (size_t)count * sizeof *to.layers);
        }
        if (to.angle) {
            copy_bytes(to.angle + first, items.angle, (size_t)count * sizeof *to.angle);
        }
        builder->max_extent = max32(builder->max_extent, block.max_extent);
    }
    builder->bounds =
        (aabb){{v_least(left), v_least(top)}, {v_greatest(right), v_greatest(bottom)}};
}

/* Negative for the items that have no level yet, and an extent of at most `limit`. */
KERNEL_INLINE vint KERNEL(fitting)(vint keys, grz_fixed limit) {
    /* This is limit - extent, so it is negative for an item that is too large. */
    const vint too_large = v_add(keys, v_splat(limit + 1));
    return v_and_not(keys, too_large);
}

KERNEL_FUNCTION int32_t KERNEL(count_fitting)(const grid_builder *builder, grz_fixed limit) {
    int32_t count = 0;
    for (int32_t i = 0; i < builder->count; i += LANES) {
        count += v_count_lanes(v_signs(KERNEL(fitting)(v_load(builder->keys + i), limit)));
    }
    return count;
}

KERNEL_FUNCTION void KERNEL(read_items)(grid_builder *builder, const batch_view *view) {
    if (view->kind == GRZ_BOXES) {
        KERNEL(read_items_of)(builder, GRZ_BOXES, view);
    } else {
        KERNEL(read_items_of)(builder, GRZ_CIRCLES, view);
    }
    int32_t fitting = KERNEL(count_fitting)(builder, builder->max_extent);
    for (int32_t shift = MAX_CELL_SHIFT; shift >= MIN_CELL_SHIFT; shift--) {
        if (1 << shift < builder->max_extent && fitting > 0) {
            fitting = KERNEL(count_fitting)(builder, 1 << shift);
        }
        builder->fitting[shift] = fitting;
    }
}

/* Gives a level's items their buckets, from `first_bucket` on, and measures their reach. */
KERNEL_FUNCTION void KERNEL(assign_buckets)(const grid_builder *builder, grid_level *level,
                                            int32_t first_bucket) {
    const grid_builder from = *builder;
    const item_columns items = {
        .x = from.x, .y = from.y, .width = from.width, .height = from.height};
    const grid_level plan = *level;
    vint widest = v_splat(0);
    vint tallest = widest;
    for (int32_t i = 0; i < from.count; i += LANES) {
        const vint keys = v_load(from.keys + i);
        const vint taken = v_shift_right(KERNEL(fitting)(keys, plan.max_extent), 31);
        const item_lanes next = KERNEL(load_items)(&items, from.kind, i);
        const vint buckets =
            v_add(KERNEL(buckets_of)(plan.cells, from.kind, next), v_splat(first_bucket));
        widest = v_max(widest, v_and(next.width, taken));
        tallest = v_max(tallest, v_and(next.height, taken));
        v_store(from.keys + i, v_select(taken, buckets, keys));
    }
    const vec size = {v_greatest(widest), v_greatest(tallest)};
    level->reach = from.kind == GRZ_BOXES ? (vec){(size.x + 1) / 2, (size.y + 1) / 2} : size;
}

/* A prefix sum. Within a vector that is wide enough to gain, it is the scan of Hillis and Steele.
 */
KERNEL_FUNCTION void KERNEL(add_up)(int32_t *values, int32_t count) {
    int32_t i = 0;
    for (vint before = v_splat(0); LANES >= 8 && i + LANES <= count; i += LANES) {
        vint sums = v_load(values + i);
        for (int32_t by = 1; by < LANES; by *= 2) {
            sums = v_add(sums, v_pick(v_splat(0), sums, v_add(v_ramp(), v_splat(LANES - by))));
        }
        v_store(values + i, v_add(sums, before));
        before = v_add(before, v_pick(sums, sums, v_splat(LANES - 1)));
    }
    for (int32_t sum = i > 0 ? values[i - 1] : 0; i < count; i++) {
        sum += values[i];
        values[i] = sum;
    }
}

/* Turns each item's place before the end of its bucket into its slot. */
KERNEL_FUNCTION void KERNEL(find_slots)(int32_t *places, const int32_t *ends, const int32_t *keys,
                                        int32_t count) {
    for (int32_t i = 0; i < count; i += LANES) {
        v_store(places + i, v_sub(v_gather(ends, keys + i), v_load(places + i)));
    }
}

KERNEL_FUNCTION void KERNEL(gather_column)(int32_t *out, const int32_t *column,
                                           const int32_t *index, int32_t count) {
    for (int32_t i = 0; i < count; i += LANES) {
        v_store(out + i, v_gather(column, index + i));
    }
}
