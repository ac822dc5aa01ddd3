/* Putting a shape where its sprite is, and the shapes that are made by doing so. */
#include "geometry/place.h"

#include "geometry/angle.h"
#include "geometry/oval.h"
#include "geometry/place_polygon.h"
#include "geometry/polygon.h"

/* Mirrors a shape so that, on each flipped axis, a coordinate and its image add up to `sum`. */
static void mirror_shape(grz_shape *shape, bool flip_x, bool flip_y, vec sum) {
    for (int32_t i = 0; i < shape->count; i++) {
        const vec p = shape->points[i];
        shape->points[i] = (vec){flip_x ? sum.x - p.x : p.x, flip_y ? sum.y - p.y : p.y};
    }
    if (shape->kind == GRZ_BOX || shape->kind == GRZ_MASK) {
        const aabb box = points_bounds(shape->points, 2);
        shape->points[0] = box.min;
        shape->points[1] = box.max;
        shape->flip_x = shape->flip_x != flip_x;
        shape->flip_y = shape->flip_y != flip_y;
    } else if (shape->kind == GRZ_POLYGON && flip_x != flip_y) {
        grzi_polygon_reverse(shape);
    }
}

grz_status grzi_read_scale(int32_t *out, double scale) {
    const int64_t factor = is_zero(scale) ? SCALE_ONE : scale_double(scale, SCALE_BITS, 31);
    *out = (int32_t)max64(0, min64(factor, INT32_MAX));
    if (is_nan(scale)) {
        return GRZ_ERROR_NAN;
    }
    return factor < 0 ? GRZ_ERROR_NEGATIVE : factor > INT32_MAX ? GRZ_ERROR_EXTENT : GRZ_OK;
}

static grz_fixed scale_length(grz_fixed length, int32_t scale) {
    const int64_t scaled = round_shift((int64_t)length * scale, SCALE_BITS);
    return (grz_fixed)max64(-FIXED_HUGE, min64(scaled, FIXED_HUGE));
}

grz_status grzi_shape_scale(grz_shape *shape, vec scale) {
    if (scale.x == SCALE_ONE && scale.y == SCALE_ONE) {
        return GRZ_OK;
    }
    if (shape->kind == GRZ_MASK) {
        return GRZ_ERROR_SCALE;
    }
    const bool is_oval = shape->radius > 0 && scale.x != scale.y;
    const vec axis =
        is_oval ? vec_sub(shape->points[shape->count - 1], shape->points[0]) : (vec){0, 0};
    const vec radii = {scale_length(shape->radius, scale.x), scale_length(shape->radius, scale.y)};
    shape->radius = max32(radii.x, radii.y);
    for (int32_t i = 0; i < shape->count; i++) {
        const vec p = shape->points[i];
        shape->points[i] = (vec){scale_length(p.x, scale.x), scale_length(p.y, scale.y)};
    }
    const grz_status status = grzi_shape_check_limits(shape);
    if (status == GRZ_OK && shape->kind == GRZ_POLYGON) {
        grzi_restore_convexity(shape);
    } else if (status == GRZ_OK && is_oval) {
        grzi_make_oval(shape, axis, radii);
        return grzi_shape_check_limits(shape);
    }
    return status;
}

static inline bool has_scale(const grz_pose *pose) {
    return (double_bits(pose->scale.x) | double_bits(pose->scale.y)) != 0;
}

static NEVER_INLINE grz_status scale_by_pose(grz_shape *shape, const grz_pose *pose) {
    vec scale;
    const grz_status status = first_error(grzi_read_scale(&scale.x, pose->scale.x),
                                          grzi_read_scale(&scale.y, pose->scale.y));
    return status == GRZ_OK ? grzi_shape_scale(shape, scale) : status;
}

/* Rotates a shape about (0, 0), and brings that point to `at`. */
static void pose_shape(grz_shape *shape, uint16_t angle, vec at) {
    if (angle == 0) {
        shift_shape(shape, at);
        return;
    }
    if (shape->kind == GRZ_BOX && angle % QUARTER_TURN != 0) {
        const aabb box = shape_box(shape);
        if (aabb_is_empty(box)) {
            shape->points[1] = box.min; /* rounding must not give it area */
        } else {
            set_kind(shape, GRZ_POLYGON, 4, 0);
            box_corners(shape->points, box);
        }
    }
    const unit_vec rotation = grzi_direction(angle);
    for (int32_t i = 0; i < shape->count; i++) {
        shape->points[i] = vec_add(vec_rotate(shape->points[i], rotation), at);
    }
    if (shape->kind == GRZ_BOX) {
        set_box(shape, points_bounds(shape->points, 2));
    } else if (shape->kind == GRZ_POLYGON) {
        grzi_restore_convexity(shape);
    }
}

