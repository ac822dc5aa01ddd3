/* A shape in motion and its first contact, in units. */
#ifndef GRAZE_SRC_GEOMETRY_MOTION_H
#define GRAZE_SRC_GEOMETRY_MOTION_H

#include <graze/sweep.h>

#include "geometry/angle.h"
#include "geometry/shape.h"

enum { TIME_BITS = 30, TIME_END = 1 << TIME_BITS };

typedef struct motion {
    const grz_shape *mover;
    vec by;
    grz_fixed margin; /* if above 0, coming within this distance is a hit */
    bool ignore_leaving;
} motion;

typedef struct impact {
    int32_t time; /* from 0 to TIME_END, rounded down */
    unit_vec normal;
    vec point;
    vec travel;
} impact;

static inline double time_to_double(int32_t time) {
    return time * (1.0 / TIME_END);
}

static inline vec travel_until(vec by, int32_t time) {
    return (vec){(grz_fixed)round_div((int64_t)by.x * time, TIME_END),
                 (grz_fixed)round_div((int64_t)by.y * time, TIME_END)};
}

/* All that a mover which is not empty covers, with its margin. */
static inline aabb motion_bounds(const motion *move) {
    return aabb_swept(aabb_grow(shape_bounds(move->mover), move->margin), move->by);
}

/* Checks a caller's sweep, and sets `result` to a miss. */
grz_status grzi_motion_read(motion *out, const grz_shape *mover, double dx, double dy,
                            const grz_sweep_options *options, grz_impact *result);

/* A miss as the caller sees it. After an error the mover may be NULL or malformed, and `travel` is
 * NULL: it goes nowhere. */
void grzi_miss_report(grz_impact *out, const grz_shape *mover, const vec *travel);

/* A hit as the caller sees it. */
void grzi_impact_report(grz_impact *out, const motion *move, const impact *hit, int32_t index);

#endif
