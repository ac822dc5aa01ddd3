/* The arithmetic of separation, which knows nothing of how the pairs are found.
 *
 * Each overlapping pair shares its minimum translation between its two items. An item adds its
 * shares up, and takes 2 / (n + 1) of the sum of n of them: Jacobi iteration with constraint
 * averaging. A lone pair is parted at once, and a packed crowd never overshoots by as much as it
 * corrects, so it does not oscillate. The sums are integers, so no order of the pairs changes them.
 *
 * Pushes alone cannot hold up a crowd that keeps walking inward. The pressure adds up from row to
 * row, and the middle collapses. So an item's own move is also braked by the strongest push that
 * opposes it: those behind then queue, and overlap no more than those in front. */
#ifndef GRAZE_SRC_GRID_PUSH_H
#define GRAZE_SRC_GRID_PUSH_H

#include "base/vec.h"

enum {
    PUSH_BITS = 8,      /* pushes have this many more bits of fraction than a unit */
    FRACTION_BITS = 16, /* of scales and shares */
    WHOLE_SHARE = 1 << FRACTION_BITS,
    IMMOVABLE = 0 /* in place of a weight */
};

/* The move of a pair's first item that would part them: `direction` times `scale`. */
typedef struct parting {
    vec direction;
    int64_t scale;
} parting;

/* Bits that belong to a pair, whichever way round it is named, to decide what geometry cannot. */
static inline uint32_t pair_coin(int32_t a, int32_t b) {
    const uint32_t golden = 0x9e3779b1U;
    const uint32_t mixed = ((uint32_t)min32(a, b) * golden + (uint32_t)max32(a, b)) * golden;
    return (mixed ^ mixed >> 15) * golden >> 16;
}

/* length / sqrt(squared) with FRACTION_BITS of fraction, less than 1/32,768 of itself too small,
 * but for its last bit. `squared` is from 1 up to 2^46. It is a look-up and one step of Newton's
 * method for the reciprocal square root, which needs no division. */
ALWAYS_INLINE int64_t over_root(grz_fixed length, int64_t squared) {
    /* 2^15 / sqrt(u) in the middle of each 128th of u, from 1/4 up to 1. */
    static const uint16_t seeds[96] = {
        65030, 64052, 63117, 62222, 61363, 60540, 59748, 58987, 58254, 57548, 56867, 56210,
        55574, 54960, 54366, 53791, 53233, 52693, 52169, 51660, 51165, 50685, 50218, 49763,
        49321, 48890, 48470, 48061, 47663, 47273, 46894, 46523, 46161, 45807, 45462, 45124,
        44793, 44470, 44153, 43843, 43540, 43243, 42951, 42666, 42386, 42112, 41843, 41579,
        41320, 41065, 40816, 40571, 40330, 40093, 39861, 39632, 39408, 39187, 38970, 38756,
        38546, 38340, 38136, 37936, 37739, 37545, 37354, 37166, 36980, 36798, 36618, 36441,
        36266, 36093, 35924, 35756, 35591, 35428, 35267, 35109, 34953, 34798, 34646, 34496,
        34347, 34201, 34056, 33913, 33772, 33633, 33496, 33360, 33225, 33093, 32962, 32832};
    const int32_t doublings = (48 - bit_length((uint64_t)squared)) / 2;
    const int64_t u = squared << 2 * doublings >> 18; /* with 30 bits of fraction */
    const int64_t seed = seeds[(u >> 23) - 32];
    const int64_t root = seed * (((INT64_C(3) << 60) - u * seed * seed) >> 30) >> 16;
    return length * root >> (54 - FRACTION_BITS - doublings);
}

/* Whether two circles overlap, given the first's centre less the second's and the sum of their
 * radii. Circles that touch overlap, so they are parted by a little more. */
ALWAYS_INLINE bool part_circles(parting *out, vec apart, grz_fixed reach, int32_t a, int32_t b) {
    if (vec_dot(apart, apart) > (int64_t)reach * reach) {
        return false;
    }
    if (UNLIKELY(vec_is_zero(apart))) {
        const uint32_t coin = pair_coin(a, b);
        const vec nudge = {(int32_t)(coin & 14) - 7, (int32_t)(coin >> 4 & 14) - 7};
        apart = a < b ? nudge : vec_negate(nudge);
        reach += 10; /* the longest nudge */
    }
    const grz_fixed rounding = 1 + (reach >> 13);
    *out = (parting){apart, over_root(reach + rounding, vec_dot(apart, apart)) - WHOLE_SHARE};
    return true;
}

