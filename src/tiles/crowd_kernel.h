/* A run of bodies, moved by their zones. No include guard: see simd/simd.h. */

/* One axis of a few bodies, seen in their direction of travel. The masks are -1 for yes. */
typedef struct KERNEL(axis_lanes) {
    vint backward;  /* mask: toward lower numbers */
    vint speed;     /* the length of the move */
    vint gap;       /* from the front to the next line between cells */
    vint to_leave;  /* from the back to the end of its cell */
    vint back_cell; /* the column or row of the back */
    vint middle;    /* how many more the body covers */
    vint enters;    /* mask: the front crosses that line */
    vint unfit;     /* negative if the body has no area, goes too far or is not inside the map */
} KERNEL(axis_lanes);

/* The cell that holds an offset, and in `rest` how far into that cell it is. */
KERNEL_INLINE vint KERNEL(divide_by_tile)(const crowd_axis *axis, vint offset, vint *rest) {
    const vint tile = v_splat(axis->tile);
    const vint last = v_splat(axis->tile - 1);
    const vint shifted = v_shift_right(offset, axis->shift);
    if (axis->reciprocal == 0) {
        *rest = v_and(offset, last);
        return shifted;
    }
    const vint guess =
        v_shift_right_unsigned(v_mul(shifted, v_splat(axis->reciprocal)), RECIPROCAL_BITS);
    const vint over = v_sub(offset, v_mul(guess, tile));
    const vint short_by_one = v_greater(over, last);
    *rest = v_sub(over, v_and(short_by_one, tile));
    return v_sub(guess, short_by_one);
}

KERNEL_INLINE KERNEL(axis_lanes)
    KERNEL(read_axis)(const crowd_axis *axis, vint at, vint size, vint by) {
    const vint zero = v_splat(0);
    const vint one = v_splat(1);
    const vint last = v_splat(axis->tile - 1);
    const vint low = v_sub(at, v_splat(axis->origin));
    const vint high = v_add(low, v_sub(size, one));
    vint low_rest;
    vint high_rest;
    const vint low_cell = KERNEL(divide_by_tile)(axis, low, &low_rest);
    const vint high_cell = KERNEL(divide_by_tile)(axis, high, &high_rest);

    KERNEL(axis_lanes) lanes;
    lanes.backward = v_greater(zero, by);
    lanes.speed = v_abs(by);
    lanes.gap = v_select(lanes.backward, low_rest, v_sub(last, high_rest));
    lanes.to_leave = v_add(v_select(lanes.backward, high_rest, v_sub(last, low_rest)), one);
    lanes.back_cell = v_select(lanes.backward, high_cell, low_cell);
    lanes.middle = v_sub(high_cell, low_cell);
    lanes.enters = v_greater(lanes.speed, lanes.gap);
    const vint outside = v_or(v_add(low, v_min(by, zero)),
                              v_sub(v_splat(axis->length - 1), v_add(high, v_max(by, zero))));
    lanes.unfit = v_or(v_or(outside, v_sub(size, one)), v_sub(v_splat(axis->tile), lanes.speed));
    return lanes;
}

/* `bits` in the lanes of a mask. */
KERNEL_INLINE vint KERNEL(bits_if)(vint mask, int32_t bits) {
    return v_and(mask, v_splat(bits));
}

/* A mask of the lanes in which two words have no bit in common. */
KERNEL_INLINE vint KERNEL(share_none)(vint a, vint b) {
    return v_equal(v_and(a, b), v_splat(0));
}

/* Of the zones along one axis, which are `apart` bits apart, those that the body has. */
KERNEL_INLINE vint KERNEL(zones_had)(const KERNEL(axis_lanes) * lanes, int32_t back,
                                     int32_t apart) {
    const vint middle = KERNEL(bits_if)(v_greater(lanes->middle, v_splat(0)), back << apart);
    return v_or(v_or(v_splat(back), middle), KERNEL(bits_if)(lanes->enters, back << 2 * apart));
}

