/* Searching the levels of a grid. No include guard: see simd/simd.h.
 *
 * `buffered` is how many finds the search's buffer holds. A function that takes it returns the new
 * number. */

/* One probe against one level */

/* Empties the buffer into the caller's results. */
KERNEL_FUNCTION NEVER_INLINE void KERNEL(flush_found)(grid_search *search, int32_t buffered) {
    DEBUG_ASSERT(buffered <= MOST_FINDS);
    const bool own = search->probes == &search->grid->items;
    /* A visitor with probes of its own has its own narrow phase too. */
    const bool narrows = search->test == TEST_BOUNDS && (own || !search->visit);
    const int32_t count = narrows ? narrow_phase(search, buffered) : buffered;
    if (search->visit) {
        v_store(search->found + count, v_splat(0));
        v_store(search->found_by + count, v_splat(0));
        search->visit(search->context, search->found, search->found_by, count);
        return;
    }
    const int32_t listed = (int32_t)min64(count, max64(search->capacity - search->total, 0));
    const int32_t *found = search->found;
    const int32_t *found_by = search->found_by;
    grz_pair *RESTRICT pairs = listed > 0 ? search->pairs + search->total : NULL;
    for (int32_t i = 0; i < listed; i++) {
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
    return v_and(KERNEL(intervals_touch)(in, a.x, a.width, b.x, b.width),
                 KERNEL(intervals_touch)(in, a.y, a.height, b.y, b.height));
}

KERNEL_INLINE item_lanes KERNEL(splat_probe)(const search_inputs *in, ptrdiff_t i) {
    const item_columns *probes = &in->probes;
    return (item_lanes){v_splat(probes->x[i]), v_splat(probes->y[i]), v_splat(probes->width[i]),
                        v_splat(probes->height[i])};
}

/* Adds the slots from `first` on that have their bit set, as found by the probe `id`. */
KERNEL_INLINE int32_t KERNEL(buffer_slots)(const search_inputs *in, grid_search *search,
                                           int32_t buffered, ptrdiff_t first, uint32_t bits,
                                           vint id) {
    const vint items = in->test == TEST_BOUNDS ? v_add(v_splat((int32_t)first), v_ramp())
                                               : v_load(in->index + first);
    v_store_kept(search->found + buffered, items, bits);
    v_store(search->found_by + buffered, id);
    return KERNEL(flush_if_full)(search, buffered + v_count_lanes(bits));
}

/* Tests a probe against the slots from `first` up to `end`. Given a level's `cells`, only the items
 * whose centres lie in that `row` of them count. */
KERNEL_INLINE int32_t KERNEL(test_slots)(const search_inputs *in, grid_search *search,
                                         int32_t buffered, item_lanes probe, vint id, int32_t first,
                                         int32_t end, const spatial_hash *cells, int32_t row) {
    do {
        const item_lanes items = KERNEL(load_items)(&in->items, in->items.kind, first);
        vint pass = KERNEL(lanes_pass)(in, items, probe);
        if (cells) {
            const vint middle = KERNEL(middle)(in->items.kind, items.y, items.height);
            pass = v_and(pass, v_equal(v_shift_right(middle, cells->shift), v_splat(row)));
        }
        const uint32_t bits = v_signs(pass) & ~(UINT32_MAX << min32(end - first, LANES));
        buffered = KERNEL(buffer_slots)(in, search, buffered, first, bits, id);
        first += LANES;
    } while (first < end);
    return buffered;
}

KERNEL_INLINE int32_t KERNEL(search_level_with)(vector_test test, grid_search *search,
                                                int32_t buffered, const grid_level *level,
                                                int32_t probe, vint id) {
    const search_inputs in = inputs_of(test, search);
    const aabb window = aabb_grow(bounds_at(&in.probes, probe), in.graze);
    if (!aabb_touch(window, search->grid->bounds)) {
        return buffered;
    }
    const item_lanes lanes = KERNEL(splat_probe)(&in, probe);
    const spatial_hash cells = level->cells;
    const aabb near_cells = cells_near(level, window);
    const vec from = near_cells.min;
    const vec to = near_cells.max;
    const int32_t columns = to.x - from.x + 1;
    /* A window with about as many cells as the table is quicker to test against the whole level. */
    if ((int64_t)(to.y - from.y + 1) * (columns + ROW_COST) > cells.size) {
        count_tested(search, level->end - level->first);
        return KERNEL(test_slots)(&in, search, buffered, lanes, id, level->first, level->end, NULL,
                                  0);
    }
    /* Two rows of a large window may share buckets, so each takes only its own items. A row that
     * wraps round the table has two parts. */
    int64_t tested = 0;
    for (int32_t row = from.y; row <= to.y; row++) {
        int32_t bucket = bucket_of(cells, from.x, row);
        for (int32_t past = bucket + columns; past > 0; bucket = 0, past -= cells.size) {
            const int32_t first = level->starts[bucket];
            const int32_t end = level->starts[min32(past, cells.size)];
            buffered =
                KERNEL(test_slots)(&in, search, buffered, lanes, id, first, end, &cells, row);
            tested += end - first;
        }
    }
    count_tested(search, tested);
    return buffered;
}

/* Tests one probe against its neighbours on one level. */
KERNEL_FUNCTION int32_t KERNEL(search_level)(grid_search *search, int32_t buffered,
                                             const grid_level *level, int32_t probe, int32_t id) {
    return WITH_TEST(search->test, KERNEL(search_level_with), search, buffered, level, probe,
                     v_splat(id));
}

/* A group of probes against one level, a row of cells at a time
 *
 * In each row a probe has a span of slots to test, which is nearly always short. Finding the spans,
 * testing them and listing the finds are three passes, because a CPU overlaps the rounds of a short
 * loop far better than those of a long one. */

KERNEL_INLINE int32_t KERNEL(test_probe)(const search_inputs *in, grid_search *search,
                                         int32_t buffered, const probe_group *group, int32_t i,
                                         int32_t first, int32_t end) {
    count_tested(search, end - first);
    return KERNEL(test_slots)(in, search, buffered, KERNEL(splat_probe)(in, group->first + i),
                              v_splat(group->ids[i]), first, end, NULL, 0);
}

/* Finds each probe's span in a row of its window. With `after_self` it starts past the probe's own
 * slot. A span that is long, or wraps round the table, is tested at once and left empty. */
KERNEL_INLINE int32_t KERNEL(find_spans)(const search_inputs *in, grid_search *search,
                                         int32_t buffered, const grid_level *level,
                                         const probe_group *group, int32_t row, bool after_self,
                                         row_spans *spans) {
    const int32_t *starts = level->starts;
    const int32_t size = level->cells.size;
    const int32_t count = group->count;
    const vint offset = v_splat(row * level->cells.stride);
    int32_t from[BLOCK_ITEMS];
    int32_t to[BLOCK_ITEMS];
    for (int32_t i = 0; i < count; i += LANES) {
        const vint buckets = v_and(v_add(v_load(group->corners + i), offset), v_splat(size - 1));
        v_store(from + i, buckets);
        v_store(to + i, v_min(v_add(buckets, v_load(group->columns + i)), v_splat(size)));
    }
    vint tested = v_splat(0);
    for (int32_t i = 0; i < count; i += LANES) {
        const vint wanted = v_greater(v_load(group->rows + i), v_splat(row));
        const vint first = after_self ? v_add(v_ramp(), v_splat(group->first + i + 1))
                                      : v_gather(starts, from + i);
        const vint length = v_sub(v_gather(starts, to + i), first);
        const vint wraps =
            v_greater(v_add(v_load(from + i), v_load(group->columns + i)), v_splat(size));
        const vint irregular = v_or(wraps, v_greater(length, v_splat(SHORT_SPAN)));
        const vint short_length = v_and(length, v_and_not(wanted, irregular));
        v_store(spans->first + i, first);
        v_store(spans->bits + i, short_length);
        tested = v_add(tested, short_length);
        for (uint32_t bits = v_signs(v_and(irregular, wanted)); UNLIKELY(bits != 0);
             bits &= bits - 1) {
            const int32_t at = i + lowest_bit(bits);
            const int32_t wrapped = from[at] + group->columns[at] - size;
            buffered = KERNEL(test_probe)(in, search, buffered, group, at, spans->first[at],
                                          starts[to[at]]);
            if (wrapped > 0) {
                buffered = KERNEL(test_probe)(in, search, buffered, group, at, level->first,
                                              starts[wrapped]);
            }
        }
    }
    count_tested(search, v_sum(tested));
    return buffered;
}

/* Lists the probes whose spans are not empty, and returns how many. */
KERNEL_INLINE ptrdiff_t KERNEL(nonempty_spans)(int32_t *out, const probe_group *group,
                                               const row_spans *spans) {
    ptrdiff_t count = 0;
    for (int32_t i = 0; i < group->count; i += LANES) {
        const uint32_t bits = v_signs(v_greater(v_load(spans->bits + i), v_splat(0)));
        v_store_kept(out + count, v_add(v_ramp(), v_splat(i)), bits);
        count += v_count_lanes(bits);
    }
    return count;
}

/* Turns each span's length into a bit for each of its items that passes the test. */
KERNEL_INLINE void KERNEL(test_spans)(const search_inputs *in, const probe_group *group,
                                      row_spans *spans) {
    int32_t nonempty[BLOCK_ITEMS];
    const ptrdiff_t count = KERNEL(nonempty_spans)(nonempty, group, spans);
    const ptrdiff_t first_probe = group->first;
    for (ptrdiff_t n = 0; n < count; n++) {
        const ptrdiff_t i = nonempty[n];
        const item_lanes probe = KERNEL(splat_probe)(in, first_probe + i);
        const int32_t length = spans->bits[i];
        uint32_t bits = 0;
        for (ptrdiff_t k = 0; k < (LANES == 1 ? length : SHORT_SPAN); k += LANES) {
            const item_lanes items =
                KERNEL(load_items)(&in->items, in->items.kind, spans->first[i] + k);
            bits |= v_signs(KERNEL(lanes_pass)(in, items, probe)) << k;
        }
        spans->bits[i] = (int32_t)(bits & ~(UINT32_MAX << length));
    }
}

/* Adds the items that the spans' bits stand for to the buffer. */
KERNEL_INLINE int32_t KERNEL(list_spans)(const search_inputs *in, grid_search *search,
                                         int32_t buffered, const probe_group *group,
                                         const row_spans *spans) {
    int32_t nonempty[BLOCK_ITEMS];
    const ptrdiff_t count = KERNEL(nonempty_spans)(nonempty, group, spans);
    for (ptrdiff_t i = 0; i < count; i++) {
        const ptrdiff_t at = nonempty[i];
        const uint32_t bits = (uint32_t)spans->bits[at];
        const vint id = v_splat(group->ids[at]);
        for (int32_t k = 0; k < SHORT_SPAN && (LANES > 1 || bits >> k); k += LANES) {
            buffered = KERNEL(buffer_slots)(in, search, buffered, spans->first[at] + k,
                                            bits >> k & ALL_LANES, id);
        }
    }
    return buffered;
}

KERNEL_INLINE int32_t KERNEL(search_row_with)(vector_test test, grid_search *search,
                                              int32_t buffered, const grid_level *level,
                                              const probe_group *group, int32_t row,
                                              bool after_self) {
    const search_inputs in = inputs_of(test, search);
    row_spans spans;
    buffered = KERNEL(find_spans)(&in, search, buffered, level, group, row, after_self, &spans);
    KERNEL(test_spans)(&in, group, &spans);
    return KERNEL(list_spans)(&in, search, buffered, group, &spans);
}

/* Tests each probe against one row of its window. */
KERNEL_FUNCTION int32_t KERNEL(search_row)(grid_search *search, int32_t buffered,
                                           const grid_level *level, const probe_group *group,
                                           int32_t row, bool after_self) {
    return WITH_TEST(search->test, KERNEL(search_row_with), search, buffered, level, group, row,
                     after_self);
}

/* For a level of few items, it is quicker to test each of them against all the probes. */
KERNEL_INLINE int32_t KERNEL(brute_force_level)(vector_test test, grid_search *search,
                                                int32_t buffered, const grid_level *level,
                                                const probe_group *group) {
    const search_inputs in = inputs_of(test, search);
    const item_columns *items = &in.items;
    const int32_t first = group->first;
    const int32_t count = group->count;
    for (int32_t slot = level->first; slot < level->end; slot++) {
        const item_lanes item = {v_splat(items->x[slot]), v_splat(items->y[slot]),
                                 v_splat(items->width[slot]), v_splat(items->height[slot])};
        const vint id = v_splat(test == TEST_BOUNDS ? slot : in.index[slot]);
        for (int32_t i = 0; i < count; i += LANES) {
            const item_lanes probes = KERNEL(load_items)(&in.probes, in.probes.kind, first + i);
            const uint32_t bits =
                v_signs(v_and(KERNEL(lanes_pass)(&in, item, probes), v_load(group->active + i)));
            v_store(search->found + buffered, id);
            v_store_kept(search->found_by + buffered, v_load(group->ids + i), bits);
            buffered = KERNEL(flush_if_full)(search, buffered + v_count_lanes(bits));
        }
    }
    count_tested(search, (int64_t)group->active_count * (level->end - level->first));
    return buffered;
}

/* The first and last cells, along one axis, that hold the centres of a probe's neighbours. */
KERNEL_INLINE void KERNEL(neighbour_cells)(const grid_search *search, vint at, vint size,
                                           grz_fixed reach, int32_t shift, vint cells[2]) {
    const vint margin = v_splat(reach + search->query.graze);
    cells[0] =
        v_shift_right(v_sub(KERNEL(low_edge)(search->probes->kind, at, size), margin), shift);
    cells[1] = v_shift_right(v_add(v_add(at, size), margin), shift);
}

/* Tests a group's active probes against their neighbours on one level. */
KERNEL_FUNCTION int32_t KERNEL(search_group)(grid_search *search, int32_t buffered,
                                             const grid_level *level, probe_group *group) {
    if ((int64_t)(level->end - level->first) * group->count <=
        (int64_t)FEW_SLOTS * group->active_count) {
        return WITH_TEST(search->test, KERNEL(brute_force_level), search, buffered, level, group);
    }
    /* Probes go one by one if they are few, or if their window is large. */
    const spatial_hash cells = level->cells;
    const int32_t max_rows = group->active_count < group->count / 4
                                 ? 0
                                 : min32(MAX_WINDOW_ROWS, cells.size / cells.stride);
    vint most_rows = v_splat(0);
    for (int32_t i = 0; i < group->count; i += LANES) {
        const item_lanes probes =
            KERNEL(load_items)(search->probes, search->probes->kind, group->first + i);
        vint x[2];
        vint y[2];
        KERNEL(neighbour_cells)(search, probes.x, probes.width, level->reach.x, cells.shift, x);
        KERNEL(neighbour_cells)(search, probes.y, probes.height, level->reach.y, cells.shift, y);
        const vint columns = v_add(v_sub(x[1], x[0]), v_splat(1));
        const vint rows = v_add(v_sub(y[1], y[0]), v_splat(1));
        const vint large =
            v_or(v_greater(rows, v_splat(max_rows)), v_greater(columns, v_splat(cells.stride)));
        const vint active = v_load(group->active + i);
        const vint rows_here = v_and(rows, v_and_not(active, large));
        v_store(group->corners + i, v_add(v_mul(y[0], v_splat(cells.stride)), x[0]));
        v_store(group->columns + i, columns);
        v_store(group->rows + i, rows_here);
        most_rows = v_max(most_rows, rows_here);
        for (uint32_t bits = v_signs(v_and(active, large)); bits != 0; bits &= bits - 1) {
            const int32_t at = i + lowest_bit(bits);
            buffered =
                KERNEL(search_level)(search, buffered, level, group->first + at, group->ids[at]);
        }
    }
    for (int32_t row = 0, rows = v_greatest(most_rows); row < rows; row++) {
        buffered = KERNEL(search_row)(search, buffered, level, group, row, false);
    }
    return buffered;
}

/* All pairs of a grid's own items
 *
 * An item looks only forward along its row, at the rows below it, and at the levels of smaller
 * items. This half neighbourhood finds each pair once, from one side. */

KERNEL_INLINE int32_t KERNEL(test_later_slots)(vector_test test, grid_search *search,
                                               int32_t buffered, const grid_level *level,
                                               const probe_group *group) {
    const search_inputs in = inputs_of(test, search);
    for (int32_t i = 0; i < group->count; i++) {
        buffered =
            KERNEL(test_probe)(&in, search, buffered, group, i, group->first + i + 1, level->end);
    }
    return buffered;
}

/* Tests a group of slots against their own level. */
KERNEL_FUNCTION int32_t KERNEL(search_forward)(grid_search *search, int32_t buffered,
                                               const grid_level *level, probe_group *group) {
    /* How many cells apart the centres of a pair can be. */
    const spatial_hash cells = level->cells;
    const grz_fixed slack = search->query.graze + (1 << cells.shift) - 1;
    const vec apart = cell_of(cells, (vec){2 * level->reach.x + slack, 2 * level->reach.y + slack});
    if (!buckets_are_distinct(cells, 2 * apart.x + 1, 2 * apart.y + 1)) {
        return WITH_TEST(search->test, KERNEL(test_later_slots), search, buffered, level, group);
    }

    /* In its own row an item's window starts at its own cell, and in those below, to the left. */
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
    buffered = KERNEL(search_row)(search, buffered, level, group, 0, true);
    for (int32_t i = 0; i < count; i += LANES) {
        v_store(group->corners + i, v_sub(v_load(group->corners + i), v_splat(apart.x)));
        v_store(group->columns + i, v_splat(2 * apart.x + 1));
    }
    for (int32_t row = 1; row <= apart.y; row++) {
        buffered = KERNEL(search_row)(search, buffered, level, group, row, false);
    }
    return buffered;
}

/* Finds the pairs of up to a block of one level's slots. */
KERNEL_FUNCTION int32_t KERNEL(search_slots)(grid_search *search, int32_t buffered,
                                             const grid_level *level, int32_t first,
                                             int32_t count) {
    const int32_t *index = search->test == TEST_BOUNDS ? NULL : search->grid->index;
    probe_group group;
    group.first = first;
    group.count = group.active_count = count;
    for (int32_t i = 0; i < count; i += LANES) {
        v_store(group.active + i, v_greater(v_splat(count - i), v_ramp()));
        v_store(group.ids + i,
                index ? v_load(index + first + i) : v_add(v_ramp(), v_splat(first + i)));
    }
    buffered = KERNEL(search_forward)(search, buffered, level, &group);
    for (const grid_level *lower = search->grid->levels; lower < level; lower++) {
        buffered = KERNEL(search_group)(search, buffered, lower, &group);
    }
    return buffered;
}

/* Reports the pairs that are found from the query's slice of the blocks of slots. */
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
    KERNEL(flush_found)(search, buffered);
}
