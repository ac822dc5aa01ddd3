#include "slide/one_way.h"

bool grzi_is_blocking_side(const slide_rules *rules, const child_tag *tag, unit_vec normal) {
    if (vec_is_zero(tag->one_way)) {
        return true;
    }
    const surface_kind facing = kind_of_surface(rules, tag->one_way);
    return cosine_between(normal, tag->one_way) > UNIT / 32 &&
           (facing == SURFACE_WALL || facing == kind_of_surface(rules, normal));
}

bool grzi_blocking_exit(const slide_rules *rules, slide_piece *piece, vec at, half_plane *exit) {
    *exit = grzi_piece_exit(piece, at);
    if (grzi_is_blocking_side(rules, &piece->tag, exit->normal)) {
        return true;
    }
    bool found = false;
    for (int32_t i = 0; i < piece->outline.count && piece->outline.count > 1; i++) {
        const half_plane plane = piece_edge_plane(piece, i);
        if (grzi_is_blocking_side(rules, &piece->tag, plane.normal) &&
            (!found || plane_depth(plane, at) < plane_depth(*exit, at))) {
            *exit = plane;
            found = true;
        }
    }
    return found;
}

typedef struct passage_search {
    const slide_scene *scene;
    const slide_piece *own;
    vec at;     /* the body */
    vec corner; /* of the obstacle, which the body is about to hit */
    bool passing;
} passage_search;

/* Whether another piece continues the platform on the far side of the corner, which is then a
 * joint. One that lies over the platform, or rises straight from the corner, does not. */
static bool carries_platform_on(const passage_search *search, const minkowski *other) {
    const int64_t lip = (int64_t)2 * SEAM_LIP * UNIT;
    const minkowski *own = &search->own->outline;
    const unit_vec up = search->own->tag.one_way;
    int64_t own_side = 0; /* its sign says on which side of the corner the platform lies */
    for (int32_t i = 0; i < own->count; i++) {
        own_side += vec_cross(up, vec_sub(own->on_obstacle[i], search->corner));
    }
    bool beyond = own_side == 0;
    for (int32_t i = 0; i < other->count; i++) {
        const vec offset = vec_sub(other->on_obstacle[i], search->corner);
        const int64_t aside = vec_cross(up, offset);
        if (abs64(aside) <= lip && vec_dot(up, offset) > lip) {
            return false;
        }
        beyond = beyond || aside * sign64(own_side) < -lip;
    }
    return beyond;
}

static void note_passage(void *context, slide_piece *piece) {
    passage_search *search = context;
    const child_tag *tag = &search->own->tag;
    const int64_t lip = piece->tag.turn ? deepest_dig(search->scene) : (int64_t)SEAM_LIP * UNIT;
    if (vec_is_zero(piece->tag.one_way) || !grzi_piece_contains(piece, search->at) ||
        plane_depth(grzi_piece_exit(piece, search->at), search->at) <= lip) {
        return;
    }
    const aabb child = points_bounds(piece->outline.on_obstacle, piece->outline.count);
    const bool same_mask =
        tag->pixels.mask && piece->tag.index == tag->index && piece->tag.body == tag->body;
    search->passing =
        search->passing || same_mask ||
        (aabb_touch(aabb_grow(child, SEAM_LIP), (aabb){search->corner, search->corner}) &&
         carries_platform_on(search, &piece->outline));
}

NEVER_INLINE bool grzi_one_way_blocks(slide_scene *scene, slide_piece *piece, piece_entry entry,
                                      vec from, vec by) {
    if (grzi_piece_contains(piece, from)) {
        return false;
    }
    const vec at = vec_add(from, travel_until(by, entry.time));
    const child_tag *tag = &piece->tag;
    surface_hit hit;
    hit.facet = grzi_entry_facet(piece, entry, from, by);
    bool blocks = grzi_is_blocking_side(&scene->rules, tag, hit.facet);
    if (tag->pixels.mask && !blocks) {
        hit.stop = at;
        grzi_describe_facet(scene, piece, entry.feature, &hit);
        grzi_smooth_pixels(scene, &hit);
        blocks = grzi_is_blocking_side(&scene->rules, tag, hit.normal);
    }
    for (int32_t after = 0; after < 2 && !blocks; after++) {
        const int32_t edge = edge_beside(&piece->outline, entry.feature, after);
        if (nearly_clears(piece, edge, at)) {
            const unit_vec normal = grzi_piece_edge_normal(piece, edge);
            const bool leaves = vec_dot(by, normal) > (int64_t)longer_side(by) * (UNIT / 8);
            blocks = grzi_is_blocking_side(&scene->rules, tag, normal) && !leaves;
        }
    }
    if (!blocks || !(tag->pixels.mask || touches_a_corner(&piece->outline, entry.feature))) {
        return blocks;
    }
    passage_search search = {scene, piece, at, piece->outline.on_obstacle[entry.feature.index],
                             false};
    grzi_scene_pieces(scene, (aabb){search.at, search.at}, note_passage, &search);
    return !search.passing;
}
