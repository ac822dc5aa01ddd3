/* A run of another batch against a grid. No include guard: see simd/simd.h.
 *
 * Most of the near map's lists hold no item or one, at random, so no branch follows them. The
 * probes walk their lists side by side, a step at a time, and drop out as their lists end. */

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
    const vint wanted = v_splat((int32_t)search->query.layers);
    for (int32_t i = 0; (probes->layers || run->max_extent > max_extent) && i < count; i += LANES) {
        const vint layers = probes->layers ? v_and(v_load(probes->layers + i), wanted) : wanted;
        const vint extent =
            KERNEL(extent)(probes->kind, KERNEL(load_items)(probes, probes->kind, i));
        const vint skipped =
            v_or(v_equal(layers, v_splat(0)), v_greater(extent, v_splat(max_extent)));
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
    int32_t heads[RUN_LENGTH];
    v_store(walk->list + count, v_splat(0));
    for (ptrdiff_t i = 0; i < count; i += LANES) {
        v_store(heads + i, v_and(v_load(walk->list + i), v_splat(UINT16_MAX)));
    }

    ptrdiff_t kept = 0;
    for (ptrdiff_t i = 0; i < count; i += LANES) {
        vint fields[4];
        v_gather_quads(fields, map.items, heads + i);
        const item_lanes items = {fields[0], fields[1], fields[2], fields[3]};
        const item_lanes next = KERNEL(load_items)(&probes, terms->probes.kind, i);
        const vint names = v_load(walk->probe + i);
        const vint slots = v_add(v_load(heads + i), v_splat(-1));
        const vint rests = v_shift_right_unsigned(v_load(walk->list + i), 16);
        const uint32_t bits = v_signs(v_and_not(KERNEL(lanes_pass)(terms, items, next), slots));
        waiting = KERNEL(add_found)(search, waiting, bits, slots, names);
        kept = KERNEL(keep_walking)(terms, walk, kept, next, names, rests);
    }
    v_store(walk->list + kept, v_splat(0));
    for (ptrdiff_t i = 0; i < kept; i += LANES) {
        v_store(walk->list + i, v_gather(map.links, walk->list + i));
    }
    KERNEL(count_tested)(search, count);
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

/* Reports the pairs of a run: those that the near map finds, and then those that it leaves. */
KERNEL_FUNCTION void KERNEL(search_run)(grid_search *search, const grid_run *run) {
    const grz_grid *grid = search->grid;
    const grz_fixed max_extent = max_mapped_extent(search);
    if (grid->near.levels > 0) {
        WITH_TEST(search->test, KERNEL(walk_lists), search, run);
    }
    if (grid->near.levels == grid->level_count && run->max_extent <= max_extent) {
        return;
    }
    int32_t waiting = 0;
    for (int32_t i = 0; i < run->count; i++) {
        const aabb bounds = bounds_at(&run->items, i);
        const vec size = vec_sub(bounds.max, bounds.min);
        const int32_t done = max32(size.x, size.y) <= max_extent ? grid->near.levels : 0;
        if (layers_at(&run->items, i) & search->query.layers && done < grid->level_count) {
            waiting =
                KERNEL(scan_levels)(search, waiting, done, grid->level_count, i, run->first + i);
        }
    }
    KERNEL(report_found)(search, waiting);
}
