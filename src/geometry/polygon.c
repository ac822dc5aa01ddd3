/* Convex polygons, from a caller's corners. */
#include "geometry/polygon.h"

static vec polygon_edge(const grz_shape *shape, int32_t index) {
    return vec_sub(shape->points[(index + 1) % shape->count], shape->points[index % shape->count]);
}

/* Removes each corner that the next one repeats, or that the outline runs straight through. */
static void drop_needless_corners(grz_shape *shape) {
    for (int32_t i = shape->count - 1; i >= 0 && shape->count > 1; i--) {
        const vec in = polygon_edge(shape, i + shape->count - 1);
        const vec out = polygon_edge(shape, i);
        if (vec_is_zero(out) || (vec_cross(in, out) == 0 && vec_dot(in, out) > 0)) {
            shape->count--;
            for (int32_t k = i; k < shape->count; k++) {
                shape->points[k] = shape->points[k + 1];
            }
            i = shape->count; /* its neighbours have changed, so look again */
        }
    }
}

/* Above 0 for a convex outline that is clockwise, below 0 if anticlockwise, 0 for a line. */
static int64_t first_bend(const grz_shape *shape) {
    int64_t bend = 0;
    for (int32_t i = 0; i < shape->count && bend == 0; i++) {
        bend = vec_cross(polygon_edge(shape, i), polygon_edge(shape, i + 1));
    }
    return bend;
}

void grzi_polygon_reverse(grz_shape *shape) {
    for (int32_t i = 1, k = shape->count - 1; i < k; i++, k--) {
        const vec point = shape->points[i];
        shape->points[i] = shape->points[k];
        shape->points[k] = point;
    }
}

grz_status grz_polygon(grz_shape *out, const grz_vec *corners, int32_t count) {
    if (count < 3 || count > GRZ_MAX_CORNERS) {
        return count < 3 ? GRZ_ERROR_DEGENERATE : GRZ_ERROR_CORNERS;
    }
    grz_shape shape;
    set_kind(&shape, GRZ_POLYGON, count, 0);
    grz_status status = corners ? GRZ_OK : GRZ_ERROR_NULL;
    for (int32_t i = 0; i < count && status == GRZ_OK; i++) {
        status = read_position(&shape.points[i], corners[i].x, corners[i].y);
    }
    if (status != GRZ_OK) {
        return status;
    }
    drop_needless_corners(&shape);
    const int64_t bend = first_bend(&shape);
    if (bend == 0) {
        return GRZ_ERROR_DEGENERATE;
    }
    if (bend < 0) {
        grzi_polygon_reverse(&shape);
    }
    return polygon_is_convex(&shape) ? grzi_shape_store(out, &shape) : GRZ_ERROR_CONCAVE;
}

grz_status grz_shape_check(const grz_shape *shape) {
    const grz_status status = grzi_shape_check_limits(shape);
    if (status != GRZ_OK || shape->kind != GRZ_POLYGON || polygon_is_convex(shape)) {
        return status;
    }
    return first_bend(shape) == 0 ? GRZ_ERROR_DEGENERATE : GRZ_ERROR_CONCAVE;
}

/* Gift wrapping (the Jarvis march): from the top corner, go on to the corner that leaves all the
 * others on one side. */
void grzi_restore_convexity(grz_shape *shape) {
    if (polygon_is_convex(shape)) {
        return;
    }
    const grz_shape loose = *shape;
    const vec start = loose.points[top_corner(loose.points, loose.count)];
    vec at = start;
    shape->count = 0;
    do {
        shape->points[shape->count++] = at;
        vec best = {0, 0};
        for (int32_t i = 0; i < loose.count; i++) {
            const vec step = vec_sub(loose.points[i], at);
            const int64_t side = vec_cross(best, step);
            if (side < 0 || (side == 0 && vec_dot(step, step) > vec_dot(best, best))) {
                best = step;
            }
        }
        at = vec_add(at, best);
    } while (!vec_equal(at, start) && shape->count < loose.count);
    if (shape->count < 3) {
        set_box(shape, (aabb){start, start});
    }
}
