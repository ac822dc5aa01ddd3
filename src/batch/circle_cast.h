/* Two circles in motion, which are a ray against the sum of their radii. The ray goes from (0, 0)
 * to `by`. The answers are those of the general cast, bit for bit. */
#ifndef GRAZE_SRC_BATCH_CIRCLE_CAST_H
#define GRAZE_SRC_BATCH_CIRCLE_CAST_H

#include "geometry/cast.h"

/* A ray reaches a circle if either end is inside it, or if the point of its line that is closest to
 * the centre is inside and between the ends. No CPU could guess the answer, so nothing branches. */
ALWAYS_INLINE bool ray_reaches_circle(vec by, vec centre, int64_t radius) {
    const int64_t outside = vec_dot(centre, centre) - radius * radius;
    const int64_t ahead = vec_dot(centre, by);
    const int64_t speed = vec_dot(by, by);
    const int64_t aside = vec_cross(centre, by);
    const bool wide =
        uint128_sub(abs_product(radius * radius, speed), abs_product(aside, aside)).high >> 63;
    const bool between = (-ahead & (ahead - speed)) < 0;
    return (min64(outside, outside - 2 * ahead + speed) <= 0) | (between & !wide);
}

/* When a ray that reaches a circle first does: the lesser root of their quadratic. */
ALWAYS_INLINE int32_t ray_circle_time(vec by, vec centre, int64_t radius) {
    const int64_t aside = vec_cross(centre, by);
    const int64_t speed = vec_dot(by, by);
    const uint128 square =
        uint128_sub(abs_product(radius * radius, speed), abs_product(aside, aside));
    return vec_dot(centre, centre) <= radius * radius
               ? 0
               : min32(grzi_closing_time(vec_dot(centre, by), square, speed), TIME_END);
}

#endif
