/* Rough distances to the items of a window of cells. No include guard: see simd/simd.h.
 *
 * A vector's length is bounded from below and from above by octagons, which take no product. */

/* Vectors of slots that wait to be measured. */
typedef struct waiting_list {
    vint lower[NEAR_VECTORS]; /* how far each item is at least */
    vint upper;               /* how far some item is at most */
    int32_t first[NEAR_VECTORS];
    int32_t count;
} waiting_list;

KERNEL_INLINE void KERNEL(measure_listed)(nearest_search *search, waiting_list *list) {
    if (search->any_item_bounds) {
        search->bound = min32(search->bound, bound_of(v_least(list->upper)));
    }
    for (int32_t i = 0; i < list->count; i++) {
        uint32_t bits = v_signs(v_greater(v_splat(search->bound + 1), list->lower[i]));
        for (; bits != 0; bits &= bits - 1) {
            measure_slot(search, list->first[i] + lowest_bit(bits));
        }
    }
    list->count = 0;
}

KERNEL_INLINE void KERNEL(list_near)(nearest_search *search, grz_batch_kind kind, slot_span span,
                                     waiting_list *list) {
    const item_columns items = search->grid->items;
    const aabb core = search->from.core;
    const vint zero = v_splat(0);
    const vint huge = v_splat(FIXED_HUGE);
    int32_t slot = span.first;
    do {
        const item_lanes next = KERNEL(load_items)(&items, kind, slot);
        const vint right = kind == GRZ_BOXES ? v_add(next.x, next.width) : next.x;
        const vint bottom = kind == GRZ_BOXES ? v_add(next.y, next.height) : next.y;
        const vint gap_x =
            v_max(v_sub(v_splat(core.min.x), right), v_sub(next.x, v_splat(core.max.x)));
        const vint gap_y =
            v_max(v_sub(v_splat(core.min.y), bottom), v_sub(next.y, v_splat(core.max.y)));
        const vint major = v_max(v_max(gap_x, gap_y), zero);
        const vint minor = v_max(v_min(gap_x, gap_y), zero);
        const vint radii =
            v_add(v_splat(search->from.radius), kind == GRZ_BOXES ? zero : next.width);

        const vint sum = v_add(major, minor);
        const vint half = v_shift_right(sum, 1);
        const vint slanted = v_add(half, v_add(v_shift_right(sum, 3), v_shift_right(sum, 4)));
        /* Cores that touch may overlap to any depth. */
        const vint lower =
            v_sub(v_max(major, slanted), v_select(v_equal(major, zero), huge, radii));
        vint wanted = v_greater(v_splat(span.end - slot), v_ramp());
        if (items.layers) {
            const vint layers =
                v_and(v_load(items.layers + slot), v_splat((int32_t)search->filter.layers));
            wanted = v_and_not(wanted, v_equal(layers, zero));
        }
        const vint at_most = v_sub(v_add(major, v_shift_right(minor, 1)), radii);
        list->upper = v_min(list->upper, v_select(wanted, at_most, huge));
        list->lower[list->count] = v_select(wanted, lower, huge);
        list->first[list->count++] = slot;
        if (UNLIKELY(list->count == NEAR_VECTORS)) {
            KERNEL(measure_listed)(search, list);
        }
        slot += LANES;
    } while (slot < span.end);
}

/* Rows are taken from the side that is nearer the shape, which tightens the bound early. */
KERNEL_INLINE void KERNEL(scan_window_of)(nearest_search *search, grz_batch_kind kind) {
    const grid_level *level = search->level;
    const aabb window = search->window;
    const bool upward = search->from.core.min.y >> level->cells.shift >= window.max.y;
    waiting_list list;
    list.upper = v_splat(FIXED_HUGE);
    list.count = 0;
    for (int32_t i = 0; i <= window.max.y - window.min.y; i++) {
        slot_span spans[2];
        row_slots(spans, level, upward ? window.max.y - i : window.min.y + i, window.min.x,
                  window.max.x);
        KERNEL(list_near)(search, kind, spans[0], &list);
        if (UNLIKELY(spans[1].first < spans[1].end)) {
            KERNEL(list_near)(search, kind, spans[1], &list);
        }
    }
    KERNEL(measure_listed)(search, &list);
}

/* Considers the items of the search's window. */
KERNEL_FUNCTION void KERNEL(scan_window)(nearest_search *search) {
    if (search->grid->items.kind == GRZ_BOXES) {
        KERNEL(scan_window_of)(search, GRZ_BOXES);
    } else {
        KERNEL(scan_window_of)(search, GRZ_CIRCLES);
    }
}
