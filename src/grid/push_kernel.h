/* The arithmetic of push.h, a vector of pairs or items at a time. No include guard: see
 * simd/simd.h. */

typedef struct vec_lanes {
    vint x, y;
} vec_lanes;

/* length * share / WHOLE_SHARE, rounded up, for a length from 0 to 2^30. It is split in two so that
 * no product passes 32 bits. */
KERNEL_INLINE vint KERNEL(times_share)(vint length, vint share) {
    const vint low_bits = v_splat(WHOLE_SHARE - 1);
    const vint low = v_add(v_mul(v_and(length, low_bits), share), low_bits);
    return v_add(v_mul(v_shift_right(length, SHARE_BITS), share), v_shift_right(low, SHARE_BITS));
}

/* `length`, made negative where `sign` is. */
KERNEL_INLINE vint KERNEL(with_sign)(vint length, vint sign) {
    const vint negative = v_shift_right(sign, 31);
    return v_sub(v_xor(length, negative), negative);
}

/* Parting */

KERNEL_INLINE vint KERNEL(difference)(const grz_fixed *column, const pair_block *pairs, int32_t i) {
    return v_sub(v_gather(column, pairs->firsts + i), v_gather(column, pairs->seconds + i));
}

/* A short vector that is never zero on either axis, by a hash of each pair's ids. To name a pair
 * the other way round reverses it. */
KERNEL_INLINE vec_lanes KERNEL(tie_break)(const pair_block *pairs, int32_t i) {
    const vint golden = v_splat(-0x61c8864f);
    const vint a = v_gather(pairs->ids, pairs->firsts + i);
    const vint b = v_gather(pairs->ids, pairs->seconds + i);
    const vint mixed = v_mul(v_add(v_mul(v_min(a, b), golden), v_max(a, b)), golden);
    const vint hash = v_mul(v_xor(mixed, v_shift_right_unsigned(mixed, 15)), golden);
    const vint x = v_or(v_shift_right(hash, 28), v_splat(1));
    const vint y = v_or(v_shift_right(v_shift_left(hash, 4), 28), v_splat(1));
    return (vec_lanes){KERNEL(with_sign)(x, v_sub(a, b)), KERNEL(with_sign)(y, v_sub(a, b))};
}

/* Boxes part along the axis on which they overlap less. With equal centres they take either, or a
 * heap of tall boxes would spread into one long row. */
KERNEL_FUNCTION void KERNEL(part_boxes)(parting_block *out, const pair_block *pairs) {
    const item_columns items = *pairs->items;
    const vint zero = v_splat(0);
    for (int32_t i = 0; i < pairs->count; i += LANES) {
        const vint x = KERNEL(difference)(items.x, pairs, i);
        const vint y = KERNEL(difference)(items.y, pairs, i);
        const vint right = v_sub(v_gather(items.width, pairs->seconds + i), x);
        const vint down = v_sub(v_gather(items.height, pairs->seconds + i), y);
        const vint left = v_add(v_gather(items.width, pairs->firsts + i), x);
        const vint up = v_add(v_gather(items.height, pairs->firsts + i), y);
        const vec_lanes depth = {v_min(left, right), v_min(up, down)};
        vint across = v_greater(depth.y, depth.x);
        vec_lanes lean = {v_sub(left, right), v_sub(up, down)};

        const vint square = v_equal(depth.x, depth.y);
        const vec_lanes centred = {v_equal(left, right), v_equal(up, down)};
        if (UNLIKELY(v_any(v_or(square, v_select(across, centred.x, centred.y))))) {
            const vec_lanes coin = KERNEL(tie_break)(pairs, i);
            across = v_select(v_or(square, v_and(centred.x, centred.y)),
                              v_greater(v_abs(coin.x), v_splat(4)), across);
            lean = (vec_lanes){v_select(centred.x, coin.x, lean.x),
                               v_select(centred.y, coin.y, lean.y)};
        }
        const vint length = v_shift_left(v_select(across, depth.x, depth.y), PARTING_BITS);
        v_store(out->x + i, KERNEL(with_sign)(v_select(across, length, zero), lean.x));
        v_store(out->y + i, KERNEL(with_sign)(v_select(across, zero, length), lean.y));
    }
}

/* Doubles a vector that is not negative, and is below 2^23, until its longer side is from a half to
 * 1 as a normal. Floats hold such numbers exactly, and their exponents say how often to double. */
KERNEL_INLINE vec_lanes KERNEL(rough_normal)(vec_lanes a) {
    const vint longer = f_from_int(v_or(v_or(a.x, a.y), v_splat(1)));
    const vint doublings =
        v_sub(v_splat(FLOAT_BITS_OF_POWER(22)), v_and(longer, v_splat(-FLOAT_EXPONENT_ONE)));
    const vint x = v_round_float(v_add(f_from_int(a.x), doublings));
    const vint y = v_round_float(v_add(f_from_int(a.y), doublings));
    return (vec_lanes){v_shift_right(x, 23 - NORMAL_BITS), v_shift_right(y, 23 - NORMAL_BITS)};
}

