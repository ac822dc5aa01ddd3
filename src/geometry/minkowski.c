#include "geometry/minkowski.h"

#include "base/uint128.h"

/* A walk round a convex outline, clockwise from its top corner. */
typedef struct outline_walk {
    const vec *points;
    int32_t count, at, edges_left;
} outline_walk;

static outline_walk start_outline(const vec *points, int32_t count) {
    return (outline_walk){points, count, top_corner(points, count), count > 1 ? count : 0};
}

static int32_t outline_next(const outline_walk *walk) {
    return walk->at + 1 < walk->count ? walk->at + 1 : 0;
}

static void outline_advance(outline_walk *walk) {
    walk->at = outline_next(walk);
    walk->edges_left--;
}

/* Whether an edge belongs to the second half of a clockwise walk from the top corner. */
static bool heads_back_up(vec edge) {
    return edge.y < 0 || (edge.y == 0 && edge.x < 0);
}

/* Above 0 if the next edge of `a` comes first by angle, below 0 if that of `b` does. */
static int32_t edge_order(const outline_walk *a, const outline_walk *b) {
    if (a->edges_left == 0 || b->edges_left == 0) {
        return a->edges_left - b->edges_left;
    }
    const vec first = vec_sub(a->points[outline_next(a)], a->points[a->at]);
    const vec second = vec_sub(b->points[outline_next(b)], b->points[b->at]);
    const int32_t halves = heads_back_up(second) - heads_back_up(first);
    return halves ? halves : sign64(vec_cross(first, second));
}

/* The Minkowski sum of two convex outlines has the edges of both, in the order of their angles.
 * Each outline has its own in that order already, so this is the merge of two sorted lists. */
static void add_outlines(minkowski *out, outline_walk obstacle, outline_walk other) {
    out->count = 0;
    do {
        DEBUG_ASSERT(out->count < MAX_MINKOWSKI_CORNERS);
        out->on_obstacle[out->count] = obstacle.points[obstacle.at];
        out->corners[out->count++] = vec_add(obstacle.points[obstacle.at], other.points[other.at]);
        const int32_t order = edge_order(&obstacle, &other);
        if (order >= 0 && obstacle.edges_left > 0) {
            outline_advance(&obstacle);
        }
        if (order <= 0 && other.edges_left > 0) {
            outline_advance(&other);
        }
    } while (obstacle.edges_left + other.edges_left > 0);
}

static int32_t shape_outline(vec corners[GRZ_MAX_CORNERS], const grz_shape *shape) {
    if (shape->kind == GRZ_BOX) {
        box_corners(corners, shape_box(shape));
        return 4;
    }
    corners[0] = shape->points[0];
    int32_t count = 1;
    for (; count < shape->count; count++) {
        corners[count] = shape->points[count];
    }
    return count == 2 && vec_equal(corners[0], corners[1]) ? 1 : count;
}

void grzi_minkowski_difference(minkowski *out, const grz_shape *mover, const grz_shape *obstacle) {
    DEBUG_ASSERT(shape_is_convex(mover) && shape_is_convex(obstacle));
    vec still[GRZ_MAX_CORNERS];
    vec moving[GRZ_MAX_CORNERS];
    const int32_t still_count = shape_outline(still, obstacle);
    const int32_t moving_count = shape_outline(moving, mover);
    for (int32_t i = 0; i < moving_count; i++) {
        moving[i] = vec_negate(moving[i]);
    }
    add_outlines(out, start_outline(still, still_count), start_outline(moving, moving_count));
    out->radius = mover->radius + obstacle->radius;
    out->round = shape_is_round(mover) || shape_is_round(obstacle);
}

void grzi_minkowski_extrude(minkowski *out, const minkowski *diff, vec by) {
    const vec path[] = {{0, 0}, vec_negate(by)};
    add_outlines(out, start_outline(diff->corners, diff->count),
                 start_outline(path, vec_is_zero(by) ? 1 : 2));
    out->radius = diff->radius;
    out->round = diff->round;
}

feature grzi_closest_feature(const minkowski *diff, vec point) {
    vec before = minkowski_edge(diff, diff->count - 1);
    for (int32_t i = 0; i < diff->count; i++) {
        const vec edge = minkowski_edge(diff, i);
        const vec offset = vec_sub(point, diff->corners[i]);
        const int64_t along = vec_dot(edge, offset);
        if (along <= 0 && vec_dot(before, offset) >= 0) {
            return (feature){FEATURE_CORNER, i};
        }
        if (along > 0 && along < vec_dot(edge, edge) && vec_cross(edge, offset) <= 0) {
            return (feature){FEATURE_EDGE, i};
        }
        before = edge;
    }
    return (feature){FEATURE_INSIDE, 0};
}

int32_t grzi_minkowski_side(const minkowski *diff, vec point) {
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
