/* A mask as convex children: each span of solid pixels in a row is a box. */
#ifndef GRAZE_SRC_MASK_SPANS_H
#define GRAZE_SRC_MASK_SPANS_H

#include "geometry/compound.h"
#include "mask/bits.h"

/* Answers a child query, in reading order. Each child gets `index` as its id. */
void grzi_mask_children(const grz_shape *mask, int32_t index, const child_query *query);

/* A walk over all the spans of a mask shape. It starts with `mask` alone set. */
typedef struct span_walk {
    const grz_shape *mask;
    int32_t row;
    pixel_span span;
    grz_shape box; /* the span that the walk has come to */
} span_walk;

/* Returns false when there are no more. */
bool grzi_next_span_box(span_walk *walk);

#endif
