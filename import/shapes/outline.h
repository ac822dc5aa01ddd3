/* The outlines that editors draw, as Graze's convex shapes. Polygons are in decompose.h. */
#ifndef GRAZE_IMPORT_OUTLINE_H
#define GRAZE_IMPORT_OUTLINE_H

#include "shapes/affine.h"
#include "shapes/shape_list.h"

/* These three fill the rectangle from (0, 0) to `size`, which is then transformed. */
void grzi_add_box(import_context *ctx, shape_list *list, grz_vec size, affine transform);
void grzi_add_ellipse(import_context *ctx, shape_list *list, grz_vec size, affine transform);
void grzi_add_capsule(import_context *ctx, shape_list *list, grz_vec size, affine transform);

/* A segment between each point and the next; or, for one point, that point. */
void grzi_add_polyline(import_context *ctx, shape_list *list, const grz_vec *points, int32_t count,
                       affine transform);

#endif