void grzi_shape_rotate(grz_shape *shape, uint16_t angle) {
    pose_shape(shape, angle, (vec){0, 0});
}

static NEVER_INLINE grz_status place_any_shape(grz_shape *out, const grz_shape *hitbox,
                                               const grz_pose *pose) {
    static const grz_pose unmoved = {0};
    pose = pose ? pose : &unmoved;
    vec at;
    vec pivot;
    vec size;
    uint16_t angle;
    grz_status status =
        first_error(grzi_shape_check_limits(hitbox), read_position(&at, pose->x, pose->y));
    status = first_error(status, read_position(&pivot, pose->pivot.x, pose->pivot.y));
    status = first_error(status, read_size(&size.x, pose->size.x, MAX_EXTENT));
    status = first_error(status, read_size(&size.y, pose->size.y, MAX_EXTENT));
    status = first_error(status, grzi_read_angle(&angle, pose->angle, GRZ_DEGREES));
    if (status != GRZ_OK) {
        return status;
    }
    if (hitbox->kind == GRZ_MASK && angle != 0) {
        return GRZ_ERROR_TURNED_MASK;
    }

    grz_shape shape = *hitbox;
    if (pose->flip_x || pose->flip_y) {
        const vec sum = {size.x ? size.x : 2 * pivot.x, size.y ? size.y : 2 * pivot.y};
        mirror_shape(&shape, pose->flip_x, pose->flip_y, sum);
    }
    shift_shape(&shape, vec_negate(pivot));
    status = has_scale(pose) ? scale_by_pose(&shape, pose) : GRZ_OK;
    if (status != GRZ_OK) {
        return status;
    }
    pose_shape(&shape, angle, at);
    return grzi_shape_store(out, &shape);
}

grz_status grz_place(grz_shape *out, const grz_shape *hitbox, const grz_pose *pose) {
    const bool placed = LIKELY(out && hitbox && pose && out != hitbox &&
                               hitbox->kind == GRZ_POLYGON && !has_scale(pose)) &&
                        place_polygon(out, hitbox, pose);
    return placed ? GRZ_OK : place_any_shape(out, hitbox, pose);
}

grz_status grz_shift(grz_shape *shape, double dx, double dy) {
    const vec by = {to_fixed(dx), to_fixed(dy)};
    grz_status status = grzi_shape_check_limits(shape);
    status = first_error(status, check_range(by.x, 2 * MAX_POSITION, GRZ_ERROR_POSITION));
    status = first_error(status, check_range(by.y, 2 * MAX_POSITION, GRZ_ERROR_POSITION));
    if (status != GRZ_OK) {
        return status;
    }
    grz_shape moved = *shape;
    shift_shape(&moved, by);
    return grzi_shape_store(shape, &moved);
}

grz_status grz_turned_box(grz_shape *out, double x, double y, double width, double height,
                          double degrees) {
    aabb box;
    const grz_status status = read_box(&box, 0, 0, width, height);
    if (status != GRZ_OK) {
        return status;
    }
    grz_shape shape;
    set_box(&shape, aabb_shift(box, (vec){-box.max.x / 2, -box.max.y / 2}));
    return grz_place(out, &shape, &(grz_pose){.x = x, .y = y, .angle = degrees});
}

grz_status grz_ellipse(grz_shape *out, double x, double y, double radius_x, double radius_y,
                       double degrees) {
    vec radii;
    const grz_status status = first_error(read_size(&radii.x, radius_x, MAX_RADIUS),
                                          read_size(&radii.y, radius_y, MAX_RADIUS));
    if (status != GRZ_OK) {
        return status;
    }
    grz_shape shape;
    set_circle(&shape, (vec){0, 0}, 0);
    grzi_make_oval(&shape, (vec){0, 0}, radii);
    return grz_place(out, &shape, &(grz_pose){.x = x, .y = y, .angle = degrees});
}
