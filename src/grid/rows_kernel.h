/* A group of probes against one level, a row of cells at a time. No include guard: see simd/simd.h.
 *
 * In each row a probe has a span of slots to test, which nearly always fits one vector. Finding the
 * spans, testing them and listing the finds are three passes, because a CPU overlaps the turns of a
 * short loop far better than those of a long one. */

KERNEL_INLINE int32_t KERNEL(scan_for_probe)(const search_inputs *in, grid_search *search,
                                             int32_t buffered, const probe_group *group, int32_t i,
                                             int32_t first, int32_t end) {
    count_tested(search, end - first);
    return KERNEL(scan_slots)(in, search, buffered, KERNEL(splat_probe)(in, group->first + i),
                              v_splat(group->names[i]), first, end, NULL, 0);
}

/* Finds each probe's span in a row of its block. With `after_self` it starts past the probe's own
 * slot. A span that is long, or wraps round the table, is scanned at once and left empty. */
KERNEL_INLINE int32_t KERNEL(find_spans)(const search_inputs *in, grid_search *search,
                                         int32_t buffered, const grid_level *level,
                                         const probe_group *group, int32_t row, bool after_self,
                                         row_spans *spans) {
    const int32_t *starts = level->starts;
    const int32_t size = level->cells.size;
    const int32_t count = group->count;
    const vint offset = v_splat(row * level->cells.stride);
    int32_t from[BLOCK_ITEMS];
    int32_t to[BLOCK_ITEMS];
    for (int32_t i = 0; i < count; i += LANES) {
        const vint buckets = v_and(v_add(v_load(group->corners + i), offset), v_splat(size - 1));
        v_store(from + i, buckets);
        v_store(to + i, v_min(v_add(buckets, v_load(group->columns + i)), v_splat(size)));
    }
    vint tested = v_splat(0);
    for (int32_t i = 0; i < count; i += LANES) {
        const vint wanted = v_greater(v_load(group->rows + i), v_splat(row));
        const vint first = after_self ? v_add(v_ramp(), v_splat(group->first + i + 1))
                                      : v_gather(starts, from + i);
        const vint length = v_sub(v_gather(starts, to + i), first);
        const vint wraps =
            v_greater(v_add(v_load(from + i), v_load(group->columns + i)), v_splat(size));
        const vint awkward = v_or(wraps, v_greater(length, v_splat(MAX_LANES)));
        const vint short_length = v_and(length, v_and_not(wanted, awkward));
        v_store(spans->first + i, first);
        v_store(spans->bits + i, short_length);
        tested = v_add(tested, short_length);
        for (uint32_t bits = v_signs(v_and(awkward, wanted)); RARELY(bits != 0); bits &= bits - 1) {
            const int32_t at = i + lowest_bit(bits);
            const int32_t wrapped = from[at] + group->columns[at] - size;
            buffered = KERNEL(scan_for_probe)(in, search, buffered, group, at, spans->first[at],
                                              starts[to[at]]);
            if (wrapped > 0) {
                buffered = KERNEL(scan_for_probe)(in, search, buffered, group, at, level->first,
                                                  starts[wrapped]);
            }
        }
    }
    count_tested(search, v_sum(tested));
    return buffered;
}

/* Turns each span's length into a bit for each of its items that passes the test. */
KERNEL_INLINE void KERNEL(test_spans)(const search_inputs *in, const probe_group *group,
                                      row_spans *spans) {
    const ptrdiff_t count = group->count;
    const ptrdiff_t first_probe = group->first;
    for (ptrdiff_t i = 0; i < count; i++) {
        const item_lanes probe = KERNEL(splat_probe)(in, first_probe + i);
        const int32_t length = spans->bits[i];
        uint32_t bits = 0;
        for (ptrdiff_t k = 0; k < (LANES == 1 ? length : MAX_LANES); k += LANES) {
            const item_lanes items =
                KERNEL(load_items)(&in->items, in->items.kind, spans->first[i] + k);
            bits |= v_signs(KERNEL(lanes_pass)(in, items, probe)) << k;
        }
        spans->bits[i] = (int32_t)(bits & ~(UINT32_MAX << length));
    }
}

/* Adds the items that the spans' bits stand for to the buffer. */
KERNEL_INLINE int32_t KERNEL(list_spans)(const search_inputs *in, grid_search *search,
                                         int32_t buffered, const probe_group *group,
                                         const row_spans *spans) {
    int32_t fruitful[BLOCK_ITEMS];
    int32_t count = 0;
    for (int32_t i = 0; i < group->count; i += LANES) {
        const uint32_t bits = v_signs(v_greater(v_load(spans->bits + i), v_splat(0)));
        v_store_kept(fruitful + count, v_add(v_ramp(), v_splat(i)), bits);
        count += v_count_lanes(bits);
    }
    for (int32_t i = 0; i < count; i++) {
        const ptrdiff_t at = fruitful[i];
        const uint32_t bits = (uint32_t)spans->bits[at];
        const vint name = v_splat(group->names[at]);
        for (int32_t k = 0; k < MAX_LANES && (LANES > 1 || bits >> k); k += LANES) {
            buffered = KERNEL(add_slots)(in, search, buffered, spans->first[at] + k,
                                         bits >> k & ALL_LANES, name);
        }
    }
    return buffered;
}

