#include "slide/piece.h"

void grzi_piece_make(slide_piece *out, const grz_shape *body, const grz_shape *child,
                     const child_tag *tag) {
    grzi_minkowski_difference(&out->outline, body, child);
    out->tag = *tag;
    out->is_gathered = false;
    out->bounds =
        aabb_grow(points_bounds(out->outline.corners, out->outline.count), out->outline.radius);
    out->has_reach = 0;
    out->normal_edge = -1;
}

NEVER_INLINE unit_vec grzi_piece_edge_normal(slide_piece *piece, int32_t edge) {
    if (piece->normal_edge != edge) {
        const vec span = minkowski_edge(&piece->outline, edge);
        piece->normal = grzi_normalize(span.y, -span.x);
        piece->normal_edge = edge;
    }
    return piece->normal;
}

static int64_t root_rounded_up(uint128 square) {
    const uint64_t root = square.high | square.low >> 63 ? grzi_uint128_sqrt(square)
                                                         : fixed_sqrt((int64_t)square.low, 0);
    return (int64_t)root + uint128_less(uint128_multiply(root, root), square);
}

NEVER_INLINE int64_t grzi_piece_edge_reach(slide_piece *piece, int32_t edge) {
    const vec span = minkowski_edge(&piece->outline, edge);
    const int64_t radius = piece->outline.radius;
    piece->reach[edge] = span.x == 0 || span.y == 0 || radius == 0
                             ? radius * longer_side(span)
                             : root_rounded_up(abs_product(radius * radius, vec_dot(span, span)));
    piece->has_reach |= UINT64_C(1) << edge;
    return piece->reach[edge];
}

ALWAYS_INLINE int64_t edge_reach(slide_piece *piece, int32_t edge) {
    return piece->has_reach >> edge & 1 ? piece->reach[edge] : grzi_piece_edge_reach(piece, edge);
}

/* Most edges face away, which needs no root. */
ALWAYS_INLINE bool clears_edge(slide_piece *piece, int32_t edge, int64_t height) {
    return height >= 0 && height >= edge_reach(piece, edge);
}

/* Whether the bounds of a path reach inside those of a piece. */
static bool reaches_into(aabb bounds, vec a, vec b) {
    return max32(a.x, b.x) > bounds.min.x && min32(a.x, b.x) < bounds.max.x &&
           max32(a.y, b.y) > bounds.min.y && min32(a.y, b.y) < bounds.max.y;
}

bool grzi_piece_contains(slide_piece *piece, vec point) {
    const minkowski *outline = &piece->outline;
    if (!reaches_into(piece->bounds, point, point)) {
        return false;
    }
    for (int32_t i = 0; i < outline->count && outline->count > 1; i++) {
        const vec span = minkowski_edge(outline, i);
        if (clears_edge(piece, i, vec_cross(vec_sub(point, outline->corners[i]), span))) {
            return false;
        }
    }
    return grzi_minkowski_side(outline, point) < 0;
}

static piece_entry edge_entry(int32_t edge, int64_t gap, int64_t speed) {
    const int32_t time = time_fraction(gap, speed);
    return (piece_entry){time, time, {FEATURE_EDGE, edge}};
}

/* Cyrus-Beck clipping, in exact fractions: the path is inside from the last line that it crosses
 * inward to the first that it crosses outward. */
static bool cast_at_sharp(slide_piece *piece, vec from, vec by, piece_entry *out) {
    const minkowski *outline = &piece->outline;
    int32_t entry = -1;
    int64_t in_gap = 0;
    int64_t in_speed = 1;
    int64_t out_gap = 1;
    int64_t out_speed = 1;
    for (int32_t i = 0; i < outline->count; i++) {
        const vec span = minkowski_edge(outline, i);
        const int64_t height = vec_cross(vec_sub(from, outline->corners[i]), span);
        const int64_t speed = vec_cross(span, by);
        if (height >= 0 && height >= speed) {
            return false;
        }
        if (height >= 0) {
            /* Dead on a corner, it takes the edge that turns it less. */
            const int32_t later = entry < 0 ? 1 : compare_products(height, in_speed, in_gap, speed);
            if (later > 0 ||
                (later == 0 && vec_dot(grzi_piece_edge_normal(piece, i), by) >
                                   vec_dot(grzi_piece_edge_normal(piece, entry), by))) {
                entry = i;
                in_gap = height;
                in_speed = speed;
            }
        } else if (height > speed && compare_products(-height, out_speed, out_gap, -speed) < 0) {
            out_gap = -height;
            out_speed = -speed;
        }
    }
    if (entry < 0 || compare_products(in_gap, out_speed, out_gap, in_speed) >= 0) {
        return false;
    }
    *out = edge_entry(entry, in_gap, in_speed);
    return true;
}

/* Whether a path is abreast of an edge as it crosses its line. The reach was rounded up, so the
 * true gap is up to 1 more, and any crossing in that range counts. */
static bool crosses_abreast(vec span, vec offset, vec by, int64_t gap, int64_t speed) {
    const int64_t length = vec_dot(span, span);
    const int64_t start = vec_dot(span, offset);
    const int64_t rate = vec_dot(span, by);
    const int64_t low = min64(start, start + rate);
    const int64_t high = max64(start, start + rate);
    if (low >= 0 && high <= length) {
        return true;
    }
    return high >= 0 && low <= length &&
           compare_products(start, speed, -rate, gap + (rate > 0)) >= 0 &&
           compare_products(start - length, speed, -rate, gap + (rate < 0)) <= 0;
}

