/* The convex parts that a level is made of, and how a moving box meets one. */
#ifndef GRAZE_SRC_TILES_COLLIDER_H
#define GRAZE_SRC_TILES_COLLIDER_H

#include "base/uint128.h"
#include "geometry/compound.h"
#include "tiles/map.h"

/* A box, a box cut by a slope's line, or another shape from a tile's list. */
typedef struct level_collider {
    aabb box;
    vec slant;              /* a slope's outward normal, of any length; zero for the rest */
    vec anchor;             /* the left end of a slope's line, or the (0, 0) of `shape` */
    const grz_shape *shape; /* NULL for a box or a slope */
    grz_cell cell;
    int32_t source; /* the index of a solid, FROM_TILE or FROM_OUTSIDE */
} level_collider;

/* An exact time in a move, as a fraction with a positive denominator. */
typedef struct move_time {
    int64_t over, under;
} move_time;

/* What a box meets of a part. Of contacts at one instant, the first in this list counts. */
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
    return compare_products(a.over, b.under, b.over, a.under);
}

static inline bool face_is_slope(collider_face face) {
    return face == FACE_SLOPE || face == FACE_SLOPE_END;
}

static inline bool collider_is_slope(const level_collider *collider) {
    return collider->slant.y != 0;
}

/* The corner of a box that a slope's line meets first. */
static inline vec slope_corner(const level_collider *slope, aabb body) {
    return (vec){slope->slant.x < 0 ? body.max.x : body.min.x,
                 slope->slant.y < 0 ? body.max.y : body.min.y};
}

/* How far a box is clear of a slope's line, times the length of the slant. */
static inline int64_t slope_gap(const level_collider *slope, aabb body) {
    return vec_dot(slope->slant, vec_sub(slope_corner(slope, body), slope->anchor));
}

/* Whether a box shares area with a box or a slope. */
static inline bool collider_overlaps(const level_collider *collider, aabb body) {
    return aabb_overlap(collider->box, body) &&
           (!collider_is_slope(collider) || slope_gap(collider, body) < 0);
}

/* Where a moving box first meets a box or a slope. One that it already overlaps is not met. */
box_contact grzi_box_cast(const level_collider *collider, aabb body, vec by);

/* How far a box must go along an axis, given as a vector of length 1, to be past a part. */
grz_fixed grzi_box_clearance(const level_collider *collider, aabb body, vec direction);

/* A part as a shape in the world. */
void grzi_collider_shape(grz_shape *out, const level_collider *collider);

#endif
