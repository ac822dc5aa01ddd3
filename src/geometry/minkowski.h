/* The one general routine behind every pair of convex shapes.
 *
 * The moves that bring one shape onto another form a convex shape themselves: their Minkowski
 * difference, a polygon with a radius. Every question about the pair is a question about that hull
 * and the point (0, 0). The shapes overlap if the hull holds the point, their distance is the
 * hull's distance from it, and a sweep is a ray from it. */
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

/* The part of a hull's polygon that is nearest to a point. An edge has the index of its start. */
typedef struct feature {
    enum { FEATURE_CORNER, FEATURE_EDGE, FEATURE_INSIDE } kind;
    int32_t index;
} feature;

static inline int32_t next_corner(const minkowski *h, int32_t index) {
    return index + 1 < h->count ? index + 1 : 0;
}

static inline int32_t previous_corner(const minkowski *h, int32_t index) {
    return index > 0 ? index - 1 : h->count - 1;
}

static inline vec minkowski_edge(const minkowski *h, int32_t index) {
    return vec_sub(h->corners[next_corner(h, index)], h->corners[index]);
}

/* The hull of two convex shapes that are not empty. */
void grzi_minkowski_difference(minkowski *out, const grz_shape *mover, const grz_shape *obstacle);

/* The hull that a mover would have if it covered the whole of its move at once. */
void grzi_minkowski_extrude(minkowski *out, const minkowski *h, vec by);

feature grzi_closest_feature(const minkowski *h, vec point);

/* Below 0 if the point is inside the hull, 0 if it is on the outline, above 0 if outside. */
int32_t grzi_minkowski_side(const minkowski *h, vec point);

/* Whether the shapes overlap once the mover has gone by `point`. */
static inline bool minkowski_contains(const minkowski *h, vec point) {
    return grzi_minkowski_side(h, point) < (h->round ? 1 : 0);
}

#endif
