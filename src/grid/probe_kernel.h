/* What all searches do with their probes: choose them, test them, and report what they find. No
 * include guard: see simd/simd.h.
 *
 * `buffered` is how many finds the search's buffer holds. A function that takes it returns the new
 * number. */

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

/* Makes the living probes that are wider than `min_extent` a group's active ones. */
KERNEL_FUNCTION void KERNEL(activate_probes)(const grid_search *search, const grid_block *block,
                                             grz_fixed min_extent, probe_group *group) {
    const int32_t first_id = search->test == TEST_BOUNDS ? 0 : block->first;
    group->first = 0;
    group->count = block->count;
    group->active_count = 0;
    for (int32_t i = 0; i < padded_count(group); i += LANES) {
        const vint active = v_and_not(KERNEL(wider_than)(&block->items, i, min_extent),
                                      KERNEL(left_out)(search, &block->items, i));
        v_store(group->active + i, active);
        v_store(group->ids + i, v_add(v_ramp(), v_splat(first_id + i)));
        group->active_count += v_count_lanes(v_signs(active));
    }
}

/* Negative where two intervals of an axis come within `graze`. */
KERNEL_INLINE vint KERNEL(intervals_touch)(const search_inputs *in, vint item, vint item_size,
                                           vint probe, vint probe_size) {
    const vint slack = v_splat(in->graze + 1);
    const vint before = v_sub(KERNEL(low_edge)(in->probes.kind, probe, probe_size), slack);
    const vint after = v_add(v_add(probe, probe_size), slack);
    return v_and(v_sub(before, v_add(item, item_size)),
                 v_sub(KERNEL(low_edge)(in->items.kind, item, item_size), after));
}

/* Negative in the lanes where the item and the probe pass the test. */
KERNEL_INLINE vint KERNEL(lanes_pass)(const search_inputs *in, item_lanes a, item_lanes b) {
    if (in->test == TEST_BOXES) {
        return v_and(v_and(v_sub(a.x, v_add(b.x, b.width)), v_sub(b.x, v_add(a.x, a.width))),
                     v_and(v_sub(a.y, v_add(b.y, b.height)), v_sub(b.y, v_add(a.y, a.height))));
    }
    if (in->test == TEST_CIRCLES) {
        const vint reach = v_add(a.width, v_add(b.width, v_splat(in->graze)));
        return KERNEL(within_reach)(v_sub(a.x, b.x), v_sub(a.y, b.y), reach);
    }
    return v_and(KERNEL(intervals_touch)(in, a.x, a.width, b.x, b.width),
                 KERNEL(intervals_touch)(in, a.y, a.height, b.y, b.height));
}

/* Empties the buffer into the caller's results. */
KERNEL_FUNCTION NEVER_INLINE void KERNEL(flush_found)(grid_search *search, int32_t buffered) {
    DEBUG_ASSERT(buffered <= MOST_FINDS);
    const bool own = search->probes == &search->grid->items;
    /* A visitor with probes of its own has its own narrow phase too. */
    const bool narrows = search->test == TEST_BOUNDS && (own || !search->visit);
    const int32_t count = narrows ? narrow_phase(search, buffered) : buffered;
    if (search->visit) {
        fill_bytes(search->found + count, 0, MAX_LANES * sizeof *search->found);
        fill_bytes(search->found_by + count, 0, MAX_LANES * sizeof *search->found_by);
        search->visit(search->context, search->found, search->found_by, count);
        return;
    }
    const int32_t listed = (int32_t)min64(count, max64(search->capacity - search->total, 0));
    const int32_t *found = search->found;
    const int32_t *found_by = search->found_by;
    grz_pair *RESTRICT pairs = listed > 0 ? search->pairs + search->total : NULL;
    int32_t i = 0;
    for (; i + LANES <= listed; i += LANES) {
        const vint a = v_load(found + i);
        const vint b = v_load(found_by + i);
        v_store_pairs(pairs + i, own ? v_min(a, b) : a, own ? v_max(a, b) : b);
    }
    KEEP_ROLLED
    for (; i < listed; i++) {
        pairs[i].a = own ? min32(found[i], found_by[i]) : found[i];
        pairs[i].b = own ? max32(found[i], found_by[i]) : found_by[i];
    }
    search->total += count;
}

KERNEL_INLINE int32_t KERNEL(flush_if_full)(grid_search *search, int32_t buffered) {
    if (UNLIKELY(buffered >= FOUND_CAPACITY)) {
        KERNEL(flush_found)(search, buffered);
        return 0;
    }
    return buffered;
}

KERNEL_INLINE item_lanes KERNEL(splat_probe)(const search_inputs *in, ptrdiff_t i) {
    const item_columns *probes = &in->probes;
    return (item_lanes){v_splat(probes->x[i]), v_splat(probes->y[i]), v_splat(probes->width[i]),
                        v_splat(probes->height[i])};
}

/* What the finds call the slots from `first` on: see vector_test. */
KERNEL_INLINE vint KERNEL(name_slots)(const search_inputs *in, ptrdiff_t first) {
    return in->test == TEST_BOUNDS ? v_add(v_splat((int32_t)first), v_ramp())
                                   : v_load(in->index + first);
}

KERNEL_INLINE int32_t KERNEL(test_long_span_with)(vector_test test, grid_search *search,
                                                  int32_t buffered, int32_t probe, int32_t id,
                                                  slot_span span) {
    const search_inputs in = inputs_of(test, search);
    const item_lanes lanes = KERNEL(splat_probe)(&in, probe);
    for (ptrdiff_t slot = span.first; slot < span.end;) {
        /* The buffer has room for all of these, so the loop has only to test. */
        const ptrdiff_t stop = min32(span.end, (int32_t)slot + FOUND_CAPACITY - buffered);
        int32_t *found = search->found + buffered;
        uint32_t bits = 0;
        do {
            const item_lanes items = KERNEL(load_items)(&in.items, in.items.kind, slot);
            bits = v_signs(KERNEL(lanes_pass)(&in, items, lanes));
            v_store_kept(found, KERNEL(name_slots)(&in, slot), bits);
            found += v_count_lanes(bits);
            slot += LANES;
        } while (slot < stop);
        if (slot > span.end) {
            found -= v_count_lanes(bits >> (span.end - (slot - LANES))); /* those past the end */
        }
        const int32_t count = (int32_t)(found - search->found);
        for (; buffered < count; buffered += LANES) {
            v_store(search->found_by + buffered, v_splat(id));
        }
        buffered = KERNEL(flush_if_full)(search, count);
    }
    return buffered;
}

/* Tests a probe, which its finds call `id`, against many slots. */
KERNEL_FUNCTION int32_t KERNEL(test_long_span)(grid_search *search, int32_t buffered, int32_t probe,
                                               int32_t id, slot_span span) {
    return WITH_TEST(search->test, KERNEL(test_long_span_with), search, buffered, probe, id, span);
}
