/* A growing list of shapes, in scratch memory. A zeroed one is empty. */
#ifndef GRAZE_IMPORT_SHAPE_LIST_H
#define GRAZE_IMPORT_SHAPE_LIST_H

#include "common/context.h"

typedef struct shape_list {
    grz_shape *shapes;
    int32_t count;
} shape_list;

/* Adds a copy of a convex shape, which counts against the limit on shapes. */
void grzi_add_shape(import_context *ctx, shape_list *list, const grz_shape *shape);

/* Empties the list, and gives its shapes back to that limit. */
void grzi_drop_shapes(import_context *ctx, shape_list *list);

/* Whether two convex shapes have the same kind, points and radius. */
bool grzi_same_shape(const grz_shape *a, const grz_shape *b);

#endif
