#include "slide/floor.h"

#include "slide/one_way.h"
#include "slide/surface.h"

typedef struct floor_search {
    slide_scene *scene;
    unit_vec up; /* the rules' own, or for grzi_middle_of_surface the hit's normal */
    vec at, down;
    grz_fixed depth; /* the length of `down` */
    bool found;
    surface_hit *best;
} floor_search;

/* How far what touches is from being under the body's middle, in half units. */
static int64_t off_middle(const floor_search *search, const surface_hit *hit) {
    const aabb body = aabb_shift(search->scene->body_bounds, search->at);
    const unit_vec right = quarter_right(search->up);
    const int64_t middle = vec_dot(body.min, right) + vec_dot(body.max, right);
    const int64_t a = 2 * vec_dot(hit->from, right) - middle;
    const int64_t b = 2 * vec_dot(hit->to, right) - middle;
    return max64(0, max64(min64(a, b), -max64(a, b))) / UNIT;
}

static bool is_better_floor(const floor_search *search, const surface_hit *hit) {
    const surface_hit *best = search->best;
    const unit_vec up = search->up;
    const int64_t leads[] = {best->on_ledge - hit->on_ledge,
                             off_middle(search, best) - off_middle(search, hit),
                             child_moves(&best->tag) - child_moves(&hit->tag),
                             vec_dot(hit->normal, up) - vec_dot(best->normal, up),
                             vec_lead(hit->normal, best->normal),
                             vec_lead(hit->from, best->from),
                             vec_lead(hit->to, best->to),
                             vec_lead(hit->tag.shift, best->tag.shift),
                             best->tag.turn - hit->tag.turn,
                             best->height - hit->height,
                             best->roughness - hit->roughness};
    return first_lead(leads, sizeof leads) > 0;
}

typedef struct cover_search {
    const floor_search *floor;
    const surface_hit *corner;
    int32_t time;
    bool covered;
} cover_search;

/* A corner is covered by a face that a fall comes to first: a wall that is all but in line with it,
 * or any floor if it is only a ledge. */
static void note_cover(void *context, slide_piece *piece) {
    cover_search *search = context;
    const floor_search *floor = search->floor;
    piece_entry entry;
    if (!search->covered && piece_blocks(floor->scene, piece, floor->at, floor->down, &entry) &&
        entry.feature.kind == FEATURE_EDGE && entry.time <= search->time) {
        const unit_vec normal = grzi_piece_edge_normal(piece, entry.feature.index);
        search->covered = is_floor_normal(&floor->scene->rules, normal)
                              ? search->corner->on_ledge
                              : cosine_between(normal, search->corner->facet) > COSINE_IN_LINE;
    }
}

/* Whether a round foot, or the very end of a slanted side of the body, is over the end of one piece
 * of a slope, which the next piece carries on. That joint is within a walker's footing, but is
 * buried. */
static bool is_buried_joint(const floor_search *floor, slide_piece *piece, piece_entry entry,
                            const surface_hit *hit) {
    slide_scene *scene = floor->scene;
    const minkowski *outline = &piece->outline;
    const feature touched = entry.feature;
    const unit_vec up = scene->rules.up;
    if (!hit->on_corner || cosine_between(hit->facet, up) > COSINE_IN_LINE) {
        return false;
    }
    if (touched.kind == FEATURE_CORNER) {
        cover_search search = {floor, hit, entry.order, false};
        grzi_scene_pieces(scene, path_region(floor->at, floor->down), note_cover, &search);
        return search.covered;
    }
    const bool after = vec_cross(up, hit->facet) > 0;
    const int32_t low_end = after ? next_corner(outline, touched.index) : touched.index;
    return longer_side(vec_sub(hit->stop, outline->corners[low_end])) < GRZ_ONE / 2 &&
           !is_floor_normal(&scene->rules,
                            grzi_piece_edge_normal(piece, edge_beside(outline, touched, after))) &&
           grzi_is_buried_uphill(scene, outline, low_end, hit->facet);
}

static void note_floor(void *context, slide_piece *piece) {
    floor_search *search = context;
    const slide_rules *rules = &search->scene->rules;
    piece_entry entry;
    if (!piece_blocks(search->scene, piece, search->at, search->down, &entry)) {
        return;
    }
    surface_hit hit;
    hit.facet = grzi_entry_facet(piece, entry, search->at, search->down);
    /* The gap is to a floor straight down, and to a ledge along its normal. */
    const int64_t fall = (int64_t)search->depth * entry.time;
    const int64_t gap = times_unit_factor(fall, cosine_between(hit.facet, rules->up));
    const int64_t footing = footing_limit(rules);
    if (gap >= footing) {
        return;
    }
    hit.stop = footing_stop(rules, search->at, fall);
    grzi_describe_surface(search->scene, piece, entry.feature, search->down, &hit);
    if ((hit.on_ledge || (fall < footing && is_floor_normal(rules, hit.normal))) &&
        (!search->found || is_better_floor(search, &hit)) &&
        !is_buried_joint(search, piece, entry, &hit)) {
        *search->best = hit;
        search->found = true;
    }
}

bool grzi_find_floor(slide_scene *scene, vec at, surface_hit *out) {
    const slide_rules *rules = &scene->rules;
    const grz_fixed depth = floor_depth(rules);
    floor_search search = {scene, rules->up, at, units_along(rules->up, -depth), depth, false, out};
    if (rules_have_up(rules)) {
        grzi_scene_pieces(scene, path_region(at, search.down), note_floor, &search);
    }
    return search.found;
}

/* The middle of a surface */

static void note_flush_piece(void *context, slide_piece *piece) {
    enum { COSINE_OF_FLUSH = UNIT - UNIT / 65536 }; /* of a third of a degree */
    floor_search *search = context;
    piece_entry entry;
    if (!vec_equal(piece->tag.shift, search->best->tag.shift) ||
        !piece_blocks(search->scene, piece, search->at, search->down, &entry)) {
        return;
    }
    surface_hit hit = *search->best;
    hit.facet = grzi_entry_facet(piece, entry, search->at, search->down);
    grzi_describe_facet(search->scene, piece, entry.feature, &hit);
    hit.normal = search->up;
    if (cosine_between(hit.facet, search->up) > COSINE_OF_FLUSH && is_better_floor(search, &hit)) {
        *search->best = hit;
    }
}

void grzi_middle_of_surface(slide_scene *scene, surface_hit *hit) {
    /* It looks from a little way back, since the stop may be a unit inside. */
    enum { DEPTH = 2 * SEAM_LIP + 2 };
    const vec at = vec_add(hit->stop, units_along(hit->normal, SEAM_LIP));
    floor_search search = {scene, hit->normal, at, units_along(hit->normal, -DEPTH),
                           DEPTH, true,        hit};
    if (!hit->on_ledge) {
        grzi_scene_pieces(scene, path_region(at, search.down), note_flush_piece, &search);
    }
}
