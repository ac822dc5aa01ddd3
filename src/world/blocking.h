/* What a query with `blocking` sees of shapes: their insides, and the tops of one-way bodies. */
#ifndef GRAZE_SRC_WORLD_BLOCKING_H
#define GRAZE_SRC_WORLD_BLOCKING_H

#include "geometry/compound.h"

/* Whether a shape of any kind goes into a child that is not one-way, as move and slide judges it:
 * touching is free, and a point or a bare segment has a radius of one unit. */
bool grzi_is_inside(const grz_shape *shape, const compound *obstacle);

/* A shape of a one-way body, whose top has rotated by `angle`. */
typedef struct one_way_shape {
    const grz_shape *shape;
    int32_t index;
    uint16_t angle;
} one_way_shape;

/* The `find` of a compound whose data is a one_way_shape. */
void grzi_find_in_one_way(const void *data, const child_query *query);

#endif
