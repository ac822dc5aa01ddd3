/* Searching the levels of a grid. No include guard: see simd/simd.h.
 *
 * probe_kernel.h has the tests and the buffer, and spans_kernel.h the passes that gain from wider
 * vectors than these get. */

/* One probe against one level */

/* Adds the slots from `first` on that have their bit set, as found by the probe `id`. */
KERNEL_INLINE int32_t KERNEL(buffer_slots)(const search_inputs *in, grid_search *search,
                                           int32_t buffered, ptrdiff_t first, uint32_t bits,
                                           vint id) {
    v_store_kept(search->found + buffered, KERNEL(name_slots)(in, first), bits);
    v_store(search->found_by + buffered, id);
    return KERNEL(flush_if_full)(search, buffered + v_count_lanes(bits));
}

/* Tests a probe against the slots from `first` up to `end`. Given a level's `cells`, only the items
 * whose centres lie in that `row` of them count. */
KERNEL_INLINE int32_t KERNEL(test_slots)(const search_inputs *in, grid_search *search,
                                         int32_t buffered, item_lanes probe, vint id, int32_t first,
                                         int32_t end, const spatial_hash *cells, int32_t row) {
    do {
        const item_lanes items = KERNEL(load_items)(&in->items, in->items.kind, first);
        vint pass = KERNEL(lanes_pass)(in, items, probe);
        if (cells) {
            const vint middle = KERNEL(middle)(in->items.kind, items.y, items.height);
            pass = v_and(pass, v_equal(v_shift_right(middle, cells->shift), v_splat(row)));
        }
        const uint32_t bits = v_signs(pass) & ~(UINT32_MAX << min32(end - first, LANES));
        buffered = KERNEL(buffer_slots)(in, search, buffered, first, bits, id);
        first += LANES;
    } while (first < end);
    return buffered;
}

KERNEL_INLINE int32_t KERNEL(search_level_with)(vector_test test, grid_search *search,
                                                int32_t buffered, const grid_level *level,
                                                int32_t probe, int32_t id) {
    const search_inputs in = inputs_of(test, search);
    const aabb window = aabb_grow(bounds_at(&in.probes, probe), in.graze);
    if (!aabb_touch(window, search->grid->bounds)) {
        return buffered;
    }
    const item_lanes lanes = KERNEL(splat_probe)(&in, probe);
    const spatial_hash cells = level->cells;
    const aabb near_cells = cells_near(level, window);
    const vec from = near_cells.min;
    const vec to = near_cells.max;
    const int32_t columns = to.x - from.x + 1;
    /* A window with about as many cells as the table is quicker to test against the whole level. */
    if ((int64_t)(to.y - from.y + 1) * (columns + ROW_COST) > cells.size) {
        count_tested(search, level->end - level->first);
        return WIDEST_KERNEL(test_long_span)(search, buffered, probe, id,
                                             (slot_span){level->first, level->end});
    }
    /* Two rows of a large window may share buckets, so each takes only its own items. A row that
     * wraps round the table has two parts. */
    int64_t tested = 0;
    for (int32_t row = from.y; row <= to.y; row++) {
        int32_t bucket = bucket_of(cells, from.x, row);
        for (int32_t past = bucket + columns; past > 0; bucket = 0, past -= cells.size) {
            const int32_t first = level->starts[bucket];
            const int32_t end = level->starts[min32(past, cells.size)];
            buffered = KERNEL(test_slots)(&in, search, buffered, lanes, v_splat(id), first, end,
                                          &cells, row);
            tested += end - first;
        }
    }
    count_tested(search, tested);
    return buffered;
}

/* Tests one probe against its neighbours on one level. */
KERNEL_FUNCTION int32_t KERNEL(search_level)(grid_search *search, int32_t buffered,
                                             const grid_level *level, int32_t probe, int32_t id) {
    return WITH_TEST(search->test, KERNEL(search_level_with), search, buffered, level, probe, id);
}

/* A group of probes against one level, a row of cells at a time
 *
 * In each row a probe has a span of slots to test, which is nearly always short. Finding the spans,
 * testing them and listing the finds are separate passes, because a CPU overlaps the rounds of a
 * short loop far better than those of a long one. */

