/* A point that two shapes share. The middle of their common bounds is the natural one, and mostly
 * it will do. Next best is the middle of their contact, but a mask has none, and it can lie outside
 * a shape that is deep in the other. Bisection of the bounds always finds one. */
#include <graze/overlap.h>

#include "pair/pair.h"

enum { POINT_TOLERANCE = GRZ_ONE / 16 };

static NEVER_INLINE bool cell_nears_both(aabb cell, const grz_shape *a, const grz_shape *b,
                                         grz_fixed margin) {
    grz_shape shape;
    set_box(&shape, cell);
    if (aabb_is_empty(cell)) {
        shape.kind = GRZ_CAPSULE; /* a box would be nothing, and this is a segment or a point */
    }
    return grzi_within(&shape, a, margin) && grzi_within(&shape, b, margin);
}

static bool middle_is_common(vec *out, aabb cell, const grz_shape *a, const grz_shape *b) {
    *out = aabb_middle(cell);
    return cell_nears_both((aabb){*out, *out}, a, b, 0);
}

/* This settles two long sides that all but touch, where bisection would try every cell between. */
static NEVER_INLINE bool contact_is_common(vec *out, const grz_shape *a, const grz_shape *b) {
    grz_contact contact;
    if (grz_measure(a, b, &contact) != GRZ_OK) {
        return false;
    }
    *out = (vec){(to_fixed(contact.on_a.x) + to_fixed(contact.on_b.x)) / 2,
                 (to_fixed(contact.on_a.y) + to_fixed(contact.on_b.y)) / 2};
    return cell_nears_both((aabb){*out, *out}, a, b, POINT_TOLERANCE);
}

static bool bisect_cell(vec *out, aabb cell, const grz_shape *a, const grz_shape *b) {
    const vec size = vec_sub(cell.max, cell.min);
    if (!cell_nears_both(cell, a, b, 0)) {
        return false;
    }
    if (middle_is_common(out, cell, a, b) || max32(size.x, size.y) <= POINT_TOLERANCE) {
        return true;
    }
    const bool wide = size.x > size.y;
    const aabb first = {cell.min, {wide ? out->x : cell.max.x, wide ? cell.max.y : out->y}};
    const aabb second = {{wide ? out->x : cell.min.x, wide ? cell.min.y : out->y}, cell.max};
    return bisect_cell(out, first, a, b) || bisect_cell(out, second, a, b);
}

vec grzi_common_point(const grz_shape *a, const grz_shape *b) {
    const aabb bounds = aabb_clamp(shape_bounds(a), shape_bounds(b));
    vec point;
    if (!middle_is_common(&point, bounds, a, b) && !contact_is_common(&point, a, b)) {
        bisect_cell(&point, bounds, a, b);
    }
    return point;
}
