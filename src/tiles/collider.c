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
