/* A compound shape: an obstacle made of convex children. It is the one way to ask what lies near a
 * path, whether that is the spans of a mask, the tiles of a map, the links of a laser, an array of
 * shapes or the bodies of a world. Each of those has a `find` function, and what is built on this
 * file serves them all.
 *
 * Children are made as they are asked for, so a changed pixel or cell counts at once. */
#ifndef GRAZE_SRC_GEOMETRY_COMPOUND_H
#define GRAZE_SRC_GEOMETRY_COMPOUND_H

#include "geometry/motion.h"

/* In place of an index, for the children of a map. */
enum { FROM_TILE = -1, FROM_OUTSIDE = -2 };

/* What a child is a part of. */
typedef struct child_id {
    int32_t index; /* in an array, a laser or a world; or FROM_TILE, or FROM_OUTSIDE */
    vec cell;      /* the column and row of a tile */
    vec point;     /* set by a cast: where that child was hit */
} child_id;

typedef struct convex_child {
    const grz_shape *shape; /* not empty, and valid only during the visit */
    child_id id;
    bool one_way; /* it blocks only what comes down onto it */
} convex_child;

typedef struct child_query {
    /* The path, of a convex mover. A compound may skip what lies more than PATH_SLACK off it, and
     * may cut its children off beyond it. */
    const motion *move;
    aabb region; /* the part of the path that is asked about */
    bool skip_one_way;
    void (*visit)(void *context, const convex_child *child);
    void *context;
} child_query;

typedef struct compound {
    /* Visits each child on the path that touches the region, edges included, once. It may visit
     * others too. For one path, a child has the same shape whatever the region. */
    void (*find)(const void *data, const child_query *query);
    const void *data;
    /* A path is best searched in segments of about this length, so that the cost follows the path
     * and not its bounds. 0 searches it all at once. */
    grz_fixed segment_length;
} compound;

/* For a `find` function to call. */
static inline void visit_child(const child_query *query, const convex_child *child) {
    if (!shape_is_empty(child->shape) && !(child->one_way && query->skip_one_way)) {
        DEBUG_ASSERT(shape_is_convex(child->shape));
        query->visit(query->context, child);
    }
}

/* Asks for the children about the path, from one travel to another. */
static inline void find_between(const motion *move, const compound *obstacle, vec from, vec to,
                                void (*visit)(void *, const convex_child *), void *context) {
    const aabb bounds = aabb_grow(shape_bounds(move->mover), move->margin + PATH_SLACK);
    const aabb region = aabb_union(aabb_shift(bounds, from), aabb_shift(bounds, to));
    obstacle->find(obstacle->data, &(child_query){move, region, false, visit, context});
}

/* Whether a one-way child could block a move: it leads down, and began above a box's top. */
static inline bool may_land_on(const motion *move, const grz_shape *child) {
    return move->by.y > 0 &&
           (child->kind != GRZ_BOX || shape_bounds(move->mover).max.y <= child->points[0].y);
}

/* A mover with no width across its path could slip down the seam between two children, as a
 * tangent to each. */
static inline bool fits_a_seam(const motion *move) {
    const grz_shape *mover = move->mover;
    return shape_is_round(mover) && mover->radius + move->margin == 0 &&
           vec_cross(vec_sub(mover->points[mover->count - 1], mover->points[0]), move->by) == 0;
}

/* The shape cast of a convex mover against a compound, whose children act as one surface. On a hit,
 * it writes `out` and `id`. Of children that tie, the one visited first counts. */
bool grzi_cast_compound(const motion *move, const compound *obstacle, impact *out, child_id *id);

/* The answer of grzi_cast_compound and its time alone, which cost less. */
bool grzi_cast_compound_time(const motion *move, const compound *obstacle, int32_t *time);

/* Shortens a convex mover's travel, if need be, until it penetrates no child. */
void grzi_back_off(const motion *move, const compound *obstacle, impact *hit);

#endif
