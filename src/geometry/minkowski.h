/* The Minkowski difference: the one general routine behind every pair of convex shapes.
 *
 * The moves that bring one shape onto another form a convex shape themselves, a polygon with a
 * radius. Every question about the pair is a question about that shape and the point (0, 0). The
 * two overlap if it contains the point, their distance is its distance from the point, and a sweep
 * is a ray from the point.
 *
 * Why not GJK? It searches the same shape without building it, but it iterates to a tolerance, and
 * Graze decides touching exactly. With at most 16 corners a side, building the shape is one pass in
 * integers. Why not SAT? It tests each edge against each corner, has no axis for a rounded corner,
 * and gives no distance between shapes that are apart. */
#ifndef GRAZE_SRC_GEOMETRY_MINKOWSKI_H
#define GRAZE_SRC_GEOMETRY_MINKOWSKI_H

#include "geometry/shape.h"

/* Those of two polygons and of one move. */
enum { MAX_MINKOWSKI_CORNERS = 2 * GRZ_MAX_CORNERS + 2 };

typedef struct minkowski {
    int32_t count; /* 1 for a point, 2 for a segment */
    grz_fixed radius;
    bool round;                             /* touching counts */
    vec corners[MAX_MINKOWSKI_CORNERS];     /* clockwise */
    vec on_obstacle[MAX_MINKOWSKI_CORNERS]; /* the obstacle's corner that each came from */
} minkowski;

/* The part of the polygon that is closest to a point. An edge has the index of its start. */
typedef struct feature {
    enum { FEATURE_CORNER, FEATURE_EDGE, FEATURE_INSIDE } kind;
    int32_t index;
} feature;

static inline int32_t next_corner(const minkowski *diff, int32_t index) {
    return index + 1 < diff->count ? index + 1 : 0;
}

static inline int32_t previous_corner(const minkowski *diff, int32_t index) {
    return index > 0 ? index - 1 : diff->count - 1;
}

static inline vec minkowski_edge(const minkowski *diff, int32_t index) {
    return vec_sub(diff->corners[next_corner(diff, index)], diff->corners[index]);
}

/* Whether it has an inside, and sharp corners. */
static inline bool minkowski_is_polygon(const minkowski *diff) {
    return diff->radius == 0 && diff->count > 2;
}

/* obstacle - mover, for convex shapes that are not empty. */
void grzi_minkowski_difference(minkowski *out, const grz_shape *mover, const grz_shape *obstacle);

/* The difference that a mover would have if it covered the whole of its move at once. */
void grzi_minkowski_extrude(minkowski *out, const minkowski *diff, vec by);

/* Found by the Voronoi region that the point lies in. */
feature grzi_closest_feature(const minkowski *diff, vec point);

/* Below 0 if the point is inside the shape, 0 if it is on the outline, above 0 if outside. */
int32_t grzi_minkowski_side(const minkowski *diff, vec point);

/* Whether the shapes overlap once the mover has gone by `point`. */
static inline bool minkowski_contains(const minkowski *diff, vec point) {
    return grzi_minkowski_side(diff, point) < (diff->round ? 1 : 0);
}

#endif
