/* The cull of cull.h. Each item is taken as a square, by its centre and its reach, and tested a
 * quad at a time: four vectors. No include guard: see simd/simd.h. */

/* A step is the items that are tested with no branch between them: a bit of a quad_bits each. */
#define CULL_STEP ((int32_t)(8 * sizeof(quad_bits)))
#define ALL_CLEAR ((quad_bits)-1)

COMPILE_ASSERT(KERNEL(a_step_is_whole_quads),
               CULL_STEP % (4 * LANES) == 0 && CULL_STEP <= MAX_CULL_STEP);
COMPILE_ASSERT(KERNEL(a_block_has_64_steps_at_most), CULL_BLOCK / CULL_STEP <= 64);

#define quad KERNEL(quad)
typedef struct {
    vint a, b, c, d;
} quad;

/* The items from one vector of a quad to the next. With one lane they are spread over the step, so
 * that each round of its loop reads the items next to the last's, which compilers vectorise. */
#define QUAD_GAP (LANES == 1 ? CULL_STEP / 4 : LANES)

/* One operation on each vector of a quad, or of two. */
#define QUAD_MAP(op, q) ((quad){op((q).a), op((q).b), op((q).c), op((q).d)})
#define QUAD_WITH(op, q, k) ((quad){op((q).a, k), op((q).b, k), op((q).c, k), op((q).d, k)})
#define QUAD_ZIP(op, p, q)                                                                         \
    ((quad){op((p).a, (q).a), op((p).b, (q).b), op((p).c, (q).c), op((p).d, (q).d)})

KERNEL_INLINE quad KERNEL(quad_splat)(int32_t value) {
    const vint all = v_splat(value);
    return (quad){all, all, all, all};
}

KERNEL_INLINE quad KERNEL(quad_load)(const batch_column *array, int32_t index) {
    const uint8_t *at = array->first + (size_t)index * sizeof(int32_t);
    const size_t next = QUAD_GAP * sizeof(int32_t);
    return (quad){v_load(at), v_load(at + next), v_load(at + 2 * next), v_load(at + 3 * next)};
}

KERNEL_INLINE quad KERNEL(quad_halve)(quad q) {
    return QUAD_WITH(v_shift_right, q, 1);
}

/* Whole pixels, less than one from the truth. */
KERNEL_INLINE quad KERNEL(quad_to_pixels)(quad raw, column_type type) {
    static const int32_t fraction_bits[] = {
        [COLUMN_24_8] = 8, [COLUMN_16_16] = 16, [COLUMN_INTEGER] = 0};
    return type == COLUMN_FLOAT ? QUAD_MAP(v_truncate_float, raw)
                                : QUAD_WITH(v_shift_right, raw, fraction_bits[type]);
}

KERNEL_FUNCTION NEVER_INLINE void KERNEL(doubles_to_pixels)(batch_column column, int32_t index,
                                                            int32_t *out) {
    for (int32_t k = 0; k < 4 * LANES; k++) {
        const int32_t i = k / LANES * QUAD_GAP + k % LANES;
        /* The cast drops the fraction in any rounding mode, but it must be given a number. */
        const double value = load_double(column_at(&column, index + i));
        out[i] = magnitude_bits(value) < magnitude_bits(FIXED_HUGE) ? (int32_t)value : FIXED_HUGE;
    }
}

/* `layout` is a constant in each copy of the cull, and settles most of what follows. */
KERNEL_INLINE quad KERNEL(read_pixels)(const batch_column *column, int32_t index,
                                       cull_layout layout) {
    if (layout == LAYOUT_FLOAT_ARRAYS) {
        return KERNEL(quad_to_pixels)(KERNEL(quad_load)(column, index), COLUMN_FLOAT);
    }
    const column_type type = column->type;
    if (type == COLUMN_SAME) {
        return KERNEL(quad_splat)(floor_pixel(column->same));
    }
    if (type == COLUMN_DOUBLE) {
        int32_t pixels[4 * QUAD_GAP];
        KERNEL(doubles_to_pixels)(*column, index, pixels);
        return KERNEL(quad_load)(&(batch_column){.first = (const uint8_t *)pixels}, 0);
    }
    const size_t stride = column->stride;
    if (stride == sizeof(int32_t)) {
        return KERNEL(quad_to_pixels)(KERNEL(quad_load)(column, index), type);
    }
    const uint8_t *at = column_at(column, index);
    const size_t next = QUAD_GAP * stride;
    const quad raw = {v_load_spaced(at, stride), v_load_spaced(at + next, stride),
                      v_load_spaced(at + 2 * next, stride), v_load_spaced(at + 3 * next, stride)};
    return KERNEL(quad_to_pixels)(raw, type);
}

