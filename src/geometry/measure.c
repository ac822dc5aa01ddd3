/* The normal, the push, the distance and the closest points of two convex shapes. */
#include <graze/overlap.h>

#include "geometry/contact.h"
#include "geometry/overlap.h"
#include "simd/duo.h"

/* A grz_contact in units. */
typedef struct measurement {
    bool hit;
    int64_t distance; /* with FINE_BITS more bits */
    unit_vec normal;
    vec push, on_a, on_b;
} measurement;

ALWAYS_INLINE grz_status write_contact(grz_contact *out, bool hit, int64_t distance, duo normal,
                                       duo push, duo on_a, duo on_b) {
    const uint64_t padding = 0; /* gcc would split a fill into several stores */
    copy_bytes(out, &padding, offsetof(grz_contact, distance));
    fill_bytes(out->reserved, 0, sizeof out->reserved);
    out->hit = hit;
    out->distance = (double)distance * (1.0 / (GRZ_ONE << FINE_BITS));
    duo_scale(&out->normal, normal, 1.0 / UNIT);
    duo_scale(&out->push, push, 1.0 / GRZ_ONE);
    duo_scale(&out->on_a, on_a, 1.0 / GRZ_ONE);
    duo_scale(&out->on_b, on_b, 1.0 / GRZ_ONE);
    return GRZ_OK;
}

ALWAYS_INLINE grz_status report_measurement(grz_contact *out, const measurement *found) {
    return write_contact(out, found->hit, found->distance, duo_of_vec(found->normal),
                         duo_of_vec(found->push), duo_of_vec(found->on_a), duo_of_vec(found->on_b));
}

static inline vec point_across(vec point, unit_vec normal, int64_t distance) {
    return vec_add(point, unit_times(normal, (grz_fixed)round_shift(distance, FINE_BITS)));
}

/* The minimum translation vector is the shortest move in whole units along the normal that leaves
 * no overlap. Rounding can leave a slanted push just short, and round shapes must not even touch,
 * so it is tried and lengthened, from the depth rounded down. */
enum { PUSH_TRIES = 3 };

static inline int64_t least_push(int64_t distance) {
    return max64(-distance, 0) >> FINE_BITS;
}

static vec shortest_push(const minkowski *diff, unit_vec normal, int64_t distance) {
    const grz_fixed least = (grz_fixed)least_push(distance);
    grz_fixed length = least;
    while (length < least + PUSH_TRIES && minkowski_contains(diff, unit_times(normal, length))) {
        length++;
    }
    return unit_times(normal, length);
}

COMPILE_ASSERT(no_push_reaches_a_second_edge, PUSH_TRIES <= (int)CLEAR_LEAD);

/* For flat-sided shapes that overlap, when one edge of their difference is all that matters. */
static grz_status measure_by_edge(const minkowski *diff, int32_t index, grz_contact *contact) {
    const vec edge = minkowski_edge(diff, index);
    measurement found;
    found.hit = true;
    found.distance = -grzi_edge_distance(diff, index);
    const contact_patch patch = grzi_edge_contact(diff, index, (vec){0, 0}, 0);
    found.normal = patch.normal;
    found.on_b = contact_middle(&patch);
    found.on_a = point_across(found.on_b, found.normal, found.distance);

    /* Each try leads further out, so those that fail can be counted with no branch. The last
     * cannot, as it is a whole unit too long. */
    const grz_fixed least = (grz_fixed)least_push(found.distance);
    grz_fixed length = least;
    for (int32_t i = 0; i < PUSH_TRIES - 1; i++) {
        const vec push = unit_times(found.normal, least + i);
        length += vec_cross(edge, vec_sub(push, diff->corners[index])) > 0;
    }
    found.push = unit_times(found.normal, length);
    return report_measurement(contact, &found);
}

static NEVER_INLINE grz_status measure_any_pair(const grz_shape *a, const grz_shape *b,
                                                grz_contact *contact) {
    grz_status status = a ? grzi_shape_check_limits(a) : GRZ_ERROR_NULL;
    status = first_error(status, b ? grzi_shape_check_limits(b) : GRZ_ERROR_NULL);
    if (status == GRZ_OK) {
        status = a->kind == GRZ_MASK || b->kind == GRZ_MASK ? GRZ_ERROR_NEEDS_CONVEX
                 : shape_is_empty(a) || shape_is_empty(b)   ? GRZ_ERROR_SHAPE
                                                            : GRZ_OK;
    }
    if (status != GRZ_OK) {
        *contact = (grz_contact){0};
        return status;
    }
    minkowski diff;
    measurement found;
    grzi_minkowski_difference(&diff, a, b);
    const int32_t edge = diff.round ? NO_EDGE : grzi_clearly_nearest_edge(&diff);
    if (edge != NO_EDGE) {
        return measure_by_edge(&diff, edge, contact);
    }
    const feature closest = grzi_min_translation(&diff, &found.distance);
    const contact_patch nearest = grzi_resting_contact(&diff, closest, b->radius);
    found.normal = nearest.normal;
    found.on_b = contact_middle(&nearest);
    found.on_a = point_across(found.on_b, found.normal, found.distance);
    /* The distance is rounded, so only the exact test can tell within a unit of touching. */
    found.hit = found.distance < 0 ||
                (found.distance <= 1 << FINE_BITS && grzi_convex_overlap(a, b, NO_MARGIN));
    found.push = found.hit ? shortest_push(&diff, found.normal, found.distance) : (vec){0, 0};
    return report_measurement(contact, &found);
}

