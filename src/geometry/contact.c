#include "geometry/contact.h"

#include "base/root.h"

/* How far a point lies along a direction, held between 0 and `most`. */
static grz_fixed reach_along(vec point, unit_vec direction, int64_t most) {
    return (grz_fixed)max64(0, min64(round_shift(vec_dot(point, direction), UNIT_BITS), most));
}

contact_patch grzi_edge_contact(const minkowski *diff, int32_t edge, vec travel,
                                grz_fixed obstacle_radius) {
    const int32_t next = next_corner(diff, edge);
    const unit_vec normal = edge_normal(minkowski_edge(diff, edge));
    const unit_vec along = {-normal.y, normal.x};

    /* The edge is a side of the obstacle and a side of the mover, end to end; either may be
     * a mere corner. What touches is the part of the first that the second lies across. */
    const vec side = vec_sub(diff->on_obstacle[next], diff->on_obstacle[edge]);
    const vec mover_front = vec_sub(travel, diff->corners[edge]);
    const vec mover_back = vec_add(vec_sub(travel, diff->corners[next]), side);
    const int64_t length = round_shift(vec_dot(side, along), UNIT_BITS);
    const vec start = vec_add(diff->on_obstacle[edge], unit_times(normal, obstacle_radius));
    return (contact_patch){
        CONTACT_FACE, normal,
        vec_add(start, unit_times(along, reach_along(mover_back, along, length))),
        vec_add(start, unit_times(along, reach_along(mover_front, along, length)))};
}

/* The sum of the normals fails at the end of a segment, and the difference of the edges at a blunt
 * corner, so this takes both. */
unit_vec grzi_corner_bisector(vec before, vec after) {
    const unit_vec in = grzi_normalize(before.x, before.y);
    const unit_vec out = grzi_normalize(after.x, after.y);
    return grzi_normalize((int64_t)in.y + out.y + in.x - out.x,
                          (int64_t)in.y - out.y - in.x - out.x);
}

static unit_vec corner_bisector(const minkowski *diff, int32_t corner) {
    return diff->count == 1
               ? grzi_normalize(0, 0)
               : grzi_corner_bisector(minkowski_edge(diff, previous_corner(diff, corner)),
                                      minkowski_edge(diff, corner));
}

contact_patch grzi_corner_contact(const minkowski *diff, int32_t corner, int64_t x, int64_t y,
                                  grz_fixed obstacle_radius) {
    const bool sharp = x == 0 && y == 0;
    const unit_vec normal = sharp ? corner_bisector(diff, corner) : grzi_normalize(x, y);
    const vec point = vec_add(diff->on_obstacle[corner], unit_times(normal, obstacle_radius));
    return (contact_patch){sharp ? CONTACT_CORNER : CONTACT_CURVE, normal, point, point};
}

int64_t grzi_edge_distance(const minkowski *diff, int32_t index) {
    enum { LENGTH_BITS = 24 };
    const vec edge = minkowski_edge(diff, index);
    const uint64_t length = fixed_sqrt(vec_dot(edge, edge), LENGTH_BITS);
    const int64_t area = abs64(vec_cross(edge, diff->corners[index]));
    return length ? (int64_t)scaled_quotient(area, LENGTH_BITS + FINE_BITS, length) : 0;
}

/* An exact distance takes a root and a division, so doubles rule out the other edges first. They
 * estimate the square of each distance, to far better than the lead that is asked for. */
int32_t grzi_clearly_nearest_edge(const minkowski *diff) {
    enum { INDEX_MASK = 63 };
    /* The bits of such doubles are in their order. The lowest make way for the edge's index. */
    int64_t least = INT64_MAX;
    int64_t second = INT64_MAX;
    int64_t outside = 0; /* by its sign */
    int64_t to_x = diff->corners[0].x;
    int64_t to_y = diff->corners[0].y;
    for (int64_t i = diff->count - 1; i >= 0; i--) {
        const int64_t x = diff->corners[i].x;
        const int64_t y = diff->corners[i].y;
        const int64_t area = x * to_y - y * to_x;
        const int64_t length_squared = (to_x - x) * (to_x - x) + (to_y - y) * (to_y - y);
        /* The tiny term is for a difference that is one point, whose edge has no length. */
        const double square = (double)area * (double)area / ((double)length_squared + 1e-9);
        const int64_t key = ((int64_t)double_bits(square) & ~(int64_t)INDEX_MASK) | i;
        second = min64(second, max64(least, key));
        least = min64(least, key);
        outside |= area - 1;
        to_x = x;
        to_y = y;
    }
    if (outside < 0) {
        return NO_EDGE;
    }
    /* (a + b)^2 <= a^2 (1 + 1 / k) + b^2 (1 + k), for any k above 0. */
    const double k = 512;
    const double limit =
        double_from_bits((uint64_t)least) * (1 + 1 / k) + CLEAR_LEAD * CLEAR_LEAD * (1 + k);
    return second > (int64_t)double_bits(limit) ? (int32_t)(least & INDEX_MASK) : NO_EDGE;
}

feature grzi_min_translation(const minkowski *diff, int64_t *distance) {
    const int32_t nearest = grzi_clearly_nearest_edge(diff);
    feature closest = nearest == NO_EDGE ? grzi_closest_feature(diff, (vec){0, 0})
                                         : (feature){FEATURE_INSIDE, nearest};
    if (closest.kind == FEATURE_CORNER) {
        const vec corner = diff->corners[closest.index];
        *distance = (int64_t)fixed_sqrt(vec_dot(corner, corner), FINE_BITS);
    } else {
        *distance = grzi_edge_distance(diff, closest.index);
    }
    if (closest.kind == FEATURE_INSIDE) {
        /* The top edge comes first, so up wins a tie. */
        closest.kind = FEATURE_EDGE;
        for (int32_t i = 1; i < diff->count && nearest == NO_EDGE; i++) {
            const int64_t depth = grzi_edge_distance(diff, i);
            closest.index = depth < *distance ? i : closest.index;
            *distance = min64(depth, *distance);
        }
        *distance = -*distance;
    }
    *distance -= (int64_t)diff->radius << FINE_BITS;
    return closest;
}

contact_patch grzi_resting_contact(const minkowski *diff, feature closest,
                                   grz_fixed obstacle_radius) {
    const vec away = vec_negate(diff->corners[closest.index]);
    return closest.kind == FEATURE_EDGE
               ? grzi_edge_contact(diff, closest.index, (vec){0, 0}, obstacle_radius)
               : grzi_corner_contact(diff, closest.index, away.x, away.y, obstacle_radius);
}
