/* Convex polygons in floating-point pixels, and clipping them to the lines of a grid. */
#ifndef GRAZE_IMPORT_CONVEX_H
#define GRAZE_IMPORT_CONVEX_H

#include "common/context.h"

/* Its corners in order, with room for those that clipping adds. One or two corners are a point or
 * a segment. */
typedef struct convex_polygon {
    grz_vec corners[2 * GRZ_MAX_CORNERS];
    int32_t count;
} convex_polygon;

/* A round shape gives a polygon on its outline. */
convex_polygon grzi_corners_of(const grz_shape *shape);

/* Sixteen corners on the outline of a capsule, or of a circle if its two ends are the same. */
convex_polygon grzi_round_outline(grz_vec a, grz_vec b, double radius);

grz_rect grzi_bounds_of(const grz_vec *points, int32_t count);

/* The part where x (or y) is from `low` to `high`. */
convex_polygon grzi_clip(const convex_polygon *whole, bool along_y, double low, double high);

#endif
