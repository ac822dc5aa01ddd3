/* A point that two shapes share, by bisection of their common bounds. It asks nothing but the
 * overlap test, so it serves every kind. The contact of grz_measure would not do: it takes no mask,
 * and its points lie outside a shape that is deep in the other. */
#include "pair/pair.h"

/* Half the diagonal of such a cell is within the 1/16 px that <graze/sprite.h> allows. */
enum { SMALLEST_CELL = GRZ_ONE / 16 };

static NEVER_INLINE bool cell_touches_both(aabb cell, const grz_shape *a, const grz_shape *b) {
    grz_shape shape;
    if (aabb_is_empty(cell)) {
        set_kind(&shape, GRZ_CAPSULE, 2, 0);
        shape.points[0] = cell.min;
        shape.points[1] = cell.max;
    } else {
        set_box(&shape, cell);
    }
    return grzi_within(&shape, a, 0) && grzi_within(&shape, b, 0);
}

static bool find_common_point(vec *out, aabb cell, const grz_shape *a, const grz_shape *b) {
    const vec size = vec_sub(cell.max, cell.min);
    const vec middle = aabb_middle(cell);
    *out = middle;
    if (max32(size.x, size.y) <= SMALLEST_CELL || cell_touches_both((aabb){middle, middle}, a, b)) {
        return true;
    }
    const bool wide = size.x > size.y;
    const aabb first = {cell.min, {wide ? middle.x : cell.max.x, wide ? cell.max.y : middle.y}};
    const aabb second = {{wide ? middle.x : cell.min.x, wide ? cell.min.y : middle.y}, cell.max};
    return (cell_touches_both(first, a, b) && find_common_point(out, first, a, b)) ||
           (cell_touches_both(second, a, b) && find_common_point(out, second, a, b));
}

vec grzi_common_point(const grz_shape *a, const grz_shape *b) {
    vec point;
    const bool found =
        find_common_point(&point, aabb_clamp(shape_bounds(a), shape_bounds(b)), a, b);
    DEBUG_ASSERT(found);
    (void)found;
    return point;
}
