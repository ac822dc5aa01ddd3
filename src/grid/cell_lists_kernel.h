/* A block of another batch against a grid, by its cell lists. No include guard: see simd/simd.h.
 *
 * Most lists hold no item or one, at random, so a loop over each probe's list would mostly be
 * mispredicted. Instead each probe whose list is not empty gets a cursor on it. A pass tests every
 * cursor's probe against the item under it, a vector of cursors at a time, and moves the cursors
 * on. Those that reach the end are dropped, and the passes go on until none is left. */

/* A mask of the probes that have none of the query's layers. */
KERNEL_INLINE vint KERNEL(left_out)(const grid_search *search, const item_columns *probes,
                                    int32_t i) {
    const vint wanted = v_splat((int32_t)search->query.layers);
    return v_equal(probes->layers ? v_and(v_load(probes->layers + i), wanted) : wanted, v_splat(0));
}

KERNEL_INLINE vint KERNEL(wider_than)(const item_columns *probes, int32_t i, grz_fixed extent) {
    const item_lanes items = KERNEL(load_items)(probes, probes->kind, i);
    return v_greater(KERNEL(extent)(probes->kind, items), v_splat(extent));
}

/* Gives each probe its bucket, or the empty one if the lists cannot answer for it. */
KERNEL_INLINE void KERNEL(locate_probes)(const search_inputs *in, const grid_search *search,
                                         const grid_block *block, int32_t *buckets) {
    const spatial_hash cells = search->grid->lists.cells;
    const item_columns *probes = &in->probes;
    const int32_t count = block->count;
    for (int32_t i = 0; i < count; i += LANES) {
        v_store(buckets + i, KERNEL(buckets_of)(cells, probes->kind,
                                                KERNEL(load_items)(probes, probes->kind, i)));
    }
    const grz_fixed max_extent = max_listed_extent(search);
    for (int32_t i = 0; (probes->layers || block->max_extent > max_extent) && i < count;
         i += LANES) {
        const vint skipped =
            v_or(KERNEL(left_out)(search, probes, i), KERNEL(wider_than)(probes, i, max_extent));
        v_store(buckets + i, v_select(skipped, v_splat(cells.size), v_load(buckets + i)));
    }
}

/* Adds a cursor after the first `count` for each list that is not empty. Returns the new count. */
KERNEL_INLINE ptrdiff_t KERNEL(keep_cursors)(const search_inputs *in, list_cursors *cursors,
                                             ptrdiff_t count, item_lanes probes, vint ids,
                                             vint lists) {
    const uint32_t bits = v_signs(v_equal(lists, v_splat(0))) ^ ALL_LANES;
    v_store_kept(cursors->x + count, probes.x, bits);
    v_store_kept(cursors->y + count, probes.y, bits);
    v_store_kept(cursors->width + count, probes.width, bits);
    if (in->probes.kind == GRZ_BOXES) {
        v_store_kept(cursors->height + count, probes.height, bits);
    }
    v_store_kept(cursors->probe + count, ids, bits);
    v_store_kept(cursors->list + count, lists, bits);
    return count + v_count_lanes(bits);
}

/* Tests each cursor's probe against the first item of its list, and leaves it the rest. */
KERNEL_INLINE int32_t KERNEL(advance_cursors)(const search_inputs *in, grid_search *search,
                                              int32_t buffered, list_cursors *cursors,
                                              ptrdiff_t *cursor_count) {
    const cell_lists lists = search->grid->lists;
    const item_columns probes = {
        .x = cursors->x, .y = cursors->y, .width = cursors->width, .height = cursors->height};
    const ptrdiff_t count = *cursor_count;
    v_store(cursors->list + count, v_splat(0));
    ptrdiff_t kept = 0;
    for (ptrdiff_t i = 0; i < count; i += LANES) {
        vint fields[4];
        v_gather_fours(fields, lists.items, cursors->list + i);
        const item_lanes items = {fields[0], fields[1], fields[2], fields[3]};
        const item_lanes next = KERNEL(load_items)(&probes, in->probes.kind, i);
        const vint ids = v_load(cursors->probe + i);
        const vint slots =
            v_add(v_and(v_load(cursors->list + i), v_splat(UINT16_MAX)), v_splat(-1));
        const vint rests = v_shift_right_unsigned(v_load(cursors->list + i), 16);
        /* The lanes past the last cursor have empty lists, and so a slot of -1. */
        const uint32_t bits = v_signs(v_and_not(KERNEL(lanes_pass)(in, items, next), slots));
        v_store_kept(search->found + buffered, slots, bits);
        v_store_kept(search->found_by + buffered, ids, bits);
        buffered += v_count_lanes(bits);
        kept = KERNEL(keep_cursors)(in, cursors, kept, next, ids, rests);
    }
    v_store(cursors->list + kept, v_splat(0));
    for (ptrdiff_t i = 0; i < kept; i += LANES) {
        v_store(cursors->list + i, v_gather(lists.links, cursors->list + i));
    }
    count_tested(search, count);
    *cursor_count = kept;
    return buffered;
}

