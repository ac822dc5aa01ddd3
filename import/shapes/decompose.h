/* An editor's polygon, as the convex shapes that grz_decompose makes of it. */
#ifndef GRAZE_IMPORT_DECOMPOSE_H
#define GRAZE_IMPORT_DECOMPOSE_H

#include "shapes/affine.h"
#include "shapes/shape_list.h"

/* Adds a polygon of any outline and size, whose inside is given by the even-odd rule. One with no
 * area adds nothing. */
void grzi_add_polygon(import_context *ctx, shape_list *list, const grz_vec *corners, int32_t count,
                      affine transform);

#endif
