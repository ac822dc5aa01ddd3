/* The convex parts that a level is made of, and how a moving box meets one. */
#ifndef GRAZE_SRC_PART_H
#define GRAZE_SRC_PART_H

#include "base/wide.h"
#include "geometry/shape.h"
#include "tiles/map.h"

enum { PART_OF_TILE = -1, PART_OF_OUTSIDE = -2 };

/* A box, a box cut by a slope's line, or another shape from a tile's list. */
typedef struct level_part {
    aabb box;
    vec slant;              /* a slope's outward normal, of any length; zero for the rest */
    vec anchor;             /* the left end of a slope's line, or the (0, 0) of `shape` */
    const grz_shape *shape; /* NULL for a box or a slope */
    grz_cell cell;
    int32_t source; /* the index of a solid, PART_OF_TILE or PART_OF_OUTSIDE */
} level_part;

/* An exact time in a move, as a fraction with a positive denominator. */
typedef struct move_time {
    int64_t over, under;
} move_time;

/* What a box meets of a part. Of contacts at one instant, the first in this list counts. */
typedef enum part_face {
    FACE_WALL,
    FACE_FLAT, /* a top or a bottom */
    FACE_SLOPE,
    FACE_SLOPE_END, /* the corner between a slope and its side */
    FACE_CORNER,
    FACE_NONE
} part_face;

typedef struct part_contact {
    part_face face;
    move_time time; /* from 0 up to, but not including, 1 */
} part_contact;

static inline int32_t compare_times(move_time a, move_time b) {
    return compare_products(a.over, b.under, b.over, a.under);
}

static inline bool face_is_slope(part_face face) {
    return face == FACE_SLOPE || face == FACE_SLOPE_END;
}

static inline bool part_is_slope(const level_part *part) {
    return part->slant.y != 0;
}

/* The corner of a box that a slope's line meets first. */
static inline vec slope_corner(const level_part *slope, aabb body) {
    return (vec){slope->slant.x < 0 ? body.max.x : body.min.x,
                 slope->slant.y < 0 ? body.max.y : body.min.y};
}

/* How far a box is clear of a slope's line, times the length of the slant. */
static inline int64_t slope_gap(const level_part *slope, aabb body) {
    return vec_dot(slope->slant, vec_sub(slope_corner(slope, body), slope->anchor));
}

/* Whether a box shares area with a box or a slope. */
static inline bool part_overlaps(const level_part *part, aabb body) {
    return aabb_overlap(part->box, body) && (!part_is_slope(part) || slope_gap(part, body) < 0);
}

/* Where a moving box first meets a box or a slope. One that it already overlaps is not met. */
part_contact grzi_part_contact(const level_part *part, aabb body, vec by);

/* How far a box must go along an axis, given as a vector of length 1, to be past a part. */
grz_fixed grzi_part_clearance(const level_part *part, aabb body, vec way);

/* A part as a shape in the world. */
void grzi_part_shape(grz_shape *out, const level_part *part);

#endif
