/* Integer trigonometry. An angle is 1/65,536 of a turn, so it wraps by itself. */
#ifndef GRAZE_SRC_GEOMETRY_ANGLE_H
#define GRAZE_SRC_GEOMETRY_ANGLE_H

#include <graze/batch.h>

#include "geometry/unit.h"

enum { QUARTER_BITS = 14, QUARTER_TURN = 1 << QUARTER_BITS };
enum { HALF_PI = 1686629713 }; /* times UNIT */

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

#endif
