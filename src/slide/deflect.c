#include "slide/deflect.h"

/* Of the whole moves around a fine one, the nearest that does not lead in. Ties go to the shorter
 * and then to the flatter, which favours no direction. */
static vec round_outward(fine_point ideal, unit_vec normal, unit_vec way_out) {
    vec best = vec_add(nearest_whole(ideal), units_along(way_out, 1));
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < 4; i++) {
        const vec move = whole_around(ideal, i);
        const int64_t miss = fine_miss(ideal, move);
        const int64_t outward = vec_dot(move, normal);
        /* A move along the very surface may seem to lead in, by the rounding of the normal. */
        if (miss > least || outward < -abs64(move.x) - abs64(move.y)) {
            continue;
        }
        const int64_t shorter = vec_dot(best, best) - vec_dot(move, move);
        if (miss < least || shorter > 0 || (shorter == 0 && outward < vec_dot(best, normal))) {
            best = move;
            least = miss;
        }
    }
    return best;
}

vec grzi_deflect_across(const slide_rules *rules, unit_vec normal, int64_t across) {
    const unit_vec right = quarter_right(rules->up);
    const int32_t upward = cosine_between(normal, rules->up);
    const int64_t rise = -across * cosine_between(normal, right) / upward;
    return round_outward(fine_step(fine_ray(right, across), rules->up, rise), normal,
                         upward > 0 ? rules->up : vec_negate(rules->up));
}

vec grzi_deflect_along(const slide_rules *rules, unit_vec normal, vec move) {
    unit_vec along = quarter_right(normal);
    if (cosine_between(normal, rules->up) <= 0) {
        return round_outward(fine_ray(along, fine_along(move, along)), normal, normal);
    }
    /* On a wall that leans back, a jump keeps its height, and a fall slides as if unpressed. */
    along = vec_dot(along, rules->up) < 0 ? vec_negate(along) : along;
    const int32_t steepness = max32(cosine_between(along, rules->up), 1);
    const int64_t rise = part_along(move, rules->up);
    const int64_t most = rise > 0
                             ? min64(rise, (int64_t)4 * MAX_EXTENT * FINE_ONE) * UNIT / steepness
                             : times_unit_factor(rise, steepness);
    return round_outward(fine_ray(along, min64(fine_along(move, along), most)), normal, normal);
}
