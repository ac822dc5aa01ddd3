/* Contacts: where the outlines of two convex shapes touch, or come closest, and the normal there.
 * Each is read off the edge or corner of their Minkowski difference that the mover is at. */
#ifndef GRAZE_SRC_GEOMETRY_CONTACT_H
#define GRAZE_SRC_GEOMETRY_CONTACT_H

#include "geometry/angle.h"
#include "geometry/minkowski.h"

/* Distances here have 8 more bits of fraction than a unit. */
enum { FINE_BITS = 8 };

/* How sure a normal is, least first. Where two children of a compound join, a face tells the truth
 * and the corners beside it do not. */
typedef enum contact_kind { CONTACT_CORNER, CONTACT_CURVE, CONTACT_FACE } contact_kind;

typedef struct contact_patch {
    contact_kind kind;
    unit_vec normal;
    vec from, to; /* the stretch of the obstacle's outline, clockwise; often one point */
} contact_patch;

static inline vec contact_middle(const contact_patch *contact) {
    return aabb_middle((aabb){contact->from, contact->to});
}

/* Out of a clockwise outline. */
static inline unit_vec edge_normal(vec edge) {
    const unit_vec along = grzi_normalize(edge.x, edge.y);
    return (vec){along.y, -along.x};
}

/* Halfway between the normals of the edges that lead into a convex corner and out of it. */
unit_vec grzi_corner_bisector(vec before, vec after);

/* The contact on an edge, once the mover has gone by `travel`. */
contact_patch grzi_edge_contact(const minkowski *diff, int32_t edge, vec travel,
                                grz_fixed obstacle_radius);

/* The contact on a corner, along (x, y) or, if that is zero, straight out of it. */
contact_patch grzi_corner_contact(const minkowski *diff, int32_t corner, int64_t x, int64_t y,
                                  grz_fixed obstacle_radius);

/* From (0, 0) to the line of an edge. */
int64_t grzi_edge_distance(const minkowski *diff, int32_t index);

enum { NO_EDGE = -1, CLEAR_LEAD = 3 };

/* If (0, 0) lies inside the polygon, the edge that is nearer to it than all others by CLEAR_LEAD
 * units. NO_EDGE if it cannot tell that there is one. */
int32_t grzi_clearly_nearest_edge(const minkowski *diff);

/* The minimum translation: the edge or corner that is closest to the mover where it stands.
 * `distance` gets the gap between the shapes, or minus their depth. */
feature grzi_min_translation(const minkowski *diff, int64_t *distance);

/* The contact on that feature. */
contact_patch grzi_resting_contact(const minkowski *diff, feature closest,
                                   grz_fixed obstacle_radius);

#endif
