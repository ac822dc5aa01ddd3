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
        return shape->count >= 3 && shape->count <= GRZ_MAX_CORNERS && shape->radius == 0;
    }
    return false;
}

static bool position_in_range(vec at) {
    return in_range(at.x, MAX_POSITION) && in_range(at.y, MAX_POSITION);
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

grz_status grzi_shape_check_limits(const grz_shape *shape) {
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

/* Every byte of a caller's shape is written, so that equal shapes compare and hash as equal. Each
 * half is a few stores, where gcc would clear the whole with a slow string instruction. */
static void clear_shape(grz_shape *out) {
    fill_bytes(out, 0, sizeof *out / 2);
    fill_bytes((uint8_t *)out + sizeof *out / 2, 0, sizeof *out / 2);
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

grz_status grz_box(grz_shape *out, double x, double y, double width, double height) {
    aabb box;
    const grz_status status = out ? read_box(&box, x, y, width, height) : GRZ_ERROR_NULL;
    if (status == GRZ_OK) {
        clear_shape(out);
        set_box(out, box);
    }
    return status;
}

grz_status grz_circle(grz_shape *out, double x, double y, double radius) {
    vec centre;
    grz_fixed size;
    const grz_status status =
        first_error(read_position(&centre, x, y), read_size(&size, radius, MAX_RADIUS));
    if (status != GRZ_OK || !out) {
        return first_error(status, GRZ_ERROR_NULL);
    }
    clear_shape(out);
    set_circle(out, centre, size);
    return GRZ_OK;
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