/* Newton's method for a reciprocal square root, applied to the vector itself: n (3 - |n|^2) / 2.
 * Five steps bring a rough normal to a length from 1 - 1/8,000 up to 1, with no division. Each is a
 * pass of its own, since a CPU overlaps the rounds of a short loop far better than a long one's. */
KERNEL_INLINE void KERNEL(refine_normals)(int32_t *x, int32_t *y, int32_t count) {
    for (int32_t step = 0; step < 5; step++) {
        for (int32_t i = 0; i < count; i += LANES) {
            const vec_lanes n = {v_load(x + i), v_load(y + i)};
            const vint rest = v_sub(v_splat(3 << 2 * NORMAL_BITS), v_length_squared(n.x, n.y));
            const vint factor = v_shift_right(rest, NORMAL_BITS);
            v_store(x + i, v_shift_right(v_mul(n.x, factor), NORMAL_BITS + 1));
            v_store(y + i, v_shift_right(v_mul(n.y, factor), NORMAL_BITS + 1));
        }
    }
}

/* Circles that touch overlap, so they are parted by a unit more, and by enough to make up for a
 * normal that is a little short. */
KERNEL_FUNCTION void KERNEL(part_circles)(parting_block *out, const pair_block *pairs) {
    const item_columns items = *pairs->items;
    const int32_t count = pairs->count;
    parting_block normals;
    grz_fixed reaches[BLOCK_ITEMS];
    for (int32_t i = 0; i < count; i += LANES) {
        vec_lanes apart = {KERNEL(difference)(items.x, pairs, i),
                           KERNEL(difference)(items.y, pairs, i)};
        vint reach = v_add(v_gather(items.width, pairs->firsts + i),
                           v_gather(items.width, pairs->seconds + i));
        const vint centred = v_equal(v_or(apart.x, apart.y), v_splat(0));
        if (UNLIKELY(v_any(centred))) {
            /* They pretend to be a little apart, and as much larger. */
            const vec_lanes coin = KERNEL(tie_break)(pairs, i);
            apart =
                (vec_lanes){v_select(centred, coin.x, apart.x), v_select(centred, coin.y, apart.y)};
            reach = v_add(reach, v_and(centred, v_add(v_abs(coin.x), v_abs(coin.y))));
        }
        const vec_lanes normal = KERNEL(rough_normal)((vec_lanes){v_abs(apart.x), v_abs(apart.y)});
        v_store(normals.x + i, normal.x);
        v_store(normals.y + i, normal.y);
        v_store(out->x + i, v_shift_left(apart.x, PARTING_BITS));
        v_store(out->y + i, v_shift_left(apart.y, PARTING_BITS));
        v_store(reaches + i, v_shift_left(v_add(reach, v_splat(1)), PARTING_BITS));
    }
    KERNEL(refine_normals)(normals.x, normals.y, count);
    for (int32_t i = 0; i < count; i += LANES) {
        const vec_lanes apart = {v_load(out->x + i), v_load(out->y + i)};
        const vec_lanes normal = {v_shift_left(v_load(normals.x + i), SHARE_BITS - NORMAL_BITS),
                                  v_shift_left(v_load(normals.y + i), SHARE_BITS - NORMAL_BITS)};
        const vint distance = v_add(KERNEL(times_share)(v_abs(apart.x), normal.x),
                                    KERNEL(times_share)(v_abs(apart.y), normal.y));
        const vint depth = v_sub(v_load(reaches + i), distance);
        const vint length = v_add(depth, v_shift_right(depth, 12));
        v_store(out->x + i, KERNEL(with_sign)(KERNEL(times_share)(length, normal.x), apart.x));
        v_store(out->y + i, KERNEL(with_sign)(KERNEL(times_share)(length, normal.y), apart.y));
    }
}

/* Adding up. This uses no vint, but gains from each CPU's own instructions. */

KERNEL_FUNCTION void KERNEL(push_evenly)(item_pushes *pushes, const pair_block *pairs,
                                         const parting_block *partings) {
    const pair_block of = *pairs;
    split_push halves[BLOCK_ITEMS];
    for (int32_t i = 0; i < of.count; i++) {
        halves[i] = split_of(partings->x[i], partings->y[i]);
    }
    for (int32_t i = 0; i < of.count; i++) {
        add_push(&pushes[of.firsts[i]], &halves[i], 0);
        add_push(&pushes[of.seconds[i]], &halves[i], REVERSED);
    }
}

/* Settling */

/* One axis of a vector of items. */
typedef struct axis_lanes {
    vint forward, back; /* the sums of the pushes */
    vint wish;
} axis_lanes;

/* How much of the wish is taken back: half of what opposes it, since more would overshoot and
 * jitter. Scaled by `heading`, this part of the direction of the wish, it stops a diagonal move as
 * soon as any other. */
