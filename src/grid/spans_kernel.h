/* The passes over a row's spans that have a probe in each lane. No include guard: see simd/simd.h.
 * Those with a slot in each lane are in search_kernel.h, since few spans would fill a wide vector.
 */

/* Lists the places from `first` on whose lanes are negative. Returns the new count. */
KERNEL_INLINE int32_t KERNEL(list_places)(place_list *list, int32_t count, int32_t first,
                                          vint lanes) {
    const uint32_t bits = v_signs(lanes);
    v_store_kept(list->places + count, v_add(v_ramp(), v_splat(first)), bits);
    return count + v_count_lanes(bits);
}

/* The starts of a vector of buckets. If they are `sorted`, nearly always two loads hold them all.
 */
KERNEL_INLINE vint KERNEL(starts_of)(const int32_t *starts, int32_t size, const int32_t *buckets,
                                     bool sorted) {
    if (HAS_WIDE_LANES && sorted) {
        const int32_t base = buckets[0];
        const vint at = v_sub(v_load(buckets), v_splat(base));
        if (LIKELY(base + 2 * LANES <= size && !v_any(v_and(at, v_splat(-2 * LANES))))) {
            return v_pick(v_load(starts + base), v_load(starts + base + LANES), at);
        }
    }
    return v_gather(starts, buckets);
}

/* Finds each probe's span in a row of its window. On its `own_level`, the first starts past the
 * probe's own slot. A span that is long, or wraps round the table, is left empty and listed as
 * irregular. */
KERNEL_FUNCTION void KERNEL(find_spans)(row_spans *spans, place_list *irregular,
                                        const grid_level *level, const probe_group *group,
                                        int32_t row, bool own_level) {
    const bool after_self = own_level && row == 0;
    const int32_t table_size = level->cells.size;
    const int32_t *starts = level->starts;
    const int32_t count = group->count;
    const vint size = v_splat(table_size);
    const vint offset = v_splat(row * level->cells.stride);
    int32_t from[BLOCK_ITEMS];
    int32_t to[BLOCK_ITEMS];
    for (int32_t i = 0; i < count; i += LANES) {
        const vint buckets =
            v_and(v_add(v_load(group->corners + i), offset), v_sub(size, v_splat(1)));
        v_store(from + i, buckets);
        v_store(to + i, v_min(v_add(buckets, v_load(group->columns + i)), size));
    }
    vint total = v_splat(0);
    int32_t listed = 0;
    for (int32_t i = 0; i < count; i += LANES) {
        const vint first = after_self ? v_add(v_ramp(), v_splat(group->first + i + 1))
                                      : KERNEL(starts_of)(starts, table_size, from + i, own_level);
        const vint length = v_sub(KERNEL(starts_of)(starts, table_size, to + i, own_level), first);
        const vint past = v_add(v_load(from + i), v_load(group->columns + i));
        const vint wanted = v_sub(v_splat(row), v_load(group->rows + i));
        const vint awkward = v_or(v_sub(size, past), v_sub(v_splat(SHORT_SPAN), length));
        const vint short_length = v_and(length, v_shift_right(v_and_not(wanted, awkward), 31));
        v_store(spans->first + i, first);
        v_store(spans->bits + i, short_length);
        total = v_add(total, short_length);
        listed = KERNEL(list_places)(irregular, listed, i, v_and(wanted, awkward));
    }
    spans->total = v_sum(total);
    irregular->count = listed;
}

KERNEL_FUNCTION void KERNEL(nonempty_spans)(place_list *out, const probe_group *group,
                                            const row_spans *spans) {
    int32_t listed = 0;
    for (int32_t i = 0, count = group->count; i < count; i += LANES) {
        listed = KERNEL(list_places)(out, listed, i, v_sub(v_splat(0), v_load(spans->bits + i)));
    }
    out->count = listed;
}

KERNEL_INLINE void KERNEL(test_sorted_spans_with)(vector_test test, const grid_search *search,
                                                  place_list *untested, const probe_group *group,
                                                  row_spans *spans) {
    const search_inputs in = inputs_of(test, search);
    const grz_batch_kind kind = in.items.kind;
    const int32_t count = group->count;
    const int32_t last_base = max32(search->grid->living - LANES, 0);
    /* Enough for nine spans in ten, if the items lie at random. */
    const int32_t steps = min32(4 * spans->total / (3 * count) + 2, SHORT_SPAN);
    static const int32_t low_bits[16] = {0, 1, 3, 7, 15, 31, 63, 127, 255};
    int32_t listed = 0;
    for (int32_t i = 0; i < count; i += LANES) {
        const int32_t base = min32(spans->first[i], last_base);
        const item_lanes low = KERNEL(load_items)(&in.items, kind, base);
        const item_lanes high = KERNEL(load_items)(&in.items, kind, base + LANES);
        const item_lanes probes = KERNEL(load_items)(&in.probes, kind, group->first + i);
        const vint length = v_load(spans->bits + i);
        const vint start = v_sub(v_load(spans->first + i), v_splat(base));
        const vint end = v_add(start, length);
        /* Each step puts a bit in at the bottom, from the last slot to the first. */
        vint bits = v_splat(0);
        vint at = v_add(start, v_splat(steps));
        KEEP_ROLLED
        for (int32_t step = 0; step < steps; step++) {
            at = v_sub(at, v_splat(1));
            const vint width = v_pick(low.width, high.width, at);
            const item_lanes items = {v_pick(low.x, high.x, at), v_pick(low.y, high.y, at), width,
                                      kind == GRZ_BOXES ? v_pick(low.height, high.height, at)
                                                        : width};
            bits = v_shift_pair(KERNEL(lanes_pass)(&in, items, probes), bits, 31);
        }
        bits = v_and(bits, v_pick(v_load(low_bits), v_load(low_bits), length));
        const vint beyond =
            v_or(v_or(start, v_sub(v_splat(2 * LANES), end)), v_sub(v_splat(steps), length));
        v_store(spans->bits + i, v_select(v_shift_right(beyond, 31), length, bits));
        listed = KERNEL(list_places)(untested, listed, i, v_and(beyond, v_sub(v_splat(0), length)));
    }
    untested->count = listed;
}

/* Tests what it can of the spans of a level's own slots, and lists the rest. Those probes are in
 * the order of their spans, so a vector of them has nearly all its items among two vectors of
 * slots, from which each lane picks its own. That pays only if vectors are wide, and few spans
 * empty. */
KERNEL_FUNCTION void KERNEL(test_sorted_spans)(const grid_search *search, place_list *untested,
                                               const probe_group *group, row_spans *spans) {
    if (HAS_WIDE_LANES && 2 * spans->total > group->count) {
        WITH_TEST(search->test, KERNEL(test_sorted_spans_with), search, untested, group, spans);
    } else {
        KERNEL(nonempty_spans)(untested, group, spans);
    }
}
