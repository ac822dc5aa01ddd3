#include "slide/surface.h"

#include "slide/one_way.h"

typedef struct neighbour_search {
    slide_scene *scene;
    const slide_piece *own;
    const vec *corner; /* of the obstacle, if a round body has met that */
    vec from, dip;
    unit_vec edge, facet; /* what is found must face more like the first than the second */
    bool own_side;        /* the first is the obstacle's, and not only the body's */
    bool found;
} neighbour_search;

/* A neighbour that is met at the very same corner carries nothing on: the surface turns there. */
static bool shares_corner(const neighbour_search *search, const minkowski *outline, feature met) {
    return search->corner && touches_a_corner(outline, met) &&
           vec_equal(outline->on_obstacle[met.index], *search->corner);
}

static void note_neighbour(void *context, slide_piece *piece) {
    neighbour_search *search = context;
    piece_entry entry;
    if (!search->found && grzi_piece_order(search->own, piece) != 0 &&
        piece_blocks(search->scene, piece, search->from, search->dip, &entry) &&
        !shares_corner(search, &piece->outline, entry.feature)) {
        const unit_vec normal = grzi_entry_facet(piece, entry, search->from, search->dip);
        /* One that is only passing by, or is by a mere corner, must be in line with the edge. */
        const bool joined =
            (search->own_side && vec_equal(piece->tag.shift, search->own->tag.shift)) ||
            cosine_between(normal, search->edge) > COSINE_IN_LINE;
        search->found = joined && vec_dot(normal, search->edge) > vec_dot(normal, search->facet);
    }
}

/* A ghost collision: the body is caught on a lip beside one of the piece's edges, and another piece
 * carries that edge on. The surface is then that edge's. Returns the edge, or -1. */
static int32_t edge_over_seam(slide_scene *scene, slide_piece *piece, feature touched, vec at,
                              vec by, unit_vec facet) {
    enum { SEAM_DIP = 4 * SEAM_LIP, COSINE_OF_FLAT = UNIT - UNIT / 2048 };
    const bool sharp = piece->outline.radius <= 2 * SEAM_LIP;
    int32_t found = -1;
    for (int32_t after = 0; after < 2 && (sharp || touched.kind == FEATURE_CORNER); after++) {
        const int32_t edge = edge_beside(&piece->outline, touched, after);
        if (!nearly_clears(piece, edge, at)) {
            continue;
        }
        /* A side of the body that lies all but flat on a wall does not replace its normal. */
        const unit_vec normal = grzi_piece_edge_normal(piece, edge);
        const bool own_side = !touches_a_corner(&piece->outline, (feature){FEATURE_EDGE, edge});
        if (!own_side && !touches_a_corner(&piece->outline, touched) &&
            cosine_between(normal, facet) > COSINE_OF_FLAT) {
            continue;
        }
        /* Follow the edge on past its corner, and dip under its line. */
        const vec dip = vec_add(units_along(quarter_right(normal), (after ? -1 : 1) * SEAM_DIP),
                                units_along(normal, -SEAM_DIP));
        const bool curved = touched.kind == FEATURE_CORNER && !sharp;
        const vec *corner = curved ? &piece->outline.on_obstacle[touched.index] : NULL;
        neighbour_search search = {scene,
                                   piece,
                                   corner,
                                   at,
                                   dip,
                                   normal,
                                   curved ? (unit_vec){0, 0} : facet,
                                   own_side,
                                   !grzi_is_blocking_side(&scene->rules, &piece->tag, facet)};
        grzi_scene_pieces(scene, path_region(at, dip), note_neighbour, &search);
        if (search.found && grzi_is_blocking_side(&scene->rules, &piece->tag, normal) &&
            (found < 0 ||
             vec_dot(normal, by) > vec_dot(grzi_piece_edge_normal(piece, found), by))) {
            found = edge;
        }
    }
    return found;
}

typedef struct burial_search {
    vec at;
    bool buried;
} burial_search;

static void note_burial(void *context, slide_piece *piece) {
    burial_search *search = context;
    search->buried = search->buried ||
                     (vec_is_zero(piece->tag.one_way) && grzi_piece_contains(piece, search->at));
}

