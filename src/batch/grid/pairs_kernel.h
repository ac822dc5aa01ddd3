/* All pairs of a grid's own items. No include guard: see simd/simd.h.
 *
 * An item looks only forward along its row, at the rows below it, and at the levels of smaller
 * items. So each pair is found once, from one side. */

/* What finds call the items in some slots: see vector_test. */
KERNEL_INLINE vint KERNEL(own_name)(const search_terms *terms, ptrdiff_t slot) {
    return v_splat(terms->test == TEST_BOUNDS ? (int32_t)slot : terms->index[slot]);
}

KERNEL_INLINE int32_t KERNEL(scan_for_slot)(const search_terms *terms, grid_search *search,
                                            int32_t waiting, int32_t slot, int32_t first,
                                            int32_t end) {
    KERNEL(count_tested)(search, end - first);
    return KERNEL(scan_slots)(terms, search, waiting, KERNEL(splat_probe)(terms, slot),
                              KERNEL(own_name)(terms, slot), first, end, NULL, 0);
}

/* Finds the span of each slot in one row: `columns` entries, from `offset` past its own. A span
 * that is long, or wraps round the table, is scanned at once and left empty. */
KERNEL_INLINE int32_t KERNEL(find_spans)(const search_terms *terms, grid_search *search,
                                         int32_t waiting, const grid_level *level, row_spans *spans,
                                         int32_t offset, int32_t columns) {
    const int32_t *starts = level->starts;
    const int32_t size = level->cells.size;
    const int32_t count = spans->count;
    int32_t from[RUN_LENGTH];
    int32_t to[RUN_LENGTH];
    for (int32_t i = 0; i < count; i += LANES) {
        const vint entries =
            v_and(v_add(v_load(spans->entries + i), v_splat(offset)), v_splat(size - 1));
        v_store(from + i, entries);
        v_store(to + i, v_min(v_add(entries, v_splat(columns)), v_splat(size)));
    }
    vint tested = v_splat(0);
    for (int32_t i = 0; i < count; i += LANES) {
        const vint place = v_add(v_ramp(), v_splat(i));
        const vint first =
            offset == 0 ? v_add(place, v_splat(spans->first_slot + 1)) : v_gather(starts, from + i);
        const vint length = v_sub(v_gather(starts, to + i), first);
        const vint wanted = v_greater(v_splat(count), place);
        const vint awkward = v_or(v_greater(length, v_splat(MAX_LANES)),
                                  v_greater(v_load(from + i), v_splat(size - columns)));
        const vint short_length = v_and(length, v_and_not(wanted, awkward));
        v_store(spans->first + i, v_and(first, wanted));
        v_store(spans->bits + i, short_length);
        tested = v_add(tested, short_length);
        for (uint32_t bits = v_signs(v_and(awkward, wanted)); RARELY(bits != 0); bits &= bits - 1) {
            const int32_t at = i + lowest_bit(bits);
            const int32_t slot = spans->first_slot + at;
            const int32_t wrapped = from[at] + columns - size;
            waiting = KERNEL(scan_for_slot)(terms, search, waiting, slot, spans->first[at],
                                            starts[to[at]]);
            if (wrapped > 0) {
                waiting = KERNEL(scan_for_slot)(terms, search, waiting, slot, level->first,
                                                starts[wrapped]);
            }
        }
    }
    KERNEL(count_tested)(search, v_sum(tested));
    return waiting;
}

/* Turns each span's length into a bit for each of its items that passes the test. */
KERNEL_INLINE void KERNEL(test_spans)(const search_terms *terms, row_spans *spans) {
    const ptrdiff_t count = spans->count;
    const ptrdiff_t first_slot = spans->first_slot;
    for (ptrdiff_t i = 0; i < count; i++) {
        const item_lanes probe = KERNEL(splat_probe)(terms, first_slot + i);
        const int32_t length = spans->bits[i];
        uint32_t bits = 0;
        for (ptrdiff_t k = 0; k < (LANES == 1 ? length : MAX_LANES); k += LANES) {
            const item_lanes items =
                KERNEL(load_items)(&terms->items, terms->items.kind, spans->first[i] + k);
            bits |= v_signs(KERNEL(lanes_pass)(terms, items, probe)) << k;
        }
        spans->bits[i] = (int32_t)(bits & ~(UINT32_MAX << length));
    }
}

