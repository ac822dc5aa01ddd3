/* The scan of cull.h. It turns the signs of the items' margins into marks, with no branch, and a
 * second pass lists the marked items. No include guard: see simd/simd.h. */

/* A run is the items whose signs are gathered at once: four vectors, or enough single lanes for a
 * compiler to vectorise. The test of struct bounds is too long to gain by four copies. */
KERNEL_INLINE int32_t KERNEL(run_length)(cull_method method) {
    return LANES == 1 ? 32 : method == CULL_STRUCT_BOUNDS ? LANES : 4 * LANES;
}

/* A bit for each item that lies clear, of a run or of one vector. */
KERNEL_INLINE uint64_t KERNEL(clear_items)(const cull_scan *scan, int64_t index, int32_t count,
                                           cull_method method) {
    if (count == LANES) {
        return v_signs(KERNEL(margins)(scan, index, method));
    }
    if (LANES > 1) {
        return s_signs(KERNEL(short_margins)(scan, index, method),
                       KERNEL(short_margins)(scan, index + 2 * LANES, method));
    }
    /* With a table, since few CPUs can shift each lane by its own amount. */
    uint32_t clear = 0;
    KEEP_ROLLED
    for (int32_t i = 0; i < 32; i++) {
        clear |= (0 - v_signs(KERNEL(margins)(scan, index + i, method))) & single_bits[i];
    }
    return clear;
}

KERNEL_INLINE uint64_t KERNEL(marks_of_step)(const cull_scan *scan, int64_t index,
                                             cull_method method) {
    const int32_t run = KERNEL(run_length)(method);
    uint64_t clear = 0;
    for (int32_t i = 0; i < CULL_STEP; i += run) {
        clear |= KERNEL(clear_items)(scan, index + i, run, method) << i;
    }
    return ~clear;
}

/* For less than a step, `count` items at a time. The last of them back up, so as not to read past
 * the batch. */
KERNEL_INLINE uint64_t KERNEL(marks_of_rest)(const cull_scan *scan, int64_t index, int64_t end,
                                             int32_t count, cull_method method) {
    uint64_t marks = 0;
    for (int64_t next = index; next < end; next += count) {
        const int64_t at = count == 1 ? next : min64(next, end - count);
        const uint64_t found =
            KERNEL(clear_items)(scan, at, count, method) ^ UINT64_MAX >> (64 - count);
        marks |= found >> (next - at) << (next - index);
    }
    return marks;
}

/* Marks the candidates from `index` up to `end`, or until there are enough, and returns where it
 * stopped. The scan's arrays start with item `base`. */
KERNEL_INLINE int64_t KERNEL(mark_items)(const cull_scan *scan, int64_t base, int64_t index,
                                         int64_t end, marked_steps *steps, scan_totals *totals,
                                         cull_method method) {
    for (; index + CULL_STEP <= end; index += CULL_STEP) {
        if (method <= CULL_DOUBLES && index < scan->prefetch_end) {
            const size_t size = method == CULL_DOUBLES ? sizeof(double) : sizeof(int32_t);
            prefetch_step(scan->at[0], size, index);
            prefetch_step(scan->at[1], size, index);
            prefetch_step(scan->size[0] ? scan->size[0] : scan->at[0], size, index);
        }
        add_step(steps, totals, base + index, KERNEL(marks_of_step)(scan, index, method));
        if (UNLIKELY(totals->candidates >= ENOUGH_CANDIDATES)) {
            return index + CULL_STEP;
        }
    }
    if (index < end) {
        /* Narrow vectors are too many to take one by one. */
        const int32_t run = KERNEL(run_length)(method);
        const bool by_runs = run > LANES && LANES <= 4 && end >= run && end - index > run / 2;
        add_step(steps, totals, base + index,
                 by_runs ? KERNEL(marks_of_rest)(scan, index, end, run, method)
                         : KERNEL(marks_of_rest)(scan, index, end, LANES, method));
    }
    return end;
}

