#include "slide/surface.h"

#include "slide/smooth.h"

/* The contact */

NEVER_INLINE static unit_vec entry_facet(slide_piece *piece, piece_entry entry, vec from, vec by) {
    if (entry.feature.kind == FEATURE_EDGE) {
        return grzi_piece_edge_normal(piece, entry.feature.index);
    }
    return disc_normal(vec_sub(piece->outline.corners[entry.feature.index], from), by, entry.time);
}

/* An edge of a piece is a side of the obstacle and a side of the body, end to end, and either may
 * be a mere corner. What touches is the part of the first that the second lies across. */
static void find_touching(const slide_scene *scene, const minkowski *outline, feature touched,
                          vec at, surface_hit *hit) {
    const grz_fixed radius = outline->radius - scene->body.radius;
    const int32_t first = touched.index;
    const int32_t last = touched.kind == FEATURE_EDGE ? next_corner(outline, first) : first;
    const vec start = vec_add(outline->on_obstacle[first], units_along(hit->facet, radius));
    const vec side = vec_sub(outline->on_obstacle[last], outline->on_obstacle[first]);
    const unit_vec along = quarter_right(hit->facet);
    const int64_t length = drop_bits(vec_dot(side, along), UNIT_BITS);
    const int64_t front =
        drop_bits(vec_dot(vec_sub(at, outline->corners[first]), along), UNIT_BITS);
    const int64_t back =
        length + drop_bits(vec_dot(vec_sub(at, outline->corners[last]), along), UNIT_BITS);
    hit->from = vec_add(start, units_along(along, max64(0, min64(back, length))));
    hit->to = vec_add(start, units_along(along, max64(0, min64(front, length))));
}

/* Whether it is a corner of the obstacle that touches, and no side of it. */
static bool touches_a_corner(const minkowski *outline, feature touched) {
    return touched.kind == FEATURE_CORNER ||
           vec_equal(outline->on_obstacle[touched.index],
                     outline->on_obstacle[next_corner(outline, touched.index)]);
}

/* The edges on either side of an edge or a corner. */
static int32_t edge_beside(const minkowski *outline, feature touched, bool after) {
    if (!after) {
        return previous_corner(outline, touched.index);
    }
    return touched.kind == FEATURE_EDGE ? next_corner(outline, touched.index) : touched.index;
}

/* Whether a body is caught by no more than a lip: it is all but outside the line of an edge. */
static bool nearly_clears(slide_piece *piece, int32_t edge, vec at) {
    const minkowski *outline = &piece->outline;
    const vec span = minkowski_edge(outline, edge);
    const int64_t height = vec_cross(vec_sub(at, outline->corners[edge]), span);
    /* The first test only saves a square root. */
    return outline->count > 1 &&
           height >= (int64_t)(outline->radius - 2 * SEAM_LIP) * longer_side(span) &&
           plane_depth(piece_edge_plane(piece, edge), at) <= (int64_t)SEAM_LIP * UNIT;
}

/* Its normal, clockwise (side 1) or anticlockwise (-1) of `up`. */
NEVER_INLINE static unit_vec steepest_floor(const slide_rules *rules, int32_t side) {
    return vec_rotate(rules->up, (unit_vec){rules->floor_cosine, side * rules->floor_sine});
}

/* Whether the body lies on a slope through the contact. One that reaches well below it has met a
 * tip or a rim, and the slope that leads there says nothing of which way is free. */
static bool lies_on_slope(const slide_scene *scene, const surface_hit *hit, unit_vec normal) {
    const int64_t contact =
        max64(vec_dot(hit->from, normal), vec_dot(hit->to, normal)) - vec_dot(hit->stop, normal);
    return contact - grzi_lowest_height(&scene->body, normal) <= (int64_t)PIXEL_ROUGHNESS * UNIT;
}

/* A fitted normal wavers from pixel to pixel, which would put walls on a slope that was drawn at
 * the very limit. So one that is within 3 degrees of the steepest floor becomes that floor's. */
static unit_vec forgive_pixel_slope(const slide_rules *rules, unit_vec normal) {
    enum { COSINE_OF_WAVER = UNIT - UNIT / 730, ROUNDING = 8 };
    const unit_vec steepest = steepest_floor(rules, sign64(vec_cross(rules->up, normal)));
    return is_floor_normal(rules, normal) || cosine_between(normal, steepest) < COSINE_OF_WAVER
               ? normal
               : vec_add(steepest, units_along(rules->up, ROUNDING));
}

/* Fills in what the piece alone says of a hit that has its facet and its stop. */
static void describe_facet(const slide_scene *scene, const slide_piece *piece, feature touched,
                           surface_hit *hit) {
    hit->tag = piece->tag;
    hit->normal = hit->facet;
    hit->roughness = 0;
    hit->on_corner = touches_a_corner(&piece->outline, touched);
    hit->on_ledge = false;
    find_touching(scene, &piece->outline, touched, hit->stop, hit);
}

