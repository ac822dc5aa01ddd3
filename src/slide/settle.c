#include "slide/settle.h"

#include "slide/body_cast.h"
#include "slide/deflect.h"
#include "slide/floor.h"
#include "slide/nudge.h"
#include "slide/travel.h"
#include "slide/walk.h"

/* Whether a move only found the next whole position by a slanted surface: in a corner, or under a
 * slanted gravity. */
static bool only_crept(const slide_rules *rules, const slide_course *course, vec net, vec move) {
    if (course->staircase && !rules_have_up(rules)) {
        return course->cornered && longer_side(net) <= STAIRCASE_CREEP;
    }
    bool slanted = false;
    for (int32_t i = 0; i < course->count; i++) {
        slanted = slanted || (course->facets[i].x != 0 && course->facets[i].y != 0);
    }
    const bool stands =
        course->floor && part_across(rules, move) == 0 && vec_cross(net, rules->up) != 0;
    return stands ? longer_side(net) <= 2 * CREEP
                  : course->cornered && slanted && longer_side(net) <= CREEP;
}

/* What a trial move, which lists no contacts, must put back. */
typedef struct slide_trial {
    vec at;
    uint32_t outcome;
    grz_slide_contact *contacts;
    surface_hit wall;
} slide_trial;

static void begin_trial(slider *body, slide_trial *trial) {
    trial->at = body->at;
    trial->outcome = body->outcome;
    trial->contacts = body->log.contacts;
    if (body->outcome & GRZ_ON_WALL) {
        trial->wall = body->wall;
    }
    body->log.contacts = NULL;
}

/* Puts back the wall that the body had met. If there was none, `wall` keeps the last one of the
 * trial, which is reported only if the caller then sets GRZ_ON_WALL. */
static void end_trial(slider *body, const slide_trial *trial) {
    if (trial->outcome & GRZ_ON_WALL) {
        body->wall = trial->wall;
    }
    body->at = trial->at;
    body->outcome = trial->outcome;
    body->log.contacts = trial->contacts;
}

/* Whether the same move, again and again, would turn the body back before it made up a loss. Seen
 * from above, a turn that makes it up and leads well away is only the next step of a staircase. */
