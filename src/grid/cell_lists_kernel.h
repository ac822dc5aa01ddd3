/* A block of another batch against a grid, by its cell lists. No include guard: see simd/simd.h.
 *
 * Most lists hold no item or one, at random, so a loop over each probe's list would mostly be
 * mispredicted. Instead each probe whose list is not empty gets a cursor on it. A pass tests every
 * cursor's probe against the item under it, a vector of cursors at a time, and moves the cursors
 * on. Those that reach the end are dropped, and the passes go on until none is left.
 *
 * Until it is flushed, a find is its slot + 1, tagged with its probe's place. */

/* Gives each probe its list, or the empty one if the lists cannot answer for it. */
KERNEL_INLINE void KERNEL(find_lists)(const search_inputs *in, const grid_search *search,
                                      const grid_block *block, int32_t *out) {
    const cell_lists lists = search->grid->lists;
    const item_columns *probes = &in->probes;
    const int32_t count = round_up(block->count, LANES);
    for (int32_t i = 0; i < count; i += LANES) {
        const item_lanes next = KERNEL(load_items)(probes, probes->kind, i);
        const vint buckets = KERNEL(buckets_of)(lists.cells, probes->kind, next);
        v_store(out + i, KERNEL(start_look_up)(lists.heads, buckets));
    }
    KERNEL(finish_look_ups)(lists.heads, out, count);
    const grz_fixed max_extent = max_listed_extent(search);
    for (int32_t i = 0; (probes->layers || block->max_extent > max_extent) && i < count;
         i += LANES) {
        const vint skipped =
            v_or(KERNEL(left_out)(search, probes, i), KERNEL(wider_than)(probes, i, max_extent));
        v_store(out + i, v_and_not(v_load(out + i), skipped));
    }
}

/* Adds a cursor after the first `count` for each lane that has its bit set. Returns the new count.
 */
KERNEL_INLINE ptrdiff_t KERNEL(keep_cursors)(const search_inputs *in, list_cursors *cursors,
                                             ptrdiff_t count, item_lanes probes, vint lists,
                                             uint32_t bits) {
    v_store_kept(cursors->x + count, probes.x, bits);
    v_store_kept(cursors->y + count, probes.y, bits);
    v_store_kept(cursors->width + count, probes.width, bits);
    if (in->probes.kind == GRZ_BOXES) {
        v_store_kept(cursors->height + count, probes.height, bits);
    }
    v_store_kept(cursors->list + count, lists, bits);
    return count + v_count_lanes(bits);
}

/* Tests a vector of cursors' probes against the first items of their lists. */
KERNEL_INLINE int32_t KERNEL(test_cursors)(const search_inputs *in, grid_search *search,
                                           int32_t buffered, const four_ints *rows,
                                           item_lanes cursors, const int32_t *lists) {
    vint fields[4];
    v_gather_fours(fields, rows, lists);
    const item_lanes items = {fields[0], fields[1], fields[2], fields[3]};
    const vint width = v_shift_right(cursors.width, PLACE_BITS);
    const item_lanes probes = {cursors.x, cursors.y, width,
                               in->probes.kind == GRZ_BOXES ? cursors.height : width};
    const vint item = KERNEL(list_item)(v_load(lists));
    const uint32_t bits =
        v_signs(v_and(KERNEL(lanes_pass)(in, items, probes), v_sub(v_splat(0), item)));
    v_store_kept(search->found + buffered, KERNEL(tagged)(item, KERNEL(tag_of)(cursors.width)),
                 bits);
    return buffered + v_count_lanes(bits);
}

/* Tests each cursor, and leaves it the rest of its list. */
KERNEL_INLINE int32_t KERNEL(advance_cursors)(const search_inputs *in, grid_search *search,
                                              int32_t buffered, list_cursors *cursors,
                                              ptrdiff_t *cursor_count) {
    const cell_lists lists = search->grid->lists;
    const item_columns probes = {
        .x = cursors->x, .y = cursors->y, .width = cursors->width, .height = cursors->height};
    const ptrdiff_t count = *cursor_count;
    v_store(cursors->list + count, v_splat(0)); /* so the lanes past the last find nothing */
    ptrdiff_t kept = 0;
    for (ptrdiff_t i = 0; i < count; i += LANES) {
        const item_lanes next = KERNEL(load_items)(&probes, in->probes.kind, i);
        const vint links = KERNEL(list_link)(v_load(cursors->list + i));
        const vint rests = KERNEL(start_look_up)(lists.links, links);
        buffered = KERNEL(test_cursors)(in, search, buffered, lists.items, next, cursors->list + i);
        kept = KERNEL(keep_cursors)(in, cursors, kept, next, rests, KERNEL(positive_lanes)(links));
    }
    KERNEL(finish_look_ups)(lists.links, cursors->list, kept);
    count_tested(search, count);
    *cursor_count = kept;
    return buffered;
}

/* Spells the finds as vector_test says, and flushes them. */
KERNEL_FUNCTION void KERNEL(flush_listed)(grid_search *search, int32_t buffered) {
    const int32_t *index = search->grid->index;
    const bool exact = search->test != TEST_BOUNDS;
    const vint first_id = v_splat(exact ? search->first_probe : 0);
    for (int32_t i = 0; i < buffered; i += LANES) {
        const vint finds = v_load(search->found + i);
        const vint slots = v_sub(v_shift_right(finds, PLACE_BITS), v_splat(1));
        v_store(search->found + i, v_and(slots, v_greater(v_splat(buffered - i), v_ramp())));
        v_store(search->found_by + i, v_add(KERNEL(tag_of)(finds), first_id));
        if (exact) {
            v_store(search->found + i, v_gather(index, search->found + i));
        }
    }
    KERNEL(flush_found)(search, buffered);
}

KERNEL_INLINE void KERNEL(search_lists_with)(vector_test test, grid_search *search,
                                             const grid_block *block) {
    const search_inputs in = inputs_of(test, search);
    const int32_t count = block->count;
    VECTOR_ALIGNED int32_t heads[BLOCK_ITEMS + MAX_LANES];
    KERNEL(find_lists)(&in, search, block, heads);

    VECTOR_ALIGNED list_cursors cursors;
    ptrdiff_t cursor_count = 0;
    vint places = v_ramp();
    for (int32_t i = 0; i < count; i += LANES, places = v_add(places, v_splat(LANES))) {
        item_lanes probes = KERNEL(load_items)(&in.probes, in.probes.kind, i);
        probes.width = KERNEL(tagged)(probes.width, places);
        const vint lists = v_load(heads + i);
        cursor_count = KERNEL(keep_cursors)(&in, &cursors, cursor_count, probes, lists,
                                            KERNEL(positive_lanes)(KERNEL(list_item)(lists)));
    }
    for (int32_t buffered = 0; cursor_count > 0;) {
        buffered = KERNEL(advance_cursors)(&in, search, buffered, &cursors, &cursor_count);
        if (cursor_count == 0 || buffered + cursor_count > FOUND_CAPACITY) {
            KERNEL(flush_listed)(search, buffered);
            buffered = 0;
        }
    }
}

/* Reports the pairs of a block that the lists find. */
KERNEL_FUNCTION void KERNEL(search_lists)(grid_search *search, const grid_block *block) {
    WITH_TEST(search->test, KERNEL(search_lists_with), search, block);
}