/* Adds the items that the spans' bits stand for to the buffer. */
KERNEL_INLINE int32_t KERNEL(list_spans)(const search_terms *terms, grid_search *search,
                                         int32_t waiting, const row_spans *spans) {
    int32_t fruitful[RUN_LENGTH];
    int32_t count = 0;
    for (int32_t i = 0; i < spans->count; i += LANES) {
        const uint32_t bits = v_signs(v_greater(v_load(spans->bits + i), v_splat(0)));
        v_store_kept(fruitful + count, v_add(v_ramp(), v_splat(i)), bits);
        count += v_count_lanes(bits);
    }
    const ptrdiff_t first_slot = spans->first_slot;
    for (int32_t i = 0; i < count; i++) {
        const ptrdiff_t at = fruitful[i];
        const uint32_t bits = (uint32_t)spans->bits[at];
        const vint name = KERNEL(own_name)(terms, first_slot + at);
        for (int32_t k = 0; k < MAX_LANES && (LANES > 1 || bits >> k); k += LANES) {
            waiting = KERNEL(add_slots)(terms, search, waiting, spans->first[at] + k,
                                        bits >> k & ALL_LANES, name);
        }
    }
    return waiting;
}

/* Tests up to a run of slots against their own level, a row of cells at a time. Three short passes
 * over the run overlap far better in a CPU than one long one. */
KERNEL_INLINE int32_t KERNEL(scan_forward)(vector_test test, grid_search *search, int32_t waiting,
                                           const grid_level *level, int32_t first, int32_t end) {
    search_terms terms = terms_of(test, search);
    terms.probes = terms.items;
    const lattice cells = level->cells;

    /* How many cells apart the centres of a pair can be. */
    const grz_fixed slack = terms.graze + (1 << cells.shift) - 1;
    const vec apart = cell_of(cells, (vec){2 * level->reach.x + slack, 2 * level->reach.y + slack});
    if (!lattice_holds(cells, 2 * apart.x + 1, 2 * apart.y + 1)) {
        for (int32_t slot = first; slot < end; slot++) {
            waiting = KERNEL(scan_for_slot)(&terms, search, waiting, slot, slot + 1, level->end);
        }
        return waiting;
    }

    row_spans spans;
    spans.first_slot = first;
    spans.count = end - first;
    for (int32_t i = 0; i < spans.count; i += LANES) {
        const item_lanes items = KERNEL(load_items)(&terms.items, terms.items.kind, first + i);
        v_store(spans.entries + i, KERNEL(entries_of)(cells, terms.items.kind, items));
    }
    for (int32_t row = 0; row <= apart.y; row++) {
        const int32_t back = row == 0 ? 0 : apart.x;
        waiting = KERNEL(find_spans)(&terms, search, waiting, level, &spans,
                                     row * cells.stride - back, back + 1 + apart.x);
        KERNEL(test_spans)(&terms, &spans);
        waiting = KERNEL(list_spans)(&terms, search, waiting, &spans);
    }
    return waiting;
}

/* Reports the pairs that are found from the query's slice of the runs of slots. */
KERNEL_FUNCTION void KERNEL(search_pairs)(grid_search *search) {
    const grz_grid *grid = search->grid;
    int32_t waiting = 0;
    for (int32_t run = search->query.first; run < search->query.end; run++) {
        for (int32_t i = 0; i < grid->level_count; i++) {
            const grid_level *level = &grid->levels[i];
            const int32_t first = max32(level->first, run * RUN_LENGTH);
            const int32_t end = min32(level->end, (run + 1) * RUN_LENGTH);
            if (first < end) {
                waiting = WITH_TEST(search->test, KERNEL(scan_forward), search, waiting, level,
                                    first, end);
            }
            for (int32_t slot = first; i > 0 && slot < end; slot++) {
                waiting = KERNEL(scan_levels)(search, waiting, 0, i, slot, grid->index[slot]);
            }
        }
    }
    KERNEL(report_found)(search, waiting);
}
