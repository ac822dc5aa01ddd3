#include "world/closest.h"

#include "pair/sweep.h"

/* Out of line, since each copy of the rounding is large. */
static NEVER_INLINE grz_fixed units_of(double pixels) {
    return to_fixed(pixels);
}

NEVER_INLINE vec grzi_halfway_point(const grz_contact *contact) {
    return (vec){(units_of(contact->on_a.x) + units_of(contact->on_b.x)) / 2,
                 (units_of(contact->on_a.y) + units_of(contact->on_b.y)) / 2};
}

NEVER_INLINE bool grzi_boxes_are_beyond(aabb a, aabb b, double distance) {
    const int64_t whole = max32(units_of(distance), 0);
    const int64_t units = whole + distance_slack(whole);
    return aabb_gap_squared(a, b) > units * units;
}

/* A walk over the pairs of a child of `a` and a child of `b` that lie within a margin. */
typedef struct child_pairs {
    const grz_shape *a, *b; /* `a` becomes the child that the walk has come to */
    grz_fixed margin;
    double distance; /* pairs that are further apart than this are passed over */
    closest_contact *best;
} child_pairs;

static void visit_children_near(const grz_shape *shape, const grz_shape *other, child_pairs *pairs,
                                void (*visit)(void *, const convex_child *)) {
    const motion still = {.mover = other, .margin = pairs->margin + GRZ_ONE};
    grzi_shape_children(shape, 0,
                        &(child_query){&still, motion_bounds(&still), false, visit, pairs});
}

static void measure_child_of_b(void *context, const convex_child *child) {
    child_pairs *pairs = context;
    grz_contact contact;
    if (!grzi_boxes_are_beyond(shape_bounds(pairs->a), shape_bounds(child->shape),
                               pairs->distance) &&
        grz_measure(pairs->a, child->shape, &contact) == GRZ_OK &&
        contact.distance < pairs->distance) {
        pairs->distance = contact.distance;
        *pairs->best = (closest_contact){true, contact};
    }
}

static void measure_child_of_a(void *context, const convex_child *child) {
    child_pairs *pairs = context;
    pairs->a = child->shape;
    if (!grzi_boxes_are_beyond(shape_bounds(pairs->a), shape_bounds(pairs->b), pairs->distance)) {
        visit_children_near(pairs->b, pairs->a, pairs, measure_child_of_b);
    }
}

bool grzi_keep_closer(closest_contact *best, const grz_shape *a, const grz_shape *b,
                      grz_fixed margin) {
    const double before = best->found ? best->contact.distance : to_pixels(FIXED_HUGE);
    child_pairs pairs = {a, b, margin, before, best};
    if (!shape_is_empty(a) && !shape_is_empty(b)) {
        visit_children_near(a, b, &pairs, measure_child_of_a);
    }
    return pairs.distance < before;
}