KERNEL_INLINE int64_t KERNEL(mark_in_place)(const batch_cull *cull, int32_t first, int32_t end,
                                            marked_steps *steps, scan_totals *totals,
                                            cull_method method) {
    cull_scan scan;
    if (method <= CULL_STRUCTS) {
        KERNEL(start_circles)(&scan, cull, method);
    } else {
        KERNEL(start_bounds)(&scan, cull, method);
    }
    return KERNEL(mark_items)(&scan, 0, first, end, steps, totals, method);
}

KERNEL_INLINE int64_t KERNEL(mark_staged)(const batch_cull *cull, int32_t first, int32_t end,
                                          marked_steps *steps, scan_totals *totals,
                                          cull_method method) {
    const batch_view *view = cull->view;
    const float unit = unit_of(view);
    cull_stage stages[6];
    cull_scan scan;
    KERNEL(start_bounds)(&scan, cull, method);
    while (first < end && totals->candidates < ENOUGH_CANDIDATES) {
        const int32_t count = min32(end - first, STAGE_ITEMS);
        scan.size[0] = view->has_extras
                           ? KERNEL(stage_reaches)(&view->extras, unit, first, count, stages)
                           : KERNEL(stage_column)(&view->width, unit, first, count, stages[0]);
        scan.at[0] = KERNEL(stage_column)(&view->x, unit, first, count, stages[1]);
        scan.at[1] = KERNEL(stage_column)(&view->y, unit, first, count, stages[2]);
        scan.size[1] = scan.is_boxes
                           ? KERNEL(stage_column)(&view->height, unit, first, count, stages[3])
                           : scan.size[0];
        if (method == CULL_PATHS) {
            scan.move[0] = KERNEL(stage_column)(&cull->moves->x, unit, first, count, stages[4]);
            scan.move[1] = KERNEL(stage_column)(&cull->moves->y, unit, first, count, stages[5]);
        }
        first += (int32_t)KERNEL(mark_items)(&scan, first, 0, count, steps, totals, method);
    }
    return first;
}

KERNEL_INLINE int64_t KERNEL(mark_reaches)(const batch_cull *cull, int32_t first, int32_t end,
                                           marked_steps *steps, scan_totals *totals) {
    const batch_view *view = cull->view;
    const float unit = unit_of(view);
    const int32_t most = needs_no_stage(view) ? INT32_MAX : STAGE_ITEMS;
    cull_stage stages[7];
    cull_scan scan;
    KERNEL(start_circles)(&scan, cull, CULL_REACHES);
    KERNEL(start_reaches)(&scan.extras, &view->extras, unit, cull->half.x);
    while (first < end && totals->candidates < ENOUGH_CANDIDATES) {
        const int32_t count = min32(end - first, most);
        scan.at[0] = KERNEL(stage_column)(&view->x, unit, first, count, stages[0]);
        scan.at[1] = KERNEL(stage_column)(&view->y, unit, first, count, stages[1]);
        KERNEL(stage_extras)(&scan.extras, &view->extras, unit, first, count, stages + 2);
        first += (int32_t)KERNEL(mark_items)(&scan, first, 0, count, steps, totals, CULL_REACHES);
    }
    return first;
}

/* Lists the candidates of the step that starts at item `first`. There is at least one. */
KERNEL_INLINE int32_t *KERNEL(list_step)(int32_t *out, int32_t first, uint64_t marks) {
    const uint64_t rest = marks & (marks - 1);
    if ((rest & (rest - 1)) == 0) {
        /* One or two, with no branch between them. */
        out[0] = first + lowest_mark(marks);
        out[1] = first + lowest_mark(rest | UINT64_C(1) << 63);
        return out + 1 + (rest != 0);
    }
    for (int32_t i = 0; i < CULL_STEP; i += LANES) {
        const uint32_t lanes = (uint32_t)(marks >> i) & ALL_LANES;
        v_store_kept(out, v_add(v_splat(first), v_add(v_splat(i), v_ramp())), lanes);
        out += v_count_lanes(lanes);
    }
    return out;
}