KERNEL_INLINE int32_t KERNEL(scan_row_with)(vector_test test, grid_search *search, int32_t buffered,
                                            const grid_level *level, const probe_group *group,
                                            int32_t row, bool after_self) {
    const search_inputs in = inputs_of(test, search);
    row_spans spans;
    buffered = KERNEL(find_spans)(&in, search, buffered, level, group, row, after_self, &spans);
    KERNEL(test_spans)(&in, group, &spans);
    return KERNEL(list_spans)(&in, search, buffered, group, &spans);
}

/* Tests each probe against one row of its block. */
KERNEL_FUNCTION int32_t KERNEL(scan_row)(grid_search *search, int32_t buffered,
                                         const grid_level *level, const probe_group *group,
                                         int32_t row, bool after_self) {
    return WITH_TEST(search->test, KERNEL(scan_row_with), search, buffered, level, group, row,
                     after_self);
}

/* A level of few items takes less work the other way round: each item against all the probes. */
KERNEL_INLINE int32_t KERNEL(scan_probes)(vector_test test, grid_search *search, int32_t buffered,
                                          const grid_level *level, const probe_group *group) {
    const search_inputs in = inputs_of(test, search);
    const item_columns *items = &in.items;
    const int32_t first = group->first;
    const int32_t count = group->count;
    for (int32_t slot = level->first; slot < level->end; slot++) {
        const item_lanes item = {v_splat(items->x[slot]), v_splat(items->y[slot]),
                                 v_splat(items->width[slot]), v_splat(items->height[slot])};
        const vint name = v_splat(test == TEST_BOUNDS ? slot : in.index[slot]);
        for (int32_t i = 0; i < count; i += LANES) {
            const item_lanes probes = KERNEL(load_items)(&in.probes, in.probes.kind, first + i);
            const uint32_t bits =
                v_signs(v_and(KERNEL(lanes_pass)(&in, item, probes), v_load(group->active + i)));
            v_store(search->found + buffered, name);
            v_store_kept(search->found_by + buffered, v_load(group->names + i), bits);
            buffered = KERNEL(make_room)(search, buffered + v_count_lanes(bits));
        }
    }
    count_tested(search, (int64_t)group->active_count * (level->end - level->first));
    return buffered;
}

/* The first and last cells, along one axis, that hold the centres of a probe's neighbours. */
KERNEL_INLINE void KERNEL(cells_near)(const grid_search *search, vint at, vint size,
                                      grz_fixed reach, int32_t shift, vint *from, vint *to) {
    const vint margin = v_splat(reach + search->query.graze);
    *from = v_shift_right(v_sub(KERNEL(near_edge)(search->probes->kind, at, size), margin), shift);
    *to = v_shift_right(v_add(v_add(at, size), margin), shift);
}

/* Tests a group's active probes against their neighbours on one level. */
KERNEL_FUNCTION int32_t KERNEL(scan_group)(grid_search *search, int32_t buffered,
                                           const grid_level *level, probe_group *group) {
    if ((int64_t)(level->end - level->first) * group->count <=
        (int64_t)FEW_SLOTS * group->active_count) {
        return WITH_TEST(search->test, KERNEL(scan_probes), search, buffered, level, group);
    }
    /* Probes go one by one if they are few, or if their block of cells is large. */
    const spatial_hash cells = level->cells;
    const int32_t max_rows = group->active_count < group->count / 4
                                 ? 0
                                 : min32(MAX_BLOCK_ROWS, cells.size / cells.stride);
    vint most_rows = v_splat(0);
    for (int32_t i = 0; i < group->count; i += LANES) {
        const item_lanes probes =
            KERNEL(load_items)(search->probes, search->probes->kind, group->first + i);
        vint left;
        vint right;
        vint top;
        vint bottom;
        KERNEL(cells_near)
        (search, probes.x, probes.width, level->reach.x, cells.shift, &left, &right);
        KERNEL(cells_near)
        (search, probes.y, probes.height, level->reach.y, cells.shift, &top, &bottom);
        const vint columns = v_add(v_sub(right, left), v_splat(1));
        const vint rows = v_add(v_sub(bottom, top), v_splat(1));
        const vint large =
            v_or(v_greater(rows, v_splat(max_rows)), v_greater(columns, v_splat(cells.stride)));
        const vint active = v_load(group->active + i);
        const vint rows_here = v_and(rows, v_and_not(active, large));
        v_store(group->corners + i, v_add(v_mul(top, v_splat(cells.stride)), left));
        v_store(group->columns + i, columns);
        v_store(group->rows + i, rows_here);
        most_rows = v_max(most_rows, rows_here);
        for (uint32_t bits = v_signs(v_and(active, large)); bits != 0; bits &= bits - 1) {
            const int32_t at = i + lowest_bit(bits);
            buffered =
                KERNEL(scan_level)(search, buffered, level, group->first + at, group->names[at]);
        }
    }
    for (int32_t row = 0, rows = v_greatest(most_rows); row < rows; row++) {
        buffered = KERNEL(scan_row)(search, buffered, level, group, row, false);
    }
    return buffered;
}
