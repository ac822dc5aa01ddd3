#include "slide/walk.h"

typedef enum step_result { STEP_TAKEN, STEP_BLOCKED, STEP_ON_A_WALL } step_result;

static vec as_far_as_clear(slide_scene *scene, vec from, vec by) {
    surface_hit hit;
    return grzi_cast_body(scene, from, by, &hit) ? hit.stop : vec_add(from, by);
}

/* Up, forward and down again. `base` is the height of the floor's contact above the feet. */
static step_result try_step(slider *body, grz_fixed rise, int64_t across, grz_fixed base) {
    slide_scene *scene = &body->scene;
    const slide_rules *rules = &scene->rules;
    const vec start = body->at;
    const vec forward = nearest_whole(fine_ray(quarter_right(rules->up), across));
    const vec raised = as_far_as_clear(scene, start, units_along(rules->up, rise));
    const vec over = as_far_as_clear(scene, raised, forward);
    const bool whole_way = vec_equal(over, vec_add(raised, forward));
    if (vec_equal(raised, start) || (!whole_way && longer_side(vec_sub(over, raised)) <= SEAM_LIP)) {
        return STEP_BLOCKED;
    }
    surface_hit hit;
    vec end = vec_add(over, vec_sub(start, raised));
    if (grzi_cast_body(scene, over, vec_sub(start, raised), &hit)) {
        end = hit.stop;
        if (!can_stand_on(rules, &hit)) {
            return whole_way ? STEP_ON_A_WALL : STEP_BLOCKED;
        }
        /* A round body can hang from a corner that is higher than it rose. */
        const int64_t risen = drop_bits(vec_dot(vec_sub(end, start), rules->up), UNIT_BITS);
        if (hit.on_corner && risen + hit.height - base > rules->step_up + 1) {
            return STEP_BLOCKED;
        }
    }
    /* It need have gone no higher than where it landed. */
    slider_arrive(body, vec_sub(end, vec_sub(over, raised)));
    slider_arrive(body, end);
    return STEP_TAKEN;
}

bool grzi_step_up(slider *body, int64_t across) {
    enum { HEIGHTS = 4 };
    const grz_fixed most = body->scene.rules.step_up;
    surface_hit floor;
    if (most == 0 || !grzi_find_floor(&body->scene, body->at, &floor)) {
        return false;
    }
    step_result result = try_step(body, most, across, floor.height);
    /* A slow walker comes down on the face of a kerb that leans. It takes a longer stride. */
    for (int32_t part = 4; part > 0 && result == STEP_ON_A_WALL; part /= 2) {
        const int64_t stride = across + sign64(across) * (int64_t)most * FINE_ONE / part;
        result = try_step(body, most, stride, floor.height);
    }
    /* A doorway may have room for its sill, and not for the highest step. */
    for (int32_t i = 1; i < HEIGHTS && result == STEP_BLOCKED; i++) {
        result = try_step(body, most * i / HEIGHTS, across, floor.height);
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
    /* The tangent of the steepest floor is less than one over its cosine. */
    const int64_t steepest = abs64(across) / FINE_ONE * UNIT / rules->floor_cosine;
    const vec down = units_along(rules->up, -min64(step + steepest + 1, MAX_EXTENT));
    surface_hit hit;
    if (!grzi_cast_body(&body->scene, body->at, down, &hit) || !can_stand_on(rules, &hit)) {
        return false;
    }
    const int64_t fall = drop_bits(vec_dot(vec_sub(body->at, hit.stop), rules->up), UNIT_BITS);
    const int64_t slope =
        max64(fall_of_floor(rules, hit.normal, across), fall_of_floor(rules, left, across));
    if (fall > step + slope) {
        return false;
    }
    slider_arrive(body, hit.stop);
    body->floor = hit;
    return true;
}
