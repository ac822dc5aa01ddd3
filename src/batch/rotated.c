#include "batch/rotated.h"

/* Rounding can squash a sliver of a box or a polygon flat, and then it hits nothing. */
static bool keeps_its_area(const grz_shape *shape) {
    const vec *points = shape->points;
    if (shape->kind == GRZ_BOX) {
        return min32(points[1].x - points[0].x, points[1].y - points[0].y) >= 4;
    }
    if (shape->kind != GRZ_POLYGON) {
        return shape->kind != GRZ_NOTHING;
    }
    /* A triangle of three of its corners must be more than a few units thick. */
    const vec a = vec_sub(points[shape->count / 3], points[0]);
    const vec b = vec_sub(points[2 * shape->count / 3], points[0]);
    return vec_cross(a, b) > 4 * (abs64(a.x) + abs64(a.y) + abs64(b.x) + abs64(b.y));
}

bool grzi_rotated_test_start(rotated_test *out, const batch_view *view, const grz_shape *circle,
                             grz_fixed graze) {
    const grz_shape *shape = view->batch->shape;
    DEBUG_ASSERT(!view->has_extras);
    if (view->kind != GRZ_SHAPES || view->count == 0 || circle->count != 1 ||
        !keeps_its_area(shape)) {
        return false;
    }
    out->centre = circle->points[0];
    out->hit_radius = circle->radius + shape->radius;
    out->graze_radius = out->hit_radius + graze;
    /* The rough rotation moves a point by under 1/1,024 of its distance, and each of the two
     * roundings, of that point and of the rotated shape's corners, by under 2 units. */
    out->error = (view->max_size + out->graze_radius) / 512 + 4;
    out->is_box = shape->kind == GRZ_BOX;
    if (out->is_box) {
        const int64_t limits[] = {out->hit_radius - out->error, out->hit_radius + out->error,
                                  out->graze_radius - out->error, out->graze_radius + out->error};
        for (int32_t i = 0; i < 4; i++) {
            out->limits[i] = limits[i] * abs64(limits[i]); /* a negative one stays negative */
        }
        out->box = shape_box(shape);
    } else {
        grz_shape origin;
        set_circle(&origin, (vec){0, 0}, 0);
        grzi_minkowski_difference(&out->outline, &origin, shape);
    }
    return true;
}

static bool outline_within(rotated_test *test, vec point, grz_fixed distance) {
    test->outline.radius = distance;
    return distance >= 0 && grzi_minkowski_side(&test->outline, point) <= 0;
}

hit_class grzi_rotated_classify(rotated_test *test, const batch_item *item) {
    const vec point = rough_local_point(vec_sub(test->centre, item->at), item->angle);
    const grz_fixed error = test->error;
    if (test->is_box) {
        const aabb box = test->box;
        const vec outside = {point.x - clamp32(point.x, box.min.x, box.max.x),
                             point.y - clamp32(point.y, box.min.y, box.max.y)};
        const int64_t gap = vec_dot(outside, outside);
        bool within[4];
        for (int32_t i = 0; i < 4; i++) {
            within[i] = gap <= test->limits[i];
        }
        const bool unsure = (within[0] != within[1]) | (within[2] != within[3]);
        return unsure ? CLASS_UNSURE : (hit_class)class_of(within[0], within[2]);
    }
    if (!outline_within(test, point, test->graze_radius - error)) {
        return outline_within(test, point, test->graze_radius + error) ? CLASS_UNSURE : CLASS_MISS;
    }
    if (!outline_within(test, point, test->hit_radius + error)) {
        return CLASS_GRAZE;
    }
    return outline_within(test, point, test->hit_radius - error) ? CLASS_HIT : CLASS_UNSURE;
}
