#include "geometry/minkowski.h"

#include "base/uint128.h"

enum { MAX_OPERAND_CORNERS = 2 * GRZ_MAX_CORNERS }; /* of a difference that is to be extruded */

/* A convex outline laid out twice over, so that a walk from any corner needs no wrapping. */
typedef struct doubled_outline {
    vec corners[2 * MAX_OPERAND_CORNERS];
    vec edges[2 * MAX_OPERAND_CORNERS + 1];
} doubled_outline;

/* Returns the index of the top corner or, with a `sign` of -1, of the one opposite. */
ALWAYS_INLINE int32_t double_outline(doubled_outline *out, const vec *points, int32_t count,
                                     int32_t sign) {
    int32_t top = 0;
    int64_t least = INT64_MAX;
    vec next = points[0];
    int32_t i = count - 1;
    do {
        const int64_t order = sign * reading_order(points[i]);
        top = order < least ? i : top;
        least = min64(order, least);
        out->corners[i] = out->corners[i + count] = points[i];
        out->edges[i] = out->edges[i + count] = vec_sub(next, points[i]);
        next = points[i];
    } while (--i >= 0);
    out->edges[count + count] = out->edges[0];
    return top;
}

/* The Minkowski sum of two convex outlines has the edges of both, in the order of their angles.
 * Each outline has its own in that order already, from its top corner, so this is the merge of two
 * sorted lists. Here the second is reflected through (0, 0).
 *
 * The next edges of the two are less than half a turn apart, so a cross product orders them. That
 * holds too when one has come round to its first edge again. */
static void subtract_outline(minkowski *out, const vec *points, int32_t count, const vec *less,
                             int32_t less_count) {
    DEBUG_ASSERT(count > 0 && count <= MAX_OPERAND_CORNERS && less_count > 0);
    doubled_outline a;
    doubled_outline b;
    int64_t i = double_outline(&a, points, count, 1);
    int64_t k = double_outline(&b, less, less_count, -1);
    if (count == 1 || less_count == 1) { /* a point only shifts the other outline */
        out->count = max32(count, less_count);
        for (int32_t n = 0; n < out->count; n++) {
            out->on_obstacle[n] = points[i];
            out->corners[n] = vec_sub(points[i], less[k]);
            i = select_if((i + 1 - count) >> 63, i + 1, 0);
            k = select_if((k + 1 - less_count) >> 63, k + 1, 0);
        }
        return;
    }
    const int64_t last_i = i + count;
    const int64_t last_k = k + less_count;
    int32_t total = 0;
    /* The edges are read a step ahead, so that each comparison need not wait for a load. */
    int64_t a_x = a.edges[i].x;
    int64_t a_y = a.edges[i].y;
    int64_t b_x = b.edges[k].x;
    int64_t b_y = b.edges[k].y;
    /* Only a polygon that is not convex, which no constructor makes, could overrun its edges. */
    do {
        DEBUG_ASSERT(total < MAX_MINKOWSKI_CORNERS);
        out->on_obstacle[total] = a.corners[i];
        out->corners[total++] = vec_sub(a.corners[i], b.corners[k]);
        const int64_t order = a_x * b_y - a_y * b_x;
        const int64_t a_waits = -order >> 63;
        const int64_t b_waits = order >> 63;
        a_x = select_if(a_waits, a_x, a.edges[i + 1].x);
        a_y = select_if(a_waits, a_y, a.edges[i + 1].y);
        b_x = select_if(b_waits, b_x, b.edges[k + 1].x);
        b_y = select_if(b_waits, b_y, b.edges[k + 1].y);
        i += 1 + a_waits;
        k += 1 + b_waits;
    } while (i + k < last_i + last_k && i <= last_i && k <= last_k);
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
        const int64_t past_before = vec_dot(before, offset);
        const int64_t length_squared = vec_dot(edge, edge);
        const int64_t inward = vec_cross(edge, offset);
        const bool at_corner = (along <= 0) & (past_before >= 0);
        const bool at_edge = (along > 0) & (along < length_squared) & (inward <= 0);
        if (at_corner | at_edge) {
            return (feature){at_edge ? FEATURE_EDGE : FEATURE_CORNER, i};
        }
        before = edge;
    }
    return (feature){FEATURE_INSIDE, 0};
}

/* A polygon with no radius is the intersection of its edges' half-planes: there is no search. */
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
