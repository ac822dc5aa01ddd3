/* Convex decomposition: the trapezoids of an outline, each joined to the one on its right for as
 * long as the two stay convex. This is the Hertel-Mehlhorn idea, of keeping only the cuts that a
 * reflex corner needs.
 *
 * Ear clipping would need memory for a list of corners, would cut an L along a diagonal, and would
 * fail on an outline that crosses itself. */
#include <graze/decompose.h>

#include "geometry/polygon.h"
#include "geometry/trapezoids.h"

typedef struct decomposition {
    corner_ring ring;
    bool trapezoids;
    grz_shape *pieces;
    int32_t capacity, total;
} decomposition;

/* The top or the bottom of a piece, from left to right. */
typedef struct piece_chain {
    vec points[GRZ_MAX_CORNERS];
    int32_t count;
    int32_t edge; /* the one that the last point lies on */
} piece_chain;

typedef struct open_piece {
    piece_chain top, bottom;
} open_piece;

static bool is_upright_box(const grz_shape *polygon) {
    bool upright = polygon->count == 4;
    for (int32_t i = 0; upright && i < 4; i++) {
        const vec side = vec_sub(polygon->points[(i + 1) % 4], polygon->points[i]);
        upright = side.x == 0 || side.y == 0;
    }
    return upright;
}

static void list_piece(decomposition *d, const grz_shape *polygon) {
    if (d->total < d->capacity) {
        grz_shape box;
        set_box(&box, shape_bounds(polygon));
        grzi_shape_store(&d->pieces[d->total], is_upright_box(polygon) ? &box : polygon);
    }
    d->total += d->total < INT32_MAX;
}

/* Rounding may have dented the piece, or flattened it to nothing. */
static void list_rounded_piece(decomposition *d, const open_piece *piece) {
    grz_shape loose;
    grz_vec corners[GRZ_MAX_CORNERS];
    set_kind(&loose, GRZ_POLYGON, piece->top.count + piece->bottom.count, 0);
    for (int32_t i = 0; i < loose.count; i++) {
        loose.points[i] =
            i < piece->top.count ? piece->top.points[i] : piece->bottom.points[loose.count - 1 - i];
        corners[i] = vec_to_pixels(loose.points[i]);
    }
    if (grz_polygon(&loose, corners, loose.count) != GRZ_OK) {
        grzi_restore_convexity(&loose);
    }
    if (loose.kind == GRZ_POLYGON) {
        list_piece(d, &loose);
    }
}

/* The point of a line at x. Its y is rounded as a caller's is: a tie goes to the even unit. */
static vec point_on_line(vec left, vec right, int32_t x) {
    const vec along = vec_sub(right, left);
    const int64_t rise = (int64_t)along.y * (x - left.x);
    const int64_t whole = floor_div(rise, along.x);
    const int64_t y = left.y + whole;
    return (vec){x, (grz_fixed)(y + (2 * (rise - whole * along.x) + (y & 1) > along.x))};
}

static aabb piece_bounds(const open_piece *piece) {
    return aabb_union(points_bounds(piece->top.points, piece->top.count),
                      points_bounds(piece->bottom.points, piece->bottom.count));
}

static bool is_one_shape(const open_piece *piece) {
    const aabb bounds = piece_bounds(piece);
    return piece->top.count + piece->bottom.count <= GRZ_MAX_CORNERS &&
           bounds.max.x - bounds.min.x <= MAX_EXTENT && bounds.max.y - bounds.min.y <= MAX_EXTENT;
}

/* A piece that is too large for one shape is a single trapezoid, and is halved until it fits. */
static void close_piece(decomposition *d, const open_piece *piece) {
    if (is_one_shape(piece)) {
        list_rounded_piece(d, piece);
        return;
    }
    open_piece first = *piece;
    open_piece second = *piece;
    const vec *const top = piece->top.points;
    const vec *const bottom = piece->bottom.points;
    const aabb bounds = piece_bounds(piece);
    const vec size = vec_sub(bounds.max, bounds.min);
    const vec middle = {bounds.min.x + size.x / 2, bounds.min.y + size.y / 2};
    const bool level_cut_fits =
        max32(top[0].y, top[1].y) <= middle.y && middle.y <= min32(bottom[0].y, bottom[1].y);
    if (size.y > size.x && (level_cut_fits || size.x == 1)) {
        for (int32_t i = 0; i < 2; i++) {
            /* A sliver one unit wide cannot be cut lengthways, so its corners move to the cut. */
            first.top.points[i].y = min32(top[i].y, middle.y);
            first.bottom.points[i].y = min32(bottom[i].y, middle.y);
            second.top.points[i].y = max32(top[i].y, middle.y);
            second.bottom.points[i].y = max32(bottom[i].y, middle.y);
        }
    } else {
        first.top.points[1] = second.top.points[0] = point_on_line(top[0], top[1], middle.x);
        first.bottom.points[1] = second.bottom.points[0] =
            point_on_line(bottom[0], bottom[1], middle.x);
    }
    close_piece(d, &first);
    close_piece(d, &second);
}

