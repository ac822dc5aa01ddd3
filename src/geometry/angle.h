/* Integer trigonometry. An angle is 1/65,536 of a turn, so it wraps by itself. */
#ifndef GRAZE_SRC_GEOMETRY_ANGLE_H
#define GRAZE_SRC_GEOMETRY_ANGLE_H

#include <graze/batch.h>

#include "base/vec.h"

enum { QUARTER_TURN = 1 << 14, UNIT_BITS = 30, UNIT = 1 << UNIT_BITS };

/* A direction of length UNIT. */
typedef vec unit_vec;

grz_status grzi_read_angle(uint16_t *out, double angle, grz_angle_unit unit);

/* (cos, sin), exact at quarter turns. */
unit_vec grzi_direction(uint16_t angle);

/* The direction of (x, y), which may be of any size. Exact along the axes; (0, 0) points up. */
unit_vec grzi_normalize(int64_t x, int64_t y);

/* grzi_normalize for a direction that it gave, which takes no root and no division. */
unit_vec grzi_renormalize(unit_vec direction);

/* A point rotated about (0, 0), rounded to the nearest unit. */
static inline vec vec_rotate(vec point, unit_vec rotation) {
    const int64_t x = (int64_t)point.x * rotation.x - (int64_t)point.y * rotation.y;
    const int64_t y = (int64_t)point.x * rotation.y + (int64_t)point.y * rotation.x;
    return (vec){(grz_fixed)round_shift(x, UNIT_BITS), (grz_fixed)round_shift(y, UNIT_BITS)};
}

/* `length` units along a direction. */
static inline vec unit_times(unit_vec direction, grz_fixed length) {
    return vec_rotate((vec){length, 0}, direction);
}

static inline grz_vec unit_to_doubles(unit_vec direction) {
    return (grz_vec){direction.x * (1.0 / UNIT), direction.y * (1.0 / UNIT)};
}

#endif
