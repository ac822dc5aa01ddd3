#include "geometry/trapezoids.h"

#include "base/uint128.h"

static vec ring_corner(corner_ring ring, int32_t index) {
    const grz_vec corner = ring.corners[index < ring.count ? index : 0];
    return (vec){to_fixed(corner.x), to_fixed(corner.y)};
}

static ring_edge edge_between(vec from, vec to, int32_t index) {
    ring_edge edge;
    edge.rightward = from.x < to.x;
    edge.left = edge.rightward ? from : to;
    edge.right = edge.rightward ? to : from;
    edge.index = index;
    return edge;
}

ring_edge grzi_ring_edge(corner_ring ring, int32_t index) {
    return edge_between(ring_corner(ring, index), ring_corner(ring, index + 1), index);
}

/* The edge that follows one round the outline. This rounds one corner, and not two. */
static inline ring_edge next_ring_edge(corner_ring ring, const ring_edge *edge) {
    const int32_t index = edge->index + 1 < ring.count ? edge->index + 1 : 0;
    return edge_between(edge->rightward ? edge->right : edge->left, ring_corner(ring, index + 1),
                        index);
}

/* An edge's y at the middle of a column, times twice the edge's width. */
static int64_t scaled_height(const ring_edge *edge, int32_t x) {
    const vec along = vec_sub(edge->right, edge->left);
    return 2 * (int64_t)edge->left.y * along.x + (2 * (int64_t)(x - edge->left.x) + 1) * along.y;
}

/* Edges that coincide go by their indices. */
static bool passes_above(const ring_edge *a, const ring_edge *b, int32_t x) {
    const int32_t order = compare_products(scaled_height(a, x), b->right.x - b->left.x,
                                           scaled_height(b, x), a->right.x - a->left.x);
    return order != 0 ? order < 0 : a->index < b->index;
}

edge_pair grzi_pair_below(corner_ring ring, const ring_edge *top, int32_t x) {
    edge_pair pair;
    pair.top = pair.bottom = *top;
    pair.inside = true;
    ring_edge edge = *top;
    for (int32_t i = 1; i < ring.count; i++) {
        edge = next_ring_edge(ring, &edge);
        if (x < edge.left.x || x >= edge.right.x) {
            continue;
        }
        if (passes_above(&edge, top, x)) {
            pair.inside = !pair.inside;
        } else if (pair.bottom.index == top->index || passes_above(&edge, &pair.bottom, x)) {
            pair.bottom = edge;
        }
    }
    return pair;
}

typedef enum pair_side { ABOVE_PAIR, WITHIN_PAIR, BELOW_PAIR } pair_side;

static pair_side side_of_pair(const edge_pair *pair, const ring_edge *edge, int32_t x) {
    if (passes_above(edge, &pair->top, x)) {
        return ABOVE_PAIR;
    }
    return pair->inside && passes_above(edge, &pair->bottom, x) ? WITHIN_PAIR : BELOW_PAIR;
}

/* The first column from x on in which an edge has changed sides, or `end`. A straight edge never
 * changes back, so bisection finds it. */
static int32_t first_crossing(const edge_pair *pair, const ring_edge *edge, int32_t x,
                              int32_t end) {
    int32_t before = max32(edge->left.x, x);
    int32_t after = min32(edge->right.x, end) - 1;
    if (before >= after) {
        return end;
    }
    const pair_side side = side_of_pair(pair, edge, before);
    if (side_of_pair(pair, edge, after) == side) {
        return end;
    }
    while (after - before > 1) {
        const int32_t middle = before + (after - before) / 2;
        if (side_of_pair(pair, edge, middle) == side) {
            before = middle;
        } else {
            after = middle;
        }
    }
    return after;
}

/* Whether the outline comes between the pair, or jumps across it, where one edge leads to the next
 * at `joint`. Vertical edges may lie between the two. */
static bool joint_disturbs(const edge_pair *pair, const ring_edge *in, const ring_edge *out,
                           int32_t joint) {
    const pair_side side = side_of_pair(pair, in, in->rightward ? joint - 1 : joint);
    return side == WITHIN_PAIR ||
           side != side_of_pair(pair, out, out->rightward ? joint : joint - 1);
}

int32_t grzi_pair_end(corner_ring ring, const edge_pair *pair, int32_t x) {
    int32_t end = min32(pair->top.right.x, pair->inside ? pair->bottom.right.x : INT32_MAX);
    ring_edge before = pair->top;
    ring_edge edge = pair->top;
    for (int32_t i = 1; i < ring.count; i++) {
        edge = next_ring_edge(ring, &edge);
        if (edge.left.x == edge.right.x) {
            continue;
        }
        const int32_t joint = edge.rightward ? edge.left.x : edge.right.x;
        if (joint > x && joint < end && joint_disturbs(pair, &before, &edge, joint)) {
            end = joint;
        }
        end = first_crossing(pair, &edge, x, end);
        before = edge;
    }
    return end;
}
