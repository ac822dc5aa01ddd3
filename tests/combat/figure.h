/* Distances in floating point, by brute force: the reference for what has no exact form in units.
 */
#ifndef TESTS_COMBAT_FIGURE_H
#define TESTS_COMBAT_FIGURE_H

#include <math.h>

#include "geometry/samples.h"
#include "groups.h"

/* A convex outline with a radius, in pixels. */
typedef struct figure {
    int32_t count;
    double radius;
    grz_vec points[GRZ_MAX_CORNERS];
} figure;

enum { MAX_FIGURES = 16 };

/* A convex shape as one figure, and a small mask as one for each pixel. Returns how many. */
int32_t figures_of(figure out[MAX_FIGURES], const grz_shape *shape);

/* The distance between the outlines, or 0 if they meet, less the radii. */
double figure_gap(const figure *a, const figure *b);

/* The least gap to a shape of any kind; infinity if that is empty. */
double gap_to_shape(const figure *from, const grz_shape *shape);

figure dot_at(grz_vec at);

grz_vec rotated_about(grz_vec point, grz_vec pivot, double degrees);

/* A convex shape of up to 20 px, or a mask of up to 4, within `range` px of (0, 0). */
grz_shape random_target(rng *r, test_mask *store, int32_t range);

/* From `low` to `high`, and seldom a whole number of units. */
double random_real(rng *r, double low, double high);

#endif
