/* Integer trigonometry. An angle is 1/65,536 of a turn, so it wraps by itself. */
#ifndef GRAZE_SRC_GEOMETRY_ANGLE_H
#define GRAZE_SRC_GEOMETRY_ANGLE_H

#include <graze/batch.h>

#include "base/root.h"
#include "base/vec.h"

enum { QUARTER_TURN = 1 << 14, UNIT_BITS = 30, UNIT = 1 << UNIT_BITS };

/* A direction of length UNIT. */
typedef vec unit_vec;

grz_status grzi_read_angle(uint16_t *out, double angle, grz_angle_unit unit);

/* grzi_read_angle for degrees, in the manner of round_within. The product is off by far less than
 * 2^-12 of a step, so it is false for an angle that near to a tie, and for a huge one. */
static inline bool round_degrees_quickly(uint16_t *out, double degrees) {
    enum { SPARE_BITS = 20, MARGIN = 1 << (SPARE_BITS - 12) };
    const double shift = 6442450944.0; /* 1.5 * 2^32 */
    const uint64_t sum = double_bits(degrees * (QUARTER_TURN / 90.0) + (shift + 0.5)) + MARGIN;
    *out = (uint16_t)(sum >> SPARE_BITS);
    return sum >> 52 == double_bits(shift) >> 52 && (sum & ((1U << SPARE_BITS) - 1)) >= 2 * MARGIN;
}

/* (cos, sin), exact at quarter turns. */
unit_vec grzi_direction(uint16_t angle);

/* How far two sizes, not both zero, must shift left for the greater to fill 31 bits. */
static inline int32_t stretch_of(int64_t x, int64_t y) {
    return 31 - bit_length((uint64_t)(x | y));
}

static inline vec stretched(int64_t x, int64_t y) {
    const int32_t to_top = 33 + stretch_of(x, y);
    return (vec){(int32_t)((uint64_t)x << to_top >> 33), (int32_t)((uint64_t)y << to_top >> 33)};
}

static inline vec with_signs(vec sizes, int64_t x, int64_t y) {
    return (vec){(int32_t)negate_if(x >> 63, sizes.x), (int32_t)negate_if(y >> 63, sizes.y)};
}

static inline int32_t share_of_unit(int32_t part, uint64_t length) {
    return (int32_t)((((uint64_t)part << UNIT_BITS) + length / 2) / length);
}

typedef struct polar_form {
    unit_vec direction;
    uint64_t length; /* once stretched */
} polar_form;

/* Of two sizes, not both zero. */
ALWAYS_INLINE polar_form to_polar(int64_t x, int64_t y) {
    const vec v = stretched(x, y);
    const uint64_t length = fixed_sqrt(vec_dot(v, v), 0);
    return (polar_form){{share_of_unit(v.x, length), share_of_unit(v.y, length)}, length};
}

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
