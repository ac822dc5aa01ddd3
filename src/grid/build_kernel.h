/* The passes of a build that vectors can make. No include guard: see simd/simd.h. */

/* Sets a block's max_extent. Returns whether all its items are in the limits and not empty. */
KERNEL_INLINE bool KERNEL(measure_block_of)(grid_block *block, grz_batch_kind kind,
                                            grz_fixed max_size) {
    const item_columns items = block->items;
    const int32_t count = block->count;
    vint least = v_splat(0);
    vint greatest = least;
    vint largest = least;
    vint smallest = v_splat(1);
    const grz_fixed min_size = kind == GRZ_BOXES ? 1 : 0;
    for (int32_t i = 0; i < count; i += LANES) {
        const item_lanes next = KERNEL(load_items)(&items, kind, i);
        least = v_min(least, v_min(next.x, next.y));
        greatest = v_max(greatest, v_max(next.x, next.y));
        smallest = v_min(smallest, kind == GRZ_BOXES ? v_min(next.width, next.height) : next.width);
        largest = v_max(largest, kind == GRZ_BOXES ? v_max(next.width, next.height) : next.width);
    }
    block->max_extent = min32(v_greatest(largest), max_size) * (kind == GRZ_BOXES ? 1 : 2);
    return !v_any(v_or(
        v_or(v_greater(v_splat(-MAX_POSITION), least), v_greater(greatest, v_splat(MAX_POSITION))),
        v_or(v_greater(v_splat(min_size), smallest), v_greater(largest, v_splat(max_size)))));
}

KERNEL_FUNCTION bool KERNEL(measure_block)(grid_block *block, grz_fixed max_size) {
    return block->items.kind == GRZ_BOXES ? KERNEL(measure_block_of)(block, GRZ_BOXES, max_size)
                                          : KERNEL(measure_block_of)(block, GRZ_CIRCLES, max_size);
}

KERNEL_FUNCTION void KERNEL(drop_empty_boxes)(item_block *block, int32_t count) {
    for (int32_t i = 0; i < count; i += LANES) {
        const vint empty =
            v_equal(v_min(v_load(block->width + i), v_load(block->height + i)), v_splat(0));
        v_store(block->layers + i, v_and_not(v_load(block->layers + i), empty));
    }
}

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
        grzi_grid_read_block(&block, view, first);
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
    const vint too_large =
        v_add(keys, v_splat(limit + 1)); /* limit - extent, so negative if it is */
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

KERNEL_FUNCTION void KERNEL(gather_column)(int32_t *out, const int32_t *column,
                                           const int32_t *index, int32_t count) {
    for (int32_t i = 0; i < count; i += LANES) {
        v_store(out + i, v_gather(column, index + i));
    }
}
