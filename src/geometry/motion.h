/* A shape in motion and its first contact, in units. */
#ifndef GRAZE_SRC_GEOMETRY_MOTION_H
#define GRAZE_SRC_GEOMETRY_MOTION_H

#include <graze/sweep.h>

#include "geometry/angle.h"
#include "geometry/shape.h"

enum { TIME_BITS = 30, TIME_END = 1 << TIME_BITS };

/* Times are rounded down, so contacts of one instant can differ by this much. */
enum { SAME_INSTANT = 2 };

/* Units: room for the rounding of a stop. */
enum { PATH_SLACK = 4 };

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
    return (vec){(grz_fixed)round_shift((int64_t)by.x * time, TIME_BITS),
                 (grz_fixed)round_shift((int64_t)by.y * time, TIME_BITS)};
}

/* The true stop seldom falls on whole units. If the nearest is not free, this tries the next one
 * out, and then goes back along the path in growing steps. */
ALWAYS_INLINE void back_off_until(bool (*is_free)(const void *context, vec travel),
                                  const void *context, vec by, impact *hit) {
    vec travel = hit->travel;
    for (int64_t back = 0; back < hit->time;) {
        if (is_free(context, travel)) {
            hit->travel = travel;
            return;
        }
        travel = vec_add(travel, unit_times(hit->normal, 1));
        if (LIKELY(is_free(context, travel))) {
            hit->travel = travel;
            return;
        }
        back = 2 * back + TIME_END / max64(1, max64(abs64(by.x), abs64(by.y)));
        travel = travel_until(by, (int32_t)max64(hit->time - back, 0));
    }
    hit->travel = (vec){0, 0};
}

/* All that a mover which is not empty covers, with its margin. */
static inline aabb motion_bounds(const motion *move) {
    return aabb_swept(aabb_grow(shape_bounds(move->mover), move->margin), move->by);
}

/* Whether a convex mover is near enough to a shape, after a travel, for its stop to matter. */
static inline bool stop_nears(const motion *move, vec travel, const grz_shape *shape) {
    const aabb end = aabb_shift(shape_bounds(move->mover), travel);
    return aabb_touch(shape_bounds(shape), aabb_grow(end, move->margin + PATH_SLACK));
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
