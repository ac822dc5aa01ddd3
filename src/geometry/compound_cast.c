/* The shape cast against a compound. It looks at the children three times: along the path for the
 * time of impact, around the mover at that time for the contact, and around the stop to see that
 * rounding has not put it inside.
 *
 * To take the first child's own contact would give ghost collisions: the corners where two children
 * join are no part of the surface. So all the contacts of one instant are weighed together. If
 * the mover is right at such a corner, a fourth look finds the surface there: see joint.h. */
#include "geometry/cast.h"
#include "geometry/compound.h"
#include "geometry/joint.h"

/* A tangent counts, or a point would fall down the seam between two one-way tiles. */
static bool comes_down_on(const motion *move, const grz_shape *shape) {
    convex_cast c;
    const cast_outcome outcome = may_land_on(move, shape) ? grzi_cast(&c, move, shape) : CAST_MISS;
    return outcome != CAST_MISS && outcome != CAST_LEAVE && c.depth == 0 &&
           grzi_cast_contact(&c, move, shape).normal.y < 0;
}

static inline bool child_blocks(const motion *move, const convex_child *child) {
    return !child->one_way || comes_down_on(move, child->shape);
}

static inline cast_outcome cast_at_child(convex_cast *out, const motion *move,
                                         const convex_child *child) {
    return child_blocks(move, child) ? grzi_cast(out, move, child->shape) : CAST_MISS;
}

/* The time of impact */

enum { NO_CONTACT = INT32_MAX };

typedef struct far_side_search {
    const motion *move;
    cast_outcome far_side;
    int64_t at; /* along the path, as in a path_stretch */
    bool found;
} far_side_search;

static void note_far_side(void *context, const convex_child *child) {
    far_side_search *search = context;
    convex_cast c;
    if (cast_at_child(&c, search->move, child) == search->far_side) {
        const path_stretch stretch = grzi_tangent_stretch(&c.difference, search->move->by);
        search->found |= stretch.from <= search->at && search->at <= stretch.to;
    }
}

typedef struct time_search {
    const motion *move;
    const compound *obstacle;
    int32_t earliest;
    bool may_rest;      /* the mover is a bare point with ignore_leaving, and may be in a pinch */
    int32_t near_start; /* if so, how many children lie at its start */
} time_search;

/* Whether a child lies on the other side of the path, where a tangent to one begins. */
static bool starts_a_seam(const time_search *search, const convex_cast *c, cast_outcome side) {
    const motion *move = search->move;
    const vec travel = travel_until(move->by, c->time);
    far_side_search seam = {move,
                            side == CAST_TANGENT_LEFT ? CAST_TANGENT_RIGHT : CAST_TANGENT_LEFT,
                            grzi_tangent_stretch(&c->difference, move->by).from, false};
    find_between(move, search->obstacle, travel, travel, note_far_side, &seam);
    return seam.found;
}

static void keep_earliest(void *context, const convex_child *child) {
    time_search *search = context;
    search->near_start += search->may_rest && stop_nears(search->move, (vec){0, 0}, child->shape);
    convex_cast c;
    const cast_outcome outcome = cast_at_child(&c, search->move, child);
    if (outcome != CAST_MISS && outcome != CAST_LEAVE && c.time < search->earliest &&
        (outcome == CAST_HIT ||
         (fits_a_seam(search->move) && starts_a_seam(search, &c, outcome)))) {
        search->earliest = c.time;
    }
}

/* Whether a bare point starts in a pinch, and leaves each child only by passing between them. */
static NEVER_INLINE bool crosses_a_pinch(const motion *move, const compound *obstacle) {
    compound_joint joint;
    start_joint(&joint, (vec){0, 0});
    grzi_joint_gather(&joint, move, obstacle);
    return grzi_joint_is_crossed(&joint, move->by);
}