/* Works out where the bodies' zones lie, and which of them would stop each. */
KERNEL_FUNCTION void KERNEL(plan_run)(const crowd_map *map, const crowd_run *run, int32_t count,
                                      crowd_plan *plan) {
    const crowd_axis x_axis = map->x;
    const crowd_axis y_axis = map->y;
    const vint columns = v_splat(map->columns);
    const item_run *bodies = &run->bodies;
    vint any_wide = v_splat(0);
    for (int32_t i = 0; i < count; i += LANES) {
        const KERNEL(axis_lanes) x = KERNEL(read_axis)(
            &x_axis, v_load(bodies->x + i), v_load(bodies->width + i), v_load(run->moves.x + i));
        const KERNEL(axis_lanes) y = KERNEL(read_axis)(
            &y_axis, v_load(bodies->y + i), v_load(bodies->height + i), v_load(run->moves.y + i));
        const vint unfit = v_or(v_shift_right(v_or(x.unfit, y.unfit), 31),
                                v_equal(v_load(run->moves.layers + i), v_splat(0)));

        /* A body that is unfit reads the map's first cell alone, and has no zones. */
        const vint x_beyond = v_and_not(v_sub(x.middle, x.enters), unfit);
        const vint y_beyond = v_and_not(v_sub(y.middle, y.enters), unfit);
        const vint x_step = v_min(x_beyond, v_splat(1));
        const vint y_step = v_and(v_greater(y_beyond, v_splat(0)), columns);
        any_wide = v_or(any_wide, v_or(x_beyond, y_beyond));
        v_store(plan->back + i, v_and_not(v_add(v_mul(y.back_cell, columns), x.back_cell), unfit));
        v_store(plan->x_step + i, v_sub(v_xor(x_step, x.backward), x.backward));
        v_store(plan->y_step + i, v_sub(v_xor(y_step, y.backward), y.backward));
        v_store(plan->beyond + i, v_or(x_beyond, v_shift_left(y_beyond, BEYOND_BITS)));
        const vint had = v_and(KERNEL(zones_had)(&x, BACK_COLUMN * BOTH_HALVES, 1),
                               KERNEL(zones_had)(&y, BACK_ROW * BOTH_HALVES, 3));
        v_store(plan->had + i, v_and_not(had, unfit));

        /* Times, each multiplied by both speeds. The low half of a word is the zones that stop
         * the straight line, and the high half those that stop the slide after the other axis. */
        const vint x_enters = v_mul(x.gap, y.speed);
        const vint y_enters = v_mul(y.gap, x.speed);
        const vint y_first = v_greater(x_enters, y_enters);
        const vint back_row_held = v_greater(v_mul(y.to_leave, x.speed), x_enters);
        const vint back_column_held = v_greater(v_mul(x.to_leave, y.speed), y_enters);
        const vint walls =
            v_or(v_or(v_splat(ZONE_NM * BOTH_HALVES), KERNEL(bits_if)(y_first, ZONE_NN)),
                 v_or(KERNEL(bits_if)(back_row_held, ZONE_NB),
                      KERNEL(bits_if)(v_greater(y.to_leave, y.gap), ZONE_NB << HALF_BITS)));
        const vint floors =
            v_or(v_or(v_splat(ZONE_MN * BOTH_HALVES), v_and_not(v_splat(ZONE_NN), y_first)),
                 v_or(KERNEL(bits_if)(back_column_held, ZONE_BN),
                      KERNEL(bits_if)(v_greater(x.to_leave, x.gap), ZONE_BN << HALF_BITS)));
        v_store(plan->walls + i, walls);
        v_store(plan->floors + i, floors);
        v_store(plan->x_gap + i, v_sub(v_xor(x.gap, x.backward), x.backward));
        v_store(plan->y_gap + i, v_sub(v_xor(y.gap, y.backward), y.backward));
    }
    plan->wide = v_any(v_and_not(any_wide, v_splat(1)));
}