KERNEL_FUNCTION NEVER_INLINE void KERNEL(list_steps)(candidate_list *found,
                                                     const marked_steps *steps, size_t count) {
    int32_t *out = found->items;
    for (size_t i = 0; i < count; i++) {
        out = KERNEL(list_step)(out, steps->first[i], steps->marks[i]);
    }
    found->count = (int32_t)(out - found->items);
    DEBUG_ASSERT(found->count <= MAX_CANDIDATES);
}

KERNEL_INLINE int32_t KERNEL(cull_by)(const batch_cull *cull, int32_t first, int32_t end,
                                      candidate_list *found, cull_method method) {
    marked_steps steps;
    scan_totals totals = {0, 0};
    const int64_t next =
        method == CULL_REACHES  ? KERNEL(mark_reaches)(cull, first, end, &steps, &totals)
        : method >= CULL_BOUNDS ? KERNEL(mark_staged)(cull, first, end, &steps, &totals, method)
                                : KERNEL(mark_in_place)(cull, first, end, &steps, &totals, method);
    if (totals.steps) {
        KERNEL(list_steps)(found, &steps, totals.steps);
    }
    return (int32_t)next;
}

#define COPY_OF_SCAN(name, method)                                                                 \
    KERNEL_FUNCTION NEVER_INLINE int32_t KERNEL(name)(const batch_cull *cull, int32_t first,       \
                                                      int32_t end, candidate_list *found) {        \
        return KERNEL(cull_by)(cull, first, end, found, method);                                   \
    }
COPY_OF_SCAN(cull_units, CULL_UNITS)
COPY_OF_SCAN(cull_integers, CULL_INTEGERS)
COPY_OF_SCAN(cull_floats, CULL_FLOATS)
COPY_OF_SCAN(cull_doubles, CULL_DOUBLES)
COPY_OF_SCAN(cull_structs, CULL_STRUCTS)
COPY_OF_SCAN(cull_struct_squares, CULL_STRUCT_SQUARES)
COPY_OF_SCAN(cull_struct_bounds, CULL_STRUCT_BOUNDS)
COPY_OF_SCAN(cull_bounds, CULL_BOUNDS)
COPY_OF_SCAN(cull_paths, CULL_PATHS)
COPY_OF_SCAN(cull_reaches, CULL_REACHES)

/* grzi_cull, given an empty list and an `end` that leaves room for a vector before it. */
KERNEL_FUNCTION int32_t KERNEL(cull)(const batch_cull *cull, int32_t first, int32_t end,
                                     candidate_list *found) {
    DEBUG_ASSERT(found->count == 0 && end >= LANES);
    switch (cull->method) {
    case CULL_UNITS:
        return KERNEL(cull_units)(cull, first, end, found);
    case CULL_INTEGERS:
        return KERNEL(cull_integers)(cull, first, end, found);
    case CULL_FLOATS:
        return KERNEL(cull_floats)(cull, first, end, found);
    case CULL_DOUBLES:
        return KERNEL(cull_doubles)(cull, first, end, found);
    case CULL_STRUCTS:
        return KERNEL(cull_structs)(cull, first, end, found);
    case CULL_STRUCT_SQUARES:
        return KERNEL(cull_struct_squares)(cull, first, end, found);
    case CULL_STRUCT_BOUNDS:
        /* With one lane, staging is what lets a compiler vectorise the test. */
        return (LANES > 1     ? KERNEL(cull_struct_bounds)
                : cull->moves ? KERNEL(cull_paths)
                              : KERNEL(cull_bounds))(cull, first, end, found);
    case CULL_BOUNDS:
        return KERNEL(cull_bounds)(cull, first, end, found);
    case CULL_REACHES:
        return KERNEL(cull_reaches)(cull, first, end, found);
    default:
        return KERNEL(cull_paths)(cull, first, end, found);
    }
}

#undef COPY_OF_SCAN
