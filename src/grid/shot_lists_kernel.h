/* The passes of shot_lists.c. No include guard: see simd/simd.h. */

/* Along one axis, the first cell of a window, and how many follow it. */
KERNEL_INLINE void KERNEL(window_of)(const cell_lists *lists, vint low, vint size, vint out[2]) {
    const vint pad = v_splat(lists->pad);
    const vint last = v_shift_right(v_sub(v_add(low, size), pad), lists->cells.shift);
    out[0] = v_shift_right(v_add(low, pad), lists->cells.shift);
    out[1] = v_max(v_sub(last, out[0]), v_splat(0));
}

/* Gives each shot its path, key and window, which has no rows if the lists are not for it. Returns
 * the most rows that any has. */
KERNEL_FUNCTION int32_t KERNEL(frame_paths)(list_walk *RESTRICT walk,
                                            const shot_block *RESTRICT block,
                                            const grid_block *paths, grz_fixed margin,
                                            grz_fixed max_extent) {
    const cell_lists lists = walk->lists;
    const item_columns shots = block->shots.items;
    const item_columns bounds = paths->items;
    const int32_t count = round_up(paths->count, LANES);
    vint most_rows = v_splat(0);
    for (int32_t i = 0; i < count; i += LANES) {
        const item_lanes boxes = KERNEL(load_items)(&bounds, GRZ_BOXES, i);
        vint x[2];
        vint y[2];
        KERNEL(window_of)(&lists, boxes.x, boxes.width, x);
        KERNEL(window_of)(&lists, boxes.y, boxes.height, y);
        const vint skipped = v_or(v_equal(v_load(bounds.layers + i), v_splat(0)),
                                  v_greater(KERNEL(extent)(GRZ_BOXES, boxes), v_splat(max_extent)));
        const vint rows = v_and_not(v_add(y[1], v_splat(1)), skipped);
        const vint corner = v_add(v_mul(y[0], v_splat(lists.cells.stride)), x[0]);
        const vint reach =
            v_add(v_load(shots.width + i), v_splat(margin + FLOAT_SLACK + (1 << COARSE_BITS) - 1));
        v_store(walk->keys + i, v_or(v_shift_left(v_shift_right(reach, COARSE_BITS), 16),
                                     v_add(v_ramp(), v_splat(i))));
        v_store(walk->top_rows + i, v_add(v_shift_left(corner, COLUMN_BITS), x[1]));
        v_store(walk->row_counts + i, rows);
        most_rows = v_max(most_rows, rows);
    }
    for (int32_t i = 0; i < count; i++) {
        int32_t *path = walk->paths[i].values;
        path[0] = shots.x[i];
        path[1] = shots.y[i];
        path[2] = block->dx[i] | 1; /* never no move at all, which would reject nothing */
        path[3] = block->dy[i];
    }
    return v_greatest(most_rows);
}

/* Negative where a path surely passes a circle by. The squared distance from its centre to the path
 * has a part across the path, and a part beyond either end. Both are scaled by the squared length
 * of the move, which saves a division. */
KERNEL_INLINE vint KERNEL(passes_by)(const vint path[4], vint keys, const vint circle[4]) {
    const vint x = f_from_int(v_sub(circle[0], path[0]));
    const vint y = f_from_int(v_sub(circle[1], path[1]));
    const vint dx = f_from_int(path[2]);
    const vint dy = f_from_int(path[3]);
    const vint reach =
        f_from_int(v_add(circle[2], v_shift_left(v_shift_right_unsigned(keys, 16), COARSE_BITS)));
    const vint speed = f_add(f_mul(dx, dx), f_mul(dy, dy));
    const vint ahead = f_add(f_mul(x, dx), f_mul(y, dy));
    const vint aside = f_sub(f_mul(x, dy), f_mul(y, dx));
    /* Floats that are not negative are in the order of their bits. */
    const vint behind = v_xor(ahead, v_splat(INT32_MIN));
    const vint beyond = v_max(v_max(behind, f_sub(ahead, speed)), v_splat(0));
    return f_sub_square(f_sub_square(f_mul(f_mul(reach, reach), speed), aside), beyond);
}

KERNEL_INLINE void KERNEL(keep_keyed)(keyed_words *to, vint words, vint keys, uint32_t bits) {
    v_store_kept(to->words + to->count, words, bits);
    v_store_kept(to->keys + to->count, keys, bits);
    to->count += v_count_lanes(bits);
}

/* Empties a list, which a pass then fills again with no more than it has read. Returns how many it
 * had. Those are padded with zeros. */