KERNEL_INLINE vint KERNEL(brake_of)(axis_lanes axis, vint heading, int32_t step_bits) {
    const int32_t bits = PUSH_BITS + step_bits;
    const vint against = v_select(v_greater(axis.wish, v_splat(0)), axis.back, axis.forward);
    const vint half_heading = v_shift_left(heading, SHARE_BITS - NORMAL_BITS - 1);
    const vint fine = v_add(KERNEL(times_share)(against, half_heading), v_splat((1 << bits) - 1));
    const vint brake = v_shift_left(v_shift_right(fine, bits), step_bits);
    return KERNEL(with_sign)(v_min(v_abs(axis.wish), brake), axis.wish);
}

/* A push is rounded down, so that a squeezed item comes to rest. But if nothing opposes it and the
 * item is `idle`, it is rounded up, so that a crowd with room ends with no overlap at all. */
KERNEL_INLINE vint KERNEL(push_of)(axis_lanes axis, vint gain, vint idle, int32_t step_bits) {
    const int32_t bits = PUSH_BITS + step_bits;
    const vint net = v_sub(axis.forward, axis.back);
    const vint unopposed = v_and(v_equal(v_min(axis.forward, axis.back), v_splat(0)), idle);
    const vint fine =
        v_add(KERNEL(times_share)(v_abs(net), gain), v_and(unopposed, v_splat((1 << bits) - 1)));
    return KERNEL(with_sign)(v_shift_left(v_shift_right(fine, bits), step_bits), net);
}

/* Returns false, and writes nothing, if all the items are idle. */
KERNEL_INLINE bool KERNEL(find_headings)(int32_t *x, int32_t *y, const grz_fixed *dx,
                                         const grz_fixed *dy, int32_t count) {
    vint any = v_splat(0);
    for (int32_t i = 0; i < count; i += LANES) {
        any = v_or(any, v_or(v_load(dx + i), v_load(dy + i)));
    }
    if (!v_any(any)) {
        return false;
    }
    for (int32_t i = 0; i < count; i += LANES) {
        const vec_lanes rough =
            KERNEL(rough_normal)((vec_lanes){v_abs(v_load(dx + i)), v_abs(v_load(dy + i))});
        v_store(x + i, rough.x);
        v_store(y + i, rough.y);
    }
    KERNEL(refine_normals)(x, y, count);
    return true;
}

/* gain_for of each lane. The `usual` ones, of few pushes, spare most items a division. */
KERNEL_INLINE vint KERNEL(gains_for)(vint counts, const int32_t *usual, settle_rule rule) {
    int32_t values[LANES];
    v_store(values, counts);
    if (LIKELY(!v_any(v_and(counts, v_splat(-FEW_PUSHES))))) {
        return v_gather(usual, values);
    }
    KEEP_ROLLED
    for (int32_t i = 0; i < LANES; i++) {
        values[i] = gain_for(values[i], rule);
    }
    return v_load(values);
}

KERNEL_FUNCTION void KERNEL(settle_pushes)(const item_pushes *pushes, int32_t count,
                                           settle_rule rule, grz_fixed *dx, grz_fixed *dy) {
    const uint8_t *counts = (const uint8_t *)&pushes->count;
    const vstructs forwards =
        v_plan_structs((struct_fields){(const uint8_t *)&pushes->sums[0], counts, sizeof *pushes});
    const vstructs backs =
        v_plan_structs((struct_fields){(const uint8_t *)&pushes->sums[2], counts, sizeof *pushes});
    int32_t usual[FEW_PUSHES];
    for (int32_t n = 0; n < FEW_PUSHES; n++) {
        usual[n] = gain_for(n, rule);
    }
    int32_t heading_x[BLOCK_ITEMS];
    int32_t heading_y[BLOCK_ITEMS];
    const bool walking = KERNEL(find_headings)(heading_x, heading_y, dx, dy, count);
    for (int32_t i = 0; i < count; i += LANES) {
        vint forward[3];
        vint back[3];
        v_load_structs(&forwards, (size_t)i, forward);
        v_load_structs(&backs, (size_t)i, back);
        const axis_lanes x = {forward[0], back[0], v_load(dx + i)};
        const axis_lanes y = {forward[1], back[1], v_load(dy + i)};
        vec_lanes move = {x.wish, y.wish};
        if (walking) {
            move.x = v_sub(move.x, KERNEL(brake_of)(x, v_load(heading_x + i), rule.step_bits));
            move.y = v_sub(move.y, KERNEL(brake_of)(y, v_load(heading_y + i), rule.step_bits));
        }
        const vint gain = KERNEL(gains_for)(forward[2], usual, rule);
        const vint idle = v_equal(v_or(x.wish, y.wish), v_splat(0));
        v_store(dx + i, v_add(move.x, KERNEL(push_of)(x, gain, idle, rule.step_bits)));
        v_store(dy + i, v_add(move.y, KERNEL(push_of)(y, gain, idle, rule.step_bits)));
    }
}
