/* Steering works between the units, in "fine" lengths with FINE_BITS more bits of fraction. Only a
 * body's positions are whole units. Each rounding here gives a mirrored input a mirrored result. */
#ifndef GRAZE_SRC_SLIDE_FINE_H
#define GRAZE_SRC_SLIDE_FINE_H

#include "base/uint128.h"
#include "geometry/contact.h"

enum { FINE_ONE = 1 << FINE_BITS };

typedef struct fine_point {
    int64_t x, y;
} fine_point;

/* value / 2^bits, with halves away from zero. */
static inline int64_t drop_bits(int64_t value, int32_t bits) {
    return (value + (INT64_C(1) << (bits - 1)) - (value < 0)) >> bits;
}

/* value * factor / UNIT, for a value of up to 62 bits. */
static inline int64_t times_unit_factor(int64_t value, int32_t factor) {
    return value / UNIT * factor + drop_bits(value % UNIT * factor, UNIT_BITS);
}

/* The cosine of the angle between two directions, times UNIT. */
static inline int32_t cosine_between(unit_vec a, unit_vec b) {
    return (int32_t)drop_bits(vec_dot(a, b), UNIT_BITS);
}

/* The fine length of a vector along a direction. */
static inline int64_t fine_along(vec v, unit_vec direction) {
    return drop_bits(vec_dot(v, direction), UNIT_BITS - FINE_BITS);
}

/* A point moved by a fine length in a direction. */
static inline fine_point fine_step(fine_point from, unit_vec direction, int64_t length) {
    return (fine_point){from.x + times_unit_factor(length, direction.x),
                        from.y + times_unit_factor(length, direction.y)};
}

static inline fine_point fine_ray(unit_vec direction, int64_t length) {
    return fine_step((fine_point){0, 0}, direction, length);
}

static inline vec nearest_whole(fine_point point) {
    return (vec){(grz_fixed)drop_bits(point.x, FINE_BITS),
                 (grz_fixed)drop_bits(point.y, FINE_BITS)};
}

/* One of the four whole points around a fine one, which are the same along an axis where it is
 * whole already. */
static inline vec whole_around(fine_point point, int32_t which) {
    return (vec){(grz_fixed)((point.x + (which & 1 ? FINE_ONE - 1 : 0)) >> FINE_BITS),
                 (grz_fixed)((point.y + (which & 2 ? FINE_ONE - 1 : 0)) >> FINE_BITS)};
}

/* The square of the fine distance to a whole point close by. */
static inline int64_t fine_miss(fine_point point, vec whole) {
    const int64_t x = (int64_t)whole.x * FINE_ONE - point.x;
    const int64_t y = (int64_t)whole.y * FINE_ONE - point.y;
    return x * x + y * y;
}

/* The whole vector nearest to so many units in a direction. */
static inline vec units_along(unit_vec direction, int64_t length) {
    return (vec){(grz_fixed)drop_bits(direction.x * length, UNIT_BITS),
                 (grz_fixed)drop_bits(direction.y * length, UNIT_BITS)};
}

/* The sign of the first lead that is not 0: a comparison by several keys in turn. */
static inline int32_t first_lead(const int64_t *leads, size_t bytes) {
    for (size_t i = 0; i < bytes / sizeof *leads; i++) {
        if (leads[i] != 0) {
            return sign64(leads[i]);
        }
    }
    return 0;
}

/* The same for a vector: the higher one leads, and then the one further left. */
static inline int64_t vec_lead(vec a, vec b) {
    return a.y != b.y ? (int64_t)b.y - a.y : (int64_t)b.x - a.x;
}

/* A quarter turn clockwise on the screen: from a normal to its surface, or from up to right. */
static inline vec quarter_right(vec v) {
    return (vec){-v.y, v.x};
}

static inline grz_fixed longer_side(vec v) {
    return max32(max32(v.x, -v.x), max32(v.y, -v.y));
}

#endif