bool grzi_cast_at_disc(vec centre, int64_t radius, vec by, int32_t *time) {
    const int64_t ahead = vec_dot(centre, by);
    const int64_t length = vec_dot(by, by);
    const vec past = vec_sub(centre, by);
    if (ahead <= 0 || (ahead >= length && vec_dot(past, past) >= radius * radius)) {
        return false;
    }
    const int64_t aside = vec_cross(centre, by);
    const uint128 reach = abs_product(radius * radius, length);
    const uint128 miss = abs_product(aside, aside);
    if (!uint128_less(miss, reach)) {
        return false;
    }
    *time = time_fraction(max64(0, ahead - root_rounded_up(uint128_sub(reach, miss))), length);
    return true;
}

/* A path comes into a rounded polygon across one of its edges, or else through a corner's disc. */
static bool cast_at_rounded(slide_piece *piece, vec from, vec by, piece_entry *out) {
    const minkowski *outline = &piece->outline;
    for (int32_t i = 0; i < outline->count && outline->count > 1; i++) {
        const vec span = minkowski_edge(outline, i);
        const vec offset = vec_sub(from, outline->corners[i]);
        const int64_t height = vec_cross(offset, span);
        if (!clears_edge(piece, i, height)) {
            continue;
        }
        const int64_t speed = vec_cross(span, by);
        if (speed <= 0 || clears_edge(piece, i, height - speed)) {
            return false;
        }
        const int64_t gap = height - edge_reach(piece, i);
        if (crosses_abreast(span, offset, by, gap, speed)) {
            *out = edge_entry(i, gap, speed);
            return true;
        }
    }
    out->time = INT32_MAX;
    for (int32_t i = 0; i < outline->count; i++) {
        int32_t time;
        if (grzi_cast_at_disc(vec_sub(outline->corners[i], from), outline->radius, by, &time) &&
            time < out->time) {
            const int64_t latest = time + TIME_END / vec_dot(by, by) + 2;
            *out = (piece_entry){time, (int32_t)min64(latest, TIME_END), {FEATURE_CORNER, i}};
        }
    }
    return out->time != INT32_MAX;
}

bool grzi_piece_cast(slide_piece *piece, vec from, vec by, piece_entry *out) {
    return reaches_into(piece->bounds, from, vec_add(from, by)) &&
           (piece->outline.radius > 0 ? cast_at_rounded(piece, from, by, out)
                                      : cast_at_sharp(piece, from, by, out));
}

int32_t grzi_whole_travels(vec out[4], vec by, int32_t time, unit_vec facet) {
    const fine_point ideal = {drop_bits((int64_t)by.x * time, TIME_BITS - FINE_BITS),
                              drop_bits((int64_t)by.y * time, TIME_BITS - FINE_BITS)};
    int32_t count = 0;
    for (int32_t i = 0; i < 4; i++) {
        if ((i & 1 && ideal.x % FINE_ONE == 0) || (i & 2 && ideal.y % FINE_ONE == 0)) {
            continue;
        }
        const vec travel = whole_around(ideal, i);
        int32_t place = count++;
        for (; place > 0; place--) {
            const int64_t lead = fine_miss(ideal, out[place - 1]) - fine_miss(ideal, travel);
            if (lead < 0 || (lead == 0 && vec_dot(vec_sub(travel, out[place - 1]), facet) <= 0)) {
                break;
            }
            out[place] = out[place - 1];
        }
        out[place] = travel;
    }
    return count;
}

int32_t grzi_piece_order(const slide_piece *a, const slide_piece *b) {
    const int64_t leads[] = {
        b->outline.count - a->outline.count,       b->outline.radius - a->outline.radius,
        !a->tag.pixels.mask - !b->tag.pixels.mask, vec_lead(a->tag.one_way, b->tag.one_way),
        vec_lead(a->tag.shift, b->tag.shift),      b->tag.turn - a->tag.turn};
    int32_t order = first_lead(leads, sizeof leads);
    for (int32_t i = 0; order == 0 && i < a->outline.count; i++) {
        order = sign64(vec_lead(a->outline.corners[i], b->outline.corners[i]));
    }
    return order;
}

half_plane grzi_piece_exit(slide_piece *piece, vec point) {
    const minkowski *outline = &piece->outline;
    const feature closest = grzi_closest_feature(outline, point);
    const vec corner = outline->corners[closest.index];
    if (closest.kind == FEATURE_CORNER && (outline->count == 1 || !vec_equal(point, corner))) {
        return plane_past(corner, grzi_normalize(point.x - corner.x, point.y - corner.y),
                          outline->radius);
    }
    half_plane best = piece_edge_plane(piece, closest.index);
    for (int32_t i = 0; closest.kind != FEATURE_EDGE && i < outline->count; i++) {
        const half_plane plane = piece_edge_plane(piece, i);
        best = plane_depth(plane, point) < plane_depth(best, point) ? plane : best;
    }
    return best;
}
