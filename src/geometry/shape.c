/* The constructors of the simple shapes, and the check that all shapes go through. */
#include "geometry/shape.h"

static bool fields_suit_kind(const grz_shape *shape) {
    switch (shape->kind) {
    case GRZ_NOTHING:
        return shape->count == 0 && shape->radius == 0;
    case GRZ_POINT:
        return shape->count == 1 && shape->radius == 0;
    case GRZ_CIRCLE:
        return shape->count == 1;
    case GRZ_CAPSULE:
        return shape->count == 2;
    case GRZ_BOX:
    case GRZ_MASK:
        return shape->count == 2 && shape->radius == 0;
    case GRZ_POLYGON:
        return has_polygon_fields(shape);
    }
    return false;
}

/* Of a box or a mask, whose position is its top-left corner alone. */
static grz_status check_rectangle(const grz_shape *shape) {
    const int64_t width = (int64_t)shape->points[1].x - shape->points[0].x;
    const int64_t height = (int64_t)shape->points[1].y - shape->points[0].y;
    if (!position_in_range(shape->points[0])) {
        return GRZ_ERROR_POSITION;
    }
    if (width < 0 || height < 0) {
        return GRZ_ERROR_NEGATIVE;
    }
    if (width > MAX_EXTENT || height > MAX_EXTENT) {
        return GRZ_ERROR_EXTENT;
    }
    if (shape->kind == GRZ_BOX) {
        return GRZ_OK;
    }
    const grz_mask *mask = shape->mask;
    if (!mask || !mask->words) {
        return GRZ_ERROR_NULL;
    }
    const bool same_size =
        width == (int64_t)mask->width * GRZ_ONE && height == (int64_t)mask->height * GRZ_ONE;
    return same_size ? GRZ_OK : GRZ_ERROR_SHAPE;
}

static NEVER_INLINE grz_status check_each_field(const grz_shape *shape) {
    if (!shape) {
        return GRZ_ERROR_NULL;
    }
    if (!fields_suit_kind(shape)) {
        return GRZ_ERROR_SHAPE;
    }
    if (shape->kind == GRZ_NOTHING) {
        return GRZ_OK;
    }
    if (shape->kind == GRZ_BOX || shape->kind == GRZ_MASK) {
        return check_rectangle(shape);
    }
    const aabb span = points_bounds(shape->points, shape->count);
    if (!position_in_range(span.min) || !position_in_range(span.max)) {
        return GRZ_ERROR_POSITION;
    }
    if (span.max.x - span.min.x > MAX_EXTENT || span.max.y - span.min.y > MAX_EXTENT) {
        return GRZ_ERROR_EXTENT;
    }
    return check_size(shape->radius, MAX_RADIUS);
}

static inline bool is_plainly_valid(const grz_shape *shape) {
    if (shape->kind == GRZ_BOX) {
        return box_is_valid(shape);
    }
    if (shape->kind == GRZ_CIRCLE || (shape->kind == GRZ_POINT && shape->radius == 0)) {
        return circle_is_valid(shape);
    }
    return shape->kind == GRZ_POLYGON ? polygon_is_modest(shape)
                                      : shape->kind == GRZ_MASK && mask_shape_is_valid(shape);
}

grz_status grzi_shape_check_limits(const grz_shape *shape) {
    return shape && is_plainly_valid(shape) ? GRZ_OK : check_each_field(shape);
}

static void write_shape(grz_shape *out, const grz_shape *shape) {
    clear_shape(out);
    set_kind(out, shape->kind, shape->count, shape->radius);
    if (shape->kind == GRZ_MASK) {
        out->mask = shape->mask;
        out->flip_x = shape->flip_x;
        out->flip_y = shape->flip_y;
    }
    for (int32_t i = 0; i < shape->count; i++) {
        out->points[i] = shape->points[i];
    }
}

grz_status grzi_shape_store(grz_shape *out, const grz_shape *shape) {
    const grz_status status = out ? grzi_shape_check_limits(shape) : GRZ_ERROR_NULL;
    if (status == GRZ_OK) {
        write_shape(out, shape);
    }
    return status;
}

grz_status grz_point(grz_shape *out, double x, double y) {
    const grz_status status = grz_circle(out, x, y, 0);
    if (status == GRZ_OK) {
        out->kind = GRZ_POINT;
    }
    return status;
}

static inline grz_status write_box(grz_shape *out, aabb box) {
    clear_shape(out);
    set_box(out, box);
    return GRZ_OK;
}

static COLD grz_status make_any_box(grz_shape *out, double x, double y, double width,
                                    double height) {
    aabb box;
    const grz_status status = out ? read_box(&box, x, y, width, height) : GRZ_ERROR_NULL;
    return status == GRZ_OK ? write_box(out, box) : status;
}

/* A game may make these two for every test. With ties and errors in a function apart, they need no
 * stack frame. */
grz_status grz_box(grz_shape *out, double x, double y, double width, double height) {
    vec corner;
    vec size;
    return out && round_quickly(&corner.x, x) && round_quickly(&corner.y, y) &&
                   round_within(&size.x, width, 0, MAX_EXTENT) &&
                   round_within(&size.y, height, 0, MAX_EXTENT)
               ? write_box(out, (aabb){corner, vec_add(corner, size)})
               : make_any_box(out, x, y, width, height);
}

static inline grz_status write_circle(grz_shape *out, vec centre, grz_fixed radius) {
    clear_shape(out);
    set_circle(out, centre, radius);
    return GRZ_OK;
}

static COLD grz_status make_any_circle(grz_shape *out, double x, double y, double radius) {
    vec centre;
    grz_fixed size;
    const grz_status status =
        first_error(read_position(&centre, x, y), read_size(&size, radius, MAX_RADIUS));
    return status == GRZ_OK && out ? write_circle(out, centre, size)
                                   : first_error(status, GRZ_ERROR_NULL);
}

grz_status grz_circle(grz_shape *out, double x, double y, double radius) {
    vec centre;
    grz_fixed size;
    return out && round_quickly(&centre.x, x) && round_quickly(&centre.y, y) &&
                   round_within(&size, radius, 0, MAX_RADIUS)
               ? write_circle(out, centre, size)
               : make_any_circle(out, x, y, radius);
}

grz_status grz_capsule(grz_shape *out, double x1, double y1, double x2, double y2, double radius) {
    grz_shape shape;
    set_kind(&shape, GRZ_CAPSULE, 2, 0);
    grz_status status = read_position(&shape.points[0], x1, y1);
    status = first_error(status, read_position(&shape.points[1], x2, y2));
    status = first_error(status, read_size(&shape.radius, radius, MAX_RADIUS));
    return status != GRZ_OK ? status : grzi_shape_store(out, &shape);
}

grz_vec grz_position(const grz_shape *shape) {
    const bool has_one = grzi_shape_check_limits(shape) == GRZ_OK && shape->count > 0;
    return has_one ? vec_to_pixels(shape->points[0]) : (grz_vec){0, 0};
}

grz_rect grz_bounds(const grz_shape *shape) {
    const bool has_one = grzi_shape_check_limits(shape) == GRZ_OK && shape->count > 0;
    return has_one ? aabb_to_pixels(shape_bounds(shape)) : (grz_rect){0, 0, 0, 0};
}
