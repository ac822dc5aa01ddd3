/* Whether a cast hits is decided first, exactly: the hull, stretched along the move, holds (0, 0).
 * Only the time needs a square root, and that is rounded so that the time is never late. */
#include "geometry/cast.h"

/* The bits of fraction in those roots: as many as 128-bit squares have room for. */
enum { ROOT_BITS = 17, NEVER = TIME_END + 1, ALREADY = -1 };

int32_t grzi_closing_time(int64_t gap, wide square, int64_t speed) {
    const wide scaled_square = wide_shift_up(square, 2 * ROOT_BITS);
    uint64_t root = grzi_wide_root(scaled_square);
    root += wide_less(wide_multiply(root, root), scaled_square);
    const wide scaled_gap = wide_shift_up(wide_of(gap), ROOT_BITS);
    if (wide_less(scaled_gap, (wide){0, root})) {
        return 0;
    }
    const wide left = wide_shift_up(wide_sub(scaled_gap, (wide){0, root}), TIME_BITS - ROOT_BITS);
    const uint64_t time = grzi_wide_divide(left, (uint64_t)speed);
    return time < NEVER ? (int32_t)time : NEVER;
}

/* When the ray crosses the line of an edge inward, moved out by the radius; ALREADY if it starts
 * past that line or does not head for it. */
static int32_t edge_time(const hull *h, int32_t index, vec by) {
    const vec edge = hull_edge(h, index);
    const int64_t speed = vec_cross(edge, by);
    const int64_t gap = vec_cross(edge, h->corners[index]);
    const wide reach = wide_product((int64_t)h->radius * h->radius, vec_dot(edge, edge));
    if (speed <= 0 || gap < 0 || wide_less(wide_product(gap, gap), reach)) {
        return ALREADY;
    }
    return grzi_closing_time(gap, reach, speed);
}

/* How early edge_time can be. */
static int32_t edge_slack(const hull *h, int32_t index, vec by) {
    return (int32_t)((1 << (TIME_BITS - ROOT_BITS)) / vec_cross(hull_edge(h, index), by)) + 2;
}

/* Whether the ray is abreast of an edge at some moment between two times. */
static bool passes_edge(const hull *h, int32_t index, vec by, int32_t from, int32_t to) {
    const vec edge = hull_edge(h, index);
    const int64_t speed = vec_dot(edge, by);
    const int64_t start = vec_dot(edge, h->corners[index]);
    const int64_t end = start + vec_dot(edge, edge);
    return compare_products(speed, speed > 0 ? to : from, start, TIME_END) >= 0 &&
           compare_products(speed, speed > 0 ? from : to, end, TIME_END) <= 0;
}

/* When the ray meets the circle around a corner. */
static int32_t corner_time(const hull *h, int32_t index, vec by) {
    const int64_t ahead = vec_dot(h->corners[index], by);
    const int64_t aside = vec_cross(h->corners[index], by);
    const wide reach = wide_product((int64_t)h->radius * h->radius, vec_dot(by, by));
    const wide miss = wide_product(aside, aside);
    if (ahead < 0 || wide_less(reach, miss)) {
        return NEVER;
    }
    return grzi_closing_time(ahead, wide_sub(reach, miss), vec_dot(by, by));
}

/* The ray is inside once it has crossed the last edge's line. If it is abreast of that edge then,
 * that is the contact; if not, it goes on to meet a rounded corner. */
static void find_entry(hull_cast *c, vec by) {
    const hull *h = &c->hull;
    int32_t times[MAX_HULL_CORNERS];
    c->time = 0;
    for (int32_t i = 0; i < h->count; i++) {
        times[i] = edge_time(h, i, by);
        c->time = clamp32(times[i], c->time, TIME_END);
    }
    for (int32_t i = 0; i < h->count; i++) {
        const int32_t latest = times[i] == ALREADY ? ALREADY : times[i] + edge_slack(h, i, by);
        if (latest >= c->time && passes_edge(h, i, by, times[i], latest)) {
            c->met = (feature){FEATURE_EDGE, i};
            return;
        }
    }
    c->met = (feature){FEATURE_CORNER, 0};
    c->time = TIME_END;
    for (int32_t i = 0; i < h->count; i++) {
        const int32_t time = corner_time(h, i, by);
        if (time <= c->time) {
            c->time = time;
            c->met.index = i;
        }
    }
}

/* A sharp corner that the ray meets dead on, with both of its edges facing the ray, is neither
 * edge's contact. */
