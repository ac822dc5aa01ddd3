/* A run of another batch against a grid. No include guard: see simd/simd.h.
 *
 * Most of the near map's lists hold no item or one, at random, so no branch follows them. The
 * probes walk their lists side by side, a step at a time, and drop out as their lists end. */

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

/* Gives each probe its entry in the near map, or the empty one if the map cannot answer for it. */
KERNEL_INLINE void KERNEL(locate_probes)(const search_terms *terms, const grid_search *search,
                                         const grid_run *run, int32_t *entries) {
    const lattice cells = search->grid->near.cells;
    const item_columns *probes = &terms->probes;
    const int32_t count = run->count;
    for (int32_t i = 0; i < count; i += LANES) {
        v_store(entries + i, KERNEL(entries_of)(cells, probes->kind,
                                                KERNEL(load_items)(probes, probes->kind, i)));
    }
    const grz_fixed max_extent = max_mapped_extent(search);
    for (int32_t i = 0; (probes->layers || run->max_extent > max_extent) && i < count; i += LANES) {
        const vint skipped =
            v_or(KERNEL(left_out)(search, probes, i), KERNEL(wider_than)(probes, i, max_extent));
        v_store(entries + i, v_select(skipped, v_splat(cells.size), v_load(entries + i)));
    }
}

/* Adds the probes whose `lists` are not 0 after the first `count` walkers, and returns the sum. */
KERNEL_INLINE ptrdiff_t KERNEL(keep_walking)(const search_terms *terms, walkers *walk,
                                             ptrdiff_t count, item_lanes probes, vint names,
                                             vint lists) {
    const uint32_t bits = v_signs(v_equal(lists, v_splat(0))) ^ ALL_LANES;
    v_store_kept(walk->x + count, probes.x, bits);
    v_store_kept(walk->y + count, probes.y, bits);
    v_store_kept(walk->width + count, probes.width, bits);
    if (terms->probes.kind == GRZ_BOXES) {
        v_store_kept(walk->height + count, probes.height, bits);
    }
    v_store_kept(walk->probe + count, names, bits);
    v_store_kept(walk->list + count, lists, bits);
    return count + v_count_lanes(bits);
}

/* Tests each walker against the first item of its list, and leaves it the rest of that list. */
KERNEL_INLINE int32_t KERNEL(take_step)(const search_terms *terms, grid_search *search,
                                        int32_t waiting, walkers *walk, ptrdiff_t *walking) {
    const near_map map = search->grid->near;
    const item_columns probes = {
        .x = walk->x, .y = walk->y, .width = walk->width, .height = walk->height};
    const ptrdiff_t count = *walking;
    v_store(walk->list + count, v_splat(0));
    ptrdiff_t kept = 0;
    for (ptrdiff_t i = 0; i < count; i += LANES) {
        vint fields[4];
        v_gather_fours(fields, map.items, walk->list + i);
        const item_lanes items = {fields[0], fields[1], fields[2], fields[3]};
        const item_lanes next = KERNEL(load_items)(&probes, terms->probes.kind, i);
        const vint names = v_load(walk->probe + i);
        const vint slots = v_add(v_and(v_load(walk->list + i), v_splat(UINT16_MAX)), v_splat(-1));
        const vint rests = v_shift_right_unsigned(v_load(walk->list + i), 16);
        const uint32_t bits = v_signs(v_and_not(KERNEL(lanes_pass)(terms, items, next), slots));
        v_store_kept(search->found + waiting, slots, bits);
        v_store_kept(search->found_by + waiting, names, bits);
        waiting += v_count_lanes(bits);
        kept = KERNEL(keep_walking)(terms, walk, kept, next, names, rests);
    }
    v_store(walk->list + kept, v_splat(0));
    for (ptrdiff_t i = 0; i < kept; i += LANES) {
        v_store(walk->list + i, v_gather(map.links, walk->list + i));
    }
    count_tested(search, count);
    *walking = kept;
    return waiting;
}

/* The walk finds slots, but an exact test is to report indices. */
KERNEL_FUNCTION void KERNEL(report_walk)(grid_search *search, int32_t waiting) {
    const int32_t *index = search->grid->index;
    v_store(search->found + waiting, v_splat(0));
    for (int32_t i = 0; search->test != TEST_BOUNDS && i < waiting; i += LANES) {
        v_store(search->found + i, v_gather(index, search->found + i));
    }
    KERNEL(report_found)(search, waiting);
}

KERNEL_INLINE void KERNEL(walk_lists)(vector_test test, grid_search *search, const grid_run *run) {
    const search_terms terms = terms_of(test, search);
    const int32_t *heads = search->grid->near.heads;
    const int32_t count = run->count;
    int32_t entries[RUN_LENGTH];
    KERNEL(locate_probes)(&terms, search, run, entries);

    for (int32_t i = 0; i < count; i += LANES) {
        v_store(entries + i, v_gather(heads, entries + i));
    }
    walkers walk;
    ptrdiff_t walking = 0;
    vint names = v_add(v_ramp(), v_splat(test == TEST_BOUNDS ? 0 : run->first));
    for (int32_t i = 0; i < count; i += LANES, names = v_add(names, v_splat(LANES))) {
        const item_lanes probes = KERNEL(load_items)(&terms.probes, terms.probes.kind, i);
        walking = KERNEL(keep_walking)(&terms, &walk, walking, probes, names, v_load(entries + i));
    }
    for (int32_t waiting = 0; walking > 0;) {
        waiting = KERNEL(take_step)(&terms, search, waiting, &walk, &walking);
        if (walking == 0 || waiting + walking > FOUND_ROOM) {
            KERNEL(report_walk)(search, waiting);
            waiting = 0;
        }
    }
}

/* Makes the living probes that are wider than `min_extent` a group's active ones. */
KERNEL_FUNCTION void KERNEL(activate_probes)(const grid_search *search, const grid_run *run,
                                             grz_fixed min_extent, probe_group *group) {
    const int32_t first_name = search->test == TEST_BOUNDS ? 0 : run->first;
    group->first = 0;
    group->count = run->count;
    group->active_count = 0;
    for (int32_t i = 0; i < run->count; i += LANES) {
        const vint active = v_and_not(KERNEL(wider_than)(&run->items, i, min_extent),
                                      KERNEL(left_out)(search, &run->items, i));
        v_store(group->active + i, active);
        v_store(group->names + i, v_add(v_ramp(), v_splat(first_name + i)));
        group->active_count += v_count_lanes(v_signs(active));
    }
}

/* Reports the pairs of a run: those that the near map finds, and then those that it leaves. */
KERNEL_FUNCTION void KERNEL(search_run)(grid_search *search, const grid_run *run) {
    const grz_grid *grid = search->grid;
    const grz_fixed max_extent = max_mapped_extent(search);
    if (grid->near.levels > 0 && max_extent >= 0) {
        WITH_TEST(search->test, KERNEL(walk_lists), search, run);
    }
    int32_t waiting = 0;
    for (int32_t i = run->max_extent > max_extent ? 0 : grid->near.levels; i < grid->level_count;
         i++) {
        probe_group group;
        KERNEL(activate_probes)(search, run, i < grid->near.levels ? max_extent : -1, &group);
        waiting = KERNEL(scan_group)(search, waiting, &grid->levels[i], &group);
    }
    KERNEL(report_found)(search, waiting);
}