static bool would_turn_back(slider *body, vec net, vec move) {
    enum { LOOK_AHEAD = 8, WELL_AWAY = 2 * GRZ_ONE };
    slide_trial trial;
    begin_trial(body, &trial);
    const bool walks = rules_have_up(&body->scene.rules);
    bool back = false;
    int64_t gain = vec_dot(net, move);
    for (int32_t tick = 0; tick < LOOK_AHEAD && (back ? gain > 0 && !walks : gain <= 0); tick++) {
        const vec from = body->at;
        slide_course next;
        grzi_slide_along(body, move, &next);
        back = back || vec_dot(vec_sub(body->at, from), net) < 0;
        gain += vec_dot(vec_sub(body->at, from), move);
    }
    const bool away = longer_side(vec_add(net, vec_sub(body->at, trial.at))) > WELL_AWAY;
    end_trial(body, &trial);
    return back && (walks || gain <= 0 || !away);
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

/* Whether a walker that was lifted over rough ground has come down on a wall, which it then meets.
 */
static bool lifted_onto_wall(slider *body, slide_course *course) {
    const slide_rules *rules = &body->scene.rules;
    const vec down = units_along(rules->up, -max32(rules->footing, course->roughness));
    surface_hit hit;
    if (!grzi_cast_body(&body->scene, body->at, down, &hit)) {
        return false;
    }
    course->wall = hit.normal;
    slider_touch(body, &hit, SURFACE_WALL);
    return true;
}

/* Whether a place is back along a walker's way, on ground that is no more than a pixel lower. */
static bool is_set_back(const slide_rules *rules, vec away, vec move) {
    return sign64(part_across(rules, away)) * sign64(part_across(rules, move)) < 0 &&
           part_along(away, rules->up) >= -PIXEL_ROUGHNESS * FINE_ONE;
}

/* Whether a staircase of pixels would hand a walker back to about where this move began. Every
 * loop has a move that loses ground, so only those are tried, and those that leave a floor. */
static bool would_come_back(slider *body, slide_course *course, vec net, vec move) {
    enum { USUAL_LOOP = 4, LONGEST_LOOP = 32 }; /* ticks */
    const vec start = vec_sub(body->at, net);
    const bool rises = part_along(move, body->scene.rules.up) > 0;
    surface_hit floor;
    const bool loses = course->staircase && vec_dot(net, move) <= 0 &&
                       (rises || body->outcome & (GRZ_ON_WALL | GRZ_ON_CEILING));
    const bool leaves = !rises && !(body->outcome & GRZ_ON_FLOOR) &&
                        grzi_find_floor(&body->scene, start, &floor) &&
                        (course->staircase || floor.tag.pixels.mask);
    if (!loses && !leaves) {
        return false;
    }
    floor = body->floor;
    slide_trial trial;
    begin_trial(body, &trial);
    unit_vec wall = course->wall;
    bool back = false;
    bool nearer = false; /* it is on its way back, however slowly */
    for (int32_t tick = 1; tick < (nearer ? LONGEST_LOOP : USUAL_LOOP) && !back; tick++) {
        const vec from = body->at;
        slide_course next;
        grzi_slide_along(body, move, &next);
        const bool stands = find_footing(body, &next, from, move);
        const vec away = vec_sub(body->at, start);
        nearer = longer_side(away) < longer_side(vec_sub(from, start));
        wall = vec_is_zero(wall) ? next.wall : wall;
        back = longer_side(away) <= longer_side(net) / 4 ||
               (leaves && stands && is_set_back(&body->scene.rules, away, move));
    }
    end_trial(body, &trial);
    body->floor = floor;
    if (back && !vec_is_zero(wall)) {
        course->wall = wall;
        body->outcome |= GRZ_ON_WALL; /* this move or the trial has set body->wall */
    }
    return back;
}

/* Whether a walker that met a wall or a corner would be no further on, or somewhere that it must
 * slide back from. Lifting over rough ground can do both. */
static bool walked_in_vain(slider *body, slide_course *course, vec net, vec move) {
    slide_scene *scene = &body->scene;
    const slide_rules *rules = &scene->rules;
    const vec start = vec_sub(body->at, net);
    const int64_t rise = part_along(net, rules->up);
    const bool rises = part_along(move, rules->up) > 0;
    const bool standing = body->outcome & GRZ_ON_FLOOR;
    if (!course->floor && (rises || (!standing && vec_dot(course->wall, rules->up) <= 0))) {
        return slid_in_vain(body, course, net, move);
    }
    const bool stopped = course->cornered || !vec_is_zero(course->wall);
    if (rises) {
        return stopped && vec_dot(net, move) <= 0;
    }
    if (rise > 0 && !standing) {
        return !course->floor || lifted_onto_wall(body, course);
    }
    const int64_t across = part_across(rules, net);
    surface_hit floor;
    return stopped && (across != 0 || rise > 0) &&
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

static bool moved_in_vain(slider *body, slide_course *course, vec net, vec move) {
    const slide_rules *rules = &body->scene.rules;
    const bool met = course->count > 0;
    if (met && only_crept(rules, course, net, move)) {
        return true;
    }
    if (!rules_have_up(rules)) {
        return met && slid_in_vain(body, course, net, move);
    }
    return (met && walked_in_vain(body, course, net, move)) ||
           would_come_back(body, course, net, move);
}

static void slide_and_settle(slider *body, vec move, slide_course *course) {
    const bool walks = rules_have_up(&body->scene.rules);
    const vec start = body->at;
    const int32_t trail_count = body->log.trail.count;
    body->outcome &= ~(uint32_t)GRZ_ON_FLOOR;
    grzi_slide_along(body, move, course);
    if (walks && find_footing(body, course, start, move)) {
        body->outcome |= GRZ_ON_FLOOR;
    }

    /* Rest: a move that gains nothing is taken back. Each one that stands then gains something, so
     * a body that is pressed into a corner cannot go round in circles. */
    const vec net = vec_sub(body->at, start);
    if (vec_is_zero(net) || !moved_in_vain(body, course, net, move)) {
        return;
    }
    if (grzi_find_floor(&body->scene, start, &body->floor)) {
        body->outcome |= GRZ_ON_FLOOR;
    } else if ((body->outcome & GRZ_ON_FLOOR) && part_along(move, body->scene.rules.up) <= 0) {
        return; /* it has gained a floor, which is no gain to a jump */
    } else {
        body->outcome &= ~(uint32_t)GRZ_ON_FLOOR;
    }
    body->log.trail.count = min32(trail_count, body->log.trail.count);
    slider_arrive(body, start);
}

/* Another way to make a walker's move. Returns whether it kept the walker's footing. */
typedef bool careful_walk(slider *body, vec move, slide_course *course);

/* A fast walker goes down several stairs in one move. In strides no longer than its snap, it meets
 * them one by one. */
static bool walk_in_strides(slider *body, vec move, slide_course *course) {
    enum { MAX_STRIDES = 64 };
    const slide_rules *rules = &body->scene.rules;
    if (abs64(part_across(rules, move)) <= (int64_t)rules->snap_down * FINE_ONE) {
        return false;
    }
    const int32_t strides = min32(longer_side(move) / rules->snap_down + 1, MAX_STRIDES);
    vec made = {0, 0};
    for (int32_t i = 1; i <= strides; i++) {
        const vec due = travel_until(move, stretch_start(i, strides));
        slide_and_settle(body, vec_sub(due, made), course);
        made = due;
        if (!(body->outcome & GRZ_ON_FLOOR)) {
            return false;
        }
    }
    return true;
}

/* Going downhill, a walker passes above the foot of a wall that leans back, and has then no floor
 * to snap to. Pressed onto the floor, it follows that into the corner. */
static bool walk_pressed_down(slider *body, vec move, slide_course *course) {
    const slide_rules *rules = &body->scene.rules;
    slide_and_settle(body, vec_sub(move, units_along(rules->up, rules->snap_down)), course);
    return (body->outcome & GRZ_ON_FLOOR) && !vec_is_zero(course->wall);
}

/* For a walker whose move from `start` has left it in the air: a way that would not have, or NULL.
 */
static careful_walk *find_careful_walk(slider *body, vec start, vec move) {
    static careful_walk *const walks[] = {walk_in_strides, walk_pressed_down};
    const slide_rules *rules = &body->scene.rules;
    if (rules->snap_down == 0 || part_along(move, rules->up) > 0 ||
        !grzi_find_floor(&body->scene, start, &body->floor)) {
        return NULL;
    }
    for (size_t i = 0; i < sizeof walks / sizeof walks[0]; i++) {
        slide_trial trial;
        begin_trial(body, &trial);
        slide_course course;
        body->at = start;
        const bool kept = walks[i](body, move, &course);
        end_trial(body, &trial);
        if (kept) {
            return walks[i];
        }
    }
    return NULL;
}

void grzi_slide_own_move(slider *body, vec move) {
    const slide_rules *rules = &body->scene.rules;
    vec rest = move;
    const bool nudged = rules->nudge > 0 && grzi_nudge(body, &rest);
    const int32_t contact_count = body->log.count;
    /* Save the state, in case a careful walk replaces this move. Unlike a trial, it is logged. */
    slide_trial before;
    begin_trial(body, &before);
    body->log.contacts = before.contacts;
    slide_course course;
    slide_and_settle(body, rest, &course);
    if (nudged) {
        const bool blocked = vec_dot(move, course.wall) < 0;
        course.velocity = blocked ? grzi_deflect_along(rules, course.wall, move) : move;
    }
    careful_walk *const walk =
        body->outcome & GRZ_ON_FLOOR ? NULL : find_careful_walk(body, before.at, rest);
    if (walk) {
        end_trial(body, &before);
        body->log.count = contact_count;
        body->log.trail.count = 0;
        slider_arrive(body, before.at);
        walk(body, rest, &course);
    }
    body->wedged =
        course.cornered && !(body->outcome & GRZ_ON_FLOOR) && part_along(move, rules->up) < 0;
    body->velocity = course.cornered        ? (vec){0, 0}
                     : rules_have_up(rules) ? walker_velocity(body, &course, move)
                                            : course.velocity;
}
