/* Crowds: separation, which pushes overlapping circles or boxes apart so that they jostle and
 * queue instead of piling up on one spot. */
#ifndef GRAZE_CROWD_H
#define GRAZE_CROWD_H

#include "grid.h"

typedef struct grz_separate_options {
    /* Optional, in the batch's format. Two items share a push in inverse proportion to their
     * weights, which are rounded to 1/256 and are at least that. */
    grz_column weight;
    /* Optional: 1, 2 or 4 bytes, such as a `bool`. An item for which it is not 0 pushes others,
     * and is left as it is. */
    grz_column immovable;
    uint32_t layers; /* only items that have one of these bits take part; 0 means any */
    double softness; /* from 0 to 1: the part of each push that is left for later calls */
    /* Leave x and y alone, and change velocity_x and velocity_y: from the move that each item wants
     * to make in this tick, to the one that it should. It is slowed by whatever it overlaps ahead,
     * and its push is added. */
    bool as_moves;
    GRZ_RESERVED;
} grz_separate_options;

/* The working memory for a batch of `count` items. A constant expression. */
#define GRZ_SEPARATE_BYTES(count) (2 * GRZ_GRID_BYTES(count))

/* GRZ_SEPARATE_BYTES as a function; 0 if the count is bad, or the size fits no size_t. */
GRZ_API size_t grz_separate_bytes(int32_t count);

/* Pushes the overlapping items of a batch of GRZ_CIRCLES or GRZ_BOXES apart, and writes to the
 * arrays of x and y. A lone pair is parted at once, and a crowd over many calls. Returns how many
 * items it changed, which is 0 once they have settled. `memory` may have any alignment, and holds
 * nothing between calls. */
GRZ_API int32_t grz_separate(const grz_batch *crowd, const grz_separate_options *options,
                             void *memory, size_t bytes);

#endif
