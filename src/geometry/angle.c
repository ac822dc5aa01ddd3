#include "geometry/angle.h"

#include "base/uint128.h"

enum { ANGLE_FRACTION_BITS = 24, ANGLE_LIMIT_BITS = 48 };

grz_status grzi_read_angle(uint16_t *out, double angle, grz_angle_unit unit) {
    /* The turns in one degree, one radian and one turn, times 2^62. */
    static const uint64_t turns_in[] = {UINT64_C(12810238940076078), UINT64_C(733972625820500307),
                                        UINT64_C(1) << 62};
    const int64_t scaled = scale_double(angle, ANGLE_FRACTION_BITS, ANGLE_LIMIT_BITS);
    *out = 0;
    if ((uint32_t)unit > GRZ_TURNS) {
        return GRZ_ERROR_OPTION;
    }
    if (abs64(scaled) >> ANGLE_LIMIT_BITS) {
        return is_nan(angle) ? GRZ_ERROR_NAN : GRZ_ERROR_ANGLE;
    }
    /* The product has 24 + 62 bits of fraction, so its high half has 22, of which 16 are kept. */
    const uint64_t steps =
        (uint128_multiply((uint64_t)abs64(scaled), turns_in[unit]).high + 32) >> 6;
    *out = (uint16_t)(scaled < 0 ? 0 - steps : steps);
    return GRZ_OK;
}

/* The Taylor series, by Horner's rule.
 *
 * 1 - x^2 / (n (n + 1)) * (1 - x^2 / ((n + 2) (n + 3)) * ...): with n = 1 the series of cos x, and
 * with n = 2 that of sin x / x. Up to an eighth of a turn, five terms leave an error of 2^-30. */
static int64_t taylor(int64_t x, int32_t first) {
    const int64_t square = x * x >> UNIT_BITS;
    int64_t sum = UNIT;
    for (int32_t n = first + 8; n >= first; n -= 2) {
        sum = UNIT - (int32_t)(square * sum >> UNIT_BITS) / (n * (n + 1));
    }
    return sum;
}

unit_vec grzi_direction(uint16_t angle) {
    static const int64_t half_pi = 1686629713; /* times UNIT */
    const int32_t within = angle % QUARTER_TURN;
    const int64_t radians = min32(within, QUARTER_TURN - within) * half_pi / QUARTER_TURN;
    const int32_t sine = (int32_t)(radians * taylor(radians, 2) >> UNIT_BITS);
    const int32_t cosine = 2 * within == QUARTER_TURN ? sine : (int32_t)taylor(radians, 1);

    unit_vec direction = 2 * within < QUARTER_TURN ? (vec){cosine, sine} : (vec){sine, cosine};
    for (int32_t quarter = 0; quarter < angle / QUARTER_TURN; quarter++) {
        direction = (vec){-direction.y, direction.x};
    }
    return direction;
}

/* (x, y) scaled until its longer side fills 31 bits. */
static vec stretched(int64_t x, int64_t y) {
    const int32_t spare = 31 - bit_length((uint64_t)max64(abs64(x), abs64(y)));
    const int64_t factor = INT64_C(1) << (spare < 0 ? -spare : spare);
    return spare < 0 ? (vec){(int32_t)(x / factor), (int32_t)(y / factor)}
                     : (vec){(int32_t)(x * factor), (int32_t)(y * factor)};
}

unit_vec grzi_normalize(int64_t x, int64_t y) {
    if (x == 0 || y == 0) {
        return x == y ? (vec){0, -UNIT} : (vec){sign64(x) * UNIT, sign64(y) * UNIT};
    }
    const vec v = stretched(x, y);
    const int64_t length = (int64_t)grzi_uint128_sqrt(uint128_of(vec_dot(v, v)));
    return (vec){(int32_t)round_div((int64_t)v.x * UNIT, length),
                 (int32_t)round_div((int64_t)v.y * UNIT, length)};
}

grz_vec grz_direction(double degrees) {
    uint16_t angle;
    if (grzi_read_angle(&angle, degrees, GRZ_DEGREES) != GRZ_OK) {
        return (grz_vec){0, 0};
    }
    return unit_to_doubles(grzi_direction(angle));
}

double grz_angle(double dx, double dy) {
    const int64_t x = scale_double(dx, 28, 51);
    const int64_t y = scale_double(dy, 28, 51);
    if (is_nan(dx) || is_nan(dy) || (x == 0 && y == 0)) {
        return 0;
    }
    /* Binary search for the last step that the target has reached, then take the nearer of it and
     * the next. */
    const vec target = stretched(x, y);
    uint16_t angle = y < 0 || (y == 0 && x < 0) ? 2 * QUARTER_TURN : 0;
    for (uint16_t step = QUARTER_TURN; step > 0; step /= 2) {
        if (vec_cross(grzi_direction((uint16_t)(angle + step)), target) >= 0) {
            angle = (uint16_t)(angle + step);
        }
    }
    const uint16_t next = (uint16_t)(angle + 1);
    const bool past_half =
        vec_cross(grzi_direction(angle), target) > vec_cross(target, grzi_direction(next));
    return (past_half ? next : angle) * (90.0 / QUARTER_TURN);
}
