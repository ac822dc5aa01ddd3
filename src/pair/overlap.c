/* Two shapes of any kind, at rest. */
#include "mask/overlap.h"
#include "pair/pair.h"

static bool shapes_overlap(const grz_shape *a, const grz_shape *b, grz_fixed margin) {
    if (shape_is_empty(a) || shape_is_empty(b)) {
        return false;
    }
    if (a->kind == GRZ_MASK) {
        return grzi_mask_shape_overlap(a, b, margin);
    }
    return b->kind == GRZ_MASK ? grzi_mask_shape_overlap(b, a, margin)
                               : grzi_convex_overlap(a, b, margin);
}

bool grzi_overlap(const grz_shape *a, const grz_shape *b) {
    return shapes_overlap(a, b, NO_MARGIN);
}

bool grzi_within(const grz_shape *a, const grz_shape *b, grz_fixed margin) {
    return shapes_overlap(a, b, margin);
}

static NEVER_INLINE bool checked_overlap(const grz_shape *a, const grz_shape *b) {
    return grzi_shape_check_limits(a) == GRZ_OK && grzi_shape_check_limits(b) == GRZ_OK &&
           grzi_overlap(a, b);
}

bool grz_overlap(const grz_shape *a, const grz_shape *b) {
    if (!a || !b) {
        return false;
    }
    /* These pairs take so little time that the general checks would be most of it. */
    if (a->kind == b->kind) {
        if (a->kind == GRZ_CIRCLE) {
            return circle_is_valid(a) && circle_is_valid(b) && circles_overlap(a, b);
        }
        if (a->kind == GRZ_BOX) {
            return box_is_valid(a) && box_is_valid(b) && aabb_overlap(shape_box(a), shape_box(b));
        }
        if (a->kind == GRZ_MASK) {
            return grzi_unchecked_mask_mask_overlap(a, b);
        }
    }
    return checked_overlap(a, b);
}

bool grz_within(const grz_shape *a, const grz_shape *b, double distance) {
    grz_fixed margin;
    return read_size(&margin, distance, MAX_RADIUS) == GRZ_OK &&
           grzi_shape_check_limits(a) == GRZ_OK && grzi_shape_check_limits(b) == GRZ_OK &&
           grzi_within(a, b, margin);
}
