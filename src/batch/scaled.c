/* The corners are multiplied by the scale with no rounding, so the outline stays convex. Lengths
 * here are therefore in fine units, of which FACTOR_ONE make one. */
#include "batch/scaled.h"

enum {
    FACTOR_BITS = 12,
    FACTOR_ONE = 1 << FACTOR_BITS,
    QUICK_REACH = 1 << 17, /* in units: 512 px, so that products of fine lengths fit */
    SOLID_THICKNESS = 8    /* units: no rounding can squash a polygon that is this thick */
};

static vec stretch_point(vec point, vec factor) {
    return (vec){point.x * factor.x, point.y * factor.y};
}

/* The squared distance from a point to the convex hull of some corners, in fine units. The nearest
 * feature is the one edge that the point lies squarely outside, or else a corner. */
static int64_t gap_to_outline(vec point, const vec *corners, int32_t count, vec factor) {
    vec from = vec_sub(point, stretch_point(corners[count - 1], factor));
    int64_t nearest = INT64_MAX;
    int64_t outside = count < 3 ? -1 : 0; /* negative once it is */
    int32_t face = -1;
    for (int32_t i = 0; i < count; i++) {
        const vec to = vec_sub(point, stretch_point(corners[i], factor));
        const int64_t side = vec_cross(from, to);
        const int64_t between = vec_dot(from, to);
        const int64_t to_squared = vec_dot(to, to);
        /* An AND is negative if all its terms are. */
        const int64_t faces = (side - 1) & (between - vec_dot(from, from)) & (between - to_squared);
        face = faces < 0 ? i : face;
        nearest = min64(nearest, to_squared);
        outside |= side;
        from = to;
    }
    if (face < 0) {
        return outside < 0 ? nearest : 0;
    }
    const vec end = stretch_point(corners[face], factor);
    const vec edge = vec_sub(stretch_point(corners[(face ? face : count) - 1], factor), end);
    const vec offset = vec_sub(point, end);
    const int64_t along = vec_dot(offset, edge) / ((vec_dot(edge, edge) >> 20) + 1);
    const vec gap = {offset.x - (int32_t)(edge.x * along >> 20),
                     offset.y - (int32_t)(edge.y * along >> 20)};
    return vec_dot(gap, gap);
}

/* Whether a squared fine gap is at most a distance in units, which may be negative. */
static bool gap_is_within(int64_t gap, int64_t distance) {
    return gap <= distance * abs64(distance) * FACTOR_ONE * FACTOR_ONE;
}

/* Most items that come near only graze. That is so at any angle if the circle is too far to hit the
 * item's bounding circle, and near enough to graze its inscribed one. */
static bool surely_grazes(const shape_entry *entry, vec offset, vec scale, grz_fixed radius,
                          grz_fixed graze) {
    const int64_t inner = (int64_t)entry->inner * min32(scale.x, scale.y) >> SCALE_BITS;
    const int64_t outer = (int64_t)entry->reach * max32(scale.x, scale.y) >> SCALE_BITS;
    const int64_t may_hit = outer + SCALE_SLACK + radius;
    const int64_t must_graze = inner - SCALE_SLACK + radius + graze;
    const int64_t squared = vec_dot(offset, offset);
    return (inner >= SOLID_THICKNESS) & (squared > may_hit * may_hit) &
           (squared <= must_graze * must_graze);
}

hit_class grzi_scaled_classify(const shape_entry *entry, const batch_item *item, vec scale,
                               const grz_shape *circle, grz_fixed graze) {
    const vec offset = vec_sub(circle->points[0], item->at);
    if (surely_grazes(entry, offset, scale, circle->radius, graze)) {
        return CLASS_GRAZE;
    }
    const grz_shape *shape = &entry->shape;
    const vec factor = {scale.x >> (SCALE_BITS - FACTOR_BITS),
                        scale.y >> (SCALE_BITS - FACTOR_BITS)};
    const bool is_round = shape_is_round(shape) && (scale.x == scale.y || shape->radius == 0);
    const int64_t thickness = (int64_t)entry->thickness * min32(factor.x, factor.y) >> FACTOR_BITS;
    const grz_fixed reach = item->size.x + circle->radius + graze;
    if (reach >= QUICK_REACH || (!is_round && thickness < SOLID_THICKNESS)) {
        return CLASS_UNSURE;
    }
    const vec point = rough_local_point(offset, item->angle);
    const int64_t gap = gap_to_outline(stretch_point(point, (vec){FACTOR_ONE, FACTOR_ONE}),
                                       is_round ? shape->points : entry->corners,
                                       is_round ? shape->count : entry->corner_count, factor);
    /* Of the rough rotation; of the factors, which lack the scale's last bits; of an oval's
     * corners, which were rounded before they were scaled; and of all other rounding. */
    const int64_t error =
        reach / 512 + (entry->reach >> FACTOR_BITS) + (max32(scale.x, scale.y) >> SCALE_BITS) + 10;
    const int64_t hit_radius =
        circle->radius + (is_round ? (int64_t)shape->radius * scale.x >> SCALE_BITS : 0);
    const bool hits = gap_is_within(gap, hit_radius - error);
    const bool grazes = gap_is_within(gap, hit_radius + graze - error);
    const bool may_hit = gap_is_within(gap, hit_radius + error);
    const bool may_graze = gap_is_within(gap, hit_radius + graze + error);
    return hits == may_hit && grazes == may_graze ? (hit_class)class_of(hits, grazes)
                                                  : CLASS_UNSURE;
}
