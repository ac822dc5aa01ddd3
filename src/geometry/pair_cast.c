/* Boxes and circles have closed forms. These answer for a clean hit and a clean miss, and
 * leave the rest to the general routine: a touch at the start, a corner, a tangent. */
#include "geometry/pair_cast.h"

#include "geometry/cast.h"

/* The slab test, for a box against a box, a point or a circle. It is mirrored so that the move
 * leads right and down, and times are compared by cross-multiplying, which leaves one division. */
static NEVER_INLINE quick_cast cast_boxes(const motion *move, const grz_shape *obstacle,
                                          impact *out) {
    const vec by = move->by;
    const aabb a = axis_aligned_core(move->mover);
    const aabb b = axis_aligned_core(obstacle);
    const int64_t radius = move->mover->radius + move->margin + obstacle->radius;
    const int64_t mirror_x = by.x >> 31;
    const int64_t mirror_y = by.y >> 31;
    const int64_t speed_x = negate_if(mirror_x, by.x);
    const int64_t speed_y = negate_if(mirror_y, by.y);
    const int64_t left = negate_if(mirror_x, b.min.x - a.max.x);
    const int64_t right = negate_if(mirror_x, b.max.x - a.min.x);
    const int64_t top = negate_if(mirror_y, b.min.y - a.max.y);
    const int64_t bottom = negate_if(mirror_y, b.max.y - a.min.y);
    const int64_t near_x = min64(left, right) - radius;
    const int64_t far_x = max64(left, right) + radius;
    const int64_t near_y = min64(top, bottom) - radius;
    const int64_t far_y = max64(top, bottom) + radius;

    /* How much sooner it enters each slab than it leaves the other. */
    const int64_t spare =
        min64(far_y * speed_x - near_x * speed_y, far_x * speed_y - near_y * speed_x);
    if ((spare | far_x | far_y | (speed_x - near_x) | (speed_y - near_y)) < 0) {
        return QUICK_MISS;
    }
    const int64_t lead = near_y * speed_x - near_x * speed_y;
    const int64_t enters_x = lead >> 63;
    const int64_t gap = select_if(enters_x, near_x, near_y);
    const int64_t speed = select_if(enters_x, speed_x, speed_y);
    if (min64(spare, abs64(lead)) <= corner_clearance(by) + radius * speed || gap <= 0 ||
        gap >= speed) {
        return QUICK_UNSURE;
    }
    out->time = (int32_t)(((uint64_t)gap << TIME_BITS) / (uint64_t)speed);
    out->normal = (vec){(int32_t)(enters_x & negate_if(mirror_x, -UNIT)),
                        (int32_t)(~enters_x & negate_if(mirror_y, -UNIT))};
    out->travel = travel_until(by, out->time);
    out->point = vec_add(aabb_middle(aabb_clamp(aabb_shift(a, out->travel), b)),
                         unit_times(out->normal, obstacle->radius));
    return QUICK_HIT;
}

/* The Minkowski difference of two circles. */
typedef struct disc_difference {
    vec centre;
    int64_t radius_squared;
} disc_difference;

/* Below 0 if the path from (0, 0) enters the disc, and 0 if it only touches. It starts outside. */
static inline int32_t disc_path_side(const disc_difference *disc, vec path) {
    const int64_t ahead = vec_dot(disc->centre, path);
    const int64_t length_squared = vec_dot(path, path);
    if (LIKELY(ahead >= length_squared)) {
        const vec rest = vec_sub(disc->centre, path);
        return sign64(vec_dot(rest, rest) - disc->radius_squared);
    }
    const int64_t aside = vec_cross(disc->centre, path);
    return ahead <= 0 ? 1 : compare_products(aside, aside, disc->radius_squared, length_squared);
}

static inline bool clear_of_disc(const void *disc, vec travel) {
    return disc_path_side(disc, travel) >= 0;
}

