/* To push out of one piece after another goes wrong at every seam, and never ends in a wedge. This
 * is branch and bound, best first. Each candidate is the closest position that is outside a plane
 * or two. If the closest candidate is inside some piece, the answer must lie beyond one of that
 * piece's sides, and each side gives a further candidate. The first free one is the answer. */
#include "slide/push_out.h"

#include "slide/one_way.h"

enum { OPEN_CANDIDATES = 48, MAX_BRANCHINGS = 1024, DISC_REFINEMENTS = 12, MAX_SETBACKS = 1 };

/* A way out of a piece: across an edge, or across a tangent to the disc of a corner. */
typedef struct exit_side {
    half_plane plane;
    vec centre;
    grz_fixed radius;  /* 0 for an edge of a sharp piece */
    vec before, after; /* the edges at the corner, which bound its arc */
} exit_side;

typedef struct exit_candidate {
    vec at;
    int32_t setbacks; /* how often rounding has made one of its line no further than the last */
    int32_t count;
    exit_side sides[3]; /* those that it lies against; the third is room to work in */
} exit_candidate;

typedef struct exit_search {
    vec start;
    int64_t limit; /* squared, as all distances here */
    int32_t count;
    exit_candidate open[OPEN_CANDIDATES];
} exit_search;

typedef struct deepest_search {
    vec at;
    const vec *move;
    const slide_rules *rules;
    int64_t depth; /* below 0 until a piece is found */
    half_plane exit;
    slide_piece *keep; /* gets a copy of the piece, unless it is NULL */
} deepest_search;

static void note_deepest(void *context, slide_piece *piece) {
    deepest_search *search = context;
    const bool one_way = !vec_is_zero(piece->tag.one_way);
    if ((one_way && (!search->move || vec_dot(*search->move, piece->tag.one_way) > 0)) ||
        !grzi_piece_contains(piece, search->at)) {
        return;
    }
    half_plane exit;
    const bool blocks = grzi_blocking_exit(search->rules, piece, search->at, &exit);
    exit.offset = max64(exit.offset, vec_dot(exit.normal, search->at) + 1);
    const int64_t depth = plane_depth(exit, search->at);
    if (!blocks || (one_way && depth > (int64_t)SEAM_LIP * UNIT)) {
        return;
    }
    const int64_t leads[] = {depth - search->depth, vec_lead(exit.normal, search->exit.normal)};
    const int32_t order = first_lead(leads, sizeof leads);
    if (order > 0 || (order == 0 && search->keep && grzi_piece_order(piece, search->keep) > 0)) {
        search->depth = depth;
        search->exit = exit;
        if (search->keep) {
            *search->keep = *piece;
        }
    }
}

static deepest_search find_deepest(slide_scene *scene, vec at, const vec *move, slide_piece *keep) {
    deepest_search search = {at, move, &scene->rules, -1, {{0, 0}, 0}, keep};
    grzi_scene_pieces(scene, (aabb){at, at}, note_deepest, &search);
    return search;
}

static int64_t exit_distance(const exit_search *search, vec at) {
    const vec way = vec_sub(at, search->start);
    return vec_dot(way, way);
}

/* Turns a tangent to face a position, or to the nearer end of its corner's arc. */
static void turn_tangent(exit_side *side, vec at) {
    const vec out = vec_sub(at, side->centre);
    unit_vec normal;
    if (vec_dot(side->before, out) < 0 || vec_dot(side->after, out) > 0) {
        const unit_vec first = grzi_normalize(side->before.y, -side->before.x);
        const unit_vec last = grzi_normalize(side->after.y, -side->after.x);
        normal = vec_dot(first, out) >= vec_dot(last, out) ? first : last;
    } else {
        normal = grzi_normalize(out.x, out.y);
    }
    side->plane = plane_past(side->centre, normal, side->radius);
}

/* Turns a tangent to where its disc crosses a plane's line, one way (1) or the other (-1). */
static void turn_to_crossing(exit_side *side, half_plane plane, int32_t way) {
    const int64_t radius = side->radius;
    const int64_t rise = max64(-radius, min64(plane_depth(plane, side->centre) / UNIT, radius));
    const int64_t run = (int64_t)fixed_sqrt(radius * radius - rise * rise, 0);
    const vec out = vec_add(units_along(plane.normal, rise),
                            units_along(quarter_right(plane.normal), way * run));
    turn_tangent(side, vec_add(side->centre, out));
}

