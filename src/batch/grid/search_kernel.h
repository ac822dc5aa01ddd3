/* The broad phase. No include guard: see simd/simd.h.
 *
 * Each function takes the number of candidates that wait in the search, and returns the new one. */

/* Adds the slots from `first` up to `end` whose bounds touch a window. With `band`, an item must
 * also have its centre's y from band->x to band->y. */
KERNEL_INLINE int32_t KERNEL(scan_slots)(grid_search *search, int32_t waiting,
                                         const item_columns *items, int32_t first, int32_t end,
                                         aabb window, const vec *band, int32_t probe) {
    do {
        const vint x = v_load(items->x + first);
        const vint y = v_load(items->y + first);
        const vint width = v_load(items->width + first);
        const vint height = v_load(items->height + first);
        /* A difference is negative in the lanes that miss. */
        vint miss =
            v_or(v_or(v_sub(v_splat(window.max.x), KERNEL(near_edge)(items->kind, x, width)),
                      v_sub(v_splat(window.max.y), KERNEL(near_edge)(items->kind, y, height))),
                 v_or(v_sub(v_add(x, width), v_splat(window.min.x)),
                      v_sub(v_add(y, height), v_splat(window.min.y))));
        if (band) {
            const vint middle = KERNEL(middle)(items->kind, y, height);
            miss =
                v_or(miss, v_or(v_sub(middle, v_splat(band->x)), v_sub(v_splat(band->y), middle)));
        }
        const uint32_t found = v_signs(v_and_not(v_sub(v_ramp(), v_splat(end - first)), miss));
        v_store(search->slots + waiting, v_add(v_list_lanes(found), v_splat(first)));
        v_store(search->probed + waiting, v_splat(probe));
        waiting += v_count_lanes(found);
        if (waiting >= CANDIDATE_ROOM) {
            grzi_grid_settle(search, waiting);
            waiting = 0;
        }
        first += LANES;
    } while (first < end);
    return waiting;
}

/* The same for `length` entries in a row, which may wrap round the end of the table. */
KERNEL_INLINE int32_t KERNEL(scan_entries)(grid_search *search, int32_t waiting,
                                           const item_columns *items, const grid_level *level,
                                           int32_t first_slot, int32_t end_entry, aabb window,
                                           const vec *band, int32_t probe) {
    if (end_entry > level->cells.size) {
        waiting =
            KERNEL(scan_slots)(search, waiting, items, first_slot, level->end, window, band, probe);
        first_slot = level->first;
        end_entry -= level->cells.size;
    }
    return KERNEL(scan_slots)(search, waiting, items, first_slot, level->starts[end_entry], window,
                              band, probe);
}

/* Adds the items of some levels whose bounds touch a window. */
KERNEL_FUNCTION int32_t KERNEL(search_levels)(grid_search *search, int32_t waiting,
                                              int32_t first_level, int32_t end_level, aabb window,
                                              int32_t probe) {
    const grz_grid *grid = search->grid;
    const item_columns items = grid->items;
    if (!aabb_touch(window, grid->bounds)) {
        return waiting;
    }
    for (int32_t i = first_level; i < end_level; i++) {
        const grid_level *level = &grid->levels[i];
        const lattice cells = level->cells;
        const vec from = cell_of(cells, vec_sub(window.min, level->reach));
        const vec to = cell_of(cells, vec_add(window.max, level->reach));
        const int32_t columns = to.x - from.x + 1;
        const int64_t rows = to.y - from.y + 1;
        /* Starting on a row costs about as much as passing ROW_COST more entries. */
        if (rows * (columns + ROW_COST) > cells.size) {
            waiting = KERNEL(scan_slots)(search, waiting, &items, level->first, level->end, window,
                                         NULL, probe);
            continue;
        }
        for (int32_t row = from.y; row <= to.y; row++) {
            /* Two rows of a large window may share entries. The band keeps an item to its own. */
            const int32_t height = 1 << cells.shift;
            const vec band = {row * height, row * height + height - 1};
            const int32_t entry = lattice_entry(cells, from.x, row);
            waiting = KERNEL(scan_entries)(search, waiting, &items, level, level->starts[entry],
                                           entry + columns, window, &band, probe);
        }
    }
    return waiting;
}

/* Adds the pairs of some slots of one level. An item looks forward alone, along its row and at
 * the rows below, and at the levels of smaller items. So each pair is found from one side. */
