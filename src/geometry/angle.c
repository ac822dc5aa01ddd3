#include "geometry/angle.h"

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
    *out = (uint16_t)negate_if(scaled >> 63, (int64_t)steps);
    return GRZ_OK;
}

/* The Taylor series, by Horner's rule.
 *
 * 1 - x^2 / (n (n + 1)) * (1 - x^2 / ((n + 2) (n + 3)) * ...): with n = 1 the series of cos x, and
 * with n = 2 that of sin x / x. Up to an eighth of a turn, five terms leave an error of 2^-30. */
ALWAYS_INLINE uint64_t taylor(uint64_t x, uint32_t first) {
    const uint64_t square = x * x >> UNIT_BITS;
    uint64_t sum = UNIT;
    for (uint32_t terms = 5; terms > 0; terms--) {
        const uint32_t n = first + 2 * (terms - 1);
        sum = UNIT - (uint32_t)(square * sum >> UNIT_BITS) / (n * (n + 1));
    }
    return sum;
}

unit_vec grzi_direction(uint16_t angle) {
    const int32_t within = angle % QUARTER_TURN;
    const uint64_t radians =
        (uint64_t)min32(within, QUARTER_TURN - within) * HALF_PI / QUARTER_TURN;
    const int64_t sine = (int64_t)(radians * taylor(radians, 2) >> UNIT_BITS);
    const int64_t cosine = 2 * within == QUARTER_TURN ? sine : (int64_t)taylor(radians, 1);

    /* The other seven octants are mirror images. Branches on them could not be predicted. */
    const int64_t steep = -((angle + QUARTER_TURN / 2) / QUARTER_TURN % 2);
    const int64_t leftward = -((angle + QUARTER_TURN) / (2 * QUARTER_TURN) % 2);
    const int64_t upward = -(angle / (2 * QUARTER_TURN));
    return (vec){(int32_t)negate_if(leftward, select_if(steep, sine, cosine)),
                 (int32_t)negate_if(upward, select_if(steep, cosine, sine))};
}

grz_vec grz_direction(double degrees) {
    uint16_t angle;
    if (grzi_read_angle(&angle, degrees, GRZ_DEGREES) != GRZ_OK) {
        return (grz_vec){0, 0};
    }
    return unit_to_doubles(grzi_direction(angle));
}

/* To within a step, by Hastings' polynomial for the arctangent in the first octant. */
static uint16_t estimate_angle(vec v) {
    const int64_t one = 1 << 16;
    /* In sixteenths of a step, from the ninth power down. */
    static const int32_t coefficients[] = {3477, -14208, 30063, -55122, 166864};
    const int64_t across = abs64(v.x);
    const int64_t down = abs64(v.y);
    const int64_t tangent = across < down ? across * one / down : down * one / across;
    int64_t sum = 0;
    for (size_t i = 0; i < sizeof coefficients / sizeof *coefficients; i++) {
        sum = sum * (tangent * tangent / one) / one + coefficients[i];
    }
    int64_t sixteenths = sum * tangent / one;
    sixteenths = across < down ? (int64_t)16 * QUARTER_TURN - sixteenths : sixteenths;
    sixteenths = v.x < 0 ? (int64_t)32 * QUARTER_TURN - sixteenths : sixteenths;
    return (uint16_t)((v.y < 0 ? (int64_t)64 * QUARTER_TURN - sixteenths : sixteenths) / 16);
}

double grz_angle(double dx, double dy) {
    enum { DIRECTION_BITS = 28 };
    int64_t x;
    int64_t y;
    if (!scale_direction(&x, &y, (grz_vec){dx, dy}, DIRECTION_BITS)) {
        return 0;
    }
    /* Find the two steps that the target lies between, and take the nearer. */
    const vec target = with_signs(stretched(abs64(x), abs64(y)), x, y);
    uint16_t angle = estimate_angle(target);
    int64_t past = vec_cross(grzi_direction(angle), target);
    int64_t short_of = vec_cross(target, grzi_direction((uint16_t)(angle + 1)));
    while (past < 0) {
        short_of = -past;
        past = vec_cross(grzi_direction(--angle), target);
    }
    while (short_of <= 0) {
        past = -short_of;
        short_of = vec_cross(target, grzi_direction((uint16_t)(++angle + 1)));
    }
    return (uint16_t)(angle + (past > short_of)) * (90.0 / QUARTER_TURN);
}