static bool has_disc(const exit_candidate *candidate) {
    bool found = false;
    for (int32_t i = 0; i < candidate->count; i++) {
        found = found || candidate->sides[i].radius > 0;
    }
    return found;
}

/* Finds a candidate's position. A tangent is only a guess at where to leave a disc, so it is turned
 * to face each position found (sequential quadratic programming). */
static bool place_candidate(exit_candidate *candidate, vec start) {
    half_plane planes[3] = {0};
    for (int32_t round = 0; round < DISC_REFINEMENTS; round++) {
        for (int32_t i = 0; i < candidate->count; i++) {
            exit_side *side = &candidate->sides[i];
            if (round > 0 && side->radius > 0) {
                turn_tangent(side, candidate->at);
            }
            planes[i] = side->plane;
        }
        const vec last = candidate->at;
        if (!grzi_closest_in_planes(&candidate->at, start, planes, candidate->count)) {
            return round > 0;
        }
        if (!has_disc(candidate) || vec_equal(last, candidate->at)) {
            break;
        }
    }
    return true;
}

/* Two sides are enough to hold a position, so the loosest of three can go. */
static void drop_loosest_side(exit_candidate *candidate) {
    int32_t loosest = 0;
    for (int32_t i = 1; i < candidate->count; i++) {
        if (plane_depth(candidate->sides[i].plane, candidate->at) <
            plane_depth(candidate->sides[loosest].plane, candidate->at)) {
            loosest = i;
        }
    }
    if (candidate->count == 3 ||
        plane_depth(candidate->sides[loosest].plane, candidate->at) < -2 * (int64_t)UNIT) {
        candidate->sides[loosest] = candidate->sides[--candidate->count];
    }
}

static bool is_same_candidate(const exit_candidate *a, const exit_candidate *b) {
    bool same = vec_equal(a->at, b->at) && a->count == b->count;
    for (int32_t i = 0; same && i < a->count; i++) {
        same = false;
        for (int32_t j = 0; j < b->count; j++) {
            same =
                same ||
                (a->sides[i].radius == b->sides[j].radius &&
                 (a->sides[i].radius == 0 || vec_equal(a->sides[i].centre, b->sides[j].centre)) &&
                 vec_equal(a->sides[i].plane.normal, b->sides[j].plane.normal));
        }
    }
    return same;
}

static void offer_candidate(exit_search *search, const exit_candidate *parent,
                            exit_candidate child) {
    const int64_t distance = exit_distance(search, child.at);
    child.setbacks += distance <= exit_distance(search, parent->at);
    if (distance > search->limit || child.setbacks > MAX_SETBACKS) {
        return;
    }
    drop_loosest_side(&child);
    int32_t furthest = 0;
    for (int32_t i = 0; i < search->count; i++) {
        if (is_same_candidate(&search->open[i], &child)) {
            return;
        }
        if (exit_distance(search, search->open[i].at) >
            exit_distance(search, search->open[furthest].at)) {
            furthest = i;
        }
    }
    if (search->count < OPEN_CANDIDATES) {
        search->open[search->count++] = child;
    } else if (distance < exit_distance(search, search->open[furthest].at)) {
        search->open[furthest] = child;
    }
}

/* The parent's discs may leave room beside the new side where its tangents leave none, or none so
 * near. So those are also turned to where the discs cross that side, each way. */
static void branch_across(exit_search *search, const exit_candidate *parent, exit_side side) {
    side.plane.offset = max64(side.plane.offset, vec_dot(side.plane.normal, parent->at) + 1);
    const int64_t depth = plane_depth(side.plane, search->start) / UNIT - side.radius;
    if (depth > 0 && depth * depth > search->limit) {
        return;
    }
    static const int32_t ways[] = {0, -1, 1};
    for (int32_t attempt = 0; attempt < (has_disc(parent) ? 3 : 1); attempt++) {
        exit_candidate child = *parent;
        for (int32_t i = 0; i < child.count && attempt > 0; i++) {
            if (child.sides[i].radius > 0) {
                turn_to_crossing(&child.sides[i], side.plane, ways[attempt]);
            }
        }
        child.sides[child.count++] = side;
        if (place_candidate(&child, search->start)) {
            offer_candidate(search, parent, child);
        }
    }
}

