/* All the obstacles move at once, so their order cannot matter. The body proposes an end for
 * itself, and each moving piece casts that path as it looks from the piece: relative motion. A hit
 * adds a half-plane that the end must be in, and the next proposal is the closest that is in them
 * all (a cutting-plane method). If the planes leave no room, the body is crushed. A cabin that
 * moves as one with its passenger sees no path at all. */
#include "slide/carry.h"

#include "slide/body_cast.h"
#include "slide/floor.h"
#include "slide/one_way.h"
#include "slide/push_out.h"
#include "slide/travel.h"
#include "slide/walk.h"

enum {
    MAX_PROPOSALS = 8,
    MAX_PUSH_PLANES = 2 * MAX_PROPOSALS,
    /* Over 3 degrees, an arc is near enough straight. A wider turn is taken in parts. */
    MAX_TURN_AT_ONCE = QUARTER_TURN / 32,
    /* A wedge that would shoot the body out this many times as fast as it closes crushes it. */
    MAX_SQUEEZE = 4
};

/* A part of the tick. */
typedef struct carry_span {
    int32_t from, to;
} carry_span;

typedef struct carrier_search {
    const surface_hit *floor;
    carry_span span;
    vec shift;
} carrier_search;

static void note_carrier(void *context, const obstacle_view *obstacle) {
    carrier_search *search = context;
    if (obstacle->index == search->floor->tag.index && obstacle->body == search->floor->tag.body) {
        search->shift = grzi_obstacle_shift(obstacle, hit_point(search->floor), search->span.from,
                                            search->span.to);
    }
}

typedef struct pusher_search {
    carry_span span;
    vec start, end;
    vec start_as_seen; /* by the obstacle in hand: where that takes the start */
    bool rotates;
    first_entry first;
} pusher_search;

static void offer_pushing_piece(void *context, slide_piece *piece) {
    pusher_search *search = context;
    vec from = search->start_as_seen;
    if (search->rotates && grzi_piece_contains(piece, from)) {
        const slide_scene *scene = search->first.scene;
        half_plane exit;
        const bool blocks = grzi_blocking_exit(&scene->rules, piece, from, &exit);
        exit.offset += UNIT / 64;
        const bool passing = !blocks || (!vec_is_zero(piece->tag.one_way) &&
                                         plane_depth(exit, from) > deepest_dig(scene));
        if (passing || !grzi_closest_in_planes(&from, from, &exit, 1)) {
            return;
        }
    }
    grzi_offer_piece(&search->first, piece, from, vec_sub(search->end, from));
}

static void offer_pusher(void *context, const obstacle_view *obstacle) {
    pusher_search *search = context;
    slide_scene *scene = search->first.scene;
    const aabb body = scene_cover(scene, (aabb){search->start, search->start});
    const vec path = vec_sub(search->end, search->start);
    if (!obstacle_moves(obstacle) ||
        !aabb_touch(grzi_obstacle_reach(obstacle), aabb_swept(body, path))) {
        return;
    }
    const vec middle = {(body.min.x + body.max.x) / 2, (body.min.y + body.max.y) / 2};
    const vec shift =
        obstacle->kept_clear
            ? (vec){0, 0}
            : grzi_obstacle_shift(obstacle, middle, search->span.from, search->span.to);
    search->start_as_seen = vec_add(search->start, shift);
    search->rotates = obstacle_turn(obstacle) != 0;
    grzi_obstacle_pieces(scene, obstacle, path_region(search->start_as_seen, vec_sub(path, shift)),
                         offer_pushing_piece, search);
}

/* Whether a moving piece runs into the body as that goes from `start` to `end`. */
static bool find_pusher(slide_scene *scene, carry_span span, vec start, vec end, surface_hit *hit,
                        half_plane *plane) {
    pusher_search search;
    search.span = span;
    search.start = start;
    search.end = end;
    search.first.scene = scene;
    search.first.piece = NULL;
    grzi_scene_obstacles(scene, path_region(start, vec_sub(end, start)), offer_pusher, &search);
    const first_entry *first = &search.first;
    if (!first->piece) {
        return false;
    }
    grzi_entry_surface(first, hit);
    *plane = plane_past(first->from, hit->normal, 0);
    if (first->entry.feature.kind == FEATURE_EDGE && hit->roughness == 0) {
        *plane = piece_edge_plane(first->piece, first->entry.feature.index);
    } else {
        plane->offset += times_unit_factor(vec_dot(hit->normal, first->by), first->entry.time);
    }
    plane->offset = max64(plane->offset, vec_dot(plane->normal, end) + 1);
    return true;
}

static aabb region_about(const slider *body) {
    return aabb_grow((aabb){body->at, body->at}, 4 * SEAM_LIP + floor_depth(&body->scene.rules));
}