/* Gives a hit on a mask the normal of the slope that its pixels draw. */
NEVER_INLINE static void smooth_pixels(const slide_scene *scene, surface_hit *hit) {
    const smooth_patch patch = grzi_smooth_patch(&hit->tag.pixels, hit_point(hit), hit->normal);
    if (!(hit->on_corner && patch.at_corner) && !vec_is_zero(patch.normal) &&
        lies_on_slope(scene, hit, patch.normal)) {
        hit->on_corner = false;
        hit->normal = forgive_pixel_slope(&scene->rules, patch.normal);
        hit->roughness = PIXEL_ROUGHNESS;
    }
}

/* One-way pieces */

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

/* Whether a piece carries a platform on past that corner. One that lies over the platform, or that
 * rises straight from the corner, is another platform, and the corner is no joint. */
static bool carries_platform_on(const passage_search *search, const minkowski *other) {
    const int64_t lip = (int64_t)2 * SEAM_LIP * UNIT;
    const minkowski *own = &search->own->outline;
    const unit_vec up = search->own->tag.one_way;
    int64_t own_side = 0;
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

/* A one-way piece blocks a body that comes from outside it onto the right side, or onto a lip of
 * that side unless it is plainly leaving it. A body that is on its way through a platform does not
 * land on the joints in it. */
NEVER_INLINE static bool one_way_blocks(slide_scene *scene, slide_piece *piece, piece_entry entry,
                                        vec from, vec by) {
    if (grzi_piece_contains(piece, from)) {
        return false;
    }
    const vec at = vec_add(from, travel_until(by, entry.time));
    const child_tag *tag = &piece->tag;
    surface_hit hit;
    hit.facet = entry_facet(piece, entry, from, by);
    bool blocks = grzi_is_blocking_side(&scene->rules, tag, hit.facet);
    if (tag->pixels.mask && !blocks) {
        hit.stop = at;
        describe_facet(scene, piece, entry.feature, &hit);
        smooth_pixels(scene, &hit);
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

static inline bool piece_blocks(slide_scene *scene, slide_piece *piece, vec from, vec by,
                                piece_entry *entry) {
    return grzi_piece_cast(piece, from, by, entry) &&
           (vec_is_zero(piece->tag.one_way) || one_way_blocks(scene, piece, *entry, from, by));
}

bool grzi_piece_blocks(slide_scene *scene, slide_piece *piece, vec from, vec by) {
    piece_entry entry;
    return piece_blocks(scene, piece, from, by, &entry);
}

/* Whether a path is clear */

typedef struct clearance_search {
    slide_scene *scene;
    vec from, by;
    bool blocked;
} clearance_search;

static void note_blockage(void *context, slide_piece *piece) {
    clearance_search *search = context;
    piece_entry entry;
    search->blocked =
        search->blocked || piece_blocks(search->scene, piece, search->from, search->by, &entry);
}

bool grzi_path_is_clear(slide_scene *scene, vec from, vec by) {
    clearance_search search = {scene, from, by, false};
    const int32_t count = vec_is_zero(by) ? 0 : stretch_count(scene, by);
    for (int32_t i = 0; i < count && !search.blocked; i++) {
        grzi_scene_pieces(scene, grzi_stretch_region(from, by, i, count), note_blockage, &search);
    }
    return !search.blocked;
}

/* The surface */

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
        const unit_vec normal = entry_facet(piece, entry, search->from, search->dip);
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

/* Whether a pixel's way up a slope from a corner of an outline leads into something. */
NEVER_INLINE static bool is_buried_uphill(slide_scene *scene, const minkowski *outline,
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
    const unit_vec steepest = steepest_floor(rules, side);
    for (int32_t i = 0; i < outline->count; i++) {
        if (vec_equal(outline->on_obstacle[i], corner) && corner_faces(outline, i, steepest)) {
            return !is_buried_uphill(scene, outline, i, steepest);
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

/* The same, with what the pieces or the pixels around it make of that. */
static void describe_surface(slide_scene *scene, slide_piece *piece, feature touched, vec by,
                             surface_hit *hit) {
    describe_facet(scene, piece, touched, hit);
    const int32_t edge = edge_over_seam(scene, piece, touched, hit->stop, by, hit->facet);
    if (edge >= 0) {
        hit->normal = grzi_piece_edge_normal(piece, edge);
        hit->roughness = SEAM_LIP + 1;
        hit->on_corner = false;
    }
    if (piece->tag.pixels.mask) {
        smooth_pixels(scene, hit);
    }
    const child_tag *tag = &piece->tag;
    const bool platform = kind_of_surface(&scene->rules, tag->one_way) != SURFACE_WALL;
    if (platform && !grzi_is_blocking_side(&scene->rules, tag, hit->normal)) {
        /* It has stopped the body, by one pixel of a cliff or by a lip, so it bears it. */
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
    describe_facet(scene, piece, touched, out);
    out->height = contact_height(scene, &piece->outline, touched, out);
}

void grzi_entry_surface(const first_entry *first, surface_hit *out) {
    out->facet = entry_facet(first->piece, first->entry, first->from, first->by);
    out->stop = vec_add(first->from, travel_until(first->by, first->entry.time));
    describe_surface(first->scene, first->piece, first->entry.feature, first->by, out);
}

/* The first hit */

/* Of two entries at one instant, a face comes before a curve, and then the one that opposes the
 * move more. So the order of the pieces never shows. */
static bool wins_tie(const first_entry *first, slide_piece *piece, piece_entry entry, vec from,
                     vec by) {
    if (entry.feature.kind != first->entry.feature.kind) {
        return entry.feature.kind == FEATURE_EDGE;
    }
    const unit_vec mine = entry_facet(piece, entry, from, by);
    const unit_vec theirs = entry_facet(first->piece, first->entry, first->from, first->by);
    const int64_t lead = vec_dot(theirs, first->by) - vec_dot(mine, by);
    return lead != 0 ? lead > 0 : grzi_piece_order(piece, first->piece) > 0;
}

void grzi_offer_piece(first_entry *first, slide_piece *piece, vec from, vec by) {
    piece_entry entry;
    if (!piece_blocks(first->scene, piece, from, by, &entry) ||
        (first->piece &&
         (entry.order > first->entry.order ||
          (entry.order == first->entry.order && !wins_tie(first, piece, entry, from, by))))) {
        return;
    }
    first->piece = piece;
    if (!piece->is_gathered) {
        first->kept = *piece;
        first->piece = &first->kept;
    }
    first->entry = entry;
    first->from = from;
    first->by = by;
}

static void offer_same_path(void *context, slide_piece *piece) {
    first_entry *first = context;
    grzi_offer_piece(first, piece, first->from, first->by);
}

/* The contact seldom falls on whole units. If none around it is free, as in a sharp wedge, go back
 * along the path in growing steps. */
static vec free_travel(const first_entry *first, unit_vec facet) {
    const vec by = first->by;
    int64_t back = 1;
    for (int64_t time = first->entry.time; is_worth_going(by, time); back *= 2) {
        vec travels[4];
        const int32_t count = grzi_whole_travels(travels, by, (int32_t)time, facet);
        for (int32_t i = 0; i < count; i++) {
            if (grzi_path_is_clear(first->scene, first->from, travels[i])) {
                return travels[i];
            }
        }
        time -= back * TIME_END / longer_side(by);
    }
    return (vec){0, 0};
}

bool grzi_cast_body(slide_scene *scene, vec from, vec by, surface_hit *out) {
    first_entry first;
    first.scene = scene;
    first.piece = NULL;
    first.from = from;
    first.by = by;
    const int32_t count = vec_is_zero(by) ? 0 : stretch_count(scene, by);
    for (int32_t i = 0; i < count; i++) {
        if (first.piece && first.entry.order < stretch_start(i, count)) {
            break;
        }
        grzi_scene_pieces(scene, grzi_stretch_region(from, by, i, count), offer_same_path, &first);
    }
    if (first.piece) {
        out->facet = entry_facet(first.piece, first.entry, from, by);
        out->stop = vec_add(from, free_travel(&first, out->facet));
        describe_surface(scene, first.piece, first.entry.feature, by, out);
    }
    return first.piece != NULL;
}

/* The floor */

typedef struct floor_search {
    slide_scene *scene;
    unit_vec up; /* or the normal of any surface that is searched as a floor is */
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
           is_buried_uphill(scene, outline, low_end, hit->facet);
}

static void note_floor(void *context, slide_piece *piece) {
    floor_search *search = context;
    const slide_rules *rules = &search->scene->rules;
    piece_entry entry;
    if (!piece_blocks(search->scene, piece, search->at, search->down, &entry)) {
        return;
    }
    surface_hit hit;
    hit.facet = entry_facet(piece, entry, search->at, search->down);
    /* The gap is to a floor straight down, and to a ledge along its normal. */
    const int64_t fall = (int64_t)search->depth * entry.time;
    const int64_t gap = times_unit_factor(fall, cosine_between(hit.facet, rules->up));
    const int64_t footing = footing_limit(rules);
    if (gap >= footing) {
        return;
    }
    hit.stop = footing_stop(rules, search->at, fall);
    describe_surface(search->scene, piece, entry.feature, search->down, &hit);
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
    hit.facet = entry_facet(piece, entry, search->at, search->down);
    describe_facet(search->scene, piece, entry.feature, &hit);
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
