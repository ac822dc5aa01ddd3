/* Grid traversal: visits the colliders of a map that lie along a shape's path.
 *
 * A DDA steps a ray from cell to cell. A shape has width, so this is the DDA's scanline form: it
 * goes row by row in the direction of travel, works out where the outline of the path crosses each
 * row, and looks only at the columns between. Its cost follows the path and not the path's bounding
 * box. It leaps over the gaps between chunks. */
#ifndef GRAZE_SRC_TILES_TRAVERSE_H
#define GRAZE_SRC_TILES_TRAVERSE_H

#include "tiles/collider.h"

typedef struct traversal traversal;

/* Returns false to end the traversal. It may be given colliders that are only near the path. */
typedef bool collider_visitor(traversal *path, const level_collider *collider);

struct traversal {
    /* What travels: the convex hull of `points`, each widened to the box `pad` about it. */
    const vec *points;
    int32_t count;
    aabb pad;
    vec by;
    aabb reach; /* nothing that is clear of this box is visited */
    collider_visitor *visit;
    void *context; /* the visitor's own */
};

/* Both kinds of traversal borrow what travels. */
static inline traversal box_traversal(const aabb *box, vec by, collider_visitor *visit,
                                      void *context) {
    const aabb pad = {{0, 0}, vec_sub(box->max, box->min)};
    return (traversal){&box->min, 1, pad, by, aabb_swept(*box, by), visit, context};
}

/* For a shape that is not empty, and all that is within `margin` of it. */
traversal grzi_shape_traversal(const grz_shape *shape, vec by, grz_fixed margin,
                               collider_visitor *visit, void *context);

/* Tells a traversal that only the start of the move matters now, as far as `travel`. */
void grzi_traversal_shorten(traversal *path, vec travel);

/* Visits the colliders of one cell that is not empty. */
bool grzi_visit_tile(tile_view *view, traversal *path, grz_cell cell);

/* Visits the colliders of the tiles, and then the outside of a closed map as up to four large
 * boxes. Returns false if the visitor ended the traversal. */
bool grzi_traverse_map(tile_view *view, traversal *path);

#endif
