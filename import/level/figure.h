/* The outlines that editors draw, as Graze's convex shapes. */
#ifndef GRAZE_IMPORT_FIGURE_H
#define GRAZE_IMPORT_FIGURE_H

#include "common/job.h"

/* Takes (x, y) to x * across + y * down + shift. */
typedef struct affine {
    grz_vec across, down, shift;
} affine;

static inline affine shifting(double x, double y) {
    return (affine){{1, 0}, {0, 1}, {x, y}};
}

static inline affine scaling(double x, double y) {
    return (affine){{x, 0}, {0, y}, {0, 0}};
}

affine grzi_turning(double degrees);

/* One change and then another. */
affine grzi_then(affine first, affine second);

/* Shapes in scratch memory. */
typedef struct shape_list {
    grz_shape *shapes;
    int32_t count;
} shape_list;

void grzi_add_shape(job *j, shape_list *list, const grz_shape *shape);

void grzi_drop_shapes(job *j, shape_list *list);

/* These three fill the rectangle from (0, 0) to `size`, which is then placed. */
void grzi_add_box(job *j, shape_list *list, grz_vec size, affine place);
void grzi_add_ellipse(job *j, shape_list *list, grz_vec size, affine place);
void grzi_add_capsule(job *j, shape_list *list, grz_vec size, affine place);

/* A polygon of any outline, by the even-odd rule. One with no area adds nothing. */
void grzi_add_polygon(job *j, shape_list *list, const grz_vec *corners, int32_t count,
                      affine place);

/* A segment between each point and the next; or, for one point, that point. */
void grzi_add_polyline(job *j, shape_list *list, const grz_vec *points, int32_t count,
                       affine place);

/* The corners of a convex shape, with room for those that clipping adds. */
typedef struct convex {
    grz_vec corners[2 * GRZ_MAX_CORNERS];
    int32_t count;
} convex;

/* A round shape gives a polygon on its outline. A point or a segment gives one or two corners. */
convex grzi_corners_of(const grz_shape *shape);

/* The part of a polygon or a segment where x (or y) is from `low` to `high`. */
convex grzi_clip(const convex *whole, bool along_y, double low, double high);

grz_rect grzi_bounds_of(const grz_vec *points, int32_t count);

/* Splits any polygon into trapezoids with upright sides, and adds them. */
void grzi_split_polygon(job *j, shape_list *list, const grz_vec *corners, int32_t count);

/* Adds a polygon as one shape, or a few if it is too large. False if it is not convex. */
bool grzi_add_convex(job *j, shape_list *list, const grz_vec *corners, int32_t count);

/* To the nearest 1/256 px. */
static inline double snapped(double pixels) {
    return grz_to_pixels(grz_to_fixed(pixels));
}

#endif
