/* All pairs of a grid's own items. No include guard: see simd/simd.h.
 *
 * An item looks only forward along its row, at the rows below it, and at the levels of smaller
 * items. So each pair is found once, from one side. */

KERNEL_INLINE int32_t KERNEL(scan_for_slot)(const search_terms *terms, grid_search *search,
                                            int32_t waiting, ptrdiff_t slot, ptrdiff_t first,
                                            ptrdiff_t end, int64_t *tested) {
    const vint name = v_splat(terms->test == TEST_BOUNDS ? (int32_t)slot : terms->index[slot]);
    *tested += end - first;
    return KERNEL(scan_slots)(terms, search, waiting, KERNEL(splat_probe)(terms, slot), name, first,
                              end, NULL, 0);
}

/* Tests up to a run of slots against their own level, a row of cells at a time. */
KERNEL_INLINE int32_t KERNEL(scan_forward)(vector_test test, grid_search *search, int32_t waiting,
                                           const grid_level *level, int32_t first, int32_t end) {
    search_terms terms = terms_of(test, search);
    terms.probes = terms.items;
    const lattice cells = level->cells;
    const int32_t *starts = level->starts;
    int64_t tested = 0;

    /* How many cells apart the centres of a pair can be. */
    const grz_fixed slack = terms.graze + (1 << cells.shift) - 1;
    const vec span = cell_of(cells, (vec){2 * level->reach.x + slack, 2 * level->reach.y + slack});
    if (!lattice_holds(cells, 2 * span.x + 1, 2 * span.y + 1)) {
        for (int32_t slot = first; slot < end; slot++) {
            waiting =
                KERNEL(scan_for_slot)(&terms, search, waiting, slot, slot + 1, level->end, &tested);
        }
        KERNEL(count_tested)(search, tested);
        return waiting;
    }

    int32_t entries[RUN_LENGTH + MAX_LANES];
    for (int32_t slot = first; slot < end; slot += LANES) {
        const item_lanes items = KERNEL(load_items)(&terms.items, terms.items.kind, slot);
        v_store(entries + (slot - first), KERNEL(entries_of)(cells, terms.items.kind, items));
    }
    for (int32_t row = 0; row <= span.y; row++) {
        const int32_t offset = row == 0 ? 0 : row * cells.stride - span.x;
        const ptrdiff_t columns = row == 0 ? span.x + 1 : 2 * span.x + 1;
        for (ptrdiff_t slot = first; slot < end; slot++) {
            const ptrdiff_t entry = (entries[slot - first] + offset) & (cells.size - 1);
            ptrdiff_t from = row == 0 ? slot + 1 : starts[entry];
            ptrdiff_t end_entry = entry + columns;
            if (RARELY(end_entry > cells.size)) {
                waiting =
                    KERNEL(scan_for_slot)(&terms, search, waiting, slot, from, level->end, &tested);
                from = level->first;
                end_entry -= cells.size;
            }
            waiting = KERNEL(scan_for_slot)(&terms, search, waiting, slot, from, starts[end_entry],
                                            &tested);
        }
    }
    KERNEL(count_tested)(search, tested);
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
