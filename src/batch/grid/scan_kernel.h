/* Testing a probe against rows of slots. No include guard: see simd/simd.h.
 *
 * `waiting` is how many finds the search's buffer holds. A function that takes it returns the new
 * number. */

/* Empties the buffer into the caller's results. */
KERNEL_FUNCTION NEVER_INLINE void KERNEL(report_found)(grid_search *search, int32_t waiting) {
    const int32_t count = search->test == TEST_BOUNDS ? grzi_grid_narrow(search, waiting) : waiting;
    const int32_t listed = (int32_t)min64(count, search->capacity - search->total);
    const bool own = search->probes == &search->grid->items;
    const int32_t *found = search->found;
    const int32_t *found_by = search->found_by;
    grz_pair *restrict pairs = listed > 0 ? search->pairs + search->total : NULL;
    for (int32_t i = 0; i < listed; i++) {
        pairs[i].a = own ? min32(found[i], found_by[i]) : found[i];
        pairs[i].b = own ? max32(found[i], found_by[i]) : found_by[i];
    }
    search->total += count;
}

/* Adds the lanes that have their bit set to the buffer. */
KERNEL_INLINE int32_t KERNEL(add_found)(grid_search *search, int32_t waiting, uint32_t bits,
                                        vint items, vint probes) {
    v_store_kept(search->found + waiting, items, bits);
    v_store_kept(search->found_by + waiting, probes, bits);
    return waiting + v_count_lanes(bits);
}

/* Negative where two stretches of an axis come within `graze`. */
KERNEL_INLINE vint KERNEL(stretches_touch)(const search_terms *terms, vint item, vint item_size,
                                           vint probe, vint probe_size) {
    const vint slack = v_splat(terms->graze + 1);
    const vint before = v_sub(KERNEL(near_edge)(terms->probes.kind, probe, probe_size), slack);
    const vint after = v_add(v_add(probe, probe_size), slack);
    return v_and(v_sub(before, v_add(item, item_size)),
                 v_sub(KERNEL(near_edge)(terms->items.kind, item, item_size), after));
}

/* Negative in the lanes where the item and the probe pass the test. */
KERNEL_INLINE vint KERNEL(lanes_pass)(const search_terms *terms, item_lanes a, item_lanes b) {
    if (terms->test == TEST_BOXES) {
        return v_and(
            v_and(v_greater(v_add(b.x, b.width), a.x), v_greater(v_add(a.x, a.width), b.x)),
            v_and(v_greater(v_add(b.y, b.height), a.y), v_greater(v_add(a.y, a.height), b.y)));
    }
    if (terms->test == TEST_CIRCLES) {
        /* One less than the squared distance is below the squared reach, with no wrap at 2^31. */
        const vint reach = v_add(a.width, v_add(b.width, v_splat(terms->graze)));
        const vint squared = v_length_squared(v_sub(a.x, b.x), v_sub(a.y, b.y));
        return v_greater(v_square(reach), v_add(squared, v_splat(-1)));
    }
    return v_and(KERNEL(stretches_touch)(terms, a.x, a.width, b.x, b.width),
                 KERNEL(stretches_touch)(terms, a.y, a.height, b.y, b.height));
}

KERNEL_INLINE item_lanes KERNEL(splat_probe)(const search_terms *terms, ptrdiff_t i) {
    const item_columns *probes = &terms->probes;
    return (item_lanes){v_splat(probes->x[i]), v_splat(probes->y[i]), v_splat(probes->width[i]),
                        v_splat(probes->height[i])};
}

/* Adds the slots from `first` on that have their bit set; `name` is what the finds call the probe.
 */
KERNEL_INLINE int32_t KERNEL(add_slots)(const search_terms *terms, grid_search *search,
                                        int32_t waiting, ptrdiff_t first, uint32_t bits,
                                        vint name) {
    const vint items = terms->test == TEST_BOUNDS ? v_add(v_splat((int32_t)first), v_ramp())
                                                  : v_load(terms->index + first);
    v_store_kept(search->found + waiting, items, bits);
    v_store(search->found_by + waiting, name);
    waiting += v_count_lanes(bits);
    if (RARELY(waiting >= FOUND_ROOM)) {
        KERNEL(report_found)(search, waiting);
        return 0;
    }
    return waiting;
}

