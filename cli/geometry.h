/* Points and rectangles in floating-point pixels. */
#ifndef CLI_GEOMETRY_H
#define CLI_GEOMETRY_H

#include <graze/base.h>

/* The cross product of b - a and c - a. It is twice the area of the triangle, and positive if that
 * is clockwise on the screen. */
double orient2d(grz_vec a, grz_vec b, grz_vec c);

double distance_between(grz_vec a, grz_vec b);

/* From a point to the nearest point of the segment from a to b. */
double segment_distance(grz_vec a, grz_vec b, grz_vec point);

/* Linear interpolation: a at 0, and b at 1. */
grz_vec lerp(grz_vec a, grz_vec b, double share);

grz_rect rect_union(grz_rect a, grz_rect b);

/* Reorders points so that they start with their convex hull, clockwise; returns its size. */
int32_t convex_hull(grz_vec *points, int32_t count);

#endif