static void prefer_sharp_corner(hull_cast *c, vec by) {
    const hull *h = &c->hull;
    const int32_t ends[] = {c->met.index, hull_next(h, c->met.index)};
    for (int32_t i = 0; i < 2; i++) {
        if (vec_cross(h->corners[ends[i]], by) == 0 && vec_cross(hull_edge(h, ends[i]), by) > 0 &&
            vec_cross(hull_edge(h, hull_previous(h, ends[i])), by) > 0) {
            c->met = (feature){FEATURE_CORNER, ends[i]};
        }
    }
}

/* Whether the ray's line goes through the hull, or only along its side. */
static cast_outcome pierce_or_brush(const hull *h, vec by) {
    const wide reach = wide_product((int64_t)h->radius * h->radius, vec_dot(by, by));
    bool left = false;
    bool right = false;
    for (int32_t i = 0; i < h->count; i++) {
        const int64_t aside = vec_cross(by, h->corners[i]);
        const bool spans_line = wide_less(wide_product(aside, aside), reach);
        left = left || spans_line || aside < 0;
        right = right || spans_line || aside > 0;
    }
    return left && right ? CAST_HIT : left ? CAST_BRUSH_LEFT : CAST_BRUSH_RIGHT;
}

/* Whether the move leads further in, from a touch or an overlap by this feature. */
static bool heads_inward(const hull *h, feature way_out, vec by) {
    const vec corner = h->corners[way_out.index];
    const int64_t across = vec_cross(hull_edge(h, way_out.index), by);
    if (way_out.kind == FEATURE_EDGE) {
        /* Both sides of a bare segment are its outside. */
        return across > 0 && (h->count > 2 || vec_cross(hull_edge(h, 0), corner) != 0);
    }
    if (!vec_is_zero(corner)) {
        return vec_dot(corner, by) > 0;
    }
    return across > 0 && vec_cross(hull_edge(h, hull_previous(h, way_out.index)), by) > 0;
}

static void motion_hull(hull *out, const motion *move, const grz_shape *obstacle) {
    grzi_hull_between(out, move->mover, obstacle);
    out->radius += move->margin;
    out->round = out->round || move->margin > 0;
}

cast_outcome grzi_cast(hull_cast *out, const motion *move, const grz_shape *obstacle) {
    const vec origin = {0, 0};
    const vec by = move->by;
    const aabb start = aabb_grow(shape_bounds(move->mover), move->margin);
    if (!aabb_touch(aabb_union(start, aabb_shift(start, by)), shape_bounds(obstacle))) {
        return CAST_MISS;
    }
    hull *h = &out->hull;
    hull stretched;
    motion_hull(h, move, obstacle);
    grzi_hull_stretch(&stretched, h, by);
    if (!hull_holds(&stretched, origin)) {
        return CAST_MISS;
    }

    out->time = 0;
    out->depth = 0;
    out->at_rest = hull_holds(h, origin);
    if (out->at_rest) {
        out->met = grzi_way_out(h, &out->depth);
        out->depth = -out->depth;
        if (!move->ignore_leaving || heads_inward(h, out->met, by)) {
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
    if (h->radius == 0 && out->met.kind == FEATURE_EDGE) {
        prefer_sharp_corner(out, by);
    }
    return move->ignore_leaving ? pierce_or_brush(h, by) : CAST_HIT;
}

contact_patch grzi_cast_touch(const hull_cast *c, const motion *move, const grz_shape *obstacle) {
    const hull *h = &c->hull;
    const vec by = move->by;
    if (c->at_rest) {
        return grzi_touch_at_rest(h, c->met, obstacle->radius);
    }
    if (c->met.kind == FEATURE_EDGE) {
        return grzi_touch_edge(h, c->met.index, travel_until(by, c->time), obstacle->radius);
    }
    if (h->radius == 0) {
        /* A point or the end of a segment, met head on, faces the move. */
        const vec facing = h->count > 2 ? (vec){0, 0} : vec_negate(by);
        return grzi_touch_corner(h, c->met.index, facing.x, facing.y, 0);
    }
    const vec corner = h->corners[c->met.index];
    return grzi_touch_corner(
        h, c->met.index, (int64_t)by.x * c->time - (int64_t)corner.x * TIME_END,
        (int64_t)by.y * c->time - (int64_t)corner.y * TIME_END, obstacle->radius);
}

bool grzi_penetrates(const motion *move, vec travel, const grz_shape *obstacle) {
    hull h;
    hull stretched;
    motion_hull(&h, move, obstacle);
    grzi_hull_stretch(&stretched, &h, travel);
    const int32_t side = grzi_hull_side(&stretched, (vec){0, 0});
    /* A bare segment has no inside. A mover that stopped on it would not know its side of it. */
    const bool bare = h.radius == 0 && h.count <= 2;
    return bare ? side <= 0 && !hull_holds(&h, (vec){0, 0}) : side < 0;
}
