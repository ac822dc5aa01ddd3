/* The arithmetic of separation, which knows nothing of how the pairs are found.
 *
 * Each overlapping pair shares its minimum translation between its two items. An item adds its
 * shares up, and takes 2 / (n + 1) of the sum of n of them: Jacobi iteration with constraint
 * averaging. A lone pair is parted at once, and a packed crowd never overshoots by as much as it
 * corrects, so it does not oscillate. The sums are integers, so no order of the pairs changes them.
 *
 * Pushes alone cannot hold up a crowd that keeps walking inward. The pressure adds up from row to
 * row, and the middle collapses. So an item's own move is also braked by the pushes that oppose it:
 * those behind then queue, and overlap no more than those in front.
 *
 * The steps are grzi_part_pairs, grzi_push_evenly or grzi_push_by_weight, and grzi_settle_pushes.
 * All arrays are padded to MAX_LANES. */
#ifndef GRAZE_SRC_GRID_PUSH_H
#define GRAZE_SRC_GRID_PUSH_H

#include "grid/grid.h"

enum {
    PARTING_BITS = 4,             /* a parting has this many more bits of fraction than a unit */
    PUSH_BITS = PARTING_BITS + 1, /* so the same number, read as a push, is half of it */
    MOST_PUSH = 1 << 30,          /* where the sum of an item's pushes in one direction stops */
    SHARE_BITS = 15,
    WHOLE_SHARE = 1 << SHARE_BITS,
    IMMOVABLE = 0 /* in place of a weight */
};

/* For up to a block of pairs: the move of each one's first item that would part them. */
typedef struct parting_block {
    int32_t x[BLOCK_ITEMS], y[BLOCK_ITEMS];
} parting_block;

/* Pairs of circles or of boxes that overlap, by their places in `items`. Where geometry favours no
 * direction, as between equal centres, the two items' `ids` choose one. */
typedef struct pair_block {
    const item_columns *items;
    const int32_t *ids;
    const int32_t *firsts, *seconds;
    int32_t count;
} pair_block;

void grzi_part_pairs(parting_block *out, const pair_block *pairs);

/* All the pushes on an item. It starts from zero. */
typedef struct item_pushes {
    int32_t sums[4]; /* right, down, left and up */
    int32_t count;
} item_pushes;

/* Gives each item of each pair half of their parting. `pushes` is by the items' places. */
void grzi_push_evenly(item_pushes *pushes, const pair_block *pairs, const parting_block *partings);

/* Shares a parting out by two weights, each of which is above 0 or IMMOVABLE. */
void grzi_push_by_weight(item_pushes *first, item_pushes *second, vec parting,
                         grz_fixed first_weight, grz_fixed second_weight);

typedef struct settle_rule {
    int32_t firmness;  /* the share of its push that an item takes */
    int32_t step_bits; /* moves are in multiples of 2^step_bits units */
} settle_rule;

/* From a caller's softness. */
static inline grz_status read_settle_rule(settle_rule *out, double softness, int32_t step_bits) {
    const int64_t share = scale_double(softness, SHARE_BITS, SHARE_BITS + 1);
    if (share < 0 || share > WHOLE_SHARE) {
        return is_nan(softness) ? GRZ_ERROR_NAN : GRZ_ERROR_OPTION;
    }
    *out = (settle_rule){WHOLE_SHARE - (int32_t)share, step_bits};
    return GRZ_OK;
}

/* For up to a block of items: takes the moves that they want to make, within MAX_EXTENT, and leaves
 * the moves that they should make. */
void grzi_settle_pushes(const item_pushes *pushes, int32_t count, settle_rule rule, grz_fixed *dx,
                        grz_fixed *dy);

#endif
