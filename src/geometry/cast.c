/* Whether a cast hits is decided first, exactly: the difference, extruded along the move, contains
 * (0, 0). Only the time of impact needs a square root, and that is rounded so that it is never
 * late. */
#include "geometry/cast.h"

enum { ALREADY = -1 };

int32_t grzi_wide_closing_time(int64_t gap, uint128 square, int64_t speed) {
    const uint128 scaled_square = uint128_shift_left(square, 2 * ROOT_BITS);
    uint64_t root = grzi_uint128_sqrt(scaled_square);
    root += uint128_less(uint128_multiply(root, root), scaled_square); /* rounds it up */
    const uint128 scaled_gap = uint128_shift_left(uint128_of(gap), ROOT_BITS);
    if (uint128_less(scaled_gap, (uint128){0, root})) {
        return 0;
    }
    const uint128 left =
        uint128_shift_left(uint128_sub(scaled_gap, (uint128){0, root}), TIME_BITS - ROOT_BITS);
    const uint64_t time = grzi_uint128_divide(left, (uint64_t)speed);
    return time < NEVER ? (int32_t)time : NEVER;
}

/* When the ray crosses the line of an edge inward, moved out by the radius; ALREADY if it starts
 * past that line or does not head for it. */
static int32_t edge_time(const minkowski *diff, int32_t index, vec by) {
    const vec edge = minkowski_edge(diff, index);
    const int64_t speed = vec_cross(edge, by);
    const int64_t gap = vec_cross(edge, diff->corners[index]);
    const uint128 reach = abs_product((int64_t)diff->radius * diff->radius, vec_dot(edge, edge));
    if (speed <= 0 || gap < 0 || uint128_less(abs_product(gap, gap), reach)) {
        return ALREADY;
    }
    return grzi_closing_time(gap, reach, speed);
}

/* How early edge_time can be. */
static int32_t edge_slack(const minkowski *diff, int32_t index, vec by) {
    return (int32_t)((1 << (TIME_BITS - ROOT_BITS)) / vec_cross(minkowski_edge(diff, index), by)) +
           2;
}

/* Whether the ray is abreast of an edge at some moment between two times. */
static bool passes_edge(const minkowski *diff, int32_t index, vec by, int32_t from, int32_t to) {
    const vec edge = minkowski_edge(diff, index);
    const int64_t speed = vec_dot(edge, by);
    const int64_t start = vec_dot(edge, diff->corners[index]);
    const int64_t end = start + vec_dot(edge, edge);
    return compare_products(speed, speed > 0 ? to : from, start, TIME_END) >= 0 &&
           compare_products(speed, speed > 0 ? from : to, end, TIME_END) <= 0;
}

/* When the ray hits the circle around a corner. */
static int32_t corner_time(const minkowski *diff, int32_t index, vec by) {
    const int64_t ahead = vec_dot(diff->corners[index], by);
    const int64_t aside = vec_cross(diff->corners[index], by);
    const uint128 reach = abs_product((int64_t)diff->radius * diff->radius, vec_dot(by, by));
    const uint128 miss = abs_product(aside, aside);
    if (ahead < 0 || uint128_less(reach, miss)) {
        return NEVER;
    }
    return grzi_closing_time(ahead, uint128_sub(reach, miss), vec_dot(by, by));
}

/* Cyrus-Beck clipping: the ray is inside once it has crossed the last edge's line. If it is abreast
 * of that edge then, that is the contact; if not, it goes on to hit a rounded corner. */
static void find_entry(convex_cast *c, vec by) {
    const minkowski *diff = &c->difference;
    int32_t times[MAX_MINKOWSKI_CORNERS];
    c->time = 0;
    for (int32_t i = 0; i < diff->count; i++) {
        times[i] = edge_time(diff, i, by);
        c->time = clamp32(times[i], c->time, TIME_END);
    }
    for (int32_t i = 0; i < diff->count; i++) {
        const int32_t latest = times[i] == ALREADY ? ALREADY : times[i] + edge_slack(diff, i, by);
        if (latest >= c->time && passes_edge(diff, i, by, times[i], latest)) {
            c->feature = (feature){FEATURE_EDGE, i};
            return;
        }
    }
    c->feature = (feature){FEATURE_CORNER, 0};
    c->time = TIME_END;
    for (int32_t i = 0; i < diff->count; i++) {
        const int32_t time = corner_time(diff, i, by);
        if (time <= c->time) {
            c->time = time;
            c->feature.index = i;
        }
    }
}

