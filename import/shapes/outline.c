#include "shapes/outline.h"

#include <math.h>

#include "shapes/convex.h"
#include "shapes/decompose.h"

void grzi_add_box(import_context *ctx, shape_list *list, grz_vec size, affine transform) {
    const grz_vec corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    grzi_add_polygon(ctx, list, corners, 4, transform);
}

void grzi_add_polyline(import_context *ctx, shape_list *list, const grz_vec *points, int32_t count,
                       affine transform) {
    grz_shape shape;
    if (count == 1) {
        const grz_vec p = grzi_transform_point(ctx, transform, points[0]);
        require_ok(ctx, grz_point(&shape, p.x, p.y));
        grzi_add_shape(ctx, list, &shape);
    }
    for (int32_t i = 1; i < count; i++) {
        const grz_vec a = grzi_transform_point(ctx, transform, points[i - 1]);
        const grz_vec b = grzi_transform_point(ctx, transform, points[i]);
        const grz_vec d = {b.x - a.x, b.y - a.y};
        /* A segment that is too long for one shape is cut into equal parts. */
        const int32_t parts = 1 + (int32_t)(fmax(fabs(d.x), fabs(d.y)) / (GRZ_MAX_EXTENT - 1));
        for (int32_t k = 0; k < parts; k++) {
            require_ok(ctx,
                       grz_capsule(&shape, a.x + d.x * k / parts, a.y + d.y * k / parts,
                                   a.x + d.x * (k + 1) / parts, a.y + d.y * (k + 1) / parts, 0));
            grzi_add_shape(ctx, list, &shape);
        }
    }
}

static double length(grz_vec v) {
    return sqrt(v.x * v.x + v.y * v.y);
}

/* A circle or a capsule that is stretched or sheared by more than rounding hides is round no
 * longer, and becomes a polygon. */
static void add_round(import_context *ctx, shape_list *list, grz_vec a, grz_vec b, double radius,
                      affine transform) {
    const double scale_x = length(transform.x_axis);
    const double scale_y = length(transform.y_axis);
    const double shear =
        transform.x_axis.x * transform.y_axis.x + transform.x_axis.y * transform.y_axis.y;
    const double tolerance = 0.5 / GRZ_ONE;
    if (fabs(scale_x - scale_y) * radius > tolerance ||
        fabs(shear) * radius > tolerance * scale_x) {
        const convex_polygon outline = grzi_round_outline(a, b, radius);
        grzi_add_polygon(ctx, list, outline.corners, outline.count, transform);
        return;
    }
    const grz_vec from = grzi_transform_point(ctx, transform, a);
    const grz_vec to = grzi_transform_point(ctx, transform, b);
    grz_shape shape;
    require_ok(ctx, from.x == to.x && from.y == to.y
                        ? grz_circle(&shape, to.x, to.y, radius * scale_x)
                        : grz_capsule(&shape, from.x, from.y, to.x, to.y, radius * scale_x));
    grzi_add_shape(ctx, list, &shape);
}

void grzi_add_ellipse(import_context *ctx, shape_list *list, grz_vec size, affine transform) {
    const grz_vec centre = {1, 1};
    add_round(ctx, list, centre, centre, 1,
              grzi_compose(scaling(size.x / 2, size.y / 2), transform));
}

void grzi_add_capsule(import_context *ctx, shape_list *list, grz_vec size, affine transform) {
    const double r = fmin(size.x, size.y) / 2;
    add_round(ctx, list, (grz_vec){r, r}, (grz_vec){size.x - r, size.y - r}, r, transform);
}
