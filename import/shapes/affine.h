/* Affine transforms: how an editor moves, rotates, scales and flips an outline. */
#ifndef GRAZE_IMPORT_AFFINE_H
#define GRAZE_IMPORT_AFFINE_H

#include "common/context.h"

/* Takes (x, y) to x * x_axis + y * y_axis + offset. */
typedef struct affine {
    grz_vec x_axis, y_axis, offset;
} affine;

static inline affine translation(double x, double y) {
    return (affine){{1, 0}, {0, 1}, {x, y}};
}

static inline affine scaling(double x, double y) {
    return (affine){{x, 0}, {0, y}, {0, 0}};
}

/* About (0, 0), clockwise on the screen. */
affine grzi_rotation(double degrees);

/* The transform that does `first`, and then `second`. */
affine grzi_compose(affine first, affine second);

/* Transforms a point and rounds it as the core does. Fails if that is past the core's limits. */
grz_vec grzi_transform_point(import_context *ctx, affine transform, grz_vec point);

/* To the nearest 1/256 px. */
static inline double snapped(double pixels) {
    return grz_to_pixels(grz_to_fixed(pixels));
}

#endif
