/* A sector in units, against a shape of any kind. */
#ifndef GRAZE_SRC_PAIR_SECTOR_H
#define GRAZE_SRC_PAIR_SECTOR_H

#include <graze/sector.h>

#include "geometry/angle.h"
#include "geometry/shape.h"

/* A circle, cut by a wedge whose apex is its centre. */
typedef struct circle_sector {
    grz_shape circle;
    uint16_t start;    /* the angle of the first edge */
    int32_t spread;    /* clockwise from there to the second, up to a whole turn */
    unit_vec edges[2]; /* their directions */
} circle_sector;

grz_status grzi_sector_read(circle_sector *out, const grz_sector *sector);

/* The point of the circle in a direction. */
static inline vec sector_rim(const circle_sector *sector, unit_vec direction) {
    return vec_add(sector->circle.points[0], unit_times(direction, sector->circle.radius));
}

/* Whether the distance between them is at most `margin`. With 0, that is whether they overlap. */
bool grzi_sector_within(const circle_sector *sector, const grz_shape *shape, grz_fixed margin);

#endif
