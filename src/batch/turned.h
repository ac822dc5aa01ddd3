/* A quick verdict on a circle against the items of GRZ_SHAPES.
 *
 * Turning the circle's centre back into the shape's own frame costs far less than turning the
 * shape. It is not exact, so it decides only the cases that are clear by more than its error. */
#ifndef GRAZE_SRC_BATCH_TURNED_H
#define GRAZE_SRC_BATCH_TURNED_H

#include "batch/view.h"
#include "geometry/hull.h"

/* The first two are those of grz_hit_kind. */
typedef enum verdict { VERDICT_HIT, VERDICT_GRAZE, VERDICT_MISS, VERDICT_UNSURE } verdict;

typedef struct turned_test {
    vec centre;
    grz_fixed touch, ring; /* the distances from the shape's outline of a hit and of a graze */
    grz_fixed error;
    bool is_box;
    aabb box;
    int64_t limits[4]; /* for a box: the squares of those distances, less and plus the error */
    hull outline;
} turned_test;

/* Returns false if these shapes need the exact test every time. */
bool grzi_turned_test_start(turned_test *out, const batch_view *view, const grz_shape *circle,
                            grz_fixed graze);

/* Whether the item could graze the circle at some angle. */
static inline bool turned_may_reach(const turned_test *test, const batch_item *item) {
    const vec offset = vec_sub(test->centre, item->at);
    const int64_t reach = item->size.x + test->ring;
    return vec_dot(offset, offset) <= reach * reach;
}

/* For an item that may reach the circle. */
verdict grzi_turned_verdict(turned_test *test, const batch_item *item);

#endif