/* A sharp corner that the ray hits dead on, with both of its edges facing the ray, is neither
 * edge's contact. */
static void prefer_sharp_corner(convex_cast *c, vec by) {
    const minkowski *diff = &c->difference;
    const int32_t ends[] = {c->feature.index, next_corner(diff, c->feature.index)};
    for (int32_t i = 0; i < 2; i++) {
        if (vec_cross(diff->corners[ends[i]], by) == 0 &&
            vec_cross(minkowski_edge(diff, ends[i]), by) > 0 &&
            vec_cross(minkowski_edge(diff, previous_corner(diff, ends[i])), by) > 0) {
            c->feature = (feature){FEATURE_CORNER, ends[i]};
        }
    }
}

/* Whether the ray's line has the shape on both sides of it, or is only a tangent. */
static cast_outcome hit_or_tangent(const minkowski *diff, vec by) {
    const uint128 reach = abs_product((int64_t)diff->radius * diff->radius, vec_dot(by, by));
    bool left = false;
    bool right = false;
    for (int32_t i = 0; i < diff->count; i++) {
        const int64_t aside = vec_cross(by, diff->corners[i]);
        const bool spans_line = uint128_less(abs_product(aside, aside), reach);
        left = left || spans_line || aside < 0;
        right = right || spans_line || aside > 0;
    }
    return left && right ? CAST_HIT : left ? CAST_TANGENT_LEFT : CAST_TANGENT_RIGHT;
}

path_stretch grzi_tangent_stretch(const minkowski *diff, vec by) {
    const int64_t reach = (int64_t)diff->radius * diff->radius;
    path_stretch stretch = {INT64_MAX, 0};
    for (int32_t i = 0; i < diff->count; i++) {
        const int64_t aside = vec_cross(by, diff->corners[i]);
        if (compare_products(aside, aside, reach, vec_dot(by, by)) == 0) {
            const int64_t ahead = max64(vec_dot(by, diff->corners[i]), 0);
            stretch = (path_stretch){min64(stretch.from, ahead), max64(stretch.to, ahead)};
        }
    }
    return stretch;
}

/* Whether the move leads further in, from a touch or an overlap by this feature. */
static bool heads_inward(const minkowski *diff, feature closest, vec by) {
    const vec corner = diff->corners[closest.index];
    const int64_t across = vec_cross(minkowski_edge(diff, closest.index), by);
    if (closest.kind == FEATURE_EDGE) {
        /* Both sides of a bare segment are its outside. */
        return across > 0 && (diff->count > 2 || vec_cross(minkowski_edge(diff, 0), corner) != 0);
    }
    if (!vec_is_zero(corner)) {
        return vec_dot(corner, by) > 0;
    }
    return across > 0 &&
           vec_cross(minkowski_edge(diff, previous_corner(diff, closest.index)), by) > 0;
}

/* Whether the ray, which starts on a sharp outline, goes on along an edge of it. */
static bool follows_an_edge(const minkowski *diff, vec by) {
    for (int32_t i = 0; i < diff->count && diff->radius == 0; i++) {
        if (vec_cross(diff->corners[i], by) == 0 && vec_dot(diff->corners[i], by) > 0) {
            return true;
        }
    }
    return false;
}

/* A ray and a polygon with no radius. The sides of the ray's line that the corners lie on show
 * whether it misses or which edge it enters by, and that edge alone needs a time. */
static quick_cast cast_at_sharp_polygon(convex_cast *c, vec by) {
    const minkowski *diff = &c->difference;
    const int64_t clearance = corner_clearance(by);
    int32_t entry = -1;
    int64_t after = vec_cross(by, diff->corners[0]);
    int64_t lowest = after;
    int64_t highest = after;
    for (int32_t i = diff->count - 1; i >= 0; i--) {
        const int64_t aside = vec_cross(by, diff->corners[i]);
        entry = min64(aside, -after) > clearance ? i : entry;
        lowest = min64(lowest, aside);
        highest = max64(highest, aside);
        after = aside;
    }
    if (entry < 0) {
        const int64_t straddle = min64(highest, -lowest);
        const bool slides_past = straddle == 0 && !diff->round && !vec_is_zero(by);
        return straddle < 0 || slides_past ? QUICK_MISS : QUICK_UNSURE;
    }
    const vec edge = minkowski_edge(diff, entry);
    const int64_t speed = vec_cross(edge, by);
    const int64_t gap = vec_cross(edge, diff->corners[entry]);
    if (gap <= 0 || gap >= speed) {
        return gap > speed ? QUICK_MISS : QUICK_UNSURE;
    }
    c->time = (int32_t)scaled_quotient(gap, TIME_BITS, (uint64_t)speed);
    c->feature = (feature){FEATURE_EDGE, entry};
    c->at_rest = false;
    c->depth = 0;
    return QUICK_HIT;
}