NEVER_INLINE bool grzi_is_buried_uphill(slide_scene *scene, const minkowski *outline,
                                        int32_t corner, unit_vec slope) {
    const int32_t side = sign64(vec_cross(scene->rules.up, slope));
    const vec out = units_along(slope, outline->radius + SEAM_LIP);
    const vec on = units_along(quarter_right(slope), -side * GRZ_ONE);
    burial_search search = {vec_add(outline->corners[corner], vec_add(out, on)), false};
    grzi_scene_pieces(scene, (aabb){search.at, search.at}, note_burial, &search);
    return search.buried;
}

/* A round or a pointed foot meets a kerb at a steep angle, though the kerb's top is a floor. It may
 * hang from such a corner with its sole a step below the last stair and the next a step above that.
 * The corner is a floor's if the body could roll onto it, and go on up the steepest floor. */
static bool is_ledge(slide_scene *scene, const minkowski *outline, vec corner,
                     const surface_hit *hit) {
    const slide_rules *rules = &scene->rules;
    const int32_t upward = cosine_between(hit->facet, rules->up);
    if (upward <= UNIT / STEEPEST_LEDGE || upward >= rules->floor_cosine ||
        hit->height > max32(2 * rules->step_up, rules->snap_down)) {
        return false;
    }
    const int32_t side = sign64(vec_cross(rules->up, hit->facet));
    const unit_vec steepest = grzi_steepest_floor(rules, side);
    for (int32_t i = 0; i < outline->count; i++) {
        if (vec_equal(outline->on_obstacle[i], corner) && corner_faces(outline, i, steepest)) {
            return !grzi_is_buried_uphill(scene, outline, i, steepest);
        }
    }
    return false;
}

/* A rounded corner is as high as its top. */
static grz_fixed contact_height(const slide_scene *scene, const minkowski *outline, feature touched,
                                const surface_hit *hit) {
    const vec point = hit->on_corner ? outline->on_obstacle[touched.index] : hit_point(hit);
    const int64_t top = vec_dot(vec_sub(point, hit->stop), scene->rules.up);
    return (grz_fixed)drop_bits(top - scene->sole, UNIT_BITS) +
           (hit->on_corner ? outline->radius - scene->body.radius : 0);
}

void grzi_describe_surface(slide_scene *scene, slide_piece *piece, feature touched, vec by,
                           surface_hit *hit) {
    grzi_describe_facet(scene, piece, touched, hit);
    const int32_t edge = edge_over_seam(scene, piece, touched, hit->stop, by, hit->facet);
    if (edge >= 0) {
        hit->normal = grzi_piece_edge_normal(piece, edge);
        hit->roughness = SEAM_LIP + 1;
        hit->on_corner = false;
    }
    if (piece->tag.pixels.mask) {
        grzi_smooth_pixels(scene, hit);
    }
    const child_tag *tag = &piece->tag;
    const bool platform = kind_of_surface(&scene->rules, tag->one_way) != SURFACE_WALL;
    if (platform && !grzi_is_blocking_side(&scene->rules, tag, hit->normal)) {
        /* A platform that stops a body must not be a wall. This one did so by a lip, or by one
         * pixel of a steep slope, so use a normal that it does block from. */
        const bool by_facet = grzi_is_blocking_side(&scene->rules, tag, hit->facet);
        hit->normal = by_facet ? hit->facet : tag->one_way;
        hit->roughness = by_facet ? 0 : max32(hit->roughness, SEAM_LIP + 1);
    }
    const vec corner = piece->outline.on_obstacle[touched.index];
    hit->height = contact_height(scene, &piece->outline, touched, hit);
    hit->on_ledge = hit->on_corner && !platform && is_ledge(scene, &piece->outline, corner, hit);
}

void grzi_lone_edge_surface(const slide_scene *scene, slide_piece *piece, int32_t edge, vec stop,
                            surface_hit *out) {
    const feature touched = {FEATURE_EDGE, edge};
    out->facet = grzi_piece_edge_normal(piece, edge);
    out->stop = stop;
    grzi_describe_facet(scene, piece, touched, out);
    out->height = contact_height(scene, &piece->outline, touched, out);
}
