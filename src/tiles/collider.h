/* The convex colliders that a level is made of. */
#ifndef GRAZE_SRC_TILES_COLLIDER_H
#define GRAZE_SRC_TILES_COLLIDER_H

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

static inline bool collider_is_slope(const level_collider *collider) {
    return collider->slant.y != 0;
}

/* Whether it is a circle or a capsule with a radius. */
static inline bool collider_is_round(const level_collider *collider) {
    return collider->shape && collider->shape->radius > 0;
}

/* An edge that is neither level nor upright. Its normal is as long as it is. */
typedef struct slope_line {
    vec normal;
    vec left; /* the end with the lower x */
} slope_line;

static inline slope_line tile_slope(const level_collider *collider) {
    return (slope_line){collider->slant, collider->anchor};
}

static inline grz_fixed slope_width(slope_line slope) {
    return (grz_fixed)abs64(slope.normal.y);
}

/* The corner of a box that a slope's line reaches first. */
static inline vec slope_corner(slope_line slope, aabb body) {
    return (vec){slope.normal.x < 0 ? body.max.x : body.min.x,
                 slope.normal.y < 0 ? body.max.y : body.min.y};
}

/* How far a box is clear of a slope's line, times the length of the normal. */
static inline int64_t slope_gap(slope_line slope, aabb body) {
    return vec_dot(slope.normal, vec_sub(slope_corner(slope, body), slope.left));
}

/* Whether a box shares area with a box or a slope. */
static inline bool collider_overlaps(const level_collider *collider, aabb body) {
    return aabb_overlap(collider->box, body) &&
           (!collider_is_slope(collider) || slope_gap(tile_slope(collider), body) < 0);
}

/* Lists a collider's sloping edges, and returns how many. A segment has one for each side, and a
 * capsule has those of the segment in its middle. */
int32_t grzi_collider_slopes(const level_collider *collider, slope_line out[GRZ_MAX_CORNERS]);

/* The side of a collider that a box comes to when it goes along an axis, given as a vector of
 * length 1. It is a box with no thickness, and for a corner or a curve a single point. */
aabb grzi_collider_side(const level_collider *collider, vec direction);

/* A collider as a shape in the world. */
void grzi_collider_shape(grz_shape *out, const level_collider *collider);

#endif