bool grzi_cast_compound_time(const motion *move, const compound *obstacle, int32_t *time) {
    *time = TIME_END;
    if (shape_is_empty(move->mover)) {
        return false;
    }
    const aabb bounds = aabb_grow(shape_bounds(move->mover), move->margin);
    const grz_fixed size = max32(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
    const int64_t length = max64(abs64(move->by.x), abs64(move->by.y));
    const int64_t segments =
        obstacle->segment_length > 0 ? length / max32(obstacle->segment_length, size) + 1 : 1;

    time_search search = {move, obstacle, NO_CONTACT,
                          move->ignore_leaving && moves_a_bare_point(move), 0};
    int32_t from = 0;
    for (int64_t i = 1; i <= segments && search.earliest >= from; i++) {
        const int32_t to = (int32_t)(i * TIME_END / segments);
        find_between(move, obstacle, travel_until(move->by, from), travel_until(move->by, to),
                     keep_earliest, &search);
        from = to;
    }
    if (search.near_start > 1 && search.earliest > 0 && crosses_a_pinch(move, obstacle)) {
        search.earliest = 0;
    }
    *time = min32(search.earliest, TIME_END);
    return search.earliest != NO_CONTACT;
}

/* The contact */

typedef struct contact_search {
    const motion *move;
    int32_t time;
    vec travel;
    bool found;
    bool at_corner; /* the travel ends on a sharp corner of a child */
    bool disputed;  /* the contacts have different normals */
    contact_patch best;
    int64_t depth;
    child_id id;
    int64_t normal_x, normal_y; /* the sum over the contacts that tie for best */
} contact_search;

/* Above 0 if a contact says more about the surface than the best so far, 0 if as much. */
static int32_t compare_contact(const contact_search *search, const contact_patch *contact,
                               int64_t depth) {
    const contact_patch *best = &search->best;
    if (depth != search->depth) {
        return sign64(depth - search->depth);
    }
    if (contact->kind != best->kind || contact->kind != CONTACT_FACE) {
        return (int32_t)contact->kind - (int32_t)best->kind;
    }
    /* Of two faces, the one that opposes the move more. Only parts of one face tie. */
    const vec by = search->move->by;
    const int32_t facing = sign64(vec_dot(best->normal, by) - vec_dot(contact->normal, by));
    return facing == 0 && !vec_equal(contact->normal, best->normal) ? -1 : facing;
}

static void widen_contact(contact_patch *all, const contact_patch *more) {
    all->from = vec_cross(all->normal, vec_sub(more->from, all->from)) < 0 ? more->from : all->from;
    all->to = vec_cross(all->normal, vec_sub(more->to, all->to)) > 0 ? more->to : all->to;
}

static bool has_sharp_corner_at(const minkowski *diff, vec point) {
    bool found = false;
    for (int32_t i = 0; i < diff->count; i++) {
        found |= vec_equal(diff->corners[i], point);
    }
    return found && diff->radius == 0;
}

static void keep_best_contact(void *context, const convex_child *child) {
    contact_search *search = context;
    const motion *move = search->move;
    convex_cast c;
    const cast_outcome outcome = cast_at_child(&c, move, child);
    if (outcome == CAST_MISS || abs64(c.time - search->time) > SAME_INSTANT) {
        return;
    }
    search->at_corner |= has_sharp_corner_at(&c.difference, search->travel);
    /* A ray that stops at a seam has hit nothing, and learns the surface from the sharp children
     * that it only touches. */
    const contact_patch contact = grzi_cast_contact(&c, move, child->shape);
    const bool opposes = contact.kind == CONTACT_CORNER || vec_dot(contact.normal, move->by) < 0;
    if (outcome != CAST_HIT && (c.difference.radius > 0 || c.depth > 0 || !opposes)) {
        return;
    }
    search->disputed |= search->found && !vec_equal(contact.normal, search->best.normal);
    const int32_t order = search->found ? compare_contact(search, &contact, c.depth) : 1;
    if (order > 0) {
        search->found = true;
        search->best = contact;
        search->depth = c.depth;
        search->id = child->id;
        search->normal_x = contact.normal.x;
        search->normal_y = contact.normal.y;
    } else if (order == 0) {
        widen_contact(&search->best, &contact);
        search->normal_x += contact.normal.x;
        search->normal_y += contact.normal.y;
    }
}

bool grzi_cast_compound(const motion *move, const compound *obstacle, impact *out, child_id *id) {
    enum { MOST_EARLY = TIME_END >> 15 }; /* the bound on a time in <graze/sweep.h> */
    int32_t time;
    if (!grzi_cast_compound_time(move, obstacle, &time)) {
        return false;
    }
    const vec travel = travel_until(move->by, time);
    const vec latest = travel_until(move->by, min32(time + MOST_EARLY, TIME_END));
    contact_search search = {.move = move, .time = time, .travel = travel};
    find_between(move, obstacle, travel, latest, keep_best_contact, &search);

    /* Corners that are hit together stand for the surface between them. */
    *out = (impact){time, search.best.normal, contact_middle(&search.best), travel};
    if (search.best.kind != CONTACT_FACE) {
        const bool cancel = search.normal_x == 0 && search.normal_y == 0;
        out->normal = cancel ? grzi_normalize(-move->by.x, -move->by.y)
                             : grzi_normalize(search.normal_x, search.normal_y);
    }
    if (!search.found) {
        out->point = vec_add(move->mover->points[0], travel);
    }
    *id = search.id;
    /* The path goes through the corner, or so near it that rounded times cannot tell. Or the mover
     * starts in a seam or a pinch, where no child alone has a contact. */
    const bool between = !search.found && move->margin == 0;
    if (between || (search.at_corner && (vec_cross(travel, move->by) == 0 || search.disputed))) {
        compound_joint joint;
        start_joint(&joint, travel);
        grzi_joint_gather(&joint, move, obstacle);
        *id = between && joint.count > 0 ? joint.wedges[0].id : *id;
        grzi_joint_correct(&joint, move->by, out, id);
    }
    id->point = out->point;
    grzi_back_off(move, obstacle, out);
    return true;
}

/* The stop */

typedef struct stop_search {
    const motion *move;
    vec travel;
    bool penetrates;
} stop_search;

/* A child that the mover began inside does not count. */
static void note_penetration(void *context, const convex_child *child) {
    stop_search *search = context;
    const motion *move = search->move;
    search->penetrates =
        search->penetrates ||
        (stop_nears(move, search->travel, child->shape) && child_blocks(move, child) &&
         grzi_penetrates(move, search->travel, child->shape) &&
         !grzi_penetrates(move, (vec){0, 0}, child->shape));
}

/* Where two children touch by their corners alone, a bare point is on both sides of them at once.
 * If it stopped there, a move that ignores what it leaves could take it on to the far side. */
static bool ends_in_a_pinch(const motion *move, const compound *obstacle, vec travel) {
    if (!move->ignore_leaving || !moves_a_bare_point(move)) {
        return false;
    }
    compound_joint joint;
    start_joint(&joint, travel);
    grzi_joint_gather(&joint, move, obstacle);
    return grzi_joint_is_pinch(&joint);
}

typedef struct compound_stop {
    const motion *move;
    const compound *obstacle;
} compound_stop;

static bool travel_is_free(const void *context, vec travel) {
    const compound_stop *stop = context;
    stop_search search = {.move = stop->move, .travel = travel};
    find_between(stop->move, stop->obstacle, travel, travel, note_penetration, &search);
    return !search.penetrates && !ends_in_a_pinch(stop->move, stop->obstacle, travel);
}

void grzi_back_off(const motion *move, const compound *obstacle, impact *hit) {
    back_off_until(travel_is_free, &(compound_stop){move, obstacle}, move->by, hit);
}
