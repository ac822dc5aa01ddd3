/* The shape cast of a convex mover against one convex obstacle: a raycast from (0, 0) into their
 * Minkowski difference. Unlike conservative advancement it takes no steps, so no speed or shallow
 * angle makes it slower or less exact. */
#ifndef GRAZE_SRC_GEOMETRY_CAST_H
#define GRAZE_SRC_GEOMETRY_CAST_H

#include "base/uint128.h"
#include "geometry/contact.h"
#include "geometry/motion.h"

/* The last three come only with ignore_leaving. */
typedef enum cast_outcome {
    CAST_MISS,
    CAST_HIT,
    CAST_LEAVE, /* they touch at the start, and the move leads out */
    /* The path runs along the obstacle's outline and never enters it. The obstacle lies to the left
     * of the path, or to the right. */
    CAST_TANGENT_LEFT,
    CAST_TANGENT_RIGHT
} cast_outcome;

/* The answer of a fast path, which leaves the hard cases to the general routine. */
typedef enum quick_cast { QUICK_MISS, QUICK_HIT, QUICK_UNSURE } quick_cast;

/* If the cross product of a move and a corner is greater than this, the ray passes so wide of the
 * corner that no rounding of times can put its contact on the edge beyond. */
static inline int64_t corner_clearance(vec by) {
    return (vec_dot(by, by) >> 16) + 1;
}

typedef struct convex_cast {
    minkowski difference;
    int32_t time;
    feature feature;
    bool at_rest;  /* they touch or overlap before the move */
    int64_t depth; /* of that overlap, with FINE_BITS more bits than a unit */
} convex_cast;

enum {
    ROOT_BITS = 17, /* of fraction in the root of a time: all that 128-bit squares have room for */
    NEVER = TIME_END + 1
};

/* grzi_closing_time, for numbers of any size. */
int32_t grzi_wide_closing_time(int64_t gap, uint128 square, int64_t speed);

/* (gap - sqrt(square)) / speed as a time, rounded down, and at most NEVER. */
static inline int32_t grzi_closing_time(int64_t gap, uint128 square, int64_t speed) {
    DEBUG_ASSERT(gap >= 0 && speed >= 0);
    if (UNLIKELY(square.high || square.low >> 63 || gap >> (63 - TIME_BITS) || speed == 0)) {
        return grzi_wide_closing_time(gap, square, speed);
    }
    /* 64 bits are enough for shapes and moves of a few hundred pixels. */
    const uint64_t root = fixed_sqrt((int64_t)square.low, ROOT_BITS);
    const bool is_exact = root * root == square.low << 2 * ROOT_BITS;
    const int64_t left = (gap << ROOT_BITS) - 1 - (int64_t)root + is_exact; /* rounds the root up */
    if (UNLIKELY(left < 0)) {
        return 0;
    }
    return (int32_t)min64((int64_t)(((uint64_t)left << (TIME_BITS - ROOT_BITS)) / (uint64_t)speed),
                          NEVER);
}

/* Fills in `out` unless the outcome is a miss. Neither shape is empty. */
cast_outcome grzi_cast(convex_cast *out, const motion *move, const grz_shape *obstacle);

/* A part of a path, by the dot products of its ends with the move. */
typedef struct path_stretch {
    int64_t from, to;
} path_stretch;

/* Where a tangent runs along the outline. */
path_stretch grzi_tangent_stretch(const minkowski *diff, vec by);

/* Where a cast that did not miss first touches. */
contact_patch grzi_cast_contact(const convex_cast *c, const motion *move,
                                const grz_shape *obstacle);

/* Whether going by `travel` takes the mover into the obstacle, and not merely up to it. */
bool grzi_penetrates(const motion *move, vec travel, const grz_shape *obstacle);

/* The same, by their difference. */
bool grzi_path_penetrates(const minkowski *diff, vec travel);

#endif
