/* Testing a probe against rows of slots. No include guard: see simd/simd.h.
 *
 * `buffered` is how many finds the search's buffer holds. A function that takes it returns the new
 * number. */

/* Empties the buffer into the caller's results. */
KERNEL_FUNCTION NEVER_INLINE void KERNEL(report_found)(grid_search *search, int32_t buffered) {
    const int32_t count =
        search->test == TEST_BOUNDS ? grzi_grid_narrow(search, buffered) : buffered;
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

KERNEL_INLINE int32_t KERNEL(make_room)(grid_search *search, int32_t buffered) {
    if (RARELY(buffered >= FOUND_CAPACITY)) {
        KERNEL(report_found)(search, buffered);
        return 0;
    }
    return buffered;
}

/* Negative where two stretches of an axis come within `graze`. */
KERNEL_INLINE vint KERNEL(stretches_touch)(const search_inputs *in, vint item, vint item_size,
                                           vint probe, vint probe_size) {
    const vint slack = v_splat(in->graze + 1);
    const vint before = v_sub(KERNEL(near_edge)(in->probes.kind, probe, probe_size), slack);
    const vint after = v_add(v_add(probe, probe_size), slack);
    return v_and(v_sub(before, v_add(item, item_size)),
                 v_sub(KERNEL(near_edge)(in->items.kind, item, item_size), after));
}

/* Negative in the lanes where the item and the probe pass the test. */
KERNEL_INLINE vint KERNEL(lanes_pass)(const search_inputs *in, item_lanes a, item_lanes b) {
    if (in->test == TEST_BOXES) {
        return v_and(
            v_and(v_greater(v_add(b.x, b.width), a.x), v_greater(v_add(a.x, a.width), b.x)),
            v_and(v_greater(v_add(b.y, b.height), a.y), v_greater(v_add(a.y, a.height), b.y)));
    }
    if (in->test == TEST_CIRCLES) {
        /* One less than the squared distance is below the squared reach, with no wrap at 2^31. */
        const vint reach = v_add(a.width, v_add(b.width, v_splat(in->graze)));
        const vint squared = v_length_squared(v_sub(a.x, b.x), v_sub(a.y, b.y));
        return v_greater(v_square(reach), v_add(squared, v_splat(-1)));
    }
    return v_and(KERNEL(stretches_touch)(in, a.x, a.width, b.x, b.width),
                 KERNEL(stretches_touch)(in, a.y, a.height, b.y, b.height));
}

KERNEL_INLINE item_lanes KERNEL(splat_probe)(const search_inputs *in, ptrdiff_t i) {
    const item_columns *probes = &in->probes;
    return (item_lanes){v_splat(probes->x[i]), v_splat(probes->y[i]), v_splat(probes->width[i]),
                        v_splat(probes->height[i])};
}

/* Adds the slots from `first` on that have their bit set; `name` is what the finds call the probe.
 */
KERNEL_INLINE int32_t KERNEL(add_slots)(const search_inputs *in, grid_search *search,
                                        int32_t buffered, ptrdiff_t first, uint32_t bits,
                                        vint name) {
    const vint items = in->test == TEST_BOUNDS ? v_add(v_splat((int32_t)first), v_ramp())
                                               : v_load(in->index + first);
    v_store_kept(search->found + buffered, items, bits);
    v_store(search->found_by + buffered, name);
    return KERNEL(make_room)(search, buffered + v_count_lanes(bits));
}

/* Tests a probe against the slots from `first` up to `end`. Given a level's `cells`, only the items
 * whose centres lie in that `row` of them count. */
KERNEL_INLINE int32_t KERNEL(scan_slots)(const search_inputs *in, grid_search *search,
                                         int32_t buffered, item_lanes probe, vint name,
                                         int32_t first, int32_t end, const spatial_hash *cells,
                                         int32_t row) {
    do {
        const item_lanes items = KERNEL(load_items)(&in->items, in->items.kind, first);
        vint pass = KERNEL(lanes_pass)(in, items, probe);
        if (cells) {
            const vint middle = KERNEL(middle)(in->items.kind, items.y, items.height);
            pass = v_and(pass, v_equal(v_shift_right(middle, cells->shift), v_splat(row)));
        }
        const uint32_t bits = v_signs(pass) & ~(UINT32_MAX << min32(end - first, LANES));
        buffered = KERNEL(add_slots)(in, search, buffered, first, bits, name);
        first += LANES;
    } while (first < end);
    return buffered;
}

KERNEL_INLINE int32_t KERNEL(scan_level_with)(vector_test test, grid_search *search,
                                              int32_t buffered, const grid_level *level,
                                              int32_t probe, vint name) {
    const search_inputs in = inputs_of(test, search);
    const aabb window = aabb_grow(bounds_at(&in.probes, probe), in.graze);
    if (!aabb_touch(window, search->grid->bounds)) {
        return buffered;
    }
    const item_lanes lanes = KERNEL(splat_probe)(&in, probe);
    const spatial_hash cells = level->cells;
    const vec from = cell_of(cells, vec_sub(window.min, level->reach));
    const vec to = cell_of(cells, vec_add(window.max, level->reach));
    const int32_t columns = to.x - from.x + 1;
    if ((int64_t)(to.y - from.y + 1) * (columns + ROW_COST) > cells.size) {
        count_tested(search, level->end - level->first);
        return KERNEL(scan_slots)(&in, search, buffered, lanes, name, level->first, level->end,
                                  NULL, 0);
    }
    /* Two rows of a large window may share entries, so each takes only its own items. A row that
     * wraps round the table has two parts. */
    int64_t tested = 0;
    for (int32_t row = from.y; row <= to.y; row++) {
        int32_t bucket = bucket_of(cells, from.x, row);
        for (int32_t past = bucket + columns; past > 0; bucket = 0, past -= cells.size) {
            const int32_t first = level->starts[bucket];
            const int32_t end = level->starts[min32(past, cells.size)];
            buffered =
                KERNEL(scan_slots)(&in, search, buffered, lanes, name, first, end, &cells, row);
            tested += end - first;
        }
    }
    count_tested(search, tested);
    return buffered;
}

/* Tests one probe against its neighbours on one level. */
KERNEL_FUNCTION int32_t KERNEL(scan_level)(grid_search *search, int32_t buffered,
                                           const grid_level *level, int32_t probe, int32_t name) {
    return WITH_TEST(search->test, KERNEL(scan_level_with), search, buffered, level, probe,
                     v_splat(name));
}