/* Whether two boxes overlap. They are parted along the axis on which they overlap less. */
ALWAYS_INLINE bool part_boxes(parting *out, aabb first, aabb second, int32_t a, int32_t b) {
    const vec forward = vec_sub(second.max, first.min);
    const vec back = vec_sub(first.max, second.min);
    const vec depth = {min32(forward.x, back.x), min32(forward.y, back.y)};
    const grz_fixed least = min32(depth.x, depth.y);
    if (least <= 0) {
        return false;
    }
    const bool across = UNLIKELY(depth.x == depth.y) ? pair_coin(a, b) & 1 : depth.x < depth.y;
    const grz_fixed lean = across ? back.x - forward.x : back.y - forward.y;
    const bool ahead = UNLIKELY(lean == 0) ? (pair_coin(a, b) >> 1 & 1) == (a < b) : lean > 0;
    const int32_t sign = ahead ? 1 : -1;
    *out = (parting){{across ? sign : 0, across ? 0 : sign}, (int64_t)least << FRACTION_BITS};
    return true;
}

/* An item's share of a parting, by its weight and the other's. */
static inline int32_t share_of(grz_fixed weight, grz_fixed other) {
    return weight == IMMOVABLE ? 0
           : other == IMMOVABLE
               ? WHOLE_SHARE
               : (int32_t)ceil_div((int64_t)other << FRACTION_BITS, (int64_t)weight + other);
}

ALWAYS_INLINE vec push_of(parting part, int32_t share) {
    const int64_t scale = (part.scale * share + WHOLE_SHARE - 1) >> FRACTION_BITS;
    const int64_t surplus = 1 << (FRACTION_BITS - PUSH_BITS);
    return (vec){(int32_t)(part.direction.x * scale / surplus),
                 (int32_t)(part.direction.y * scale / surplus)};
}

/* The pushes on an item along one axis. It starts from zero. */
typedef struct axis_pushes {
    int64_t sum;
    int32_t least, most;
} axis_pushes;

typedef struct item_pushes {
    axis_pushes x, y;
    int32_t count;
} item_pushes;

ALWAYS_INLINE void add_axis_push(axis_pushes *axis, int32_t push) {
    axis->sum += push;
    axis->least = min32(axis->least, push);
    axis->most = max32(axis->most, push);
}

ALWAYS_INLINE void add_push(item_pushes *pushes, vec push) {
    add_axis_push(&pushes->x, push.x);
    add_axis_push(&pushes->y, push.y);
    pushes->count++;
}

/* The part of its sums that an item takes. `firmness` is up to WHOLE_SHARE. */
static inline int32_t push_gain(const item_pushes *pushes, int32_t firmness) {
    return 2 * firmness / (pushes->count + 1);
}

/* The move that an item should make along an axis, in multiples of 2^step_bits units, if it wanted
 * to go by `wish`. A push is rounded down, so that a squeezed item comes to rest. But one that
 * nothing opposes is rounded up, so that a crowd with room ends with no overlap at all. */
ALWAYS_INLINE grz_fixed settle_axis(const axis_pushes *axis, int32_t gain, grz_fixed wish,
                                    int32_t step_bits) {
    const int32_t step = 1 << step_bits;
    const int32_t against = wish > 0 ? -axis->least : axis->most;
    const int32_t steps_back = (against + (step << PUSH_BITS) - 1) >> (PUSH_BITS + step_bits);
    const grz_fixed brake = clamp32(wish, -steps_back * step, steps_back * step);

    const int32_t bits = PUSH_BITS + FRACTION_BITS + step_bits;
    const bool unopposed = ((axis->least == 0) | (axis->most == 0)) & (brake == 0);
    const int64_t rounding = ((INT64_C(1) << bits) - 1) * unopposed;
    const int64_t steps = (abs64(axis->sum) * gain + rounding) >> bits;
    return wish - brake + (grz_fixed)negate_if(axis->sum >> 63, steps) * step;
}

#endif
