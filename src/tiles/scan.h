/* Visits the parts of a map that lie along a shape's way.
 *
 * It goes row by row in the direction of travel, and in each row looks only at the columns that
 * the shape passes, so its cost follows the way and not the way's bounding box. It leaps over the
 * gaps between chunks. */
#ifndef GRAZE_SRC_SCAN_H
#define GRAZE_SRC_SCAN_H

#include "tiles/part.h"

typedef struct tile_scan tile_scan;

/* Returns false to end the scan. It may be given parts that are only near the way. */
typedef bool part_visitor(tile_scan *scan, const level_part *part);

struct tile_scan {
    /* What travels: the convex hull of `points`, each widened to the box `pad` about it. */
    const vec *points;
    int32_t count;
    aabb pad;
    vec by;
    aabb reach; /* nothing that is clear of this box is visited */
    part_visitor *visit;
    void *job; /* the visitor's own */
};

static inline aabb aabb_swept(aabb box, vec by) {
    return aabb_union(box, aabb_shift(box, by));
}

static inline bool aabb_holds(aabb outer, aabb inner) {
    return inner.min.x >= outer.min.x && inner.min.y >= outer.min.y && inner.max.x <= outer.max.x &&
           inner.max.y <= outer.max.y;
}

/* Both kinds of scan borrow what travels. */
static inline tile_scan scan_of_box(const aabb *box, vec by, part_visitor *visit, void *job) {
    const aabb pad = {{0, 0}, vec_sub(box->max, box->min)};
    return (tile_scan){&box->min, 1, pad, by, aabb_swept(*box, by), visit, job};
}

/* For a shape that is not empty, and all that is within `margin` of it. */
tile_scan grzi_scan_of_shape(const grz_shape *shape, vec by, grz_fixed margin, part_visitor *visit,
                             void *job);

/* Tells a scan that only the start of the move matters now, as far as `travel`. */
void grzi_scan_shorten(tile_scan *scan, vec travel);

/* Visits the parts of the tiles, and then the outside of a closed map as up to four large boxes.
 * Returns false if the visitor ended the scan. */
bool grzi_scan_map(tile_view *view, tile_scan *scan);

#endif
