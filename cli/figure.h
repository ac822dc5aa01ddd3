/* A convex shape in floating-point pixels: the form for measuring, painting and editing.
 * Whether two shapes collide is never decided here, but always by the library. */
#ifndef CLI_FIGURE_H
#define CLI_FIGURE_H

#include "text.h"

/* The fields mean what those of grz_shape do. */
typedef struct figure {
    grz_shape_kind kind;
    int32_t count;
    double radius;
    grz_vec points[GRZ_MAX_CORNERS];
} figure;

figure figure_of(const grz_shape *shape);
figure figure_of_rect(grz_rect rect);

/* Back to a shape. A box's two corners may be any opposite pair, and a polygon is the hull of its
 * points. */
grz_status figure_to_shape(grz_shape *out, const figure *from);

/* Scaled about (0, 0), then moved. */
figure figure_placed(figure from, double scale, grz_vec offset);

/* With the four corners of a box or a mask listed, as a polygon's are. */
figure figure_outline(figure from);

grz_rect figure_bounds(const figure *of);

/* How far a point lies outside an outline; negative inside it. */
double outline_distance(const figure *outline, grz_vec point);

/* Reorders points so that they start with their convex hull, clockwise; returns its size. */
int32_t convex_hull(grz_vec *points, int32_t count);

/* Twice the area of a triangle: positive if it is clockwise on the screen. */
double turn_of(grz_vec a, grz_vec b, grz_vec c);

double distance_between(grz_vec a, grz_vec b);
grz_vec point_between(grz_vec a, grz_vec b, double share);
grz_rect rect_union(grz_rect a, grz_rect b);

/* A shape in words, for people. */
phrase shape_phrase(const grz_shape *shape);

#endif