KERNEL_INLINE int32_t KERNEL(search_forward)(grid_search *search, int32_t waiting,
                                             grz_batch_kind kind, int32_t level_index,
                                             int32_t first, int32_t end) {
    item_columns items = search->grid->items;
    items.kind = kind; /* a constant, for the compiler to use */
    const grid_level level = search->grid->levels[level_index];
    const lattice cells = level.cells;
    const grz_fixed margin = probe_margin(search);
    const grz_fixed round_up = search->query.graze + (1 << cells.shift) - 1;
    const vec span =
        cell_of(cells, (vec){2 * level.reach.x + round_up, 2 * level.reach.y + round_up});
    const bool by_rows = lattice_holds(cells, 2 * span.x + 1, 2 * span.y + 1);
    for (int32_t slot = first; slot < end; slot++) {
        const aabb window = aabb_grow(bounds_at(&items, slot), margin);
        if (by_rows) {
            const vec cell = cell_of(cells, centre_at(&items, slot));
            int32_t entry = lattice_entry(cells, cell.x, cell.y);
            waiting = KERNEL(scan_entries)(search, waiting, &items, &level, slot + 1,
                                           entry + span.x + 1, window, NULL, slot);
            entry -= span.x;
            for (int32_t row = 0; row < span.y; row++) {
                entry = (entry + cells.stride) & (cells.size - 1);
                waiting = KERNEL(scan_entries)(search, waiting, &items, &level, level.starts[entry],
                                               entry + 2 * span.x + 1, window, NULL, slot);
            }
        } else {
            waiting = KERNEL(scan_slots)(search, waiting, &items, slot + 1, level.end, window, NULL,
                                         slot);
        }
        if (level_index > 0) {
            waiting = KERNEL(search_levels)(search, waiting, 0, level_index, window, slot);
        }
    }
    return waiting;
}

/* Reports the pairs that the query's slice of the slots finds. */
KERNEL_FUNCTION void KERNEL(search_pairs)(grid_search *search) {
    const grz_grid *grid = search->grid;
    int32_t waiting = 0;
    search->exact = bounds_decide(search);
    for (int32_t i = 0; i < grid->level_count; i++) {
        const int32_t first = max32(grid->levels[i].first, search->query.first);
        const int32_t end = min32(grid->levels[i].end, search->query.end);
        waiting = grid->items.kind == GRZ_BOXES
                      ? KERNEL(search_forward)(search, waiting, GRZ_BOXES, i, first, end)
                      : KERNEL(search_forward)(search, waiting, GRZ_CIRCLES, i, first, end);
    }
    grzi_grid_settle(search, waiting);
}

/* Gives each probe of a run its entry in the near map, or the empty one past the last if the map
 * cannot answer for it. Returns whether some probe is too big for the map. */
KERNEL_INLINE bool KERNEL(locate_probes)(const grid_search *search, grz_batch_kind kind,
                                         const item_run *run, int32_t count, int32_t *entries) {
    const near_map map = search->grid->near;
    const vint layers = v_splat((int32_t)search->query.layers);
    const vint max_extent = v_splat(max_mapped_extent(search));
    vint any_big = v_splat(0);
    for (int32_t i = 0; i < count; i += LANES) {
        const vint width = v_load(run->width + i);
        const vint height = v_load(run->height + i);
        const vint absent =
            KERNEL(absent)(kind, v_and(v_load(run->layers + i), layers), width, height);
        const vint big = v_greater(KERNEL(extent)(kind, width, height), max_extent);
        const vint entry = KERNEL(entries_of)(map.cells, kind, v_load(run->x + i),
                                              v_load(run->y + i), width, height);
        any_big = v_or(any_big, big);
        v_store(entries + i, v_select(v_or(absent, big), v_splat(map.cells.size), entry));
    }
    return v_any(any_big);
}

/* Reports the pairs of a run of probes: first by the near map, and then what that leaves. */
KERNEL_FUNCTION void KERNEL(search_run)(grid_search *search, const item_run *run, int32_t count) {
    const grz_grid *grid = search->grid;
    const item_columns *probes = search->probes;
    if (grid->near.levels > 0) {
        int32_t entries[RUN_LENGTH];
        const bool any_big = probes->kind == GRZ_BOXES
                                 ? KERNEL(locate_probes)(search, GRZ_BOXES, run, count, entries)
                                 : KERNEL(locate_probes)(search, GRZ_CIRCLES, run, count, entries);
        follow_lists(search, entries, count);
        if (!any_big && grid->near.levels == grid->level_count) {
            return;
        }
    }
    const grz_fixed max_extent = max_mapped_extent(search);
    int32_t waiting = 0;
    search->exact = bounds_decide(search);
    for (int32_t i = 0; i < count; i++) {
        const aabb bounds = bounds_at(probes, i);
        if (!(run->layers[i] & search->query.layers) ||
            (probes->kind == GRZ_BOXES && aabb_is_empty(bounds))) {
            continue;
        }
        const vec size = vec_sub(bounds.max, bounds.min);
        const int32_t done = max32(size.x, size.y) <= max_extent ? grid->near.levels : 0;
        if (done < grid->level_count) {
            waiting = KERNEL(search_levels)(search, waiting, done, grid->level_count,
                                            aabb_grow(bounds, probe_margin(search)), i);
        }
    }
    grzi_grid_settle(search, waiting);
}
