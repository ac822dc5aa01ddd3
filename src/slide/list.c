#include "slide/list.h"

#include "geometry/place.h"
#include "slide/fine.h"

grz_status grzi_read_direction(unit_vec *out, grz_vec direction) {
    enum { FRACTION = 28, MOST_FINITE_BITS = 1024 };
    *out = (unit_vec){0, 0};
    if (is_zero(direction.x) && is_zero(direction.y)) {
        return GRZ_OK;
    }
    /* Most are straight up, which needs no scaling. */
    if (is_zero(direction.x) && magnitude_bits(direction.y) == magnitude_bits(1)) {
        out->y = double_bits(direction.y) >> 63 ? -UNIT : UNIT;
        return GRZ_OK;
    }
    if (is_nan(direction.x) || is_nan(direction.y)) {
        return GRZ_ERROR_NAN;
    }
    int64_t x;
    int64_t y;
    if (max32(binary_exponent(direction.x), binary_exponent(direction.y)) > MOST_FINITE_BITS ||
        !scale_direction(&x, &y, direction, FRACTION)) {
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

static grz_status read_obstacle_scale(obstacle_view *out, grz_vec given) {
    vec scale;
    const grz_status status =
        first_error(grzi_read_scale(&scale.x, given.x), grzi_read_scale(&scale.y, given.y));
    if (status != GRZ_OK || (scale.x == SCALE_ONE && scale.y == SCALE_ONE)) {
        return status;
    }
    out->scale = (vec){max32(scale.x, 1), max32(scale.y, 1)};
    return out->tiles.map ? GRZ_ERROR_OPTION : GRZ_OK;
}

/* Restates the previous pose about the present pivot, if that is within the limits. */
static bool change_pivot(obstacle_view *out, vec old_pivot) {
    const vec pivot = out->pivot;
    out->pivot = old_pivot;
    const vec old_arm = grzi_seen_from_pivot(out, pivot);
    out->pivot = pivot;
    const vec arm = vec_sub(old_arm, grzi_seen_from_pivot(out, pivot));
    if (longer_side(arm) > 2 * MAX_POSITION) {
        return false;
    }
    out->before.at = vec_add(out->before.at, vec_rotate(arm, grzi_direction(out->before.angle)));
    return true;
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
    status = first_error(status, read_obstacle_scale(out, pose->scale));
    if (status != GRZ_OK) {
        return status;
    }
    out->flip_x = pose->flip_x;
    out->flip_y = pose->flip_y;
    if (!vec_equal(old_pivot, out->pivot) && !change_pivot(out, old_pivot)) {
        return GRZ_ERROR_MOVE;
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

/* Whether an obstacle is a shape and no more. */
ALWAYS_INLINE bool is_bare_shape(const grz_obstacle *obstacle) {
    const uint64_t others = (uintptr_t)obstacle->polyline | (uintptr_t)obstacle->map |
                            (uintptr_t)obstacle->pose | (uintptr_t)obstacle->previous |
                            double_bits(obstacle->one_way.x) | double_bits(obstacle->one_way.y);
    return obstacle->shape && !others;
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
    clear_record(out, sizeof *out);
    out->shape = obstacle->shape;
    out->polyline = obstacle->polyline;
    out->trigger = obstacle->trigger;
    out->index = index;
    if (is_bare_shape(obstacle)) {
        return GRZ_OK;
    }
    grz_status status = grzi_read_direction(&out->one_way, obstacle->one_way);
    if (obstacle->map) {
        status = first_error(status, grzi_tile_view_read(&out->tiles, obstacle->map));
    }
    if (obstacle->pose || obstacle->previous) {
        status = first_error(status, read_obstacle_poses(out, obstacle));
    }
    return status;
}

/* Two squares, an extent wide, to the left and the right of a region. A polygon that lies in one is
 * both within the limits and out of the way. */
typedef struct side_squares {
    bool exist;           /* there is room for them within the limits */
    grz_fixed divide;     /* an x between the two */
    uint64_t left, right; /* their top left corners, as from both_axes */
} side_squares;

static side_squares squares_beside(aabb region) {
    enum { ROOM = MAX_POSITION - MAX_EXTENT - 1 };
    const vec left = {region.min.x - MAX_EXTENT - 1, region.min.y - MAX_EXTENT / 2};
    const vec right = {region.max.x + 1, left.y};
    return (side_squares){longer_side(region.min) <= ROOM && longer_side(region.max) <= ROOM,
                          region.min.x, both_axes(&left), both_axes(&right)};
}

/* One subtraction for each corner, of a shape that is unchecked. A borrow from one axis costs the
 * other a unit, so a square has its far sides too. */
ALWAYS_INLINE bool is_polygon_beside(const grz_shape *shape, side_squares squares) {
    const vec *corners = shape->points;
    const size_t count = (uint32_t)shape->count;
    if (shape->kind != GRZ_POLYGON || shape->radius != 0 || count < 3 || count > GRZ_MAX_CORNERS) {
        return false;
    }
    const uint64_t least = corners[0].x < squares.divide ? squares.left : squares.right;
    uint64_t spread = (both_axes(&corners[0]) - least) | (both_axes(&corners[1]) - least) |
                      (both_axes(&corners[2]) - least) | (both_axes(&corners[count - 1]) - least);
    for (size_t i = count; UNLIKELY(i > 4); i--) {
        spread |= both_axes(&corners[i - 2]) - least;
    }
    return !(spread & ~on_both_axes(MAX_EXTENT - 1));
}

/* Most of a long list is polygons that are far away. How many of those does it begin with? */
NEVER_INLINE static int32_t count_far_polygons(const grz_obstacle *first, int32_t count,
                                               const side_squares *beside) {
    const side_squares squares = *beside;
    const grz_obstacle *next = first;
    while (next < first + count && is_bare_shape(next) && is_polygon_beside(next->shape, squares)) {
        next++;
    }
    return (int32_t)(next - first);
}

NEVER_INLINE static grz_status visit_listed(const grz_obstacle *obstacle, int32_t index,
                                            aabb region, obstacle_visitor *visit, void *context) {
    const grz_shape *shape = obstacle->shape;
    grz_status status = check_obstacle_kind(obstacle);
    if (status != GRZ_OK || (is_bare_shape(obstacle) &&
                             (shape_is_empty(shape) || !aabb_touch(shape_bounds(shape), region)))) {
        return status;
    }
    obstacle_view view;
    status = read_obstacle(&view, obstacle, index);
    if (status == GRZ_OK && (shape ? !shape_is_empty(shape) : view.polyline || view.tiles.map)) {
        visit(context, &view);
    }
    return status;
}

static grz_status find_in_list(const void *data, aabb region, obstacle_visitor *visit,
                               void *context) {
    const obstacle_list list = *(const obstacle_list *)data;
    const side_squares squares = squares_beside(region);
    grz_status status = check_buffer(list.obstacles, list.count);
    for (int32_t i = 0; status == GRZ_OK && i < list.count; i++) {
        if (squares.exist) {
            i += count_far_polygons(list.obstacles + i, list.count - i, &squares);
        }
        if (i < list.count) {
            status = visit_listed(&list.obstacles[i], i, region, visit, context);
        }
    }
    return status;
}

obstacle_source grzi_list_source(const obstacle_list *list) {
    return (obstacle_source){find_in_list, list};
}
