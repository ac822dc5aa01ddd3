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

KERNEL_INLINE int32_t KERNEL(make_room)(grid_search *search, int32_t waiting) {
    if (RARELY(waiting >= FOUND_ROOM)) {
        KERNEL(report_found)(search, waiting);
        return 0;
    }
    return waiting;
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
    return KERNEL(make_room)(search, waiting + v_count_lanes(bits));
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

KERNEL_INLINE int32_t KERNEL(scan_level_with)(vector_test test, grid_search *search,
                                              int32_t waiting, const grid_level *level,
                                              int32_t probe, vint name) {
    const search_terms terms = terms_of(test, search);
    const aabb window = aabb_grow(bounds_at(&terms.probes, probe), terms.graze);
    if (!aabb_touch(window, search->grid->bounds)) {
        return waiting;
    }
    const item_lanes lanes = KERNEL(splat_probe)(&terms, probe);
    const lattice cells = level->cells;
    const vec from = cell_of(cells, vec_sub(window.min, level->reach));
    const vec to = cell_of(cells, vec_add(window.max, level->reach));
    const int32_t columns = to.x - from.x + 1;
    if ((int64_t)(to.y - from.y + 1) * (columns + ROW_COST) > cells.size) {
        count_tested(search, level->end - level->first);
        return KERNEL(scan_slots)(&terms, search, waiting, lanes, name, level->first, level->end,
                                  NULL, 0);
    }
    /* Two rows of a large window may share entries, so each takes only its own items. A row that
     * wraps round the table has two parts. */
    int64_t tested = 0;
    for (int32_t row = from.y; row <= to.y; row++) {
        int32_t entry = lattice_entry(cells, from.x, row);
        for (int32_t past = entry + columns; past > 0; entry = 0, past -= cells.size) {
            const int32_t first = level->starts[entry];
            const int32_t end = level->starts[min32(past, cells.size)];
            waiting =
                KERNEL(scan_slots)(&terms, search, waiting, lanes, name, first, end, &cells, row);
            tested += end - first;
        }
    }
    count_tested(search, tested);
    return waiting;
}

/* Tests one probe against its neighbours on one level. */
KERNEL_FUNCTION int32_t KERNEL(scan_level)(grid_search *search, int32_t waiting,
                                           const grid_level *level, int32_t probe, int32_t name) {
    return WITH_TEST(search->test, KERNEL(scan_level_with), search, waiting, level, probe,
                     v_splat(name));
}
