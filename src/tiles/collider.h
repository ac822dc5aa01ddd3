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

/* The corner of a box that a slope's line reaches first. */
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

/* A collider as a shape in the world. */
void grzi_collider_shape(grz_shape *out, const level_collider *collider);

#endif