static void extend_chain(piece_chain *chain, const ring_edge *edge, int32_t x) {
    /* The cut where the last trapezoid ended is no corner if the same edge goes on. */
    chain->count -= chain->count > 1 && chain->edge == edge->index;
    chain->points[chain->count++] = point_on_line(edge->left, edge->right, x);
    chain->edge = edge->index;
}

static void extend_piece(open_piece *piece, const edge_pair *pair, int32_t x) {
    extend_chain(&piece->top, &pair->top, x);
    extend_chain(&piece->bottom, &pair->bottom, x);
    /* Where two edges cross inside a column, they have swapped places at one side of it. */
    grz_fixed *const bottom = &piece->bottom.points[piece->bottom.count - 1].y;
    *bottom = max32(*bottom, piece->top.points[piece->top.count - 1].y);
}

static void start_piece(open_piece *piece, const edge_pair *pair, int32_t x, int32_t end) {
    piece->top.count = piece->bottom.count = 0;
    extend_piece(piece, pair, x);
    extend_piece(piece, pair, end);
}

/* Follows the top (`bend` 1) or the bottom (-1) of a piece into the neighbouring column x. False
 * if the outline turns back or has a reflex corner there. */
static bool follow_edge(const decomposition *d, ring_edge *edge, int32_t x, int32_t bend) {
    if (x >= edge->left.x && x < edge->right.x) {
        return true;
    }
    const bool to_right = x >= edge->right.x;
    const int32_t step = to_right == edge->rightward ? 1 : -1;
    ring_edge next = *edge;
    do {
        const int32_t index = next.index + step;
        next = grzi_ring_edge(d->ring, index < 0 ? d->ring.count - 1 : index % d->ring.count);
    } while (vec_equal(next.left, next.right));
    const int64_t turn =
        vec_cross(vec_sub(edge->right, edge->left), vec_sub(next.right, next.left));
    *edge = next;
    return !d->trapezoids && x >= next.left.x && x < next.right.x &&
           (to_right ? turn : -turn) * bend >= 0;
}

/* Whether the same piece goes on in the neighbouring column x, and if so between which edges. */
static bool follow_pair(const decomposition *d, edge_pair *pair, int32_t x) {
    if (!follow_edge(d, &pair->top, x, 1) || !follow_edge(d, &pair->bottom, x, -1)) {
        return false;
    }
    const edge_pair found = grzi_pair_below(d->ring, &pair->top, x);
    return found.inside && found.bottom.index == pair->bottom.index;
}

/* Adds the trapezoid from x to `end` to a piece, or starts another with it if it does not fit. */
static void add_trapezoid(decomposition *d, open_piece *piece, const edge_pair *pair, int32_t x,
                          int32_t end) {
    open_piece longer = *piece;
    extend_piece(&longer, pair, end);
    if (is_one_shape(&longer)) {
        *piece = longer;
    } else {
        close_piece(d, piece);
        start_piece(piece, pair, x, end);
    }
}

/* Lists the convex region that starts with the trapezoid from x to `end`. */
static void list_region(decomposition *d, edge_pair pair, int32_t x, int32_t end) {
    open_piece piece;
    start_piece(&piece, &pair, x, end);
    while (follow_pair(d, &pair, end)) {
        x = end;
        end = grzi_pair_end(d->ring, &pair, x);
        add_trapezoid(d, &piece, &pair, x, end);
    }
    close_piece(d, &piece);
}

static void list_regions_below(decomposition *d, const ring_edge *top) {
    for (int32_t x = top->left.x; x < top->right.x;) {
        const edge_pair pair = grzi_pair_below(d->ring, top, x);
        const int32_t end = grzi_pair_end(d->ring, &pair, x);
        edge_pair before = pair;
        if (pair.inside && !follow_pair(d, &before, x - 1)) {
            list_region(d, pair, x, end);
        }
        x = end;
    }
}

int32_t grz_decompose(const grz_vec *corners, int32_t count, const grz_decompose_options *options,
                      grz_shape *pieces, int32_t capacity) {
    grz_status status = first_error(check_buffer(corners, count), check_buffer(pieces, capacity));
    for (int32_t i = 0; i < count && status == GRZ_OK; i++) {
        vec corner;
        status = read_position(&corner, corners[i].x, corners[i].y);
    }
    if (status != GRZ_OK) {
        return status;
    }
    decomposition d = {{corners, count}, options && options->trapezoids, pieces, capacity, 0};
    grz_shape whole;
    if (grz_polygon(&whole, corners, count) == GRZ_OK) {
        list_piece(&d, &whole);
        return d.total;
    }
    for (int32_t i = 0; i < count; i++) {
        const ring_edge top = grzi_ring_edge(d.ring, i);
        list_regions_below(&d, &top);
    }
    return d.total > 0 ? d.total : GRZ_ERROR_DEGENERATE;
}
