/* A sweep visits the pieces three times: along the path for the time, around the mover at that
 * time for what touches, and around the stop to see that rounding has not put it inside. */
#include "geometry/compound.h"

#include "geometry/cast.h"
#include "geometry/overlap.h"

enum { NO_CONTACT = INT32_MAX };

/* The quarters of the plane around a point. Only a box is sure to fill the whole of one. */
enum { UP_LEFT = 1, UP_RIGHT = 2, DOWN_LEFT = 4, DOWN_RIGHT = 8, PART_OF_A_QUARTER = 16 };

struct piece_visit {
    void (*see)(piece_visit *visit, const grz_shape *piece, int64_t id);
    const motion *move;

    int32_t first[CAST_TANGENT_RIGHT + 1]; /* the earliest time of each outcome */

    int32_t time;
    bool found;
    contact_patch best;
    int64_t depth, id;
    int64_t normal_x, normal_y; /* the sum over corners */

    vec travel;
    bool blocked;

    int32_t touched;   /* the pieces that a bare point lies on after that travel */
    uint32_t quarters; /* what they fill around it */
};

void grzi_visit_piece(piece_visit *visit, const grz_shape *piece, int64_t id) {
    if (!shape_is_empty(piece)) {
        visit->see(visit, piece, id);
    }
}

/* The mover's bounds from one travel to another, with room for their rounding. */
static aabb region_between(const motion *move, vec from, vec to) {
    const aabb bounds = aabb_grow(shape_bounds(move->mover), move->margin + 4);
    return aabb_union(aabb_shift(bounds, from), aabb_shift(bounds, to));
}

aabb grzi_visit_reach(const piece_visit *visit) {
    return region_between(visit->move, (vec){0, 0}, visit->move->by);
}

static void see_time(piece_visit *visit, const grz_shape *piece, int64_t id) {
    (void)id;
    convex_cast c;
    const cast_outcome outcome = grzi_cast(&c, visit->move, piece);
    if (outcome != CAST_MISS) {
        visit->first[outcome] = min32(visit->first[outcome], c.time);
    }
}

/* A ray has no width, so it could slip down the seam between two pieces, brushing each. */
static bool fits_a_seam(const motion *move) {
    const grz_shape *mover = move->mover;
    return shape_is_round(mover) && mover->radius + move->margin == 0 &&
           vec_cross(vec_sub(mover->points[mover->count - 1], mover->points[0]), move->by) == 0;
}

