#include "slide/list.h"

#include "slide/fine.h"

grz_status grzi_read_direction(unit_vec *out, grz_vec direction) {
    enum { FRACTION = 28, LIMIT = 51 };
    *out = (unit_vec){0, 0};
    if (is_zero(direction.x) && is_zero(direction.y)) {
        return GRZ_OK;
    }
    if (is_nan(direction.x) || is_nan(direction.y)) {
        return GRZ_ERROR_NAN;
    }
    const int64_t x = scale_double(direction.x, FRACTION, LIMIT);
    const int64_t y = scale_double(direction.y, FRACTION, LIMIT);
    if ((x == 0 && y == 0) || max64(abs64(x), abs64(y)) >> LIMIT) {
        return GRZ_ERROR_OPTION;
    }
    *out = grzi_normalize(x, y);
    return GRZ_OK;
}

static grz_status read_rigid_pose(rigid_pose *out, vec *pivot, const grz_pose *pose) {
    grz_status status = read_position(&out->at, pose->x, pose->y);
    status = first_error(status, read_position(pivot, pose->pivot.x, pose->pivot.y));
    return first_error(status, grzi_read_angle(&out->angle, pose->angle, GRZ_DEGREES));
}

static grz_status read_obstacle_poses(obstacle_view *out, const grz_obstacle *obstacle) {
    static const grz_pose unmoved = {0};
    const grz_pose *pose = obstacle->pose ? obstacle->pose : &unmoved;
    vec old_pivot;
    grz_status status = first_error(
        read_rigid_pose(&out->now, &out->pivot, pose),
        read_rigid_pose(&out->before, &old_pivot, obstacle->previous ? obstacle->previous : pose));
    status = first_error(status, read_size(&out->frame.x, pose->size.x, MAX_EXTENT));
    status = first_error(status, read_size(&out->frame.y, pose->size.y, MAX_EXTENT));
    if (status != GRZ_OK) {
        return status;
    }
    out->flip_x = pose->flip_x;
    out->flip_y = pose->flip_y;
    if (!vec_equal(old_pivot, out->pivot)) {
        const vec arm = vec_sub(out->pivot, old_pivot);
        out->before.at =
            vec_add(out->before.at, vec_rotate(arm, grzi_direction(out->before.angle)));
    }
    const bool rotated = out->before.angle || out->now.angle;
    if (obstacle->map && (rotated || out->flip_x || out->flip_y)) {
        return GRZ_ERROR_OPTION;
    }
    if (obstacle->shape && obstacle->shape->kind == GRZ_MASK && rotated) {
        return GRZ_ERROR_TURNED_MASK;
    }
    return longer_side(vec_sub(out->now.at, out->before.at)) > MAX_EXTENT ? GRZ_ERROR_MOVE : GRZ_OK;
}

static grz_status check_obstacle_kind(const grz_obstacle *obstacle) {
    if (!!obstacle->shape + !!obstacle->polyline + !!obstacle->map > 1) {
        return GRZ_ERROR_OPTION;
    }
    return obstacle->shape ? grzi_shape_check_limits(obstacle->shape)
           : obstacle->polyline
               ? check_buffer(obstacle->polyline->points, obstacle->polyline->count)
               : GRZ_OK;
}

static grz_status read_obstacle(obstacle_view *out, const grz_obstacle *obstacle, int32_t index) {
    static const obstacle_view blank = {0};
    *out = blank;
    out->shape = obstacle->shape;
    out->polyline = obstacle->polyline;
    out->trigger = obstacle->trigger;
    out->index = index;
    grz_status status = grzi_read_direction(&out->one_way, obstacle->one_way);
    if (obstacle->map) {
        status = first_error(status, grzi_tile_view_read(&out->tiles, obstacle->map));
    }
    if (obstacle->pose || obstacle->previous) {
        status = first_error(status, read_obstacle_poses(out, obstacle));
    }
    return status;
}

/* Most of a long list is still polygons and boxes that are far away. One pass over the corners
 * shows that one is both valid and out of the region, or leaves it to be read in full. */
ALWAYS_INLINE bool is_plainly_far(const grz_obstacle *obstacle, aabb region) {
    const grz_shape *shape = obstacle->shape;
    const uintptr_t others = (uintptr_t)obstacle->polyline | (uintptr_t)obstacle->map |
                             (uintptr_t)obstacle->pose | (uintptr_t)obstacle->previous;
    if (!shape || others ||
        magnitude_bits(obstacle->one_way.x) | magnitude_bits(obstacle->one_way.y)) {
        return false;
    }
    if (shape->kind != GRZ_POLYGON || shape->radius != 0 || shape->count < 3 ||
        shape->count > GRZ_MAX_CORNERS) {
        return grzi_shape_check_limits(shape) == GRZ_OK &&
               (shape_is_empty(shape) || !aabb_touch(shape_bounds(shape), region));
    }
    /* Corners that are within half an extent of the first are within an extent of each other. */
    const vec first = shape->points[0];
    const uint32_t left = (uint32_t)first.x - MAX_EXTENT / 2;
    const uint32_t top = (uint32_t)first.y - MAX_EXTENT / 2;
    grz_fixed low = first.x;
    grz_fixed high = first.x;
    for (const vec *corner = shape->points + shape->count - 1; corner > shape->points; corner--) {
        if ((((uint32_t)corner->x - left) | ((uint32_t)corner->y - top)) >= MAX_EXTENT) {
            return false;
        }
        low = min32(low, corner->x);
        high = max32(high, corner->x);
    }
    return in_range(first.x, MAX_POSITION - MAX_EXTENT) &&
           in_range(first.y, MAX_POSITION - MAX_EXTENT) &&
           (high < region.min.x || low > region.max.x || !aabb_touch(shape_bounds(shape), region));
}

NEVER_INLINE static grz_status visit_listed(const grz_obstacle *obstacle, int32_t index,
                                            obstacle_visitor *visit, void *context) {
    obstacle_view view;
    const grz_status status =
        first_error(check_obstacle_kind(obstacle), read_obstacle(&view, obstacle, index));
    if (status == GRZ_OK &&
        (view.shape ? !shape_is_empty(view.shape) : view.polyline || view.tiles.map)) {
        visit(context, &view);
    }
    return status;
}

static grz_status find_in_list(const void *data, aabb region, obstacle_visitor *visit,
                               void *context) {
    const obstacle_list list = *(const obstacle_list *)data;
    grz_status status = check_buffer(list.obstacles, list.count);
    for (int32_t i = 0; status == GRZ_OK && i < list.count; i++) {
        if (!is_plainly_far(&list.obstacles[i], region)) {
            status = visit_listed(&list.obstacles[i], i, visit, context);
        }
    }
    return status;
}

obstacle_source grzi_list_source(const obstacle_list *list) {
    return (obstacle_source){find_in_list, list};
}
