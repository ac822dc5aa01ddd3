/* All pairs of a grid's own items. No include guard: see simd/simd.h.
 *
 * An item looks only forward along its row, at the rows below it, and at the levels of smaller
 * items. So each pair is found once, from one side. */

KERNEL_INLINE int32_t KERNEL(scan_later_slots)(vector_test test, grid_search *search,
                                               int32_t buffered, const grid_level *level,
                                               const probe_group *group) {
    const search_inputs in = inputs_of(test, search);
    for (int32_t i = 0; i < group->count; i++) {
        buffered = KERNEL(scan_for_probe)(&in, search, buffered, group, i, group->first + i + 1,
                                          level->end);
    }
    return buffered;
}

/* Tests a group of slots against their own level. */
KERNEL_FUNCTION int32_t KERNEL(scan_forward)(grid_search *search, int32_t buffered,
                                             const grid_level *level, probe_group *group) {
    /* How many cells apart the centres of a pair can be. */
    const spatial_hash cells = level->cells;
    const grz_fixed slack = search->query.graze + (1 << cells.shift) - 1;
    const vec apart = cell_of(cells, (vec){2 * level->reach.x + slack, 2 * level->reach.y + slack});
    if (!buckets_are_distinct(cells, 2 * apart.x + 1, 2 * apart.y + 1)) {
        return WITH_TEST(search->test, KERNEL(scan_later_slots), search, buffered, level, group);
    }

    /* In its own row an item's block starts at its own cell, and in those below, to the left. */
    const item_columns items = search->grid->items;
    const int32_t first = group->first;
    const int32_t count = group->count;
    for (int32_t i = 0; i < count; i += LANES) {
        v_store(group->corners + i,
                KERNEL(buckets_of)(cells, items.kind,
                                   KERNEL(load_items)(&items, items.kind, first + i)));
        v_store(group->columns + i, v_splat(apart.x + 1));
        v_store(group->rows + i, v_and(v_splat(apart.y + 1), v_load(group->active + i)));
    }
    buffered = KERNEL(scan_row)(search, buffered, level, group, 0, true);
    for (int32_t i = 0; i < count; i += LANES) {
        v_store(group->corners + i, v_sub(v_load(group->corners + i), v_splat(apart.x)));
        v_store(group->columns + i, v_splat(2 * apart.x + 1));
    }
    for (int32_t row = 1; row <= apart.y; row++) {
        buffered = KERNEL(scan_row)(search, buffered, level, group, row, false);
    }
    return buffered;
}

/* Finds the pairs of up to a run of one level's slots. */
KERNEL_FUNCTION int32_t KERNEL(search_slots)(grid_search *search, int32_t buffered,
                                             const grid_level *level, int32_t first,
                                             int32_t count) {
    const int32_t *index = search->test == TEST_BOUNDS ? NULL : search->grid->index;
    probe_group group;
    group.first = first;
    group.count = group.active_count = count;
    for (int32_t i = 0; i < count; i += LANES) {
        v_store(group.active + i, v_greater(v_splat(count - i), v_ramp()));
        v_store(group.names + i,
                index ? v_load(index + first + i) : v_add(v_ramp(), v_splat(first + i)));
    }
    buffered = KERNEL(scan_forward)(search, buffered, level, &group);
    for (const grid_level *lower = search->grid->levels; lower < level; lower++) {
        buffered = KERNEL(scan_group)(search, buffered, lower, &group);
    }
    return buffered;
}

/* Reports the pairs that are found from the query's slice of the runs of slots. */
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
    KERNEL(report_found)(search, buffered);
}
