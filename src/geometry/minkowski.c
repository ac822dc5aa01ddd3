#include "geometry/minkowski.h"

#include "base/uint128.h"

/* A convex outline, clockwise from its top corner and back to it. */
typedef struct sorted_outline {
    int32_t edge_count;
    vec corners[MAX_MINKOWSKI_CORNERS + 1];
    vec edges[MAX_MINKOWSKI_CORNERS + 1]; /* in the order of their angles, and then one of zero */
} sorted_outline;

/* With a `sign` of -1 it is the outline's reflection through (0, 0). */
ALWAYS_INLINE void sort_outline(sorted_outline *out, const vec *points, int32_t count,
                                int32_t sign) {
    int32_t at = 0;
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < count; i++) {
        const int64_t order = sign * reading_order(points[i]);
        at = order < least ? i : at;
        least = min64(order, least);
    }
    out->edge_count = count > 1 ? count : 0;
    vec corner = {sign * points[at].x, sign * points[at].y};
    for (int32_t i = 0; i < out->edge_count; i++) {
        at = at + 1 < count ? at + 1 : 0;
        const vec next = {sign * points[at].x, sign * points[at].y};
        out->corners[i] = corner;
        out->edges[i] = vec_sub(next, corner);
        corner = next;
    }
    out->corners[out->edge_count] = corner;
    out->edges[out->edge_count] = (vec){0, 0};
}

/* The Minkowski sum of two convex outlines has the edges of both, in the order of their angles.
 * Each outline has its own in that order already, so this is the merge of two sorted lists. The
 * next edges of the two are less than half a turn apart, so a cross product orders them. */
static void subtract_outline(minkowski *out, const vec *points, int32_t count, const vec *less,
                             int32_t less_count) {
    sorted_outline a;
    sorted_outline b;
    sort_outline(&a, points, count, 1);
    sort_outline(&b, less, less_count, -1);
    int64_t i = 0;
    int64_t k = 0;
    int32_t total = 0;
    do {
        DEBUG_ASSERT(total < MAX_MINKOWSKI_CORNERS);
        out->on_obstacle[total] = a.corners[i];
        out->corners[total++] = vec_add(a.corners[i], b.corners[k]);
        const int64_t order = vec_cross(a.edges[i], b.edges[k]);
        i += (order >= 0) & (i < a.edge_count);
        k += (order <= 0) & (k < b.edge_count);
    } while (i + k < a.edge_count + b.edge_count);
    out->count = total;
}

/* A shape's corners, which for a box are written to `room`. */
static inline const vec *shape_outline(const grz_shape *shape, vec room[4], int32_t *count) {
    if (shape->kind == GRZ_BOX) {
        box_corners(room, shape_box(shape));
        *count = 4;
        return room;
    }
    *count = shape->count == 2 && vec_equal(shape->points[0], shape->points[1]) ? 1 : shape->count;
    return shape->points;
}

void grzi_minkowski_difference(minkowski *out, const grz_shape *mover, const grz_shape *obstacle) {
    DEBUG_ASSERT(shape_is_convex(mover) && shape_is_convex(obstacle));
    out->radius = mover->radius + obstacle->radius;
    out->round = shape_is_round(mover) || shape_is_round(obstacle);
    if (shape_is_axis_aligned(mover) && shape_is_axis_aligned(obstacle)) {
        const aabb a = axis_aligned_core(mover);
        const aabb b = axis_aligned_core(obstacle);
        out->count = mover->count + obstacle->count == 2 ? 1 : 4;
        box_corners(out->corners, (aabb){vec_sub(b.min, a.max), vec_sub(b.max, a.min)});
        box_corners(out->on_obstacle, b);
        return;
    }
    vec room[2][4];
    int32_t still_count;
    int32_t moving_count;
    const vec *still = shape_outline(obstacle, room[0], &still_count);
    const vec *moving = shape_outline(mover, room[1], &moving_count);
    subtract_outline(out, still, still_count, moving, moving_count);
}

void grzi_minkowski_extrude(minkowski *out, const minkowski *diff, vec by) {
    const vec path[] = {{0, 0}, by};
    subtract_outline(out, diff->corners, diff->count, path, vec_is_zero(by) ? 1 : 2);
    out->radius = diff->radius;
    out->round = diff->round;
}

feature grzi_closest_feature(const minkowski *diff, vec point) {
    vec before = minkowski_edge(diff, diff->count - 1);
    for (int32_t i = 0; i < diff->count; i++) {
        const vec edge = minkowski_edge(diff, i);
        const vec offset = vec_sub(point, diff->corners[i]);
        const int64_t along = vec_dot(edge, offset);
        const bool at_corner = (along <= 0) & (vec_dot(before, offset) >= 0);
        const bool at_edge =
            (along > 0) & (along < vec_dot(edge, edge)) & (vec_cross(edge, offset) <= 0);
        if (at_corner | at_edge) {
            return (feature){at_edge ? FEATURE_EDGE : FEATURE_CORNER, i};
        }
        before = edge;
    }
    return (feature){FEATURE_INSIDE, 0};
}

/* A polygon with no radius is the meet of its edges' half-planes, which takes no search. */
static int32_t polygon_side(const minkowski *diff, vec point) {
    int64_t outmost = INT64_MIN;
    vec from = vec_sub(diff->corners[diff->count - 1], point);
    for (int32_t i = 0; i < diff->count; i++) {
        const vec to = vec_sub(diff->corners[i], point);
        outmost = max64(outmost, vec_cross(to, from));
        from = to;
    }
    return sign64(outmost);
}

int32_t grzi_minkowski_side(const minkowski *diff, vec point) {
    if (minkowski_is_polygon(diff)) {
        return polygon_side(diff, point);
    }
    const feature nearest = grzi_closest_feature(diff, point);
    const vec offset = vec_sub(point, diff->corners[nearest.index]);
    const int64_t reach = (int64_t)diff->radius * diff->radius;
    if (nearest.kind == FEATURE_EDGE) {
        const vec edge = minkowski_edge(diff, nearest.index);
        const int64_t height = vec_cross(edge, offset); /* times the edge's length */
        return compare_products(height, height, reach, vec_dot(edge, edge));
    }
    return nearest.kind == FEATURE_CORNER ? sign64(vec_dot(offset, offset) - reach) : -1;
}