KERNEL_INLINE int32_t KERNEL(test_probe)(const search_inputs *in, grid_search *search,
                                         int32_t buffered, const probe_group *group, int32_t i,
                                         int32_t first, int32_t end) {
    count_tested(search, end - first);
    if (end - first >= LONG_SPAN) {
        return WIDEST_KERNEL(test_long_span)(search, buffered, group->first + i, group->ids[i],
                                             (slot_span){first, end});
    }
    return KERNEL(test_slots)(in, search, buffered, KERNEL(splat_probe)(in, group->first + i),
                              v_splat(group->ids[i]), first, end, NULL, 0);
}

/* Tests the spans that find_spans left out. One that wraps round the table has two parts. */
KERNEL_INLINE int32_t KERNEL(test_irregular)(const search_inputs *in, grid_search *search,
                                             int32_t buffered, const grid_level *level,
                                             const probe_group *group, int32_t row,
                                             const row_spans *spans, const place_list *list) {
    const int32_t size = level->cells.size;
    for (int32_t n = 0; n < list->count; n++) {
        const int32_t i = list->places[n];
        const int32_t past = bucket_of(level->cells, group->corners[i], row) + group->columns[i];
        buffered = KERNEL(test_probe)(in, search, buffered, group, i, spans->first[i],
                                      level->starts[min32(past, size)]);
        if (past > size) {
            buffered = KERNEL(test_probe)(in, search, buffered, group, i, level->first,
                                          level->starts[past - size]);
        }
    }
    return buffered;
}

/* Turns each listed span's length into a bit for each of its items that passes the test. */
KERNEL_INLINE void KERNEL(test_spans)(const search_inputs *in, const probe_group *group,
                                      row_spans *spans, const place_list *list) {
    const ptrdiff_t first_probe = group->first;
    for (ptrdiff_t n = 0, count = list->count; n < count; n++) {
        const ptrdiff_t i = list->places[n];
        const item_lanes probe = KERNEL(splat_probe)(in, first_probe + i);
        const int32_t length = spans->bits[i];
        uint32_t bits = 0;
        for (ptrdiff_t k = 0; k < (LANES == 1 ? length : SHORT_SPAN); k += LANES) {
            const item_lanes items =
                KERNEL(load_items)(&in->items, in->items.kind, spans->first[i] + k);
            bits |= v_signs(KERNEL(lanes_pass)(in, items, probe)) << k;
        }
        spans->bits[i] = (int32_t)(bits & ~(UINT32_MAX << length));
    }
}

/* Adds the items that the listed spans' bits stand for to the buffer. */
KERNEL_INLINE int32_t KERNEL(list_spans)(const search_inputs *in, grid_search *search,
                                         int32_t buffered, const probe_group *group,
                                         const row_spans *spans, const place_list *list) {
    for (const int32_t *at = list->places, *end = at + list->count; at < end; at++) {
        const ptrdiff_t i = *at;
        const uint32_t bits = (uint32_t)spans->bits[i];
        const vint id = v_splat(group->ids[i]);
        for (int32_t k = 0; k < SHORT_SPAN && (LANES > 1 || bits >> k); k += LANES) {
            buffered = KERNEL(buffer_slots)(in, search, buffered, spans->first[i] + k,
                                            LANES >= 8 ? bits : bits >> k & ALL_LANES, id);
        }
    }
    return buffered;
}

KERNEL_INLINE int32_t KERNEL(search_row_with)(vector_test test, grid_search *search,
                                              int32_t buffered, const grid_level *level,
                                              const probe_group *group, int32_t row,
                                              bool own_level) {
    const search_inputs in = inputs_of(test, search);
    VECTOR_ALIGNED row_spans spans;
    place_list list;
    WIDEST_KERNEL(find_spans)(&spans, &list, level, group, row, own_level);
    count_tested(search, spans.total);
    buffered = KERNEL(test_irregular)(&in, search, buffered, level, group, row, &spans, &list);
    if (own_level) {
        WIDEST_KERNEL(test_sorted_spans)(search, &list, group, &spans);
    } else {
        WIDEST_KERNEL(nonempty_spans)(&list, group, &spans);
    }
    KERNEL(test_spans)(&in, group, &spans, &list);
    WIDEST_KERNEL(nonempty_spans)(&list, group, &spans);
    return KERNEL(list_spans)(&in, search, buffered, group, &spans, &list);
}

/* Tests each probe against one row of its window. With `own_level`, the probes are slots of the
 * level, and their windows start in their own row. */