KERNEL_INLINE void KERNEL(read_pixel_pairs)(const batch_column *first, const batch_column *second,
                                            int32_t index, cull_layout layout, quad *x, quad *y) {
    if (layout == LAYOUT_FLOAT_ARRAYS || !side_by_side(first, second)) {
        *x = KERNEL(read_pixels)(first, index, layout);
        *y = KERNEL(read_pixels)(second, index, layout);
        return;
    }
    const uint8_t *at = column_at(first, index);
    const size_t stride = first->stride;
    const size_t next = QUAD_GAP * stride;
    v_load_pairs(at, stride, &x->a, &y->a);
    v_load_pairs(at + next, stride, &x->b, &y->b);
    v_load_pairs(at + 2 * next, stride, &x->c, &y->c);
    v_load_pairs(at + 3 * next, stride, &x->d, &y->d);
    *x = KERNEL(quad_to_pixels)(*x, first->type);
    *y = KERNEL(quad_to_pixels)(*y, first->type);
}

/* A bit for each square that lies clear of the rectangle. Clamping to 16 bits can only bring a
 * square nearer, or give it a reach that passes every distance. */
KERNEL_INLINE quad_bits KERNEL(clear_squares)(quad x, quad y, quad reach, vec centre, vec half) {
    const quad centre_x = KERNEL(quad_splat)(centre.x);
    const quad centre_y = KERNEL(quad_splat)(centre.y);
    const quad dx = QUAD_ZIP(v_sub, centre_x, x);
    const quad dy = QUAD_ZIP(v_sub, centre_y, y);
    const vshort low = s_max(s_gap(v_narrow(dx.a, dx.b), (uint16_t)half.x),
                             s_gap(v_narrow(dy.a, dy.b), (uint16_t)half.y));
    const vshort high = s_max(s_gap(v_narrow(dx.c, dx.d), (uint16_t)half.x),
                              s_gap(v_narrow(dy.c, dy.d), (uint16_t)half.y));
    return s_greater(low, high, v_narrow(reach.a, reach.b), v_narrow(reach.c, reach.d));
}

KERNEL_INLINE quad_bits KERNEL(clear_in_units)(const batch_cull *cull, int32_t index,
                                               cull_layout layout) {
    const batch_view *view = cull->view;
    const quad reach = layout == LAYOUT_UNITS_ONE_SIZE ? KERNEL(quad_splat)(view->width.same)
                                                       : KERNEL(quad_load)(&view->width, index);
    return KERNEL(clear_squares)(KERNEL(quad_load)(&view->x, index),
                                 KERNEL(quad_load)(&view->y, index), reach, cull->centre,
                                 cull->half);
}

/* All three fields of LANES structs are read together, while their cache lines are at hand. */
KERNEL_INLINE void KERNEL(read_structs)(const batch_view *view, int32_t index, vint *x, vint *y,
                                        vint *reach) {
    const size_t stride = view->x.stride;
    const size_t offset = (size_t)index * stride;
    v_load_pairs(view->x.first + offset, stride, x, y);
    *x = v_truncate_float(*x);
    *y = v_truncate_float(*y);
    const vint size = view->width.type == COLUMN_SAME
                          ? v_splat(floor_pixel(view->width.same))
                          : v_truncate_float(v_load_spaced(view->width.first + offset, stride));
    *reach = v_add(size, v_splat(CIRCLE_SLACK));
}

KERNEL_INLINE quad_bits KERNEL(clear_in_structs)(const batch_cull *cull, int32_t index) {
    quad x;
    quad y;
    quad reach;
    KERNEL(read_structs)(cull->view, index, &x.a, &y.a, &reach.a);
    KERNEL(read_structs)(cull->view, index + QUAD_GAP, &x.b, &y.b, &reach.b);
    KERNEL(read_structs)(cull->view, index + 2 * QUAD_GAP, &x.c, &y.c, &reach.c);
    KERNEL(read_structs)(cull->view, index + 3 * QUAD_GAP, &x.d, &y.d, &reach.d);
    return KERNEL(clear_squares)(x, y, reach, cull->centre, cull->half);
}

