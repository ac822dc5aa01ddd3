/* The body goes in straight legs, each from one free position to another and each proved clear. So
 * whatever steers them may round and guess, and the body still crosses nothing.
 *
 * The end of the move stays fixed, and each leg is what is left of the way there, deflected by the
 * last surface. Rounding then cannot add up from leg to leg. */
#include "slide/travel.h"

#include "slide/body_cast.h"
#include "slide/deflect.h"
#include "slide/walk.h"

enum { MAX_LEGS = 1024 };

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

/* Brent's cycle detection, on the places that a move has got to. Where a floor curves up into a
 * wall, each would hand a walker back to the other for ever. */
typedef struct slide_loop {
    int32_t places, laps;
    vec mark;
} slide_loop;

static void note_place(slide_loop *loop, vec at) {
    if (loop->places > 0 && longer_side(vec_sub(at, loop->mark)) <= CREEP) {
        loop->laps++;
        return;
    }
    loop->places++;
    loop->mark = loop->places & (loop->places - 1) ? loop->mark : at;
}

/* A loop is left on its floor, if it has one. */
static bool leaves_loop(const slide_loop *loop, surface_kind kind) {
    return loop->laps > (kind == SURFACE_FLOOR ? 0 : 1);
}

/* A wall or a ceiling that a body only caught on, or was lifted against. It counts as met if the
 * body then finds no way on. */
typedef struct slide_graze {
    surface_kind kind; /* SURFACE_FLOOR if there is none */
    surface_hit hit;
} slide_graze;

static void note_graze(slide_graze *grazed, const slide_rules *rules, const surface_hit *hit) {
    const surface_kind kind = kind_of_surface(rules, hit->normal);
    if (kind != SURFACE_FLOOR) {
        *grazed = (slide_graze){kind, *hit};
    }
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

/* Returns whether something stopped it. */
static bool go_until_blocked(slider *body, vec by, surface_hit *hit) {
    const bool blocked = !vec_is_zero(by) && grzi_cast_body(&body->scene, body->at, by, hit);
    body->at = blocked ? hit->stop : vec_add(body->at, by);
    return blocked;
}

static void lower_body(slider *body, vec lift) {
    surface_hit ground;
    go_until_blocked(body, vec_negate(lift), &ground);
}

/* Whether a jump from a rough floor, or a fall from a rough ceiling, has only caught on a pixel. */
static bool is_leaving(const slide_rules *rules, const surface_hit *hit, surface_kind kind,
                       vec move) {
    const int32_t away = kind == SURFACE_FLOOR ? 1 : -1;
    return kind != SURFACE_WALL && hit->roughness > 0 &&
           sign64(part_along(move, rules->up)) == away && vec_dot(move, hit->normal) > 0;
}

static vec leg_after_hit(const slide_rules *rules, slide_course *course, const surface_hit *hit,
                         surface_kind kind, vec rest, int64_t across) {
    enum { FIVE_DEGREES = 12 }; /* as a gradient */
    const bool staircase = hit->roughness == PIXEL_ROUGHNESS && !vec_equal(hit->normal, hit->facet);
    course->staircase = course->staircase || staircase;
    if (kind == SURFACE_WALL) {
        course->wall = hit->normal;
        if (vec_dot(course->velocity, hit->normal) < 0) {
            course->velocity = grzi_deflect_along(rules, hit->normal, course->velocity);
        }
        const vec leg = grzi_deflect_along(rules, hit->normal, rest);
        /* Seen from above, one that presses more squarely than the normal is known stays put. */
        const bool square =
            staircase && !rules_have_up(rules) &&
            longer_side(leg) < min32(longer_side(rest) / FIVE_DEGREES, STAIRCASE_CREEP);
        return square ? (vec){0, 0} : leg;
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
    course->cornered = course->floor = course->ceiling = course->staircase = false;
    course->wall = (unit_vec){0, 0};
    course->roughness = 0;
    course->velocity = move;

    vec stalled_at = body->at;
    vec lift = {0, 0}; /* how far it is held off a rough surface, which is no part of its path */
    vec leg = move;
    slide_loop loop = {0, 0, {0, 0}};
    slide_graze grazed;
    grazed.kind = SURFACE_FLOOR;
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
            grazed.kind = SURFACE_FLOOR;
            note_place(&loop, body->at);
        }
        const vec rest = vec_sub(goal, body->at);
        const int64_t across = across_left(rules, move, rest);
        const bool presses = sign64(across) * sign64(vec_dot(hit.normal, right)) < 0;
        const surface_kind kind =
            hit.on_ledge && !presses ? SURFACE_FLOOR : kind_of_surface(rules, hit.normal);
        if (kind == SURFACE_WALL && presses && part_along(move, rules->up) <= 0) {
            lower_body(body, lift);
            lift = (vec){0, 0};
            if (grzi_step_up(body, across)) {
                course->floor = true;
                leg = nearest_whole(
                    fine_ray(right, across_left(rules, move, vec_sub(goal, body->at))));
                continue;
            }
        }
        const bool leaving = is_leaving(rules, &hit, kind, move);
        if (leaving) {
            note_graze(&grazed, rules, &hit);
        } else {
            slider_touch(body, &hit, kind);
        }
        if (!note_new_surface(course, &hit) || leaves_loop(&loop, kind)) {
            course->cornered = true;
            break;
        }
        leg = vec_sub(goal, body->at);
        leg = leaving ? vec_add(leg, lift) : leg_after_hit(rules, course, &hit, kind, leg, across);
        if (hit.roughness > 0 && vec_dot(leg, hit.facet) < 0) {
            const vec from = body->at;
            if (go_until_blocked(body, clearing_lift(rules, &hit, kind), &hit)) {
                note_graze(&grazed, rules, &hit);
            }
            lift = vec_sub(body->at, from);
        }
    }
    if (course->cornered && grazed.kind != SURFACE_FLOOR) {
        slider_touch(body, &grazed.hit, grazed.kind);
    }
    lower_body(body, lift);
    slider_arrive(body, body->at);
}
