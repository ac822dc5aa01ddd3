/* Rough distances to the items of a window of cells. No include guard: see simd/simd.h.
 *
 * A vector's length is bounded by polygons, which take no product. With `major` and `minor` for its
 * longer and its shorter side, it is at least both major and (13 major + 9 minor) / 16, and at most
 * a sixteenth more than the greater of those: the method of alpha max plus beta min. */

/* How far items are at least, and at most but for SHIFTED_AWAY. FIXED_HUGE if they do not count. */
typedef struct rough_distances {
    vint lower, upper;
} rough_distances;

/* For the vector of slots from `slot` on, up to `end`, by the gaps between their cores and the
 * shape's. Neither gap is negative. */
KERNEL_INLINE rough_distances KERNEL(measure_roughly)(const nearest_search *search, int32_t slot,
                                                      int32_t end, vint gap_x, vint gap_y,
                                                      vint radii) {
    const vint zero = v_splat(0);
    const vint huge = v_splat(FIXED_HUGE);
    const vint major = v_max(gap_x, gap_y);
    const vint minor = v_min(gap_x, gap_y);
    const vint slant =
        v_shift_right(v_max(v_add(v_sub(minor, major), v_add(minor, minor)), zero), 4);
    const vint length = v_add(v_add(major, slant), v_add(slant, slant));

    vint unwanted = v_greater(v_ramp(), v_splat(end - slot - 1));
    const uint32_t *layers = search->grid->items.layers;
    if (layers) {
        const vint shared = v_and(v_load(layers + slot), v_splat((int32_t)search->filter.layers));
        unwanted = v_or(unwanted, v_equal(shared, zero));
    }
    /* Cores that touch may overlap to any depth. */
    const vint lower = v_sub(v_sub(length, radii), v_and(v_equal(major, zero), huge));
    const vint upper = v_add(v_sub(length, radii), v_shift_right(length, 4));
    return (rough_distances){v_select(unwanted, huge, lower), v_select(unwanted, huge, upper)};
}

/* For a search that any item may bound. */
KERNEL_INLINE void KERNEL(tighten_bound)(nearest_search *search, vint upper) {
    search->bound = min32(search->bound, bound_of(v_least(upper) + SHIFTED_AWAY));
}

/* A bit for each item that could be near enough. */
KERNEL_INLINE uint32_t KERNEL(within_bound)(const nearest_search *search, vint lower) {
    return v_signs(v_greater(v_splat(search->bound + 1), lower));
}

/* Looks for the one circle nearest a round shape in the cells about its centre. Returns whether
 * that settles the level. If not, to meet an item again does no harm to a list of one. */
KERNEL_FUNCTION bool KERNEL(glance)(nearest_search *search, const grid_level *level) {
    enum { ROW_VECTORS = (GLANCE_SLOTS + LANES - 1) / LANES };
    const item_columns *items = &search->grid->items;
    const spatial_hash cells = level->cells;
    const vec centre = search->from.core.min;
    const vec corner = vec_sub(cell_of(cells, centre), (vec){GLANCE_CELLS / 2, GLANCE_CELLS / 2});
    int32_t firsts[GLANCE_CELLS];
    vint lower[GLANCE_CELLS][ROW_VECTORS];
    vint upper = v_splat(FIXED_HUGE);
    for (int32_t row = 0; row < GLANCE_CELLS; row++) {
        const int32_t bucket = bucket_of(cells, corner.x, corner.y + row);
        const int32_t first = firsts[row] = level->starts[bucket];
        const int32_t end = level->starts[min32(bucket + GLANCE_CELLS, cells.size)];
        if (UNLIKELY(bucket + GLANCE_CELLS > cells.size || end - first > GLANCE_SLOTS)) {
            return false;
        }
        for (int32_t i = 0; i < ROW_VECTORS; i++) {
            const int32_t slot = first + i * LANES;
            const item_lanes next = KERNEL(load_items)(items, GRZ_CIRCLES, slot);
            const rough_distances rough =
                KERNEL(measure_roughly)(search, slot, end, v_abs(v_sub(next.x, v_splat(centre.x))),
                                        v_abs(v_sub(next.y, v_splat(centre.y))),
                                        v_add(next.width, v_splat(search->from.radius)));
            lower[row][i] = rough.lower;
            upper = v_min(upper, rough.upper);
        }
    }
    KERNEL(tighten_bound)(search, upper);
    uint32_t bits = 0;
    for (int32_t row = 0; row < GLANCE_CELLS; row++) {
        for (int32_t i = 0; i < ROW_VECTORS; i++) {
            bits |= KERNEL(within_bound)(search, lower[row][i]) << (row * GLANCE_SLOTS + i * LANES);
        }
    }
    for (; bits != 0; bits &= bits - 1) {
        const uint32_t at = (uint32_t)lowest_bit(bits);
        const int32_t slot = firsts[at / GLANCE_SLOTS] + (int32_t)(at % GLANCE_SLOTS);
        const vec apart = vec_sub(item_at(items, slot).at, centre);
        measure_gap(search, slot, vec_dot(apart, apart), items->width[slot] + search->from.radius);
    }
    return search->bound + search->from.radius + level->reach.x < glance_margin(cells, centre);
}

/* Vectors of slots that wait to be measured. */
typedef struct waiting_list {
    vint lower[NEAR_SLOTS / LANES];
    vint upper; /* the least in each lane */
    int32_t first[NEAR_SLOTS / LANES];
    int32_t count;
} waiting_list;

/* One loop for all the vectors nearly always makes one round, which a CPU can predict. */
KERNEL_INLINE void KERNEL(measure_listed)(nearest_search *search, waiting_list *list) {
    if (search->any_item_bounds) {
        KERNEL(tighten_bound)(search, list->upper);
    }
    uint32_t bits = 0;
    for (int32_t i = 0; i < list->count; i++) {
        bits |= KERNEL(within_bound)(search, list->lower[i]) << i * LANES;
    }
    for (; bits != 0; bits &= bits - 1) {
        const uint32_t at = (uint32_t)lowest_bit(bits);
        measure_slot(search, list->first[at / LANES] + (int32_t)(at % LANES));
    }
    list->count = 0;
}

/* Along one axis, the gap between the items' cores and an interval. */
KERNEL_INLINE vint KERNEL(gap_to)(grz_batch_kind kind, vint at, vint size, grz_fixed low,
                                  grz_fixed high) {
    const vint end = kind == GRZ_BOXES ? v_add(at, size) : at;
    return v_max(v_max(v_sub(v_splat(low), end), v_sub(at, v_splat(high))), v_splat(0));
}

KERNEL_INLINE void KERNEL(list_near)(nearest_search *search, grz_batch_kind kind, slot_span span,
                                     waiting_list *list) {
    const item_columns items = search->grid->items;
    const aabb core = search->from.core;
    int32_t slot = span.first;
    do {
        const item_lanes next = KERNEL(load_items)(&items, kind, slot);
        const rough_distances rough = KERNEL(measure_roughly)(
            search, slot, span.end,
            KERNEL(gap_to)(kind, next.x, next.width, core.min.x, core.max.x),
            KERNEL(gap_to)(kind, next.y, next.height, core.min.y, core.max.y),
            v_add(v_splat(search->from.radius), kind == GRZ_BOXES ? v_splat(0) : next.width));
        list->upper = v_min(list->upper, rough.upper);
        list->lower[list->count] = rough.lower;
        list->first[list->count++] = slot;
        if (UNLIKELY(list->count == NEAR_SLOTS / LANES)) {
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
