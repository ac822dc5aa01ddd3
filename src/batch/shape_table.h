/* Shapes that are measured once, so that no query has to. */
#ifndef GRAZE_SRC_BATCH_SHAPE_TABLE_H
#define GRAZE_SRC_BATCH_SHAPE_TABLE_H

#include <graze/batch.h>

#include "geometry/shape.h"

typedef struct shape_entry {
    grz_fixed reach; /* a radius about (0, 0) that holds the shape at every angle */
    /* The radii of two circles that fit in the polygon below, or 0: about (0, 0), and anywhere. */
    grz_fixed inner, thickness;
    int32_t corner_count;
    grz_shape shape;
    /* The shape as a polygon. For a round one, it is what two different scales would stretch. */
    vec corners[GRZ_MAX_CORNERS];
} shape_entry;

struct grz_shape_table {
    int32_t count;
    grz_fixed max_reach;
    const shape_entry *entries;
    const grz_fixed *reaches; /* the entries' again, packed into few cache lines, and then a 0 */
};

/* Checks a shape that items are to take, and gives its reach. */
grz_status grzi_measure_reach(grz_fixed *out, const grz_shape *shape);

/* For a shape that has passed that check. */
void grzi_make_entry(shape_entry *out, const grz_shape *shape);

#endif
