/* Lasers, straight or curved: a chain of points with a radius each.
 *
 * Each link is a capsule between two neighbouring points, with the smaller of their radii, and
 * each point is a circle with its own. With `taper`, a link widens from one radius to the other. */
#ifndef GRAZE_LASER_H
#define GRAZE_LASER_H

#include "sweep.h"

typedef struct grz_laser_point {
    double x, y, radius;
} grz_laser_point;

typedef struct grz_laser {
    const grz_laser_point *points;
    int32_t count;
    GRZ_RESERVED_LESS(1);
    bool taper; /* each link is the convex hull of its two circles, to within 1/256 px */
} grz_laser;

/* How close a shape comes to a laser. */
typedef struct grz_laser_touch {
    bool hit;
    bool grazed;   /* not hit, but within the graze distance */
    int32_t index; /* the first point whose circle or following link did so; -1 for neither */
    GRZ_RESERVED;
} grz_laser_touch;

/* Where a laser is nearest to a shape, or deepest in it. */
typedef struct grz_laser_contact {
    int32_t index;   /* the point whose circle or following link it is; the first, if they tie */
    double distance; /* the gap, or minus the depth of the overlap with that circle or link */
    grz_vec normal;  /* of length 1, from the laser toward the shape */
    grz_vec point;   /* on the laser's edge */
    GRZ_RESERVED;
} grz_laser_contact;

/* Tests a shape of any kind against a laser, for a hit and for a graze within `graze` px. */
GRZ_API grz_status grz_laser_test(const grz_laser *laser, const grz_shape *shape, double graze,
                                  grz_laser_touch *touch);

/* Finds the part of a laser that is nearest to a shape of any kind: the place for a spark. If the
 * laser has no points or the shape is empty, the index is -1 and the distance DBL_MAX. */
GRZ_API grz_status grz_laser_measure(const grz_laser *laser, const grz_shape *shape,
                                     grz_laser_contact *contact);

/* Moves a shape of any kind by (dx, dy) against a laser. For a laser that moves as well, pass the
 * shape's move less the laser's. The impact's index is that of the point or link. */
GRZ_API grz_status grz_laser_sweep(const grz_laser *laser, const grz_shape *mover, double dx,
                                   double dy, const grz_sweep_options *options, grz_impact *result);

#endif