/* The first guesses at a tangent are the points of the compass that the arc faces, straight out,
 * and its two ends. Those are the planes of its edges, but can turn when another side is added. */
static void branch_on_arc(exit_search *search, const exit_candidate *parent, exit_side side) {
    const bool whole_disc = vec_is_zero(side.after);
    for (int32_t guess = 0; guess < 9; guess++) {
        const vec out =
            guess == 4 ? vec_sub(parent->at, side.centre) : (vec){guess % 3 - 1, guess / 3 - 1};
        if (whole_disc ? !vec_is_zero(out)
                       : vec_dot(side.before, out) > 0 && vec_dot(side.after, out) < 0) {
            turn_tangent(&side, vec_add(side.centre, out));
            branch_across(search, parent, side);
        }
    }
    for (int32_t i = 0; i < 2 && !whole_disc; i++) {
        const vec end = i == 0 ? side.before : side.after;
        side.plane = plane_past(side.centre, grzi_normalize(end.y, -end.x), side.radius);
        branch_across(search, parent, side);
    }
}

static void branch_on_piece(exit_search *search, const exit_candidate *parent, slide_piece *piece) {
    const minkowski *outline = &piece->outline;
    for (int32_t i = 0; i < outline->count; i++) {
        exit_side side = {.centre = outline->corners[i],
                          .before = minkowski_edge(outline, previous_corner(outline, i)),
                          .after = minkowski_edge(outline, i)};
        side.radius = outline->radius;
        if (side.radius > 0) {
            branch_on_arc(search, parent, side);
        } else {
            side.plane = piece_edge_plane(piece, i);
            branch_across(search, parent, side);
        }
    }
}

/* Of equals, the highest and then the leftmost. */
static exit_candidate take_closest(exit_search *search) {
    int32_t best = 0;
    for (int32_t i = 1; i < search->count; i++) {
        const vec a = search->open[i].at;
        const vec b = search->open[best].at;
        const int64_t lead = exit_distance(search, b) - exit_distance(search, a);
        best = (lead != 0 ? lead : vec_lead(a, b)) > 0 ? i : best;
    }
    const exit_candidate closest = search->open[best];
    search->open[best] = search->open[--search->count];
    return closest;
}

NEVER_INLINE static bool search_for_exit(slide_scene *scene, vec *at, grz_fixed limit) {
    exit_search search;
    search.start = *at;
    search.limit = (int64_t)limit * limit;
    search.count = 1;
    search.open[0] = (exit_candidate){.at = *at};
    for (int32_t i = 0; i < MAX_BRANCHINGS && search.count > 0; i++) {
        const exit_candidate closest = take_closest(&search);
        slide_piece piece;
        if (find_deepest(scene, closest.at, NULL, &piece).depth < 0) {
            *at = closest.at;
            return true;
        }
        branch_on_piece(&search, &closest, &piece);
    }
    return false;
}

bool grzi_push_body_out(slide_scene *scene, vec *at, grz_fixed limit, const vec *move) {
    const deepest_search deepest = find_deepest(scene, *at, move, NULL);
    if (deepest.depth < 0) {
        return true;
    }
    /* No way is shorter than the one out of the deepest piece, and that one is mostly free. */
    vec out;
    if (grzi_closest_in_planes(&out, *at, &deepest.exit, 1) &&
        vec_dot(vec_sub(out, *at), vec_sub(out, *at)) <= (int64_t)limit * limit &&
        find_deepest(scene, out, NULL, NULL).depth < 0) {
        *at = out;
        return true;
    }
    /* The cut end of a span would pass for a way out. */
    const grz_fixed usual_reach = scene->span_reach;
    scene->span_reach += limit;
    const bool freed = search_for_exit(scene, at, limit);
    scene->span_reach = usual_reach;
    return freed;
}
