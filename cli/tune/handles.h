/* The places where a shape can be taken hold of, and what dragging each one does. */
#ifndef CLI_HANDLES_H
#define CLI_HANDLES_H

#include "outline.h"

enum { MAX_HANDLES = 2 * GRZ_MAX_CORNERS };

typedef struct handles {
    grz_vec at[MAX_HANDLES];
    int32_t count;
} handles;

handles handles_of(const grz_shape *shape);

/* To the nearest multiple of `grid`. */
grz_vec snapped(grz_vec place, double grid);

/* These return false, and leave `out` alone, where the result would be no use as a hitbox. */
bool drag_handle(grz_shape *out, const grz_shape *shape, int32_t handle, grz_vec to, double grid);
bool drag_out_shape(grz_shape *out, grz_shape_kind kind, grz_vec from, grz_vec to, double grid);

#endif
