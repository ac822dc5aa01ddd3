#include "slide/walk.h"

#include "slide/body_cast.h"
#include "slide/deflect.h"
#include "slide/floor.h"

typedef enum step_result {
    STEP_TAKEN,
    STEP_BLOCKED,   /* it gets no further for having risen */
    STEP_ON_A_WALL, /* it makes its whole stride, and comes down on no floor */
    STEP_TOO_FAR    /* it comes down on what stopped it, or on a corner that is too high */
} step_result;

static vec as_far_as_clear(slide_scene *scene, vec from, vec by) {
    surface_hit hit;
    return grzi_cast_body(scene, from, by, &hit) ? hit.stop : vec_add(from, by);
}

/* Rounding can make an upright wall overhang, so if need be the body rises a little back from it.
 */
static vec raise_body(slide_scene *scene, vec start, vec rise, vec back) {
    if (grzi_path_is_clear(scene, start, rise)) {
        return vec_add(start, rise);
    }
    const vec straight = as_far_as_clear(scene, start, rise);
    const vec slanted = as_far_as_clear(scene, start, vec_add(rise, back));
    return vec_dot(vec_sub(slanted, straight), rise) > 0 ? slanted : straight;
}

/* Up, forward and down again. `base` is the height of the floor's contact above the feet. */
static step_result try_kerb(slider *body, grz_fixed rise, int64_t across, grz_fixed base) {
    slide_scene *scene = &body->scene;
    const slide_rules *rules = &scene->rules;
    const unit_vec ahead = quarter_right(across < 0 ? vec_negate(rules->up) : rules->up);
    const vec start = body->at;
    const vec raised =
        raise_body(scene, start, units_along(rules->up, rise), units_along(ahead, -2 * SEAM_LIP));
    const vec lift =
        nearest_whole(fine_ray(rules->up, fine_along(vec_sub(raised, start), rules->up)));
    const vec above = vec_add(start, lift);
    const vec goal = vec_add(above, nearest_whole(fine_ray(ahead, abs64(across))));
    const vec over = as_far_as_clear(scene, raised, vec_sub(goal, raised));
    const bool whole_way = vec_equal(over, goal);
    if (!whole_way && fine_along(vec_sub(over, above), ahead) <= 2 * SEAM_LIP * FINE_ONE) {
        return STEP_BLOCKED;
    }
    surface_hit hit;
    vec end = vec_sub(over, lift);
    /* A little further than it rose, to find what it would merely touch. */
    const vec down = vec_sub(units_along(rules->up, -SEAM_LIP), lift);
    if (grzi_cast_body(scene, over, down, &hit)) {
        end = hit.stop;
        /* Along a slanted `up`, a cast may clip the end of a floor that the foot then misses. */
        surface_hit floor;
        if (!can_stand_on(rules, &hit) || !grzi_find_floor(scene, end, &floor)) {
            return whole_way ? STEP_ON_A_WALL : STEP_TOO_FAR;
        }
        /* A foot that is not flat can hang from a corner that is higher than it rose. */
        const int64_t risen = drop_bits(vec_dot(vec_sub(end, start), rules->up), UNIT_BITS);
        if (hit.on_corner && risen + hit.height - base > rules->step_up + 1) {
            return STEP_TOO_FAR;
        }
    }
    /* It need have gone no higher than where it landed. */
    slider_arrive(body, vec_sub(end, vec_sub(over, above)));
    slider_arrive(body, end);
    return STEP_TAKEN;
}

bool grzi_step_up(slider *body, int64_t across) {
    enum { HEIGHTS = 4, SHORTEST_STRIDE = GRZ_ONE / 4 * FINE_ONE };
    const grz_fixed most = body->scene.rules.step_up;
    surface_hit floor;
    if (most == 0 || !grzi_find_floor(&body->scene, body->at, &floor)) {
        return false;
    }
    const step_result first = try_kerb(body, most, across, floor.height);
    step_result result = first;
    /* A slow walker comes down on the face of a kerb that leans. It takes a longer stride. */
    const grz_fixed longer[] = {3 * SEAM_LIP, most / 8, most / 4, most / 2, most};
    for (size_t i = 0; i < sizeof longer / sizeof longer[0] && result == STEP_ON_A_WALL; i++) {
        const int64_t stride = across + (int64_t)sign64(across) * longer[i] * FINE_ONE;
        result = try_kerb(body, most, stride, floor.height);
    }
    /* A doorway may have room for its sill, and not for the highest step. */
    for (int32_t i = 1; i < HEIGHTS && (result == STEP_BLOCKED || result == STEP_TOO_FAR); i++) {
        result = try_kerb(body, most * i / HEIGHTS, across, floor.height);
    }
    /* A fast walker passes over a stair's tread, to whatever comes next. It takes a shorter stride.
     */
    for (int64_t stride = across / 2;
         first != STEP_BLOCKED && result != STEP_TAKEN && abs64(stride) >= SHORTEST_STRIDE;
         stride /= 2) {
        result = try_kerb(body, most, stride, floor.height);
    }
    return result == STEP_TAKEN;
}

/* How far a floor falls over a fine length across `up`, in units; 0 if it rises. */
static int64_t fall_of_floor(const slide_rules *rules, unit_vec normal, int64_t across) {
    if (!is_floor_normal(rules, normal)) {
        return 0;
    }
    const int64_t sideways = cosine_between(normal, quarter_right(rules->up));
    return max64(0, across / FINE_ONE * sideways / cosine_between(normal, rules->up));
}

bool grzi_snap_down(slider *body, grz_fixed step, int64_t across, unit_vec left) {
    const slide_rules *rules = &body->scene.rules;
    const vec down = snap_cast(rules, step, across);
    surface_hit hit;
    bool landed = grzi_cast_body(&body->scene, body->at, down, &hit);
    if (landed && !can_stand_on(rules, &hit) &&
        sign64(across) * sign64(vec_dot(hit.normal, quarter_right(rules->up))) > 0) {
        /* It is on the face of the step that it is going down. */
        const vec along = grzi_deflect_along(rules, hit.normal, vec_add(down, down));
        const vec clear =
            as_far_as_clear(&body->scene, hit.stop, units_along(hit.normal, hit.roughness));
        landed = grzi_cast_body(&body->scene, clear, along, &hit);
    }
    if (!landed) {
        return false;
    }
    /* At the foot of a wall, it may have come to a floor at the same instant. */
    const vec stop = hit.stop;
    if (!can_stand_on(rules, &hit) && !grzi_find_floor(&body->scene, stop, &hit)) {
        return false;
    }
    const int64_t fall = drop_bits(vec_dot(vec_sub(body->at, stop), rules->up), UNIT_BITS);
    const int64_t slope =
        max64(fall_of_floor(rules, hit.normal, across), fall_of_floor(rules, left, across));
    if (fall > step + slope) {
        return false;
    }
    slider_arrive(body, stop);
    body->floor = hit;
    return true;
}
