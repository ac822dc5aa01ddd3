#include "tiles/collider.h"

static void add_slope_corner(grz_shape *polygon, vec corner) {
    const int32_t count = polygon->count;
    if (count == 0 || (!vec_equal(corner, polygon->points[count - 1]) &&
                       !vec_equal(corner, polygon->points[0]))) {
        polygon->points[polygon->count++] = corner;
    }
}

void grzi_collider_shape(grz_shape *out, const level_collider *collider) {
    const aabb box = collider->box;
    if (collider->shape) {
        *out = *collider->shape;
        shift_shape(out, collider->anchor);
    } else if (collider_is_slope(collider)) {
        const bool is_floor = collider->slant.y < 0;
        const vec left = collider->anchor;
        const vec right = {box.max.x, left.y + (is_floor ? collider->slant.x : -collider->slant.x)};
        set_kind(out, GRZ_POLYGON, 0, 0);
        add_slope_corner(out, is_floor ? left : box.min);
        add_slope_corner(out, is_floor ? right : (vec){box.max.x, box.min.y});
        add_slope_corner(out, is_floor ? box.max : right);
        add_slope_corner(out, is_floor ? (vec){box.min.x, box.max.y} : left);
    } else {
        set_box(out, box);
    }
}

int32_t grzi_collider_slopes(const level_collider *collider, slope_line out[GRZ_MAX_CORNERS]) {
    const grz_shape *shape = collider->shape;
    if (!shape) {
        out[0] = tile_slope(collider);
        return collider_is_slope(collider);
    }
    int32_t count = 0;
    for (int32_t i = 0; i < shape->count; i++) {
        const vec from = shape->points[i];
        const vec to = shape->points[i + 1 < shape->count ? i + 1 : 0];
        const vec edge = vec_sub(to, from);
        if (edge.x != 0 && edge.y != 0) { /* corners go clockwise */
            out[count++] =
                (slope_line){{edge.y, -edge.x}, vec_add(collider->anchor, edge.x > 0 ? from : to)};
        }
    }
    return count;
}

aabb grzi_collider_side(const level_collider *collider, vec direction) {
    grz_shape shape;
    grzi_collider_shape(&shape, collider);
    if (shape.kind == GRZ_BOX) {
        box_corners(shape.points, collider->box);
        shape.count = 4;
    }
    aabb side = {shape.points[0], shape.points[0]};
    for (int32_t i = 1; i < shape.count; i++) {
        const aabb point = {shape.points[i], shape.points[i]};
        const int64_t further = vec_dot(vec_sub(point.min, side.min), direction);
        side = further < 0 ? point : further == 0 ? aabb_union(side, point) : side;
    }
    return aabb_shift(side, (vec){-direction.x * shape.radius, -direction.y * shape.radius});
}