KERNEL_INLINE quad_bits KERNEL(clear_in_pixels)(const batch_cull *cull, int32_t index,
                                                cull_layout layout) {
    const batch_view *view = cull->view;
    const batch_moves *moves = cull->moves;
    const bool boxes = layout == LAYOUT_ANY && view->kind == GRZ_BOXES;
    quad reach =
        KERNEL(quad_splat)(CIRCLE_SLACK + (boxes ? BOX_SLACK : 0) + (moves ? MOVE_SLACK : 0));
    quad x;
    quad y;
    KERNEL(read_pixel_pairs)(&view->x, &view->y, index, layout, &x, &y);
    if (moves) {
        /* The square goes to the middle of the path, and grows by half of it. */
        quad dx;
        quad dy;
        KERNEL(read_pixel_pairs)(&moves->x, &moves->y, index, layout, &dx, &dy);
        dx = KERNEL(quad_halve)(moves->is_previous ? QUAD_ZIP(v_sub, x, dx) : dx);
        dy = KERNEL(quad_halve)(moves->is_previous ? QUAD_ZIP(v_sub, y, dy) : dy);
        x = QUAD_ZIP(v_sub, x, dx);
        y = QUAD_ZIP(v_sub, y, dy);
        dx = QUAD_MAP(v_abs, dx);
        dy = QUAD_MAP(v_abs, dy);
        const quad path = QUAD_ZIP(v_max, dx, dy);
        reach = QUAD_ZIP(v_add, reach, path);
    }
    quad size;
    if (boxes) {
        quad width;
        quad height;
        KERNEL(read_pixel_pairs)(&view->width, &view->height, index, layout, &width, &height);
        width = KERNEL(quad_halve)(width);
        height = KERNEL(quad_halve)(height);
        x = QUAD_ZIP(v_add, x, width);
        y = QUAD_ZIP(v_add, y, height);
        size = QUAD_ZIP(v_max, width, height);
    } else if (view->width.type == COLUMN_SAME) {
        size = KERNEL(quad_splat)(floor_pixel(view->width.same));
    } else {
        size = KERNEL(read_pixels)(&view->width, index, layout);
    }
    return KERNEL(clear_squares)(x, y, QUAD_ZIP(v_add, reach, size), cull->centre, cull->half);
}

KERNEL_INLINE quad_bits KERNEL(clear_quad)(const batch_cull *cull, int32_t index,
                                           cull_layout layout) {
    return is_in_units(layout)              ? KERNEL(clear_in_units)(cull, index, layout)
           : layout == LAYOUT_FLOAT_STRUCTS ? KERNEL(clear_in_structs)(cull, index)
                                            : KERNEL(clear_in_pixels)(cull, index, layout);
}

/* A bit for each of CULL_STEP items that is no candidate. */
KERNEL_INLINE quad_bits KERNEL(cull_step)(const batch_cull *cull, int32_t index,
                                          cull_layout layout) {
    /* With one lane, round i tests items i, i + 8, i + 16 and i + 24 and gets a byte for each, of
     * which it keeps bit i. A table, since few CPUs can shift each lane by its own amount. */
    static const uint32_t bit_of_each_byte[] = {0x01010101, 0x02020202, 0x04040404, 0x08080808,
                                                0x10101010, 0x20202020, 0x40404040, 0x80808080};
    quad_bits clear = 0;
    for (int32_t round = 0; round < CULL_STEP / (4 * LANES); round++) {
        const int32_t i = LANES == 1 ? round : round * 4 * LANES;
        const quad_bits bits = KERNEL(clear_quad)(cull, index + i, layout);
        clear |= LANES == 1 ? bits & bit_of_each_byte[round] : bits << i;
    }
    return clear;
}

/* Lists the candidates of the step that starts at item `first`. There is at least one. */
KERNEL_INLINE int32_t *KERNEL(list_step)(int32_t *out, int32_t first, quad_bits bits) {
    const bool only_one = (bits & (bits - 1)) == 0;
    if (only_one) {
        const int32_t skipped = CULL_STEP > 32 && (uint32_t)bits == 0 ? 32 : 0;
        *out = first + skipped + lowest_bit((uint32_t)(bits >> skipped));
        return out + 1;
    }
    for (int32_t i = 0; i < CULL_STEP; i += LANES) {
        const uint32_t lanes = (uint32_t)(bits >> i) & ALL_LANES;
        v_store_kept(out, v_add(v_splat(first), v_add(v_splat(i), v_ramp())), lanes);
        out += v_count_lanes(lanes);
    }
    return out;
}

