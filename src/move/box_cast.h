/* A moving box against a box or a slope, by the slab test.
 *
 * The two overlap only while they overlap on x, on y, and across the slope's line if there is one.
 * Each of those holds for one interval of the move, and the contact is where the last begins. This
 * is SAT with time, which suits shapes that have only these three axes.
 *
 * Move does not use the general shape cast, which rounds its times. Here they stay exact fractions,
 * so that contacts of one instant tie, and its rules can choose between them. */
#ifndef GRAZE_SRC_MOVE_BOX_CAST_H
#define GRAZE_SRC_MOVE_BOX_CAST_H

#include "base/uint128.h"
#include "tiles/collider.h"

/* An exact time in a move. The denominator is positive. */
typedef struct move_time {
    int64_t numerator, denominator;
} move_time;

/* What a box hits of a collider. Of contacts at one instant, the first in this list counts. */
typedef enum collider_face {
    FACE_WALL,
    FACE_FLAT, /* a top or a bottom */
    FACE_SLOPE,
    FACE_SLOPE_END, /* the corner between a slope and its side */
    FACE_CORNER,
    FACE_NONE
} collider_face;

typedef struct box_contact {
    collider_face face;
    move_time time; /* from 0 up to, but not including, 1 */
} box_contact;

static inline int32_t compare_times(move_time a, move_time b) {
    return compare_products(a.numerator, b.denominator, b.numerator, a.denominator);
}

static inline bool face_is_slope(collider_face face) {
    return face == FACE_SLOPE || face == FACE_SLOPE_END;
}

/* Where a moving box first hits a box or a slope. One that it already overlaps is not hit. */
box_contact grzi_box_cast(const level_collider *collider, aabb body, vec by);

/* How far a box must go along an axis, given as a vector of length 1, to be past a collider. */
grz_fixed grzi_box_clearance(const level_collider *collider, aabb body, vec direction);

#endif
