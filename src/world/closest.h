/* The closest points of two shapes of any kind: those of the closest of their convex children. */
#ifndef GRAZE_SRC_WORLD_CLOSEST_H
#define GRAZE_SRC_WORLD_CLOSEST_H

#include <graze/overlap.h>

#include "geometry/shape.h"

/* A box that is grown by this much holds every position. */
enum { WIDEST_MARGIN = 2 * MAX_POSITION };

typedef struct closest_contact {
    bool found;
    grz_contact contact;
} closest_contact;

/* Replaces `best` if two shapes are closer than it, or deeper in each other, and then returns true.
 * Of a mask, it may pass over what is further than `margin` from the other shape. */
bool grzi_keep_closer(closest_contact *best, const grz_shape *a, const grz_shape *b,
                      grz_fixed margin);

/* Halfway between the shapes' closest points. */
vec grzi_halfway_point(const grz_contact *contact);

/* How many units a distance of grz_measure can be from the true one. */
static inline int64_t distance_slack(int64_t units) {
    return (units >> 20) + 2;
}

/* Whether all that is in one box is further than `distance` from all that is in another, by more
 * than the rounding of a distance. */
bool grzi_boxes_are_beyond(aabb a, aabb b, double distance);

#endif
