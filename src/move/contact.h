/* Where and when a moving box hits a collider.
 *
 * Move does not use the general shape cast, which rounds its times. Here they stay exact fractions,
 * so that contacts of one instant tie, and its rules can choose between them. */
#ifndef GRAZE_SRC_MOVE_CONTACT_H
#define GRAZE_SRC_MOVE_CONTACT_H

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
    FACE_TIP,  /* the corner between a slope and a top or a bottom */
    FACE_SLOPE,
    FACE_SLOPE_END, /* the corner between a slope and a side */
    FACE_CORNER,
    FACE_NONE
} collider_face;

typedef struct box_contact {
    collider_face face;
    move_time time;   /* from 0 up to, but not including, 1 */
    slope_line slope; /* if the face is a slope or one of its ends; of a curve, the normal alone */
} box_contact;

static inline int32_t compare_times(move_time a, move_time b) {
    return compare_products(a.numerator, b.denominator, b.numerator, a.denominator);
}

/* length * time, rounded toward zero. */
grz_fixed grzi_length_at(grz_fixed length, move_time time);

static inline bool face_is_slope(collider_face face) {
    return face == FACE_SLOPE || face == FACE_SLOPE_END;
}

/* The vector of length 1 along the x or the y of a move. */
static inline vec x_direction(vec by) {
    return (vec){sign64(by.x), 0};
}

static inline vec y_direction(vec by) {
    return (vec){0, sign64(by.y)};
}

static inline vec axis_times(vec direction, grz_fixed length) {
    return (vec){direction.x * length, direction.y * length};
}

/* The direction from a body to a slope's face: down to a floor, up to a ceiling. */
static inline vec toward_slope(slope_line slope) {
    return vec_negate(y_direction(slope.normal));
}

/* How far a box must go along an axis, given as a vector of length 1, to be past another. */
static inline grz_fixed length_past(aabb obstacle, aabb body, vec direction) {
    DEBUG_ASSERT(abs64(direction.x) + abs64(direction.y) == 1);
    return (grz_fixed)vec_dot(direction.x + direction.y > 0 ? vec_sub(obstacle.max, body.min)
                                                            : vec_sub(obstacle.min, body.max),
                              direction);
}

/* Unlike aabb_overlap, this holds for an obstacle with no thickness that lies across a body. */
static inline bool cuts_into(aabb obstacle, aabb body) {
    return obstacle.min.x < body.max.x && body.min.x < obstacle.max.x &&
           obstacle.min.y < body.max.y && body.min.y < obstacle.max.y;
}

#endif