/* The closed forms below give what the general routine does, bit for bit. */

/* sizes_times, but for its last shift. */
ALWAYS_INLINE duo unshifted_times(duo sizes, duo length) {
    return duo_add(duo_multiply(sizes, length), duo_splat(UNIT / 2));
}

ALWAYS_INLINE duo duo_times(duo sizes, duo length) {
    return duo_shift_right(unshifted_times(sizes, length), UNIT_BITS);
}

/* This one works on the mirror image in which `a` lies right of `b` and below, where rounding needs
 * no signs. One root serves both the normal and the distance. All the rest waits for that root, and
 * takes both axes at once, so that the CPU has room to go on to the caller's next pair. */
static NEVER_INLINE grz_status measure_circles(const grz_shape *a, const grz_shape *b,
                                               grz_contact *contact) {
    if (UNLIKELY(!circle_is_valid(a) || !circle_is_valid(b))) {
        return measure_any_pair(a, b, contact);
    }
    const int64_t apart_x = (int64_t)a->points[0].x - b->points[0].x;
    const int64_t apart_y = (int64_t)a->points[0].y - b->points[0].y;
    const int64_t x = abs64(apart_x);
    const int64_t y = abs64(apart_y);
    const int64_t apart_squared = apart_x * apart_x + apart_y * apart_y;
    const int32_t stretch = stretch_of(x, y);
    if (UNLIKELY(apart_squared == 0 || stretch < FINE_BITS)) {
        return measure_any_pair(a, b, contact);
    }
    const int64_t reach = (int64_t)a->radius + b->radius;
    const uint64_t length = fixed_sqrt(apart_squared, stretch);
    const duo normal =
        duo_of(share_of_unit(x << stretch, length), share_of_unit(y << stretch, length));
    const int64_t distance = (int64_t)(length >> (stretch - FINE_BITS)) - (reach << FINE_BITS);

    /* As in measure_by_edge. On a miss the first try is no push at all, and does not fail. */
    const duo clear = duo_splat(reach * reach + 1);
    duo push = duo_splat(least_push(distance));
    duo tried = duo_add(duo_shift_left(duo_of(x, y), UNIT_BITS), unshifted_times(normal, push));
    for (int32_t i = 0; i < PUSH_TRIES - 1; i++) {
        const duo pushed = duo_shift_right(tried, UNIT_BITS);
        const duo squares = duo_multiply(pushed, pushed);
        const duo spare = duo_add(duo_sub(squares, clear), duo_swap(squares));
        push = duo_add(push, duo_shift_right(spare, 63));
        tried = duo_add(tried, normal);
    }
    const duo mirror = duo_of(apart_x >> 63, apart_y >> 63);
    const duo rim = duo_times(normal, duo_splat(b->radius));
    const duo gap =
        duo_times(normal, duo_splat((abs64(distance) + (1 << FINE_BITS) / 2) >> FINE_BITS));
    const duo centre = duo_of_vec(b->points[0]);
    const duo across = duo_add(rim, duo_negate_if(duo_splat(distance >> 63), gap));
    return write_contact(contact, apart_squared <= reach * reach, distance,
                         duo_negate_if(mirror, normal),
                         duo_negate_if(mirror, duo_times(normal, push)),
                         duo_add(centre, duo_negate_if(mirror, across)),
                         duo_add(centre, duo_negate_if(mirror, rim)));
}

/* For two boxes that share area. */
static grz_status measure_sunk_boxes(aabb a, aabb b, grz_contact *contact) {
    /* The depth from each side of `b`, with the side's number in the low bits to break a tie. */
    enum { TOP, RIGHT, BOTTOM, LEFT };
    static const vec normals[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const int32_t best =
        min32(min32(4 * (a.max.y - b.min.y) + TOP, 4 * (b.max.x - a.min.x) + RIGHT),
              min32(4 * (b.max.y - a.min.y) + BOTTOM, 4 * (a.max.x - b.min.x) + LEFT));
    const grz_fixed depth = best >> 2;
    const vec normal = normals[best & 3];
    measurement found;
    found.hit = true;
    found.distance = -((int64_t)depth << FINE_BITS);
    found.normal = (vec){normal.x * UNIT, normal.y * UNIT};
    found.push = (vec){normal.x * depth, normal.y * depth};
    found.on_b = aabb_middle(aabb_clamp(aabb_shift(a, found.push), b));
    found.on_a = vec_sub(found.on_b, found.push);
    return report_measurement(contact, &found);
}

static NEVER_INLINE grz_status measure_boxes(const grz_shape *a, const grz_shape *b,
                                             grz_contact *contact) {
    return box_is_valid(a) && box_is_valid(b) && aabb_overlap(shape_box(a), shape_box(b))
               ? measure_sunk_boxes(shape_box(a), shape_box(b), contact)
               : measure_any_pair(a, b, contact);
}

grz_status grz_measure(const grz_shape *a, const grz_shape *b, grz_contact *contact) {
    if (!contact) {
        return GRZ_ERROR_NULL;
    }
    if (a && b && a->kind == b->kind) {
        if (a->kind == GRZ_CIRCLE) {
            return measure_circles(a, b, contact);
        }
        if (a->kind == GRZ_BOX) {
            return measure_boxes(a, b, contact);
        }
    }
    return measure_any_pair(a, b, contact);
}