/* Moves the bodies whose zones are all plain, and marks the rest. */
KERNEL_FUNCTION void KERNEL(settle_run)(const crowd_plan *plan, int32_t nudge_sides, int32_t count,
                                        crowd_run *run) {
    const vint zero = v_splat(0);
    int32_t left_count = 0;
    for (int32_t i = 0; i < count; i += LANES) {
        const vint had = v_load(plan->had + i);
        const vint zones = v_and(v_load(plan->zones + i), had);
        const vint for_slide = v_shift_left(zones, HALF_BITS);
        const vint walls = v_load(plan->walls + i);
        const vint floors = v_load(plan->floors + i);
        const vint no_wall = KERNEL(share_none)(zones, walls);
        const vint no_floor = KERNEL(share_none)(zones, floors);

        /* The wall comes first unless y enters first, which is when NN counts as a wall. */
        const vint x_first = KERNEL(share_none)(walls, v_splat(ZONE_NN));
        const vint wall_first = v_and_not(v_or(no_floor, x_first), no_wall);
        const vint floor_first = v_xor(v_or(no_floor, wall_first), v_splat(-1));
        const vint x_blocked =
            v_or(wall_first, v_and_not(floor_first, KERNEL(share_none)(for_slide, walls)));
        const vint y_blocked =
            v_or(floor_first, v_and_not(wall_first, KERNEL(share_none)(for_slide, floors)));

        /* The side toward lower numbers is half of the other, so the sign of a move picks it. */
        const vint dx = v_load(run->moves.x + i);
        const vint dy = v_load(run->moves.y + i);
        const vint x_side = v_add(v_splat(GRZ_RIGHT), v_shift_right(dx, 31));
        const vint y_side =
            v_sub(v_splat(GRZ_DOWN), KERNEL(bits_if)(v_shift_right(dy, 31), GRZ_UP));
        const vint sides = v_or(v_and(x_blocked, x_side), v_and(y_blocked, y_side));
        const vint trouble = v_or(v_and(zones, v_splat(START_ZONES | ALL_ZONES * CELL_ODD)),
                                  v_and(sides, v_splat(nudge_sides)));
        const vint done = v_and_not(v_equal(trouble, zero), v_equal(had, zero));
        const vint x_travel = v_select(x_blocked, v_load(plan->x_gap + i), dx);
        const vint y_travel = v_select(y_blocked, v_load(plan->y_gap + i), dy);
        v_store(run->bodies.x + i, v_add(v_load(run->bodies.x + i), v_and(x_travel, done)));
        v_store(run->bodies.y + i, v_add(v_load(run->bodies.y + i), v_and(y_travel, done)));
        v_store(run->outcome + i, sides);
        for (uint32_t left = v_signs(v_equal(done, zero)); left; left &= left - 1) {
            run->left[left_count] = i + lowest_bit(left);
            left_count += run->left[left_count] < count;
        }
    }
    run->left_count = left_count;
}

/* Takes the zones from the bodies whose move reaches a box, which leaves them to grzi_move. */
KERNEL_FUNCTION void KERNEL(leave_near)(const crowd_run *run, aabb box, int32_t count,
                                        crowd_plan *plan) {
    const item_run *bodies = &run->bodies;
    for (int32_t i = 0; i < count; i += LANES) {
        const vint x = v_load(bodies->x + i);
        const vint y = v_load(bodies->y + i);
        const vint x_gap = v_max(v_sub(x, v_splat(box.max.x)),
                                 v_sub(v_splat(box.min.x), v_add(x, v_load(bodies->width + i))));
        const vint y_gap = v_max(v_sub(y, v_splat(box.max.y)),
                                 v_sub(v_splat(box.min.y), v_add(y, v_load(bodies->height + i))));
        const vint clear = v_or(v_greater(x_gap, v_abs(v_load(run->moves.x + i))),
                                v_greater(y_gap, v_abs(v_load(run->moves.y + i))));
        v_store(plan->had + i, v_and(v_load(plan->had + i), clear));
    }
}
