/* The normal, the push, the distance and the closest points of two convex shapes. */
#include <graze/overlap.h>

#include "geometry/contact.h"
#include "geometry/overlap.h"

/* The minimum translation vector: the shortest move in whole units along the normal that leaves no
 * overlap. Rounding can leave a slanted push just short, and round shapes must not even touch, so
 * it is tried and lengthened. */
static vec shortest_push(const minkowski *diff, unit_vec normal, int64_t depth) {
    const grz_fixed least = (grz_fixed)(depth >> FINE_BITS);
    grz_fixed length = least;
    while (length < least + 3 && minkowski_contains(diff, unit_times(normal, length))) {
        length++;
    }
    return unit_times(normal, length);
}

grz_status grz_measure(const grz_shape *a, const grz_shape *b, grz_contact *contact) {
    if (!contact) {
        return GRZ_ERROR_NULL;
    }
    *contact = (grz_contact){0};
    const grz_status status = first_error(grzi_shape_check_limits(a), grzi_shape_check_limits(b));
    if (status != GRZ_OK) {
        return status;
    }
    if (a->kind == GRZ_MASK || b->kind == GRZ_MASK) {
        return GRZ_ERROR_NEEDS_CONVEX;
    }
    if (shape_is_empty(a) || shape_is_empty(b)) {
        return GRZ_ERROR_SHAPE;
    }

    minkowski diff;
    int64_t distance;
    grzi_minkowski_difference(&diff, a, b);
    const contact_patch nearest =
        grzi_resting_contact(&diff, grzi_min_translation(&diff, &distance), b->radius);
    const vec on_b = contact_middle(&nearest);
    const vec across = unit_times(nearest.normal, (grz_fixed)round_div(distance, 1 << FINE_BITS));

    contact->hit = grzi_convex_overlap(a, b, NO_MARGIN);
    contact->distance = (double)distance * (1.0 / (GRZ_ONE << FINE_BITS));
    contact->normal = unit_to_doubles(nearest.normal);
    contact->on_a = vec_to_pixels(vec_add(on_b, across));
    contact->on_b = vec_to_pixels(on_b);
    if (contact->hit) {
        contact->push = vec_to_pixels(shortest_push(&diff, nearest.normal, max64(-distance, 0)));
    }
    return GRZ_OK;
}