/* The quadratic of a ray and a circle, by its discriminant. */
static NEVER_INLINE quick_cast cast_circles(const motion *move, const grz_shape *obstacle,
                                            impact *out) {
    const vec by = move->by;
    const int64_t radius = move->mover->radius + move->margin + obstacle->radius;
    const vec centre = vec_sub(obstacle->points[0], move->mover->points[0]);
    const disc_difference disc = {centre, radius * radius};
    if (radius == 0 || vec_dot(centre, centre) <= disc.radius_squared) {
        return QUICK_UNSURE;
    }
    const int64_t ahead = vec_dot(centre, by);
    const int64_t aside = vec_cross(centre, by);
    const int64_t speed = vec_dot(by, by);
    const vec rest = vec_sub(centre, by);
    const uint128 reach = uint128_multiply((uint64_t)disc.radius_squared, (uint64_t)speed);
    const uint128 discriminant = uint128_sub(reach, abs_product(aside, aside));
    /* It passes by, leads away or ends short. By their signs, that takes one branch. */
    const int64_t ends_short = (speed - 1 - ahead) & (disc.radius_squared - vec_dot(rest, rest));
    if (((int64_t)discriminant.high | (ahead - 1) | ends_short) < 0) {
        return QUICK_MISS;
    }
    if ((discriminant.high | discriminant.low) == 0) {
        return QUICK_UNSURE;
    }
    out->time = grzi_closing_time(ahead, discriminant, speed);
    DEBUG_ASSERT(out->time <= TIME_END);
    const int64_t x = (int64_t)by.x * out->time - (int64_t)centre.x * TIME_END;
    const int64_t y = (int64_t)by.y * out->time - (int64_t)centre.y * TIME_END;
    const unit_vec sizes = normalize_sizes(abs64(x), abs64(y));
    out->normal = with_signs(renormalized(sizes), x, y);
    out->point =
        vec_add(obstacle->points[0], with_signs(sizes_times(sizes, obstacle->radius), x, y));
    out->travel = travel_until(by, out->time);
    back_off_until(clear_of_disc, &disc, by, out);
    return QUICK_HIT;
}

typedef struct pair_stop {
    const motion *move;
    const grz_shape *obstacle;
    const convex_cast *cast;
} pair_stop;

static bool clear_of_obstacle(const void *context, vec travel) {
    const pair_stop *stop = context;
    const minkowski *diff = &stop->cast->difference;
    /* Most stops lie just short of the edge that was hit, or just through it. */
    if (stop->cast->feature.kind == FEATURE_EDGE && diff->count > 2) {
        const vec from = diff->corners[stop->cast->feature.index];
        const vec edge = minkowski_edge(diff, stop->cast->feature.index);
        const int64_t height = vec_cross(edge, vec_sub(from, travel)); /* times its length */
        const int64_t reach = (int64_t)diff->radius * diff->radius;
        if (height >= 0 &&
            (reach == 0 || compare_products(height, height, reach, vec_dot(edge, edge)) >= 0)) {
            return true;
        }
        if (height < 0 && vec_cross(travel, from) > 0 &&
            vec_cross(travel, vec_add(from, edge)) < 0) {
            return false;
        }
    }
    return !stop_nears(stop->move, travel, stop->obstacle) || !grzi_path_penetrates(diff, travel);
}

static NEVER_INLINE bool cast_any_pair(const motion *move, const grz_shape *obstacle, impact *out) {
    convex_cast c;
    if (grzi_cast(&c, move, obstacle) != CAST_HIT) {
        return false;
    }
    const contact_patch contact = grzi_cast_contact(&c, move, obstacle);
    out->time = c.time;
    /* A compound normalises the sum of its corners' normals, which can move the last bit of one. */
    out->normal = contact.kind == CONTACT_FACE ? contact.normal
                                               : grzi_normalize(contact.normal.x, contact.normal.y);
    out->point = contact_middle(&contact);
    out->travel = travel_until(move->by, c.time);
    back_off_until(clear_of_obstacle, &(pair_stop){move, obstacle, &c}, move->by, out);
    return true;
}

bool grzi_cast_pair(const motion *move, const grz_shape *obstacle, impact *out) {
    const grz_shape *mover = move->mover;
    quick_cast quick = QUICK_UNSURE;
    if (mover->count == 1 && obstacle->count == 1) {
        quick = cast_circles(move, obstacle, out);
    } else if (shape_is_axis_aligned(mover) && shape_is_axis_aligned(obstacle)) {
        quick = cast_boxes(move, obstacle, out);
    }
    return quick == QUICK_UNSURE ? cast_any_pair(move, obstacle, out) : quick == QUICK_HIT;
}