KERNEL_INLINE ptrdiff_t KERNEL(start_pass)(keyed_words *list) {
    const ptrdiff_t count = list->count;
    v_store(list->words + count, v_splat(0));
    v_store(list->keys + count, v_splat(0));
    list->count = 0;
    return count;
}

/* Tests each cursor's shot against the first item of its list, and leaves it the rest. */
KERNEL_INLINE void KERNEL(advance_shots)(list_walk *walk, keyed_words *cursors) {
    const cell_lists lists = walk->lists;
    const ptrdiff_t count = KERNEL(start_pass)(cursors);
    if (walk->found_count + count > FOUND_CAPACITY) {
        flush_shots(walk);
    }
    int32_t found = walk->found_count;
    for (ptrdiff_t i = 0; i < count; i += LANES) {
        vint circles[4];
        vint paths[4];
        v_gather_fours(circles, lists.items, cursors->words + i);
        v_gather_fours(paths, walk->paths, cursors->keys + i);
        const vint list = v_load(cursors->words + i);
        const vint keys = v_load(cursors->keys + i);
        const vint item = KERNEL(list_item)(list);
        const uint32_t bits =
            v_signs(v_and_not(v_sub(v_splat(0), item), KERNEL(passes_by)(paths, keys, circles)));
        v_store_kept(walk->found + found, KERNEL(tagged)(item, KERNEL(tag_of)(keys)), bits);
        found += v_count_lanes(bits);
        const vint links = KERNEL(list_link)(list);
        KERNEL(keep_keyed)
        (cursors, KERNEL(start_look_up)(lists.links, links), keys, KERNEL(positive_lanes)(links));
    }
    walk->found_count = found;
    KERNEL(finish_look_ups)(lists.links, cursors->words, cursors->count);
}

/* Puts a cursor on the list of each row's next cell, and keeps the rows that have more cells. */
KERNEL_INLINE void KERNEL(advance_rows)(const list_walk *walk, keyed_words *rows,
                                        keyed_words *cursors) {
    const int32_t *heads = walk->lists.heads;
    const vint last_bucket = v_splat(walk->lists.cells.size - 1);
    const ptrdiff_t count = KERNEL(start_pass)(rows);
    for (ptrdiff_t i = 0; i < count; i += LANES) {
        const vint row = v_load(rows->words + i);
        const vint keys = v_load(rows->keys + i);
        int32_t buckets[LANES];
        v_store(buckets, v_and(v_shift_right(row, COLUMN_BITS), last_bucket));
        const vint lists = v_gather(heads, buckets);
        const uint32_t present = KERNEL(positive_lanes)(v_shift_right_unsigned(keys, 16));
        KERNEL(keep_keyed)
        (cursors, lists, keys, KERNEL(positive_lanes)(KERNEL(list_item)(lists)) & present);
        const vint cells_left = v_and(row, v_splat((1 << COLUMN_BITS) - 1));
        KERNEL(keep_keyed)
        (rows, v_add(row, v_splat((1 << COLUMN_BITS) - 1)), keys,
         KERNEL(positive_lanes)(cells_left));
    }
}

KERNEL_FUNCTION void KERNEL(walk_windows)(list_walk *walk, int32_t count, int32_t row_count) {
    VECTOR_ALIGNED int32_t row_arrays[2][BLOCK_ITEMS + MAX_LANES];
    VECTOR_ALIGNED int32_t cursor_arrays[2][FOUND_CAPACITY + MAX_LANES];
    keyed_words rows = {row_arrays[0], row_arrays[1], 0};
    keyed_words cursors = {cursor_arrays[0], cursor_arrays[1], 0};
    int32_t row = 0;
    while (row < row_count || rows.count > 0 || cursors.count > 0) {
        if (rows.count == 0 && row < row_count) {
            const vint down = v_splat(row * walk->lists.cells.stride << COLUMN_BITS);
            for (int32_t i = 0; i < count; i += LANES) {
                KERNEL(keep_keyed)
                (&rows, v_add(v_load(walk->top_rows + i), down), v_load(walk->keys + i),
                 v_signs(v_sub(v_splat(row), v_load(walk->row_counts + i))));
            }
            row++;
        }
        /* Cursors gather while there is room, since long passes are the quickest. */
        if (rows.count > 0 && cursors.count + rows.count <= FOUND_CAPACITY) {
            KERNEL(advance_rows)(walk, &rows, &cursors);
        } else {
            KERNEL(advance_shots)(walk, &cursors);
        }
    }
}
