/* As in Move, the body first makes the part of its move that runs along the surface. It is then
 * shifted past each piece that is still ahead of it, until there is none or it has gone too far. */
#include "slide/nudge.h"

#include "slide/body_cast.h"
#include "slide/deflect.h"
#include "slide/one_way.h"

typedef struct detour_search {
    slide_scene *scene;
    vec start, from, probe;
    unit_vec ahead, aside;
    int64_t past; /* from `start` to the far side of all that is ahead; below 0 if nothing is */
    int64_t tip;  /* how far ahead of `start` the furthest tip of those pieces is */
} detour_search;

static void note_piece_ahead(void *context, slide_piece *piece) {
    detour_search *search = context;
    const minkowski *outline = &piece->outline;
    piece_entry entry;
    if (!piece_blocks(search->scene, piece, search->from, search->probe, &entry)) {
        return;
    }
    /* Its tip is the corner that is furthest aside. Distance ahead counts slightly against a
     * corner, so that of a side along the way the nearer end wins. */
    int64_t best = INT64_MIN;
    int64_t tip = 0;
    for (int32_t i = 0; i < outline->count; i++) {
        const vec corner = vec_sub(outline->corners[i], search->start);
        const int64_t reach = vec_dot(corner, search->aside);
        const int64_t along = vec_dot(corner, search->ahead);
        search->past = max64(search->past, max64(0, ceil_div(reach, UNIT) + outline->radius));
        if (reach - along / 64 > best) {
            best = reach - along / 64;
            tip = along / UNIT;
        }
    }
    search->tip = max64(search->tip, min64(tip, MAX_EXTENT / 2));
}

/* Finds the least shift to one side, up to `limit`, that opens the way ahead. Returns its length,
 * or -1. */
static grz_fixed find_detour(slide_scene *scene, vec start, unit_vec ahead, unit_vec aside,
                             grz_fixed limit, vec *shift) {
    /* The way must be clear this far past the tip, or a joint or a bend would pass for a corner. */
    const grz_fixed depth = clamp32(scene->rules.nudge, GRZ_ONE, 8 * GRZ_ONE);
    detour_search search = {scene, start, start, {0, 0}, ahead, aside, 0, scene->body.radius};
    /* Off the axes, the rest of the move is rounded, and must not scrape what it passes. */
    const grz_fixed room = aside.x != 0 && aside.y != 0 ? SEAM_LIP : 0;
    for (int64_t length = 0; length <= limit; length = max64(search.past + room, length + 1)) {
        const vec by =
            grzi_deflect_along(&scene->rules, vec_negate(ahead), units_along(aside, length));
        if (!grzi_path_is_clear(scene, start, by)) {
            break;
        }
        search.from = vec_add(start, by);
        search.probe = units_along(ahead, search.tip + depth);
        search.past = -1;
        grzi_scene_pieces(scene, path_region(search.from, search.probe), note_piece_ahead, &search);
        if (search.past < 0) {
            *shift = by;
            return (grz_fixed)length;
        }
    }
    return -1;
}

/* The direction in which a hit holds the body back, or zero if it gets no nudge. */
static unit_vec blocked_direction(const slide_rules *rules, const surface_hit *hit, vec move) {
    const unit_vec none = {0, 0};
    if (hit->roughness == PIXEL_ROUGHNESS && !vec_equal(hit->normal, hit->facet)) {
        return none; /* the steps of a slope are no corners */
    }
    if (rules_have_up(rules)) {
        /* A round head meets the corner of a ceiling at any angle. */
        const int32_t least = hit->on_corner ? UNIT / 32 : COSINE_IN_LINE;
        return -cosine_between(hit->normal, rules->up) > least ? rules->up : none;
    }
    const bool glancing = hit->on_corner && hit->normal.x != 0 && hit->normal.y != 0;
    return glancing ? grzi_normalize(move.x, move.y) : vec_negate(hit->normal);
}

bool grzi_nudge(slider *body, vec *move) {
    slide_scene *scene = &body->scene;
    const slide_rules *rules = &scene->rules;
    surface_hit hit;
    if (!grzi_cast_body(scene, body->at, *move, &hit)) {
        return false;
    }
    const unit_vec ahead = blocked_direction(rules, &hit, *move);
    const vec rest = vec_sub(vec_add(body->at, *move), hit.stop);
    if (part_along(rest, ahead) <= 0 || part_along(*move, ahead) <= 0) {
        return false;
    }
    /* Of two equal shifts, it takes the one up or to the left. */
    unit_vec aside = quarter_right(ahead);
    aside = vec_lead(aside, vec_negate(aside)) > 0 ? vec_negate(aside) : aside;
    const vec drift = part_along(*move, aside) == 0
                          ? (vec){0, 0}
                          : grzi_deflect_along(rules, vec_negate(ahead), rest);
    const vec corner = hit.stop;
    const vec start =
        grzi_cast_body(scene, corner, drift, &hit) ? hit.stop : vec_add(corner, drift);
    grz_fixed least = -1;
    vec shift = {0, 0};
    for (int32_t side = 0; side < 2; side++, aside = vec_negate(aside)) {
        if (part_along(*move, aside) >= 0) {
            const grz_fixed limit = least < 0 ? rules->nudge : least;
            const grz_fixed length = find_detour(scene, start, ahead, aside, limit, &shift);
            least = length < 0 ? least : length;
        }
    }
    if (least < 0) {
        return false;
    }
    slider_arrive(body, corner);
    slider_arrive(body, start);
    slider_arrive(body, vec_add(start, shift));
    *move = vec_sub(rest, vec_sub(start, corner));
    return true;
}
