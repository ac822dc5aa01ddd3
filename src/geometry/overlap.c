#include "geometry/overlap.h"

#include "geometry/minkowski.h"

static bool box_contains_point(const grz_shape *box, const grz_shape *point) {
    const vec p = point->points[0];
    return aabb_overlap(shape_box(box), (aabb){p, {p.x + 1, p.y + 1}});
}

/* The difference of an outline and a centre is that outline, as the centre sees it. */
static bool centre_reaches(vec centre, const grz_shape *outline, grz_fixed reach) {
    minkowski diff;
    diff.count = outline->count;
    diff.radius = reach;
    diff.round = true;
    for (int32_t i = 0; i < outline->count; i++) {
        diff.corners[i] = outline->points[i];
    }
    return minkowski_contains(&diff, centre);
}

bool grzi_slanted_overlap(const grz_shape *a, const grz_shape *b, grz_fixed margin) {
    const grz_fixed reach = a->radius + b->radius + max32(margin, 0);
    if (a->count == 1 || b->count == 1) {
        return centre_reaches((a->count == 1 ? a : b)->points[0], a->count == 1 ? b : a, reach);
    }
    minkowski diff;
    grzi_minkowski_difference(&diff, a, b);
    diff.radius = reach;
    diff.round = diff.round || margin != NO_MARGIN;
    return minkowski_contains(&diff, (vec){0, 0});
}

bool grzi_convex_overlap(const grz_shape *a, const grz_shape *b, grz_fixed margin) {
    if (margin == NO_MARGIN) {
        if (a->kind == GRZ_BOX && b->kind == GRZ_BOX) {
            return aabb_overlap(shape_box(a), shape_box(b));
        }
        if (a->kind == GRZ_BOX && b->kind == GRZ_POINT) {
            return box_contains_point(a, b);
        }
        if (a->kind == GRZ_POINT && b->kind == GRZ_BOX) {
            return box_contains_point(b, a);
        }
    }
    const int64_t reach = a->radius + b->radius + max32(margin, 0);
    if (aabb_gap_squared(points_bounds(a->points, a->count), points_bounds(b->points, b->count)) >
        reach * reach) {
        return false;
    }
    return (shape_is_axis_aligned(a) && shape_is_axis_aligned(b)) ||
           grzi_slanted_overlap(a, b, margin);
}