KERNEL_FUNCTION int32_t KERNEL(search_row)(grid_search *search, int32_t buffered,
                                           const grid_level *level, const probe_group *group,
                                           int32_t row, bool own_level) {
    return WITH_TEST(search->test, KERNEL(search_row_with), search, buffered, level, group, row,
                     own_level);
}

/* For a level of few items, it is quicker to test each of them against all the probes. */
KERNEL_INLINE int32_t KERNEL(brute_force_level)(vector_test test, grid_search *search,
                                                int32_t buffered, const grid_level *level,
                                                const probe_group *group) {
    const search_inputs in = inputs_of(test, search);
    const item_columns *items = &in.items;
    const int32_t first = group->first;
    const int32_t count = group->count;
    for (int32_t slot = level->first; slot < level->end; slot++) {
        const item_lanes item = {v_splat(items->x[slot]), v_splat(items->y[slot]),
                                 v_splat(items->width[slot]), v_splat(items->height[slot])};
        const vint id = v_splat(test == TEST_BOUNDS ? slot : in.index[slot]);
        for (int32_t i = 0; i < count; i += LANES) {
            const item_lanes probes = KERNEL(load_items)(&in.probes, in.probes.kind, first + i);
            const uint32_t bits =
                v_signs(v_and(KERNEL(lanes_pass)(&in, item, probes), v_load(group->active + i)));
            v_store(search->found + buffered, id);
            v_store_kept(search->found_by + buffered, v_load(group->ids + i), bits);
            buffered = KERNEL(flush_if_full)(search, buffered + v_count_lanes(bits));
        }
    }
    count_tested(search, (int64_t)group->active_count * (level->end - level->first));
    return buffered;
}

/* The first and last cells, along one axis, that hold the centres of a probe's neighbours. */
KERNEL_INLINE void KERNEL(neighbour_cells)(const grid_search *search, vint at, vint size,
                                           grz_fixed reach, int32_t shift, vint cells[2]) {
    const vint margin = v_splat(reach + search->query.graze);
    cells[0] =
        v_shift_right(v_sub(KERNEL(low_edge)(search->probes->kind, at, size), margin), shift);
    cells[1] = v_shift_right(v_add(v_add(at, size), margin), shift);
}

/* Tests a group's active probes against their neighbours on one level. */
KERNEL_FUNCTION int32_t KERNEL(search_group)(grid_search *search, int32_t buffered,
                                             const grid_level *level, probe_group *group) {
    if ((int64_t)(level->end - level->first) * group->count <=
        (int64_t)FEW_SLOTS * group->active_count) {
        return WITH_TEST(search->test, KERNEL(brute_force_level), search, buffered, level, group);
    }
    /* Probes go one by one if they are few, or if their window is large. */
    const spatial_hash cells = level->cells;
    const int32_t max_rows = group->active_count < group->count / 4
                                 ? 0
                                 : min32(MAX_WINDOW_ROWS, cells.size / cells.stride);
    vint most_rows = v_splat(0);
    for (int32_t i = 0; i < padded_count(group); i += LANES) {
        const item_lanes probes =
            KERNEL(load_items)(search->probes, search->probes->kind, group->first + i);
        vint x[2];
        vint y[2];
        KERNEL(neighbour_cells)(search, probes.x, probes.width, level->reach.x, cells.shift, x);
        KERNEL(neighbour_cells)(search, probes.y, probes.height, level->reach.y, cells.shift, y);
        const vint columns = v_add(v_sub(x[1], x[0]), v_splat(1));
        const vint rows = v_add(v_sub(y[1], y[0]), v_splat(1));
        const vint large =
            v_or(v_greater(rows, v_splat(max_rows)), v_greater(columns, v_splat(cells.stride)));
        const vint active = v_load(group->active + i);
        const vint rows_here = v_and(rows, v_and_not(active, large));
        v_store(group->corners + i, v_add(v_mul(y[0], v_splat(cells.stride)), x[0]));
        v_store(group->columns + i, columns);
        v_store(group->rows + i, rows_here);
        most_rows = v_max(most_rows, rows_here);
        for (uint32_t bits = v_signs(v_and(active, large)); bits != 0; bits &= bits - 1) {
            const int32_t at = i + lowest_bit(bits);
            buffered =
                KERNEL(search_level)(search, buffered, level, group->first + at, group->ids[at]);
        }
    }
    for (int32_t row = 0, rows = v_greatest(most_rows); row < rows; row++) {
        buffered = KERNEL(search_row)(search, buffered, level, group, row, false);
    }
    return buffered;
}

