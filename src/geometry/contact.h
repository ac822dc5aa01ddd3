/* Where the outlines of two convex shapes meet, or come closest. */
#ifndef GRAZE_SRC_GEOMETRY_CONTACT_H
#define GRAZE_SRC_GEOMETRY_CONTACT_H

#include "geometry/angle.h"
#include "geometry/minkowski.h"

/* Distances here have 8 more bits of fraction than a unit. */
enum { FINE_BITS = 8 };

/* How sure a normal is, least first. Where pieces meet, a face tells the truth and the corners
 * beside it do not. */
typedef enum contact_kind { CONTACT_CORNER, CONTACT_CURVE, CONTACT_FACE } contact_kind;

typedef struct contact_patch {
    contact_kind kind;
    unit_vec normal;
    vec from, to; /* the stretch of the obstacle's outline, clockwise; often one point */
} contact_patch;

static inline vec contact_middle(const contact_patch *t) {
    return (vec){(t->from.x + t->to.x) / 2, (t->from.y + t->to.y) / 2};
}

/* The touch on an edge of the hull, once the mover has gone by `travel`. */
contact_patch grzi_edge_contact(const minkowski *h, int32_t edge, vec travel,
                                grz_fixed obstacle_radius);

/* The touch on a corner of the hull, along (x, y) or, if that is zero, straight out of it. */
contact_patch grzi_corner_contact(const minkowski *h, int32_t corner, int64_t x, int64_t y,
                                  grz_fixed obstacle_radius);

/* The edge or corner by which the mover, where it stands, is nearest to the outside of the hull's
 * polygon or to touching it. `distance` gets the gap between the shapes, or minus their depth. */
feature grzi_min_translation(const minkowski *h, int64_t *distance);

/* The touch on that feature. */
contact_patch grzi_resting_contact(const minkowski *h, feature exit, grz_fixed obstacle_radius);

#endif
