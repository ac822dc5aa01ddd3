/* The body goes in straight legs, each from one free position to another and each proved clear. So
 * whatever steers them may round and guess, and the body still crosses nothing.
 *
 * The end of the move stays fixed, and each leg is what is left of the way there, deflected by the
 * last surface. Rounding then cannot add up from leg to leg. */
#include "slide/travel.h"

#include "slide/deflect.h"
#include "slide/walk.h"

enum { MAX_LEGS = 1024, CREEP = 2 /* units */ };

/* Returns false if the body has been here before, against this surface. */
static bool note_new_surface(slide_course *course, const surface_hit *hit) {
    for (int32_t i = 0; i < course->count; i++) {
        if (vec_equal(course->normals[i], hit->normal) &&
            vec_equal(course->facets[i], hit->facet)) {
            return false;
        }
    }
    if (course->count == MAX_STALLS) {
        return false;
    }
    course->normals[course->count] = hit->normal;
    course->facets[course->count++] = hit->facet;
    return true;
}

/* What is left of a walker's move across `up`. It never walks back to where a wall slid it from. */
static int64_t across_left(const slide_rules *rules, vec move, vec rest) {
    const int64_t across = part_across(rules, rest);
    return sign64(across) == sign64(part_across(rules, move)) ? across : 0;
}

/* The direction in which to back away from a rough surface, and how far. On a floor that is along
 * `up`, so that the walker keeps its move across it. */
static vec clearing_lift(const slide_rules *rules, const surface_hit *hit, surface_kind kind) {
    if (kind == SURFACE_WALL || hit->roughness == 0) {
        return units_along(hit->normal, hit->roughness);
    }
    return units_along(rules->up,
                       (int64_t)hit->roughness * UNIT / cosine_between(hit->normal, rules->up));
}

static vec go_until_blocked(slider *body, vec by) {
    surface_hit hit;
    const vec from = body->at;
    body->at = grzi_cast_body(&body->scene, from, by, &hit) ? hit.stop : vec_add(from, by);
    return vec_sub(body->at, from);
}

static vec leg_after_hit(const slide_rules *rules, slide_course *course, const surface_hit *hit,
                         surface_kind kind, vec rest, int64_t across) {
    if (kind == SURFACE_WALL) {
        course->wall = hit->normal;
        if (vec_dot(course->velocity, hit->normal) < 0) {
            course->velocity = grzi_deflect_along(rules, hit->normal, course->velocity);
        }
        return grzi_deflect_along(rules, hit->normal, rest);
    }
    if (kind == SURFACE_FLOOR) {
        course->floor = true;
        course->roughness = longer_side(clearing_lift(rules, hit, kind));
    } else {
        course->ceiling = true;
    }
    return grzi_deflect_across(rules, hit->normal, across);
}

void grzi_slide_along(slider *body, vec move, slide_course *course) {
    slide_scene *scene = &body->scene;
    const slide_rules *rules = &scene->rules;
    const unit_vec right = quarter_right(rules->up);
    const vec goal = vec_add(body->at, move);
    course->count = 0;
    course->cornered = course->floor = course->ceiling = false;
    course->wall = (unit_vec){0, 0};
    course->roughness = 0;
    course->velocity = move;

    vec stalled_at = body->at;
    vec lift = {0, 0}; /* how far it is held off a rough surface, which is no part of its path */
    vec leg = move;
    for (int32_t legs = 0; legs < MAX_LEGS && !vec_is_zero(leg); legs++) {
        surface_hit hit;
        if (!grzi_cast_body(scene, body->at, leg, &hit)) {
            body->at = vec_add(body->at, leg);
            break;
        }
        slider_arrive(body, hit.stop);
        if (longer_side(vec_sub(body->at, stalled_at)) > CREEP + 2 * longer_side(lift)) {
            stalled_at = body->at;
            course->count = 0;
        }
        const vec rest = vec_sub(goal, body->at);
        const int64_t across = across_left(rules, move, rest);
        const bool presses = sign64(across) * sign64(vec_dot(hit.normal, right)) < 0;
        const surface_kind kind =
            hit.on_ledge && !presses ? SURFACE_FLOOR : kind_of_surface(rules, hit.normal);
        if (kind == SURFACE_WALL && presses && part_along(move, rules->up) <= 0) {
            go_until_blocked(body, vec_negate(lift));
            lift = (vec){0, 0};
            if (grzi_step_up(body, across)) {
                course->floor = true;
                leg = nearest_whole(
                    fine_ray(right, across_left(rules, move, vec_sub(goal, body->at))));
                continue;
            }
        }
        slider_touch(body, &hit, kind);
        if (!note_new_surface(course, &hit)) {
            course->cornered = true;
            break;
        }
        leg = leg_after_hit(rules, course, &hit, kind, vec_sub(goal, body->at), across);
        if (hit.roughness > 0 && vec_dot(leg, hit.facet) < 0) {
            lift = go_until_blocked(body, clearing_lift(rules, &hit, kind));
        }
    }
    go_until_blocked(body, vec_negate(lift));
    slider_arrive(body, body->at);
}

/* Whether a move only found the next whole position by a slanted surface: in a corner, or under a
 * slanted gravity. */
static bool only_crept(const slide_rules *rules, const slide_course *course, vec net, vec move) {
    bool slanted = false;
    for (int32_t i = 0; i < course->count; i++) {
        slanted = slanted || (course->facets[i].x != 0 && course->facets[i].y != 0);
    }
    const bool stands =
        course->floor && part_across(rules, move) == 0 && vec_cross(net, rules->up) != 0;
    return stands ? longer_side(net) <= 2 * CREEP
                  : course->cornered && slanted && longer_side(net) <= CREEP;
}

