/* A block of shots and their paths, a vector at a time. No include guard: see simd/simd.h. */

KERNEL_INLINE vint KERNEL(load_layers)(const item_columns *items, int32_t i) {
    return items->layers ? v_load(items->layers + i) : v_splat(-1);
}

/* Turns the values of a block's motion columns into moves, and takes the shots to their starts.
 * A living shot is put on every layer, so that a query's layers choose among the items alone. */
KERNEL_FUNCTION void KERNEL(start_shots)(shot_block *block, const grid_block *motion_columns,
                                         const batch_moves *moves) {
    item_block *shots = &block->shots.copy;
    const item_columns read = block->shots.items;
    const item_columns values = motion_columns->items;
    const vint is_previous = v_splat(-(int32_t)moves->is_previous);
    const int32_t padded = round_up(block->shots.count, MAX_LANES);
    for (int32_t i = 0; i < padded; i += LANES) {
        const vint x = v_load(read.x + i);
        const vint y = v_load(read.y + i);
        const vint value_x = v_load(values.x + i);
        const vint value_y = v_load(values.y + i);
        const vint dx = v_select(is_previous, v_sub(x, value_x), value_x);
        const vint dy = v_select(is_previous, v_sub(y, value_y), value_y);
        const vint living =
            v_and_not(v_splat(-1), v_equal(KERNEL(load_layers)(&read, i), v_splat(0)));
        const vint too_far = v_greater(v_max(v_abs(dx), v_abs(dy)), v_splat(MAX_EXTENT));
        const vint bad = v_or(too_far, v_equal(KERNEL(load_layers)(&values, i), v_splat(0)));
        v_store(shots->x + i, v_select(is_previous, value_x, x));
        v_store(shots->y + i, v_select(is_previous, value_y, y));
        v_store(shots->layers + i, v_and_not(living, bad));
        v_store(block->dx + i, v_and_not(dx, bad));
        v_store(block->dy + i, v_and_not(dy, bad));
        v_store(block->times + i, v_splat(no_first_hit().time));
        v_store(block->slots + i, v_splat(no_first_hit().slot));
    }
    block->shots.items.x = shots->x;
    block->shots.items.y = shots->y;
    block->shots.items.layers = shots->layers;
}

/* Makes the bounds of each shot's path a box to probe with. A path that goes farther than
 * `max_length` on an axis is left out, and listed in `long_shots`. Returns how many those are. */
KERNEL_FUNCTION int32_t KERNEL(bound_paths)(grid_block *paths, int32_t *long_shots,
                                            const shot_block *block, grz_fixed margin,
                                            grz_fixed max_length) {
    const item_columns shots = block->shots.items;
    item_block *boxes = &paths->copy;
    const vint zero = v_splat(0);
    const vint pad = v_splat(margin);
    const int32_t padded = round_up(block->shots.count, MAX_LANES);
    vint widest = zero;
    int32_t long_count = 0;
    for (int32_t i = 0; i < padded; i += LANES) {
        const item_lanes next = KERNEL(load_items)(&shots, shots.kind, i);
        const vint dx = v_load(block->dx + i);
        const vint dy = v_load(block->dy + i);
        const vint left =
            v_sub(v_add(KERNEL(low_edge)(shots.kind, next.x, next.width), v_min(dx, zero)), pad);
        const vint top =
            v_sub(v_add(KERNEL(low_edge)(shots.kind, next.y, next.height), v_min(dy, zero)), pad);
        const vint right = v_add(v_add(v_add(next.x, next.width), v_max(dx, zero)), pad);
        const vint bottom = v_add(v_add(v_add(next.y, next.height), v_max(dy, zero)), pad);
        const vint layers = v_load(shots.layers + i);
        const vint is_long = v_greater(v_max(v_abs(dx), v_abs(dy)), v_splat(max_length));
        v_store(boxes->x + i, left);
        v_store(boxes->y + i, top);
        v_store(boxes->width + i, v_sub(right, left));
        v_store(boxes->height + i, v_sub(bottom, top));
        v_store(boxes->layers + i, v_and_not(layers, is_long));
        const vint extent = v_max(v_sub(right, left), v_sub(bottom, top));
        widest = v_max(widest, v_and_not(extent, v_or(is_long, v_equal(layers, zero))));
        const uint32_t bits = v_signs(v_and_not(is_long, v_equal(layers, zero)));
        v_store_kept(long_shots + long_count, v_add(v_ramp(), v_splat(i)), bits);
        long_count += v_count_lanes(bits);
    }
    paths->max_extent = v_greatest(widest);
    return long_count;
}

KERNEL_FUNCTION int32_t KERNEL(pending_shots)(int32_t *out, const shot_block *block, bool all) {
    int32_t count = 0;
    for (int32_t i = 0; i < block->shots.count; i += LANES) {
        const vint passed_over = all ? v_equal(v_load(block->shots.items.layers + i), v_splat(0))
                                     : v_load(block->slots + i);
        const uint32_t bits = v_signs(passed_over) ^ ALL_LANES;
        v_store_kept(out + count, v_add(v_ramp(), v_splat(i)), bits);
        count += v_count_lanes(bits);
    }
    return count;
}

/* Works out the rays of pairs of a slot and a shot. Small circles that touch at the start get a
 * time of 0, and all others NO_TIME. Lists those that may yet hit in `later`, and returns how many.
 */
KERNEL_FUNCTION int32_t KERNEL(aim_rays)(circle_rays *rays, int32_t *times, int32_t *later,
                                         const shot_search *search, const int32_t *slots,
                                         const int32_t *shots, int32_t count) {
    const item_columns items = search->grid->items;
    const item_columns from = search->block->shots.items;
    const vint margin = v_splat(search->query->graze);
    const vint layers = v_splat((int32_t)search->filter.layers);
    int32_t listed = 0;
    for (int32_t i = 0; i < count; i += LANES) {
        const vint x = v_sub(v_gather(items.x, slots + i), v_gather(from.x, shots + i));
        const vint y = v_sub(v_gather(items.y, slots + i), v_gather(from.y, shots + i));
        const vint reach =
            v_add(v_add(v_gather(items.width, slots + i), v_gather(from.width, shots + i)), margin);
        vint wanted = v_sub(v_ramp(), v_splat(count - i));
        if (items.layers) {
            const vint shared = v_and(v_gather(items.layers, slots + i), layers);
            wanted = v_and_not(wanted, v_equal(shared, v_splat(0)));
        }
        const vint touches =
            v_and(KERNEL(within_reach)(x, y, reach), v_sub(reach, v_splat(INT16_MAX)));
        v_store(rays->x + i, x);
        v_store(rays->y + i, y);
        v_store(rays->reach + i, reach);
        v_store(times + i, v_and_not(v_splat(NO_TIME), v_shift_right(v_and(wanted, touches), 31)));
        const uint32_t bits = v_signs(v_and_not(wanted, touches));
        v_store_kept(later + listed, v_add(v_ramp(), v_splat(i)), bits);
        listed += v_count_lanes(bits);
    }
    return listed;
}
