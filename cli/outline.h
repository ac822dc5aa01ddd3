/* A convex shape in floating-point pixels: the form for measuring, painting and editing.
 * Whether two shapes collide is never decided here, but always by the library. */
#ifndef CLI_OUTLINE_H
#define CLI_OUTLINE_H

#include "geometry.h"
#include "text.h"

/* The fields mean what those of grz_shape do. */
typedef struct outline {
    grz_shape_kind kind;
    int32_t count;
    double radius;
    grz_vec points[GRZ_MAX_CORNERS];
} outline;

outline outline_of(const grz_shape *shape);
outline outline_of_rect(grz_rect rect);

/* Back to a shape. A box's two corners may be any opposite pair, and a polygon is the hull of its
 * points. */
grz_status outline_to_shape(grz_shape *out, const outline *from);

/* Scaled about (0, 0), then moved. */
outline outline_transformed(outline from, double scale, grz_vec offset);

/* With the four corners of a box or a mask listed, as a polygon's are. */
outline outline_with_corners(outline from);

grz_rect outline_bounds(const outline *of);

/* How far a point lies outside; negative inside. A box must have its corners listed. */
double signed_distance(const outline *of, grz_vec point);

/* A shape in words, for people. */
phrase shape_phrase(const grz_shape *shape);

#endif