/* Lists the candidates among up to CULL_BLOCK items, of a batch that has at least CULL_STEP. */
KERNEL_INLINE int32_t *KERNEL(cull_block)(const batch_cull *cull, int32_t first, int32_t count,
                                          int32_t *out, cull_layout layout) {
    DEBUG_ASSERT(count <= CULL_BLOCK && cull->view->count >= CULL_STEP);
    quad_bits clear[CULL_BLOCK / CULL_STEP];
    uint64_t has_candidates = 0; /* a bit for each step, shifted in from below */
    int32_t steps = (int32_t)((uint32_t)count / CULL_STEP);
    const int32_t left = count - steps * CULL_STEP;
    const bool is_long = layout == LAYOUT_UNITS && cull->view->count - first > LONG_BATCH;
    for (int32_t i = 0; i < steps; i++) {
        if (is_long) {
            prefetch_step(&cull->view->x, first + i * CULL_STEP, CULL_STEP);
            prefetch_step(&cull->view->y, first + i * CULL_STEP, CULL_STEP);
            prefetch_step(&cull->view->width, first + i * CULL_STEP, CULL_STEP);
        }
        clear[i] = KERNEL(cull_step)(cull, first + i * CULL_STEP, layout);
        has_candidates = 2 * has_candidates + (clear[i] < ALL_CLEAR);
    }
    if (left) {
        /* The last step backs up, so as not to read past the batch. */
        const int32_t next = first + count - left;
        const int32_t start = min32(next, cull->view->count - CULL_STEP);
        const quad_bits past_the_end = ALL_CLEAR << left;
        clear[steps] = KERNEL(cull_step)(cull, start, layout) >> (next - start) | past_the_end;
        has_candidates = 2 * has_candidates + (clear[steps] < ALL_CLEAR);
        steps++;
    }

    /* Listing is a pass of its own, since a branch at each step could not be predicted. */
    while (has_candidates) {
        const int32_t length = bit_length(has_candidates);
        const int32_t step = steps - length;
        out = KERNEL(list_step)(out, first + step * CULL_STEP, ~clear[step]);
        has_candidates ^= UINT64_C(1) << (length - 1);
    }
    return out;
}

KERNEL_INLINE int32_t KERNEL(cull_items)(const batch_cull *cull, int32_t first, int32_t end,
                                         candidate_list *found, cull_layout layout) {
    int32_t *out = found->items;
    do {
        const int32_t count = min32(end - first, CULL_BLOCK);
        out = KERNEL(cull_block)(cull, first, count, out, layout);
        first += count;
    } while (first < end && out < found->items + ENOUGH_CANDIDATES);
    found->count = (int32_t)(out - found->items);
    return first;
}

KERNEL_FUNCTION int32_t KERNEL(cull_units)(const batch_cull *cull, int32_t first, int32_t end,
                                           candidate_list *found) {
    return KERNEL(cull_items)(cull, first, end, found, LAYOUT_UNITS);
}

KERNEL_FUNCTION int32_t KERNEL(cull_others)(const batch_cull *shared, int32_t first, int32_t end,
                                            candidate_list *found) {
    /* The compiler can keep copies in registers, since it sees that nothing changes them. */
    const batch_view view = *shared->view;
    const batch_moves moves = shared->moves ? *shared->moves : (batch_moves){.is_given = false};
    const batch_cull copy = {&view, shared->moves ? &moves : NULL, shared->layout, shared->centre,
                             shared->half};
    const batch_cull *cull = &copy;
    switch (cull->layout) {
    case LAYOUT_UNITS_ONE_SIZE:
        return KERNEL(cull_items)(cull, first, end, found, LAYOUT_UNITS_ONE_SIZE);
    case LAYOUT_FLOAT_ARRAYS:
        return KERNEL(cull_items)(cull, first, end, found, LAYOUT_FLOAT_ARRAYS);
    case LAYOUT_FLOAT_STRUCTS:
        return KERNEL(cull_items)(cull, first, end, found, LAYOUT_FLOAT_STRUCTS);
    default:
        return KERNEL(cull_items)(cull, first, end, found, LAYOUT_ANY);
    }
}

#undef CULL_STEP
#undef ALL_CLEAR
#undef quad
#undef QUAD_GAP
#undef QUAD_MAP
#undef QUAD_WITH
#undef QUAD_ZIP