/* Sets the visit's time. Brushing pieces on both sides stops a mover that fits a seam. */
static bool find_time(piece_visit *visit, const piece_source *source) {
    const motion *move = visit->move;
    if (shape_is_empty(move->mover)) {
        return false;
    }
    const aabb bounds = aabb_grow(shape_bounds(move->mover), move->margin);
    const grz_fixed size = max32(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
    const int64_t length = max64(abs64(move->by.x), abs64(move->by.y));
    const int64_t stretches = source->stride > 0 ? length / max32(source->stride, size) + 1 : 1;

    visit->see = see_time;
    visit->first[CAST_HIT] = visit->first[CAST_TANGENT_LEFT] = visit->first[CAST_TANGENT_RIGHT] =
        visit->time = NO_CONTACT;
    int32_t from = 0;
    for (int64_t i = 1; i <= stretches && visit->time >= from; i++) {
        const int32_t to = (int32_t)(i * TIME_END / stretches);
        source->visit(
            source->data,
            region_between(move, travel_until(move->by, from), travel_until(move->by, to)), visit);
        const int32_t pinched =
            max32(visit->first[CAST_TANGENT_LEFT], visit->first[CAST_TANGENT_RIGHT]);
        visit->time = min32(visit->first[CAST_HIT], fits_a_seam(move) ? pinched : NO_CONTACT);
        from = to;
    }
    return visit->time != NO_CONTACT;
}

/* Above 0 if a touch says more about the surface than the best so far, 0 if as much. */
static int32_t touch_rank(const piece_visit *visit, const contact_patch *t, int64_t depth) {
    const vec by = visit->move->by;
    if (depth != visit->depth) {
        return sign64(depth - visit->depth);
    }
    if (t->kind != visit->best.kind || t->kind != CONTACT_FACE) {
        return (int32_t)t->kind - (int32_t)visit->best.kind;
    }
    /* Of two faces, the one that stands more in the way. */
    const int32_t facing = sign64(vec_dot(visit->best.normal, by) - vec_dot(t->normal, by));
    return facing == 0 && !vec_equal(t->normal, visit->best.normal) ? -1 : facing;
}

static void widen_touch(contact_patch *all, const contact_patch *more) {
    all->from = vec_cross(all->normal, vec_sub(more->from, all->from)) < 0 ? more->from : all->from;
    all->to = vec_cross(all->normal, vec_sub(more->to, all->to)) > 0 ? more->to : all->to;
}

static void see_touch(piece_visit *visit, const grz_shape *piece, int64_t id) {
    convex_cast c;
    const cast_outcome outcome = grzi_cast(&c, visit->move, piece);
    /* Times are rounded down, so contacts of one instant can differ by a tick or two. */
    if (outcome == CAST_MISS || abs64(c.time - visit->time) > 2) {
        return;
    }
    /* A ray that meets a seam learns the surface from the piece that it only brushes or leaves. */
    const contact_patch t = grzi_cast_contact(&c, visit->move, piece);
    const bool in_the_way = t.kind == CONTACT_CORNER || vec_dot(t.normal, visit->move->by) < 0;
    if (outcome != CAST_HIT && (c.minkowski.radius > 0 || c.depth > 0 || !in_the_way)) {
        return;
    }
    const int32_t rank = visit->found ? touch_rank(visit, &t, c.depth) : 1;
    if (rank > 0) {
        visit->found = true;
        visit->best = t;
        visit->depth = c.depth;
        visit->id = id;
        visit->normal_x = t.normal.x;
        visit->normal_y = t.normal.y;
    } else if (rank == 0) {
        widen_touch(&visit->best, &t);
        visit->normal_x += t.normal.x;
        visit->normal_y += t.normal.y;
    }
}

static void see_penetration(piece_visit *visit, const grz_shape *piece, int64_t id) {
    (void)id;
    const motion *move = visit->move;
    visit->blocked =
        visit->blocked ||
        (aabb_touch(shape_bounds(piece), region_between(move, visit->travel, visit->travel)) &&
         grzi_penetrates(move, visit->travel, piece) && !grzi_penetrates(move, (vec){0, 0}, piece));
}

static void see_quarters(piece_visit *visit, const grz_shape *piece, int64_t id) {
    (void)id;
    grz_shape end = *visit->move->mover;
    shift_shape(&end, visit->travel);
    if (grzi_convex_overlap(&end, piece, 0)) {
        const vec at = end.points[0];
        const aabb box = shape_bounds(piece);
        const uint32_t up = (box.min.x < at.x ? UP_LEFT : 0U) | (box.max.x > at.x ? UP_RIGHT : 0U);
        const uint32_t filled =
            (box.min.y < at.y ? up : 0) | (box.max.y > at.y ? up * DOWN_LEFT : 0);
        visit->quarters |= piece->kind == GRZ_BOX ? filled : PART_OF_A_QUARTER;
        visit->touched++;
    }
}

/* Where two pieces meet by their corners alone, a bare point is on both sides of them at once. If
 * it stopped there, a move that ignores what it leaves could take it on to the far side. */
static bool ends_in_a_pinch(const motion *move, const piece_source *source, vec travel) {
    const aabb bounds = shape_bounds(move->mover);
    if (!move->ignore_leaving || move->margin > 0 || !vec_equal(bounds.min, bounds.max)) {
        return false;
    }
    piece_visit visit = {.see = see_quarters, .move = move, .travel = travel};
    source->visit(source->data, region_between(move, travel, travel), &visit);
    return visit.quarters == (UP_LEFT | DOWN_RIGHT) || visit.quarters == (UP_RIGHT | DOWN_LEFT) ||
           (visit.touched > 1 && visit.quarters & PART_OF_A_QUARTER);
}

static bool travel_is_free(const motion *move, const piece_source *source, vec travel) {
    piece_visit visit = {.see = see_penetration, .move = move, .travel = travel};
    source->visit(source->data, region_between(move, travel, travel), &visit);
    return !visit.blocked && !ends_in_a_pinch(move, source, travel);
}

/* The true stop seldom falls on whole units. If the nearest is inside, try the next one out, and
 * then go back along the path in growing steps. */
void grzi_stop_before_pieces(const motion *move, const piece_source *source, impact *hit) {
    const int64_t one_unit = TIME_END / max64(1, max64(abs64(move->by.x), abs64(move->by.y)));
    const vec outward = unit_times(hit->normal, 1);
    vec travel = hit->travel;
    for (int64_t back = 0; back < hit->time; back = 2 * back + one_unit) {
        if (back > 0) {
            travel = travel_until(move->by, (int32_t)(hit->time - back));
        }
        for (int32_t attempt = 0; attempt < 2; attempt++, travel = vec_add(travel, outward)) {
            if (travel_is_free(move, source, travel)) {
                hit->travel = travel;
                return;
            }
        }
    }
    hit->travel = (vec){0, 0};
}

bool grzi_sweep_pieces_time(const motion *move, const piece_source *source, int32_t *time) {
    piece_visit visit = {.move = move};
    const bool hit = find_time(&visit, source);
    *time = hit ? visit.time : TIME_END;
    return hit;
}

bool grzi_sweep_pieces(const motion *move, const piece_source *source, impact *out, int64_t *id) {
    piece_visit visit = {.move = move};
    if (!find_time(&visit, source)) {
        return false;
    }
    const vec travel = travel_until(move->by, visit.time);
    const int32_t at_latest = min32(visit.time + (TIME_END >> 15), TIME_END);
    visit.see = see_touch;
    source->visit(source->data, region_between(move, travel, travel_until(move->by, at_latest)),
                  &visit);

    /* Corners that are met together stand for the surface between them. */
    *out = (impact){visit.time, visit.best.normal, contact_middle(&visit.best), travel};
    if (visit.best.kind != CONTACT_FACE) {
        const bool cancel = visit.normal_x == 0 && visit.normal_y == 0;
        out->normal = cancel ? grzi_normalize(-move->by.x, -move->by.y)
                             : grzi_normalize(visit.normal_x, visit.normal_y);
    }
    if (!visit.found) {
        out->point = vec_add(move->mover->points[0], travel);
    }
    *id = visit.id;
    grzi_stop_before_pieces(move, source, out);
    return true;
}