/* All pairs of a grid's own items
 *
 * An item looks only forward along its row, at the rows below it, and at the levels of smaller
 * items. This half neighbourhood finds each pair once, from one side. */

KERNEL_INLINE int32_t KERNEL(test_later_slots)(vector_test test, grid_search *search,
                                               int32_t buffered, const grid_level *level,
                                               const probe_group *group) {
    const search_inputs in = inputs_of(test, search);
    for (int32_t i = 0; i < group->count; i++) {
        buffered =
            KERNEL(test_probe)(&in, search, buffered, group, i, group->first + i + 1, level->end);
    }
    return buffered;
}

/* Tests a group of slots against their own level. */
KERNEL_FUNCTION int32_t KERNEL(search_forward)(grid_search *search, int32_t buffered,
                                               const grid_level *level, probe_group *group) {
    /* How many cells apart the centres of a pair can be. */
    const spatial_hash cells = level->cells;
    const grz_fixed slack = search->query.graze + (1 << cells.shift) - 1;
    const vec apart = cell_of(cells, (vec){2 * level->reach.x + slack, 2 * level->reach.y + slack});
    if (!buckets_are_distinct(cells, 2 * apart.x + 1, 2 * apart.y + 1)) {
        return WITH_TEST(search->test, KERNEL(test_later_slots), search, buffered, level, group);
    }

    /* In its own row an item's window starts at its own cell, and in those below, to the left. */
    const item_columns items = search->grid->items;
    const int32_t first = group->first;
    const int32_t count = padded_count(group);
    for (int32_t i = 0; i < count; i += LANES) {
        v_store(group->corners + i,
                KERNEL(buckets_of)(cells, items.kind,
                                   KERNEL(load_items)(&items, items.kind, first + i)));
        v_store(group->columns + i, v_splat(apart.x + 1));
        v_store(group->rows + i, v_and(v_splat(apart.y + 1), v_load(group->active + i)));
    }
    buffered = KERNEL(search_row)(search, buffered, level, group, 0, true);
    for (int32_t i = 0; i < count; i += LANES) {
        v_store(group->corners + i, v_sub(v_load(group->corners + i), v_splat(apart.x)));
        v_store(group->columns + i, v_splat(2 * apart.x + 1));
    }
    for (int32_t row = 1; row <= apart.y; row++) {
        buffered = KERNEL(search_row)(search, buffered, level, group, row, true);
    }
    return buffered;
}

/* Finds the pairs of up to a block of one level's slots. */
KERNEL_FUNCTION int32_t KERNEL(search_slots)(grid_search *search, int32_t buffered,
                                             const grid_level *level, int32_t first,
                                             int32_t count) {
    const int32_t *index = search->test == TEST_BOUNDS ? NULL : search->grid->index;
    VECTOR_ALIGNED probe_group group;
    group.first = first;
    group.count = group.active_count = count;
    for (int32_t i = 0; i < padded_count(&group); i += LANES) {
        v_store(group.active + i, v_greater(v_splat(count - i), v_ramp()));
        v_store(group.ids + i,
                index ? v_load(index + first + i) : v_add(v_ramp(), v_splat(first + i)));
    }
    buffered = KERNEL(search_forward)(search, buffered, level, &group);
    for (const grid_level *lower = search->grid->levels; lower < level; lower++) {
        buffered = KERNEL(search_group)(search, buffered, lower, &group);
    }
    return buffered;
}

/* Reports the pairs that are found from the query's slice of the blocks of slots. */
KERNEL_FUNCTION void KERNEL(search_pairs)(grid_search *search) {
    const grz_grid *grid = search->grid;
    int32_t buffered = 0;
    for (int32_t block = search->query.first; block < search->query.end; block++) {
        for (int32_t i = 0; i < grid->level_count; i++) {
            const int32_t first = max32(grid->levels[i].first, block * BLOCK_ITEMS);
            const int32_t end = min32(grid->levels[i].end, (block + 1) * BLOCK_ITEMS);
            if (first < end) {
                buffered =
                    KERNEL(search_slots)(search, buffered, &grid->levels[i], first, end - first);
            }
        }
    }
    KERNEL(flush_found)(search, buffered);
}
