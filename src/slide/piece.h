/* One convex child in configuration space, where the body is a point: its offset from where the
 * call found it. The child becomes its Minkowski difference with the body, built once and then cast
 * against several times.
 *
 * Unlike a sweep, a cast here asks only whether a path goes inside. Touching is free. */
#ifndef GRAZE_SRC_SLIDE_PIECE_H
#define GRAZE_SRC_SLIDE_PIECE_H

#include "geometry/minkowski.h"
#include "geometry/motion.h"
#include "slide/obstacle.h"
#include "slide/planes.h"

typedef struct slide_piece {
    child_tag tag;
    bool is_gathered; /* it outlives the visit */
    aabb bounds;
    minkowski outline;
    /* Square roots are taken when they are first needed. */
    uint64_t has_reach;                   /* a bit for each edge */
    int64_t reach[MAX_MINKOWSKI_CORNERS]; /* the radius times the edge's length, rounded up */
    int32_t normal_edge;                  /* the last that was asked for its normal, or -1 */
    unit_vec normal;
} slide_piece;

/* Where a path goes into a piece. */
typedef struct piece_entry {
    int32_t time; /* out of TIME_END, and never late */
    /* What entries are sorted by. A curve's is never early, so it loses to a face that it joins. */
    int32_t order;
    feature feature;
} piece_entry;

/* The body has area or a radius, so every piece has an inside. */
void grzi_piece_make(slide_piece *out, const grz_shape *body, const grz_shape *child,
                     const child_tag *tag);

/* Whether a point is strictly inside. */
bool grzi_piece_contains(slide_piece *piece, vec point);

/* The part of a move, out of TIME_END, that closes a gap. */
static inline int32_t time_fraction(int64_t gap, int64_t speed) {
    DEBUG_ASSERT(gap >= 0 && gap <= speed);
    return (int32_t)scaled_quotient(gap, TIME_BITS, (uint64_t)speed);
}

/* Whether a path that starts outside goes inside. */
bool grzi_piece_cast(slide_piece *piece, vec from, vec by, piece_entry *out);

/* The same for a disc alone, and a path from (0, 0). */
bool grzi_cast_at_disc(vec centre, int64_t radius, vec by, int32_t *time);

static inline unit_vec disc_normal(vec centre, vec by, int32_t time) {
    return grzi_normalize((int64_t)by.x * time - (int64_t)centre.x * TIME_END,
                          (int64_t)by.y * time - (int64_t)centre.y * TIME_END);
}

/* Whether a contact is a unit or more along a path. Short of that, the body stays where it is. */
static inline bool is_worth_going(vec by, int64_t time) {
    return (time + 2) * longer_side(by) >= TIME_END;
}

/* Lists the whole travels around a point of a path, nearest first, and returns how many. Ties go
 * outward from the facet. */
int32_t grzi_whole_travels(vec out[4], vec by, int32_t time, unit_vec facet);

unit_vec grzi_piece_edge_normal(slide_piece *piece, int32_t edge);

/* Heights above an edge are times its length, which makes them whole numbers. A point is outside
 * the edge's line exactly if its height is at least this reach. */
int64_t grzi_piece_edge_reach(slide_piece *piece, int32_t edge);

/* All that is outside the line of an edge. */
static inline half_plane piece_edge_plane(slide_piece *piece, int32_t edge) {
    return plane_past(piece->outline.corners[edge], grzi_piece_edge_normal(piece, edge),
                      piece->outline.radius);
}

/* Whether a direction is one of the normals of a corner. */
static inline bool corner_faces(const minkowski *outline, int32_t corner, vec direction) {
    return vec_dot(minkowski_edge(outline, previous_corner(outline, corner)), direction) >= 0 &&
           vec_dot(minkowski_edge(outline, corner), direction) <= 0;
}

/* Above 0 if `a` comes first, and 0 if they act alike, in an order that owes nothing to the order
 * of the obstacles. It settles ties, and knows a piece that is made anew for each visit. */
int32_t grzi_piece_order(const slide_piece *a, const slide_piece *b);

/* The tangent plane that is closest to a point. */
half_plane grzi_piece_exit(slide_piece *piece, vec point);

#endif