static void motion_difference(minkowski *out, const motion *move, const grz_shape *obstacle) {
    grzi_minkowski_difference(out, move->mover, obstacle);
    out->radius += move->margin;
    out->round = out->round || move->margin > 0;
}

cast_outcome grzi_cast(convex_cast *out, const motion *move, const grz_shape *obstacle) {
    const vec origin = {0, 0};
    const vec by = move->by;
    if (!aabb_touch(motion_bounds(move), shape_bounds(obstacle))) {
        return CAST_MISS;
    }
    minkowski *diff = &out->difference;
    motion_difference(diff, move, obstacle);
    const quick_cast quick =
        minkowski_is_polygon(diff) ? cast_at_sharp_polygon(out, by) : QUICK_UNSURE;
    if (quick != QUICK_UNSURE) {
        return quick == QUICK_HIT ? CAST_HIT : CAST_MISS;
    }
    minkowski extruded;
    grzi_minkowski_extrude(&extruded, diff, by);
    if (!minkowski_contains(&extruded, origin)) {
        return CAST_MISS;
    }

    out->time = 0;
    out->depth = 0;
    out->at_rest = minkowski_contains(diff, origin);
    if (out->at_rest) {
        out->feature = grzi_min_translation(diff, &out->depth);
        out->depth = -out->depth;
        if (!move->ignore_leaving || heads_inward(diff, out->feature, by)) {
            return CAST_HIT;
        }
        /* It does not lead in, so it is no hit. To slide along an edge is still a tangent. */
        if (!follows_an_edge(diff, by)) {
            return CAST_LEAVE;
        }
        const cast_outcome outcome = hit_or_tangent(diff, by);
        return outcome == CAST_HIT ? CAST_LEAVE : outcome;
    }
    find_entry(out, by);
    if (diff->radius == 0 && out->feature.kind == FEATURE_EDGE) {
        prefer_sharp_corner(out, by);
    }
    return move->ignore_leaving ? hit_or_tangent(diff, by) : CAST_HIT;
}

contact_patch grzi_cast_contact(const convex_cast *c, const motion *move,
                                const grz_shape *obstacle) {
    const minkowski *diff = &c->difference;
    const vec by = move->by;
    if (c->at_rest) {
        return grzi_resting_contact(diff, c->feature, obstacle->radius);
    }
    if (c->feature.kind == FEATURE_EDGE) {
        return grzi_edge_contact(diff, c->feature.index, travel_until(by, c->time),
                                 obstacle->radius);
    }
    if (diff->radius == 0) {
        /* A point or the end of a segment, hit head on, faces the move. */
        const vec facing = diff->count > 2 ? (vec){0, 0} : vec_negate(by);
        return grzi_corner_contact(diff, c->feature.index, facing.x, facing.y, 0);
    }
    const vec corner = diff->corners[c->feature.index];
    return grzi_corner_contact(
        diff, c->feature.index, (int64_t)by.x * c->time - (int64_t)corner.x * TIME_END,
        (int64_t)by.y * c->time - (int64_t)corner.y * TIME_END, obstacle->radius);
}

bool grzi_path_penetrates(const minkowski *diff, vec travel) {
    minkowski extruded;
    grzi_minkowski_extrude(&extruded, diff, travel);
    const int32_t side = grzi_minkowski_side(&extruded, (vec){0, 0});
    /* A bare segment has no inside. A mover that stopped on it would not know its side of it. */
    const bool bare = diff->radius == 0 && diff->count <= 2;
    return bare ? side <= 0 && !minkowski_contains(diff, (vec){0, 0}) : side < 0;
}

bool grzi_penetrates(const motion *move, vec travel, const grz_shape *obstacle) {
    minkowski diff;
    motion_difference(&diff, move, obstacle);
    return grzi_path_penetrates(&diff, travel);
}
