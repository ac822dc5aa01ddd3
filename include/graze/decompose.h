/* Convex decomposition: a concave outline as convex shapes, which every other call takes. */
#ifndef GRAZE_DECOMPOSE_H
#define GRAZE_DECOMPOSE_H

#include "shape.h"

typedef struct grz_decompose_options {
    /* Each piece has one straight top and one straight bottom, as boxes and slopes do. That takes
     * more pieces. An outline that is one shape already stays whole. */
    bool trapezoids;
    GRZ_RESERVED;
} grz_decompose_options;

/* Splits a closed outline of any number of corners, in either winding, into boxes and convex
 * polygons by vertical cuts. Returns how many there are, which may be more than the capacity. Where
 * the outline crosses itself, its inside is given by the even-odd rule. One with no area is
 * GRZ_ERROR_DEGENERATE. The time grows with the corners times the pieces. `options` may be NULL. */
GRZ_API int32_t grz_decompose(const grz_vec *corners, int32_t count,
                              const grz_decompose_options *options, grz_shape *pieces,
                              int32_t capacity);

#endif
