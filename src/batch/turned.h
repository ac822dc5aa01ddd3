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
    hull outline;
} turned_test;

/* Returns false if these shapes need the exact test every time. */
bool grzi_turned_test_start(turned_test *out, const batch_view *view, const grz_shape *circle,
                            grz_fixed graze);

/* For an item whose bounds come within the graze distance of the circle's. */
verdict grzi_turned_verdict(turned_test *test, const batch_item *item);

#endif
