/* Unit vectors in integers: normals, and rotations by their cosine and sine.
 *
 * Rounding is the same in all four quadrants. So a hot path works on "sizes", the absolute values
 * of x and y, and puts the signs back at the end. */
#ifndef GRAZE_SRC_GEOMETRY_UNIT_H
#define GRAZE_SRC_GEOMETRY_UNIT_H

#include "base/root.h"
#include "base/vec.h"

enum { UNIT_BITS = 30, UNIT = 1 << UNIT_BITS };

/* A direction of length UNIT. */
typedef vec unit_vec;

/* A caller's direction, of any length, as two integers. False if it is zero or NaN.
 *
 * They have `fraction_bits`, unless the greater would then overflow, or be too short to hold an
 * angle. Both are scaled alike, so the direction stays the same. */
static inline bool scale_direction(int64_t *x, int64_t *y, grz_vec direction,
                                   int32_t fraction_bits) {
    /* With more than MOST_FRACTION, scale_double would not make 0 of a zero. */
    enum { FEWEST_BITS = 21, MOST_BITS = 51, MOST_FRACTION = 1000 };
    const int32_t whole_bits = max32(binary_exponent(direction.x), binary_exponent(direction.y));
    const int32_t bits = min32(
        clamp32(fraction_bits, FEWEST_BITS - whole_bits, MOST_BITS - whole_bits), MOST_FRACTION);
    *x = scale_double(direction.x, bits, MOST_BITS);
    *y = scale_double(direction.y, bits, MOST_BITS);
    return !is_nan(direction.x) && !is_nan(direction.y) && (*x | *y) != 0;
}

/* How far two sizes, not both zero, must shift left for the greater to fill 31 bits. */
static inline int32_t stretch_of(int64_t x, int64_t y) {
    return 31 - bit_length((uint64_t)(x | y | 1));
}

static inline vec stretched(int64_t x, int64_t y) {
    const int32_t to_top = 33 + stretch_of(x, y);
    return (vec){(int32_t)((uint64_t)x << to_top >> 33), (int32_t)((uint64_t)y << to_top >> 33)};
}

static inline vec with_signs(vec sizes, int64_t x, int64_t y) {
    return (vec){(int32_t)negate_if(x >> 63, sizes.x), (int32_t)negate_if(y >> 63, sizes.y)};
}

static inline int64_t share_of_unit(int64_t part, uint64_t length) {
    return (int64_t)((((uint64_t)part << UNIT_BITS) + length / 2) / length);
}

/* grzi_normalize for two sizes, not both zero. */
ALWAYS_INLINE unit_vec normalize_sizes(int64_t x, int64_t y) {
    const vec v = stretched(x, y);
    const uint64_t length = fixed_sqrt(vec_dot(v, v), 0);
    return (vec){(int32_t)share_of_unit(v.x, length), (int32_t)share_of_unit(v.y, length)};
}

/* The direction of (x, y), which may be of any size. Exact along the axes; (0, 0) points up. */
unit_vec grzi_normalize(int64_t x, int64_t y);

/* share_of_unit(2 * part, 2 * UNIT + excess), which is `part` give or take one. */
static inline int32_t corrected_share(int64_t part, int64_t excess) {
    const int64_t length = 2 * (int64_t)UNIT + excess;
    const int64_t left = length / 2 - part * excess;
    return (int32_t)(part + (left >= length) - (left < 0));
}

/* grzi_normalize for the sizes of a direction that it gave, which takes no root and no division. */
ALWAYS_INLINE unit_vec renormalized(unit_vec sizes) {
    /* Stretched, it is twice as long, and that length is 2^31 and a small excess. */
    const int64_t surplus = 4 * (vec_dot(sizes, sizes) - (int64_t)UNIT * UNIT);
    const int64_t most = surplus >> 32;
    const int64_t excess = most - ((int64_t)(uint32_t)surplus < most * most);
    if (UNLIKELY((sizes.x | sizes.y) >= UNIT || !in_range((int32_t)excess, 2))) {
        return grzi_normalize(sizes.x, sizes.y);
    }
    return (vec){corrected_share(sizes.x, excess), corrected_share(sizes.y, excess)};
}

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

/* The same where nothing is negative, which needs no signs to round. */
static inline vec sizes_times(unit_vec sizes, int64_t length) {
    return (vec){(grz_fixed)((sizes.x * length + UNIT / 2) >> UNIT_BITS),
                 (grz_fixed)((sizes.y * length + UNIT / 2) >> UNIT_BITS)};
}

static inline grz_vec unit_to_doubles(unit_vec direction) {
    return (grz_vec){direction.x * (1.0 / UNIT), direction.y * (1.0 / UNIT)};
}

#endif
