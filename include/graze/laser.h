/* Lasers, straight or curved: a chain of points with a radius each.
 *
 * Each link is a capsule between two neighbouring points, with the smaller of their radii, and
 * each point is a circle with its own. A laser that tapers is therefore never wider than it looks.
 */
#ifndef GRAZE_LASER_H
#define GRAZE_LASER_H

#include "sweep.h"

typedef struct grz_laser_point {
    double x, y, radius;
} grz_laser_point;

typedef struct grz_laser {
    const grz_laser_point *points;
    int32_t count;
    GRZ_RESERVED;
} grz_laser;

/* How close a shape comes to a laser. */
typedef struct grz_laser_touch {
    bool hit;
    bool grazed;   /* not hit, but within the graze distance */
    int32_t index; /* the first point whose circle or following link did so; -1 for neither */
    GRZ_RESERVED;
} grz_laser_touch;

/* Tests a shape of any kind against a laser, for a hit and for a graze within `graze` px. */
GRZ_API grz_status grz_laser_test(const grz_laser *laser, const grz_shape *shape, double graze,
                                  grz_laser_touch *touch);

/* Moves a shape of any kind by (dx, dy) against a laser. For a laser that moves as well, pass the
 * shape's move less the laser's. The impact's index is that of the point or link. */
GRZ_API grz_status grz_laser_sweep(const grz_laser *laser, const grz_shape *mover, double dx,
                                   double dy, const grz_sweep_options *options, grz_impact *result);

#endif