/* Tests a probe against the slots from `first` up to `end`. Given a level's `cells`, only the items
 * whose centres lie in that `row` of them count. */
KERNEL_INLINE int32_t KERNEL(scan_slots)(const search_terms *terms, grid_search *search,
                                         int32_t waiting, item_lanes probe, vint name,
                                         int32_t first, int32_t end, const lattice *cells,
                                         int32_t row) {
    do {
        const item_lanes items = KERNEL(load_items)(&terms->items, terms->items.kind, first);
        vint pass = KERNEL(lanes_pass)(terms, items, probe);
        if (cells) {
            const vint middle = KERNEL(middle)(terms->items.kind, items.y, items.height);
            pass = v_and(pass, v_equal(v_shift_right(middle, cells->shift), v_splat(row)));
        }
        const uint32_t bits = v_signs(pass) & ~(UINT32_MAX << min32(end - first, LANES));
        waiting = KERNEL(add_slots)(terms, search, waiting, first, bits, name);
        first += LANES;
    } while (first < end);
    return waiting;
}

/* The exact tests have no narrow phase to count their work. */
KERNEL_INLINE void KERNEL(count_tested)(const grid_search *search, int64_t items) {
    count_candidates(&search->query, search->test == TEST_BOUNDS ? 0 : items);
}

KERNEL_INLINE int32_t KERNEL(scan_levels_with)(vector_test test, grid_search *search,
                                               int32_t waiting, const grid_level *level,
                                               const grid_level *end_level, int32_t probe,
                                               int32_t name) {
    const search_terms terms = terms_of(test, search);
    const aabb window = aabb_grow(bounds_at(&terms.probes, probe), terms.graze);
    const item_lanes lanes = KERNEL(splat_probe)(&terms, probe);
    int64_t tested = 0;
    if (!aabb_touch(window, search->grid->bounds)) {
        return waiting;
    }
    for (; level < end_level; level++) {
        const lattice cells = level->cells;
        const vec from = cell_of(cells, vec_sub(window.min, level->reach));
        const vec to = cell_of(cells, vec_add(window.max, level->reach));
        const int32_t columns = to.x - from.x + 1;
        if ((int64_t)(to.y - from.y + 1) * (columns + ROW_COST) > cells.size) {
            waiting = KERNEL(scan_slots)(&terms, search, waiting, lanes, v_splat(name),
                                         level->first, level->end, NULL, 0);
            tested += level->end - level->first;
            continue;
        }
        /* Two rows of a large window may share entries, so each takes only its own items. */
        for (int32_t row = from.y; row <= to.y; row++) {
            int32_t entry = lattice_entry(cells, from.x, row);
            for (int32_t end_entry = entry + columns; end_entry > 0;
                 entry = 0, end_entry -= cells.size) {
                const int32_t first = level->starts[entry];
                const int32_t end = level->starts[min32(end_entry, cells.size)];
                waiting = KERNEL(scan_slots)(&terms, search, waiting, lanes, v_splat(name), first,
                                             end, &cells, row);
                tested += end - first;
            }
        }
    }
    KERNEL(count_tested)(search, tested);
    return waiting;
}

/* Tests one probe, whose index in its batch is `index`, against its neighbours on some levels. */
KERNEL_FUNCTION int32_t KERNEL(scan_levels)(grid_search *search, int32_t waiting,
                                            int32_t first_level, int32_t end_level, int32_t probe,
                                            int32_t index) {
    const grid_level *levels = search->grid->levels;
    return WITH_TEST(search->test, KERNEL(scan_levels_with), search, waiting, levels + first_level,
                     levels + end_level, probe, search->test == TEST_BOUNDS ? probe : index);
}