/* The lists hold slots, but an exact test is to report indices. */
KERNEL_FUNCTION void KERNEL(flush_listed)(grid_search *search, int32_t buffered) {
    const int32_t *index = search->grid->index;
    v_store(search->found + buffered, v_splat(0));
    for (int32_t i = 0; search->test != TEST_BOUNDS && i < buffered; i += LANES) {
        v_store(search->found + i, v_gather(index, search->found + i));
    }
    KERNEL(flush_found)(search, buffered);
}

KERNEL_INLINE void KERNEL(search_lists)(vector_test test, grid_search *search,
                                        const grid_block *block) {
    const search_inputs in = inputs_of(test, search);
    const int32_t *heads = search->grid->lists.heads;
    const int32_t count = block->count;
    int32_t buckets[BLOCK_ITEMS];
    KERNEL(locate_probes)(&in, search, block, buckets);

    for (int32_t i = 0; i < count; i += LANES) {
        v_store(buckets + i, v_gather(heads, buckets + i));
    }
    list_cursors cursors;
    ptrdiff_t cursor_count = 0;
    vint ids = v_add(v_ramp(), v_splat(test == TEST_BOUNDS ? 0 : block->first));
    for (int32_t i = 0; i < count; i += LANES, ids = v_add(ids, v_splat(LANES))) {
        const item_lanes probes = KERNEL(load_items)(&in.probes, in.probes.kind, i);
        cursor_count =
            KERNEL(keep_cursors)(&in, &cursors, cursor_count, probes, ids, v_load(buckets + i));
    }
    for (int32_t buffered = 0; cursor_count > 0;) {
        buffered = KERNEL(advance_cursors)(&in, search, buffered, &cursors, &cursor_count);
        if (cursor_count == 0 || buffered + cursor_count > FOUND_CAPACITY) {
            KERNEL(flush_listed)(search, buffered);
            buffered = 0;
        }
    }
}

/* Makes the living probes that are wider than `min_extent` a group's active ones. */
KERNEL_FUNCTION void KERNEL(activate_probes)(const grid_search *search, const grid_block *block,
                                             grz_fixed min_extent, probe_group *group) {
    const int32_t first_id = search->test == TEST_BOUNDS ? 0 : block->first;
    group->first = 0;
    group->count = block->count;
    group->active_count = 0;
    for (int32_t i = 0; i < block->count; i += LANES) {
        const vint active = v_and_not(KERNEL(wider_than)(&block->items, i, min_extent),
                                      KERNEL(left_out)(search, &block->items, i));
        v_store(group->active + i, active);
        v_store(group->ids + i, v_add(v_ramp(), v_splat(first_id + i)));
        group->active_count += v_count_lanes(v_signs(active));
    }
}

/* Reports the pairs of a block: those that the lists find, and then those that they leave. */
KERNEL_FUNCTION void KERNEL(search_block)(grid_search *search, const grid_block *block) {
    const grz_grid *grid = search->grid;
    const grz_fixed max_extent = max_listed_extent(search);
    if (grid->lists.levels > 0 && max_extent >= 0) {
        WITH_TEST(search->test, KERNEL(search_lists), search, block);
    }
    int32_t buffered = 0;
    /* The listed levels need a search only for the probes that were too large for the lists. */
    const int32_t first_level = block->max_extent > max_extent ? 0 : grid->lists.levels;
    for (int32_t i = first_level; i < grid->level_count; i++) {
        probe_group group;
        KERNEL(activate_probes)(search, block, i < grid->lists.levels ? max_extent : -1, &group);
        buffered = KERNEL(search_group)(search, buffered, &grid->levels[i], &group);
    }
    KERNEL(flush_found)(search, buffered);
}

/* The same by the levels alone, for probes that are seldom small enough for the lists. */
KERNEL_FUNCTION void KERNEL(search_levels)(grid_search *search, const grid_block *block) {
    const grz_grid *grid = search->grid;
    probe_group group;
    KERNEL(activate_probes)(search, block, -1, &group);
    int32_t buffered = 0;
    for (int32_t i = 0; i < grid->level_count && group.active_count > 0; i++) {
        if (grid->levels[i].layers & search->query.layers) {
            buffered = KERNEL(search_group)(search, buffered, &grid->levels[i], &group);
        }
    }
    KERNEL(flush_found)(search, buffered);
}
