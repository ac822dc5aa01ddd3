#include "grid/push.h"

/* A push as how far it goes in each of the four directions, which a compiler makes one vector. */
typedef struct split_push {
    int32_t ways[4];
} split_push;

ALWAYS_INLINE split_push split_of(int32_t x, int32_t y) {
    return (split_push){{max32(x, 0), max32(y, 0), max32(-x, 0), max32(-y, 0)}};
}

enum { REVERSED = 2 }; /* in quarter turns */

ALWAYS_INLINE void add_push(item_pushes *RESTRICT pushes, const split_push *RESTRICT push,
                            int32_t turn) {
    for (int32_t i = 0; i < 4; i++) {
        pushes->sums[i] = min32(pushes->sums[i] + push->ways[(i + turn) % 4], MOST_PUSH);
    }
    pushes->count++;
}

/* Circles' normals have this many bits of fraction, which leaves v_length_squared room. */
enum { NORMAL_BITS = 14 };

enum { FEW_PUSHES = 16 }; /* a power of two */

/* The share of the sum of `count` pushes that an item takes. */
static inline int32_t gain_for(int32_t count, settle_rule rule) {
    return 2 * rule.firmness / (max32(count, 1) + 1);
}

#define vec_lanes KERNEL(vec)
#define axis_lanes KERNEL(axis)

#define WIDE_KERNEL
#define KERNEL_FILE "grid/push_kernel.h"
#include "simd/each_cpu.h"

void grzi_part_pairs(parting_block *out, const pair_block *pairs) {
    DEBUG_ASSERT(pairs->count <= BLOCK_ITEMS && pairs->items->kind != GRZ_SHAPES);
    if (pairs->items->kind == GRZ_BOXES) {
        WIDEST_KERNEL(part_boxes)(out, pairs);
    } else {
        WIDEST_KERNEL(part_circles)(out, pairs);
    }
}

void grzi_push_evenly(item_pushes *pushes, const pair_block *pairs, const parting_block *partings) {
    WIDEST_KERNEL(push_evenly)(pushes, pairs, partings);
}

/* Shares are rounded up, so that the two of a pair are enough to part it. */
static int32_t share_of_length(int32_t length, int32_t share) {
    const int32_t bits = SHARE_BITS - (PUSH_BITS - PARTING_BITS);
    return (int32_t)negate_if(length >> 31, (abs64(length) * share + (1 << bits) - 1) >> bits);
}

static void push_one(item_pushes *pushes, vec parting, grz_fixed weight, grz_fixed other) {
    if (weight != IMMOVABLE) {
        const int32_t share = other == IMMOVABLE ? WHOLE_SHARE
                                                 : (int32_t)ceil_div((int64_t)other << SHARE_BITS,
                                                                     (int64_t)weight + other);
        const split_push push =
            split_of(share_of_length(parting.x, share), share_of_length(parting.y, share));
        add_push(pushes, &push, 0);
    }
}

void grzi_push_by_weight(item_pushes *first, item_pushes *second, vec parting,
                         grz_fixed first_weight, grz_fixed second_weight) {
    push_one(first, parting, first_weight, second_weight);
    push_one(second, vec_negate(parting), second_weight, first_weight);
}

void grzi_settle_pushes(const item_pushes *pushes, int32_t count, settle_rule rule, grz_fixed *dx,
                        grz_fixed *dy) {
    DEBUG_ASSERT(count <= BLOCK_ITEMS);
    WIDEST_KERNEL(settle_pushes)(pushes, count, rule, dx, dy);
}
