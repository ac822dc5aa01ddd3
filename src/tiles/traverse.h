/* Visits the parts of a map that lie along a shape's way.
 *
 * It goes row by row in the direction of travel, and in each row looks only at the columns that
 * the shape passes, so its cost follows the way and not the way's bounding box. It leaps over the
 * gaps between chunks. */
#ifndef GRAZE_SRC_TILES_TRAVERSE_H
#define GRAZE_SRC_TILES_TRAVERSE_H

#include "tiles/collider.h"

typedef struct traversal traversal;

/* Returns false to end the scan. It may be given parts that are only near the way. */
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

/* Both kinds of scan borrow what travels. */
static inline traversal box_traversal(const aabb *box, vec by, collider_visitor *visit,
                                      void *context) {
    const aabb pad = {{0, 0}, vec_sub(box->max, box->min)};
    return (traversal){&box->min, 1, pad, by, aabb_swept(*box, by), visit, context};
}

/* For a shape that is not empty, and all that is within `margin` of it. */
traversal grzi_shape_traversal(const grz_shape *shape, vec by, grz_fixed margin,
                               collider_visitor *visit, void *context);

/* Tells a scan that only the start of the move matters now, as far as `travel`. */
void grzi_traversal_shorten(traversal *path, vec travel);

/* Visits the parts of the tiles, and then the outside of a closed map as up to four large boxes.
 * Returns false if the visitor ended the scan. */
bool grzi_traverse_map(tile_view *view, traversal *path);

#endif