/* Takes the body as near to `goal` as the obstacles let it, or returns false if it is crushed. It
 * slides along the still ones, which know about seams, slopes and steps. */
static bool give_way(slider *body, carry_span span, vec goal) {
    slide_scene *scene = &body->scene;
    const slide_rules *rules = &scene->rules;
    const vec start = body->at;
    const slide_trail trail = body->log.trail;
    half_plane planes[MAX_PUSH_PLANES];
    int32_t count = 0;
    int64_t closing = 0; /* the furthest that any plane has come, in units */
    vec proposal = goal;
    for (int32_t round = 0; round < MAX_PROPOSALS; round++) {
        slide_course course;
        body->at = start;
        body->log.trail = trail;
        grzi_scene_gather(scene, region_about(body), span.to, true);
        grzi_slide_along(body, vec_sub(proposal, start), &course);

        surface_hit hit;
        grzi_scene_gather(scene, region_about(body), span.to, false);
        if (!find_pusher(scene, span, start, body->at, &hit, &planes[count])) {
            return true;
        }
        const surface_kind kind = kind_of_surface(rules, hit.normal);
        const int64_t depth = plane_depth(planes[count], goal);
        slider_touch(body, &hit, kind);
        closing = max64(closing, max64(depth, plane_depth(planes[count], start)) / UNIT);
        count++;
        if (kind == SURFACE_FLOOR && depth > 0) {
            /* A floor lifts a walker straight up. */
            const int64_t lift = ceil_div(depth, cosine_between(hit.normal, rules->up));
            goal = vec_add(goal, units_along(rules->up, min64(lift, MAX_EXTENT)));
        }
        if (course.count > 0) {
            /* Of the still surfaces in the way, the one that is most against the push. */
            unit_vec still = course.normals[0];
            for (int32_t i = 1; i < course.count; i++) {
                const bool more =
                    vec_dot(course.normals[i], hit.normal) < vec_dot(still, hit.normal);
                still = more ? course.normals[i] : still;
            }
            planes[count++] = plane_past(body->at, still, 0);
        }
        if (!grzi_closest_in_planes(&proposal, goal, planes, count) ||
            longer_side(vec_sub(proposal, goal)) >
                MAX_SQUEEZE * (closing + SEAM_LIP) + longer_side(vec_sub(goal, start)) ||
            longer_side(vec_sub(proposal, start)) > 2 * MAX_EXTENT) {
            return false;
        }
    }
    return true; /* it is caught on something rough, by little */
}

/* A walker that is pushed downhill, or whose floor is rounded away from it, stays on that floor.
 * One that is lifted by a corner or by a face that rotates was put on a tangent, which is too high,
 * and comes back down to the surface. */
static void regain_footing(slider *body, vec start, const surface_hit *left, vec carrier_shift) {
    const slide_rules *rules = &body->scene.rules;
    const vec net = vec_sub(body->at, start);
    const grz_fixed rise = (grz_fixed)max64(0, part_along(net, rules->up) / FINE_ONE);
    if ((!left && rise == 0) || grzi_find_floor(&body->scene, body->at, &body->floor)) {
        return;
    }
    if (left) {
        grzi_snap_down(body, rise + 2 * rules->footing + left->roughness,
                       part_across(rules, vec_sub(net, carrier_shift)), left->normal);
    } else {
        grzi_snap_down(body, rise, 0, rules->up);
    }
}

static bool ride_span(slider *body, carry_span span) {
    slide_scene *scene = &body->scene;
    const vec start = body->at;
    surface_hit floor;
    grzi_scene_gather(scene, region_about(body), span.from, false);
    const bool stood = grzi_find_floor(scene, start, &floor);
    carrier_search carrier = {&floor, span, {0, 0}};
    if (stood && child_moves(&floor.tag)) {
        grzi_scene_obstacles(scene, region_about(body), note_carrier, &carrier);
    }
    if (!give_way(body, span, vec_add(start, carrier.shift))) {
        return false;
    }
    vec freed = body->at;
    if (!grzi_push_body_out(scene, &freed, PIXEL_ROUGHNESS, NULL)) {
        return false;
    }
    slider_arrive(body, freed);

    regain_footing(body, start, stood ? &floor : NULL, carrier.shift);
    return true;
}

bool grzi_carry_and_push(slider *body, int32_t turn) {
    const int32_t parts = turn / MAX_TURN_AT_ONCE + 1;
    for (int32_t i = 0; i < parts; i++) {
        if (!ride_span(body, (carry_span){i * MOMENT_NOW / parts, (i + 1) * MOMENT_NOW / parts})) {
            return false;
        }
    }
    return true;
}