/* Whether the same move, again and again, would turn the body back before it made up a loss. */
static bool would_turn_back(slider *body, vec net, vec move) {
    enum { LOOK_AHEAD = 8 };
    const vec at = body->at;
    const uint32_t outcome = body->outcome;
    grz_slide_contact *contacts = body->log.contacts;
    body->log.contacts = NULL;
    bool back = false;
    int64_t gain = vec_dot(net, move);
    for (int32_t tick = 0; tick < LOOK_AHEAD && gain <= 0 && !back; tick++) {
        const vec from = body->at;
        slide_course next;
        grzi_slide_along(body, move, &next);
        back = vec_dot(vec_sub(body->at, from), net) < 0;
        gain += vec_dot(vec_sub(body->at, from), move);
    }
    body->at = at;
    body->outcome = outcome;
    body->log.contacts = contacts;
    return back;
}

/* Whether a body is no further on. Rounding, a lip, a pixel or a ceiling may set it back on its way
 * along a surface, which is no loss so long as that way goes on. */
static bool slid_in_vain(slider *body, const slide_course *course, vec net, vec move) {
    return vec_dot(net, move) <= 0 &&
           ((course->cornered && !course->ceiling) || longer_side(net) <= CREEP ||
            would_turn_back(body, net, move));
}

/* A walker that has followed a floor comes back down by what the floor took from its move, so it
 * does not fly off a crest. One that stood on a floor snaps down. */
static bool find_footing(slider *body, const slide_course *course, vec start, vec move) {
    slide_scene *scene = &body->scene;
    const slide_rules *rules = &scene->rules;
    const bool rises = part_along(move, rules->up) > 0;
    if (rises && !course->floor) {
        return false;
    }
    if (grzi_find_floor(scene, body->at, &body->floor)) {
        return true;
    }
    const vec net = vec_sub(body->at, start);
    const grz_fixed snap = rises ? 0 : rules->snap_down;
    const int64_t across = snap > 0 ? part_across(rules, net) : 0;
    if (course->floor) {
        const int64_t held_up = fine_along(vec_sub(net, move), rules->up) / FINE_ONE;
        const grz_fixed step = (grz_fixed)max64(max32(snap, course->roughness), held_up);
        return grzi_snap_down(body, step, across, rules->up);
    }
    surface_hit left;
    return snap > 0 && grzi_find_floor(scene, start, &left) &&
           grzi_snap_down(body, snap, across, left.normal);
}

/* Whether a walker that met a wall would be no further on, or somewhere that it must slide back
 * from. Lifting over rough ground can do both. */
static bool walked_in_vain(slider *body, const slide_course *course, vec start, vec move) {
    slide_scene *scene = &body->scene;
    const slide_rules *rules = &scene->rules;
    const vec net = vec_sub(body->at, start);
    const int64_t rise = part_along(net, rules->up);
    const bool rises = part_along(move, rules->up) > 0;
    if (!course->floor && (rises || vec_dot(course->wall, rules->up) <= 0)) {
        return slid_in_vain(body, course, net, move);
    }
    if (rises) {
        return !vec_is_zero(course->wall) && vec_dot(net, move) <= 0;
    }
    const bool standing = body->outcome & GRZ_ON_FLOOR;
    if (rise > 0 && !standing) {
        const vec down = units_along(rules->up, -max32(rules->footing, course->roughness));
        return !course->floor || !grzi_path_is_clear(scene, body->at, down);
    }
    const int64_t across = part_across(rules, net);
    surface_hit floor;
    return !vec_is_zero(course->wall) && (across != 0 || rise > 0) &&
           sign64(across) * sign64(part_across(rules, move)) <= 0 &&
           (rise >= 0 || grzi_find_floor(scene, start, &floor));
}

static vec walker_velocity(const slider *body, const slide_course *course, vec move) {
    const slide_rules *rules = &body->scene.rules;
    const unit_vec right = quarter_right(rules->up);
    const int64_t rise = fine_along(move, rules->up);
    if (rise > 0 ? !course->ceiling : !course->floor && !(body->outcome & GRZ_ON_FLOOR)) {
        return course->velocity;
    }
    const int64_t across = part_across(rules, move);
    const bool blocked = sign64(across) * sign64(vec_dot(course->wall, right)) < 0;
    return nearest_whole(fine_ray(right, blocked ? 0 : across));
}

void grzi_slide_own_move(slider *body, vec move) {
    const bool walks = rules_have_up(&body->scene.rules);
    const vec start = body->at;
    const slide_trail trail = body->log.trail;
    slide_course course;
    grzi_slide_along(body, move, &course);
    if (walks && find_footing(body, &course, start, move)) {
        body->outcome |= GRZ_ON_FLOOR;
    }

    /* Rest: a move that gains nothing is taken back. Each one that stands then gains something, so
     * a body that is pressed into a corner cannot go round in circles. */
    const vec net = vec_sub(body->at, start);
    if (course.count > 0 && !vec_is_zero(net) &&
        (only_crept(&body->scene.rules, &course, net, move) ||
         (walks ? walked_in_vain(body, &course, start, move)
                : slid_in_vain(body, &course, net, move)))) {
        body->at = start;
        body->log.trail = trail;
        body->outcome &= ~(uint32_t)GRZ_ON_FLOOR;
        body->outcome |= grzi_find_floor(&body->scene, start, &body->floor) ? GRZ_ON_FLOOR : 0U;
    }
    body->velocity = course.cornered ? (vec){0, 0}
                     : walks         ? walker_velocity(body, &course, move)
                                     : course.velocity;
}
