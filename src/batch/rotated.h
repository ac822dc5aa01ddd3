/* A quick test of a circle against the items of GRZ_SHAPES, in the shape's local space.
 *
 * Rotating the circle's centre back into that space costs far less than rotating the shape. It is
 * not exact, so it decides only the cases that are clear by more than its error. */
#ifndef GRAZE_SRC_BATCH_ROTATED_H
#define GRAZE_SRC_BATCH_ROTATED_H

#include "batch/view.h"
#include "geometry/angle.h"
#include "geometry/minkowski.h"

/* The first two are those of grz_hit_kind. */
typedef enum hit_class { CLASS_HIT, CLASS_GRAZE, CLASS_MISS, CLASS_UNSURE } hit_class;

/* With no branch. Whatever is within the distance of a hit is within that of a graze too. */
static inline int32_t class_of(bool within_hit, bool within_graze) {
    return CLASS_MISS - within_graze - within_hit;
}

enum { ROUGH_BITS = 14 };

/* The sine, times 2^14 and within 8 of the truth, with no branch: a polynomial of the angle
 * folded into a quarter turn either side of zero. */
static inline int32_t rough_sine(uint16_t angle) {
    const int32_t from_top = (uint16_t)(angle + QUARTER_TURN) - 2 * QUARTER_TURN;
    const int32_t x = QUARTER_TURN - max32(from_top, -from_top);
    const int32_t square = x * x >> ROUGH_BITS;
    return x * (25728 - (square * (10520 - (square * 1177 >> ROUGH_BITS)) >> ROUGH_BITS)) >>
           ROUGH_BITS;
}

/* An offset from an item, rotated back by its angle. It is off by under 1/1,024 of its length, and
 * 2 units. */
static inline vec rough_local_point(vec offset, uint16_t angle) {
    const vec rotation = {rough_sine((uint16_t)(angle + QUARTER_TURN)), rough_sine(angle)};
    return (vec){(grz_fixed)(vec_dot(rotation, offset) >> ROUGH_BITS),
                 (grz_fixed)(vec_cross(rotation, offset) >> ROUGH_BITS)};
}

typedef struct rotated_test {
    vec centre;
    grz_fixed hit_radius, graze_radius; /* from the shape's outline */
    grz_fixed error;
    bool is_box;
    aabb box;
    /* For a box: the squares of those radii, less and plus the error. */
    int64_t limits[4];
    minkowski outline;
} rotated_test;

/* Returns false if these shapes need the exact test every time. */
bool grzi_rotated_test_start(rotated_test *out, const batch_view *view, const grz_shape *circle,
                             grz_fixed graze);

/* Whether the item could graze the circle at some angle. */
static inline bool rotated_may_reach(const rotated_test *test, const batch_item *item) {
    const vec offset = vec_sub(test->centre, item->at);
    const int64_t reach = item->size.x + test->graze_radius;
    return vec_dot(offset, offset) <= reach * reach;
}

/* For an item that may reach the circle. */
hit_class grzi_rotated_classify(rotated_test *test, const batch_item *item);

#endif
