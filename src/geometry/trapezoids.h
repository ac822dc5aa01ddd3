/* The trapezoidal (vertical) decomposition of an outline, with no memory but the outline itself.
 *
 * Think of the plane as columns one unit wide. The edges that pass through a column sort from top
 * to bottom by their height at its middle, and by the even-odd rule the inside lies between the
 * first and the second, the third and the fourth, and so on. A trapezoid is a run of columns in
 * which the same two edges are such a pair. So edges that cross need no case of their own.
 *
 * A sweep line would keep the sorted edges in a tree. Here each question is one pass over them. */
#ifndef GRAZE_SRC_GEOMETRY_TRAPEZOIDS_H
#define GRAZE_SRC_GEOMETRY_TRAPEZOIDS_H

#include "base/vec.h"

/* A caller's corners, already checked. */
typedef struct corner_ring {
    const grz_vec *corners;
    int32_t count;
} corner_ring;

typedef struct ring_edge {
    vec left, right;
    int32_t index;  /* of the corner that it starts at */
    bool rightward; /* that corner is the left one */
} ring_edge;

/* An edge in some column and, if the inside lies below it there, the next edge down. */
typedef struct edge_pair {
    ring_edge top, bottom;
    bool inside;
} edge_pair;

ring_edge grzi_ring_edge(corner_ring ring, int32_t index);

/* What lies below an edge in the column from x to x + 1. */
edge_pair grzi_pair_below(corner_ring ring, const ring_edge *top, int32_t x);

/* The end of a run of columns, from x on, in which that pair holds. It may hold further. */
int32_t grzi_pair_end(corner_ring ring, const edge_pair *pair, int32_t x);

#endif
