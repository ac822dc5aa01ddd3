#include "shapes/affine.h"

#include <math.h>

static grz_vec apply_to_vector(affine a, grz_vec p) {
    return (grz_vec){p.x * a.x_axis.x + p.y * a.y_axis.x, p.x * a.x_axis.y + p.y * a.y_axis.y};
}

static grz_vec apply_to_point(affine a, grz_vec p) {
    const grz_vec v = apply_to_vector(a, p);
    return (grz_vec){v.x + a.offset.x, v.y + a.offset.y};
}

affine grzi_rotation(double degrees) {
    const grz_vec d = grz_direction(fmod(degrees, 360));
    return (affine){d, {-d.y, d.x}, {0, 0}};
}

affine grzi_compose(affine first, affine second) {
    return (affine){apply_to_vector(second, first.x_axis), apply_to_vector(second, first.y_axis),
                    apply_to_point(second, first.offset)};
}

grz_vec grzi_transform_point(import_context *ctx, affine transform, grz_vec point) {
    const grz_vec p = apply_to_point(transform, point);
    grz_shape shape;
    require_ok(ctx, grz_point(&shape, p.x, p.y));
    return grz_position(&shape);
}
