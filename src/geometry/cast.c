/* Whether a cast hits is decided first, exactly: the hull, stretched along the move, holds (0, 0).
 * Only the time needs a square root, and that is rounded so that the time is never late. */
#include "geometry/cast.h"

/* The bits of fraction in those roots: as many as 128-bit squares have room for. */
enum { ROOT_BITS = 17, NEVER = TIME_END + 1, ALREADY = -1 };

int32_t grzi_closing_time(int64_t gap, uint128 square, int64_t speed) {
    const uint128 scaled_square = uint128_shift_left(square, 2 * ROOT_BITS);
    uint64_t root = grzi_uint128_sqrt(scaled_square);
    root += uint128_less(uint128_multiply(root, root), scaled_square);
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
static int32_t edge_time(const minkowski *h, int32_t index, vec by) {
    const vec edge = minkowski_edge(h, index);
    const int64_t speed = vec_cross(edge, by);
    const int64_t gap = vec_cross(edge, h->corners[index]);
    const uint128 reach = abs_product((int64_t)h->radius * h->radius, vec_dot(edge, edge));
    if (speed <= 0 || gap < 0 || uint128_less(abs_product(gap, gap), reach)) {
        return ALREADY;
    }
    return grzi_closing_time(gap, reach, speed);
}

/* How early edge_time can be. */
static int32_t edge_slack(const minkowski *h, int32_t index, vec by) {
    return (int32_t)((1 << (TIME_BITS - ROOT_BITS)) / vec_cross(minkowski_edge(h, index), by)) + 2;
}

/* Whether the ray is abreast of an edge at some moment between two times. */
static bool passes_edge(const minkowski *h, int32_t index, vec by, int32_t from, int32_t to) {
    const vec edge = minkowski_edge(h, index);
    const int64_t speed = vec_dot(edge, by);
    const int64_t start = vec_dot(edge, h->corners[index]);
    const int64_t end = start + vec_dot(edge, edge);
    return compare_products(speed, speed > 0 ? to : from, start, TIME_END) >= 0 &&
           compare_products(speed, speed > 0 ? from : to, end, TIME_END) <= 0;
}

/* When the ray meets the circle around a corner. */
static int32_t corner_time(const minkowski *h, int32_t index, vec by) {
    const int64_t ahead = vec_dot(h->corners[index], by);
    const int64_t aside = vec_cross(h->corners[index], by);
    const uint128 reach = abs_product((int64_t)h->radius * h->radius, vec_dot(by, by));
    const uint128 miss = abs_product(aside, aside);
    if (ahead < 0 || uint128_less(reach, miss)) {
        return NEVER;
    }
    return grzi_closing_time(ahead, uint128_sub(reach, miss), vec_dot(by, by));
}

/* The ray is inside once it has crossed the last edge's line. If it is abreast of that edge then,
 * that is the contact; if not, it goes on to meet a rounded corner. */
static void find_entry(convex_cast *c, vec by) {
    const minkowski *h = &c->minkowski;
    int32_t times[MAX_MINKOWSKI_CORNERS];
    c->time = 0;
    for (int32_t i = 0; i < h->count; i++) {
        times[i] = edge_time(h, i, by);
        c->time = clamp32(times[i], c->time, TIME_END);
    }
    for (int32_t i = 0; i < h->count; i++) {
        const int32_t latest = times[i] == ALREADY ? ALREADY : times[i] + edge_slack(h, i, by);
        if (latest >= c->time && passes_edge(h, i, by, times[i], latest)) {
            c->feature = (feature){FEATURE_EDGE, i};
            return;
        }
    }
    c->feature = (feature){FEATURE_CORNER, 0};
    c->time = TIME_END;
    for (int32_t i = 0; i < h->count; i++) {
        const int32_t time = corner_time(h, i, by);
        if (time <= c->time) {
            c->time = time;
            c->feature.index = i;
        }
    }
}

/* A sharp corner that the ray meets dead on, with both of its edges facing the ray, is neither
 * edge's contact. */
static void prefer_sharp_corner(convex_cast *c, vec by) {
    const minkowski *h = &c->minkowski;
    const int32_t ends[] = {c->feature.index, next_corner(h, c->feature.index)};
    for (int32_t i = 0; i < 2; i++) {
        if (vec_cross(h->corners[ends[i]], by) == 0 &&
            vec_cross(minkowski_edge(h, ends[i]), by) > 0 &&
            vec_cross(minkowski_edge(h, previous_corner(h, ends[i])), by) > 0) {
            c->feature = (feature){FEATURE_CORNER, ends[i]};
        }
    }
}

/* Whether the ray's line goes through the hull, or only along its side. */
static cast_outcome pierce_or_brush(const minkowski *h, vec by) {
    const uint128 reach = abs_product((int64_t)h->radius * h->radius, vec_dot(by, by));
    bool left = false;
    bool right = false;
    for (int32_t i = 0; i < h->count; i++) {
        const int64_t aside = vec_cross(by, h->corners[i]);
        const bool spans_line = uint128_less(abs_product(aside, aside), reach);
        left = left || spans_line || aside < 0;
        right = right || spans_line || aside > 0;
    }
    return left && right ? CAST_HIT : left ? CAST_TANGENT_LEFT : CAST_TANGENT_RIGHT;
}

/* Whether the move leads further in, from a touch or an overlap by this feature. */
static bool heads_inward(const minkowski *h, feature exit, vec by) {
    const vec corner = h->corners[exit.index];
    const int64_t across = vec_cross(minkowski_edge(h, exit.index), by);
    if (exit.kind == FEATURE_EDGE) {
        /* Both sides of a bare segment are its outside. */
        return across > 0 && (h->count > 2 || vec_cross(minkowski_edge(h, 0), corner) != 0);
    }
    if (!vec_is_zero(corner)) {
        return vec_dot(corner, by) > 0;
    }
    return across > 0 && vec_cross(minkowski_edge(h, previous_corner(h, exit.index)), by) > 0;
}

static void motion_difference(minkowski *out, const motion *move, const grz_shape *obstacle) {
    grzi_minkowski_difference(out, move->mover, obstacle);
    out->radius += move->margin;
    out->round = out->round || move->margin > 0;
}

cast_outcome grzi_cast(convex_cast *out, const motion *move, const grz_shape *obstacle) {
    const vec origin = {0, 0};
    const vec by = move->by;
    const aabb start = aabb_grow(shape_bounds(move->mover), move->margin);
    if (!aabb_touch(aabb_union(start, aabb_shift(start, by)), shape_bounds(obstacle))) {
        return CAST_MISS;
    }
    minkowski *h = &out->minkowski;
    minkowski stretched;
    motion_difference(h, move, obstacle);
    grzi_minkowski_extrude(&stretched, h, by);
    if (!minkowski_contains(&stretched, origin)) {
        return CAST_MISS;
    }

    out->time = 0;
    out->depth = 0;
    out->at_rest = minkowski_contains(h, origin);
    if (out->at_rest) {
        out->feature = grzi_min_translation(h, &out->depth);
        out->depth = -out->depth;
        if (!move->ignore_leaving || heads_inward(h, out->feature, by)) {
            return CAST_HIT;
        }
        /* Only a bare outline can be brushed from here, and only if some of it lies ahead. */
        bool more_ahead = false;
        for (int32_t i = 0; i < h->count && h->radius == 0; i++) {
            const vec corner = h->corners[i];
            more_ahead = more_ahead || (vec_cross(corner, by) == 0 && vec_dot(corner, by) > 0);
        }
        const cast_outcome outcome = more_ahead ? pierce_or_brush(h, by) : CAST_LEAVE;
        return outcome == CAST_HIT ? CAST_LEAVE : outcome;
    }
    find_entry(out, by);
    if (h->radius == 0 && out->feature.kind == FEATURE_EDGE) {
        prefer_sharp_corner(out, by);
    }
    return move->ignore_leaving ? pierce_or_brush(h, by) : CAST_HIT;
}

contact_patch grzi_cast_contact(const convex_cast *c, const motion *move,
                                const grz_shape *obstacle) {
    const minkowski *h = &c->minkowski;
    const vec by = move->by;
    if (c->at_rest) {
        return grzi_resting_contact(h, c->feature, obstacle->radius);
    }
    if (c->feature.kind == FEATURE_EDGE) {
        return grzi_edge_contact(h, c->feature.index, travel_until(by, c->time), obstacle->radius);
    }
    if (h->radius == 0) {
        /* A point or the end of a segment, met head on, faces the move. */
        const vec facing = h->count > 2 ? (vec){0, 0} : vec_negate(by);
        return grzi_corner_contact(h, c->feature.index, facing.x, facing.y, 0);
    }
    const vec corner = h->corners[c->feature.index];
    return grzi_corner_contact(
        h, c->feature.index, (int64_t)by.x * c->time - (int64_t)corner.x * TIME_END,
        (int64_t)by.y * c->time - (int64_t)corner.y * TIME_END, obstacle->radius);
}

bool grzi_penetrates(const motion *move, vec travel, const grz_shape *obstacle) {
    minkowski h;
    minkowski stretched;
    motion_difference(&h, move, obstacle);
    grzi_minkowski_extrude(&stretched, &h, travel);
    const int32_t side = grzi_minkowski_side(&stretched, (vec){0, 0});
    /* A bare segment has no inside. A mover that stopped on it would not know its side of it. */
    const bool bare = h.radius == 0 && h.count <= 2;
    return bare ? side <= 0 && !minkowski_contains(&h, (vec){0, 0}) : side < 0;
}
