/* Conversion between callers' pixels and the core's 24.8 units, and integer helpers.
 *
 * Floating-point numbers are taken apart by their bits or by exact steps, so that neither the
 * rounding mode nor -ffast-math can change a result or hide a NaN. */
#ifndef GRAZE_SRC_BASE_NUMBER_H
#define GRAZE_SRC_BASE_NUMBER_H

#include "base/bytes.h"

enum {
    FIXED_BITS = 8,
    MAX_POSITION = GRZ_MAX_POSITION * GRZ_ONE, /* 2^28 */
    MAX_EXTENT = GRZ_MAX_EXTENT * GRZ_ONE,     /* 2^22 */
    MAX_RADIUS = GRZ_MAX_RADIUS * GRZ_ONE,     /* 2^21 */
    FIXED_HUGE = 1 << 30 /* stands for every magnitude from here up, past all the limits */
};

#define FIXED_NAN INT32_MIN

static inline int32_t min32(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max32(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t clamp32(int32_t value, int32_t low, int32_t high) {
    return min32(max32(value, low), high);
}

static inline int64_t min64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t max64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t abs64(int64_t value) {
    return value < 0 ? -value : value;
}

/* -value if `which` has all bits set, and value if it has none, with no branch. */
static inline int64_t negate_if(int64_t which, int64_t value) {
    return (value ^ which) - which;
}

/* `first` if `which` has all bits set, and `second` if it has none, with no branch. */
static inline int64_t select_if(int64_t which, int64_t first, int64_t second) {
    return second ^ ((first ^ second) & which);
}

static inline int32_t sign64(int64_t value) {
    return (value > 0) - (value < 0);
}

/* The first multiple of `step` from `count` on. */
static inline int32_t round_up(int32_t count, int32_t step) {
    return (count + step - 1) / step * step;
}

static inline int64_t floor_div(int64_t value, int64_t divisor) {
    DEBUG_ASSERT(divisor > 0);
    return value / divisor - (value % divisor < 0);
}

static inline int64_t ceil_div(int64_t value, int64_t divisor) {
    DEBUG_ASSERT(divisor > 0);
    return value / divisor + (value % divisor > 0);
}

/* Halves go away from zero, so that a mirrored input gives a mirrored result. */
static inline int64_t round_div(int64_t value, int64_t divisor) {
    DEBUG_ASSERT(divisor > 0);
    return (value + negate_if(value >> 63, divisor / 2)) / divisor;
}

/* round_div by 2^bits. */
static inline int64_t round_shift(int64_t value, int32_t bits) {
    return (value + (INT64_C(1) << (bits - 1)) + (value >> 63)) >> bits;
}

/* The pixel that holds a position. Every compiler shifts negative numbers arithmetically. */
static inline int32_t floor_pixel(grz_fixed value) {
    return value >> FIXED_BITS;
}

static inline uint64_t double_bits(double value) {
    uint64_t bits;
    copy_bytes(&bits, &value, sizeof bits);
    return bits;
}

static inline double double_from_bits(uint64_t bits) {
    double value;
    copy_bytes(&value, &bits, sizeof value);
    return value;
}

/* The bits of a double without its sign. They are in the order of the magnitudes, with NaN last. */
static inline uint64_t magnitude_bits(double value) {
    return double_bits(value) << 1;
}

static inline bool is_nan(double value) {
    const uint64_t infinity = UINT64_C(0x7ff) << 53;
    return magnitude_bits(value) > infinity;
}

static inline bool is_zero(double value) {
    return magnitude_bits(value) == 0;
}

/* The least n for which the magnitude is below 2^n, as frexp gives it. Zero has the lowest. */
static inline int32_t binary_exponent(double value) {
    return (int32_t)(magnitude_bits(value) >> 53) - 1022;
}

/* value * 2^fraction_bits, rounded to nearest with ties to even. A magnitude of 2^limit_bits or
 * more, NaN included, comes out as that power with its sign. */
static inline int64_t scale_double(double value, int32_t fraction_bits, int32_t limit_bits) {
    DEBUG_ASSERT(limit_bits <= 51);
    /* By IEEE 754, the magnitude is mantissa * 2^(exponent - 1075). */
    const uint64_t bits = double_bits(value);
    const uint64_t mantissa = (bits & ((UINT64_C(1) << 52) - 1)) | UINT64_C(1) << 52;
    const int32_t exponent = (int32_t)(bits >> 52 & 0x7ff);
    const int32_t shift = clamp32(1075 - fraction_bits - exponent, 52 - limit_bits, 63);
    /* Adding just under a half rounds a tie down. Adding the lowest kept bit too makes it even. */
    const uint64_t under_half = (UINT64_C(1) << (shift - 1)) - 1;
    const uint64_t rounded = (mantissa + under_half + (mantissa >> shift & 1)) >> shift;
    const int64_t size = min64((int64_t)rounded, INT64_C(1) << limit_bits);
    return bits >> 63 ? -size : size;
}

/* Rounds and checks in a few instructions, or is false for a number at or very near a tie, and for
 * one that rounds to outside `low` to `high`. Those are within MAX_POSITION of zero.
 *
 * Adding 1.5 * 2^22 px lines the units up with fixed bits of the mantissa, and half a unit more
 * turns truncation into rounding. The sum itself may be rounded either way. That can bring it onto
 * a whole unit but not across one, and such a sum is refused. */
static inline bool round_within(grz_fixed *out, double pixels, grz_fixed low, grz_fixed high) {
    enum { SPARE_BITS = 22 };
    const double shift = 6291456.0;
    const uint64_t sum = double_bits(pixels + (shift + 0.5 / GRZ_ONE));
    const uint64_t units = (sum >> SPARE_BITS) - (double_bits(shift) >> SPARE_BITS);
    *out = (grz_fixed)units;
    return LIKELY(units - (uint64_t)low <= (uint64_t)(high - low)) &&
           LIKELY((sum & ((1U << SPARE_BITS) - 1)) != 0);
}

static inline bool round_quickly(grz_fixed *out, double pixels) {
    return round_within(out, pixels, -MAX_POSITION, MAX_POSITION);
}

/* The one rounding rule. The result is FIXED_NAN, or within FIXED_HUGE of zero. */
static inline grz_fixed to_fixed(double pixels) {
    grz_fixed quick;
    if (round_quickly(&quick, pixels)) {
        return quick;
    }
    return is_nan(pixels) ? FIXED_NAN : (grz_fixed)scale_double(pixels, FIXED_BITS, 30);
}

/* to_fixed out of line, for the rare number that round_within refuses. */
grz_fixed grzi_round_slowly(double pixels) COLD;

static inline double to_pixels(grz_fixed value) {
    return value * (1.0 / GRZ_ONE);
}

/* Whether -limit <= value <= limit, by one comparison. */
static inline bool in_range(int32_t value, int32_t limit) {
    return (uint32_t)value + (uint32_t)limit <= 2 * (uint32_t)limit;
}

static inline grz_status check_range(grz_fixed value, grz_fixed limit, grz_status error) {
    return in_range(value, limit) ? GRZ_OK : value == FIXED_NAN ? GRZ_ERROR_NAN : error;
}

/* A width, height or radius, up to `limit`. */
static inline grz_status check_size(grz_fixed size, grz_fixed limit) {
    return size < 0 && size != FIXED_NAN ? GRZ_ERROR_NEGATIVE
                                         : check_range(size, limit, GRZ_ERROR_EXTENT);
}

static inline grz_status first_error(grz_status a, grz_status b) {
    return a != GRZ_OK ? a : b;
}

/* The readers below round a caller's numbers and check them. They always write their output. */
static inline grz_status read_offset(grz_fixed *out, double pixels, grz_fixed limit,
                                     grz_status error) {
    if (round_within(out, pixels, -limit, limit)) {
        return GRZ_OK;
    }
    *out = grzi_round_slowly(pixels);
    return check_range(*out, limit, error);
}

static inline grz_status read_position(grz_fixed_vec *out, double x, double y) {
    return first_error(read_offset(&out->x, x, MAX_POSITION, GRZ_ERROR_POSITION),
                       read_offset(&out->y, y, MAX_POSITION, GRZ_ERROR_POSITION));
}

static inline grz_status read_move(grz_fixed_vec *out, double dx, double dy) {
    return first_error(read_offset(&out->x, dx, MAX_EXTENT, GRZ_ERROR_MOVE),
                       read_offset(&out->y, dy, MAX_EXTENT, GRZ_ERROR_MOVE));
}

static inline grz_status read_size(grz_fixed *out, double size, grz_fixed limit) {
    if (round_within(out, size, 0, min32(limit, MAX_POSITION))) {
        return GRZ_OK;
    }
    *out = grzi_round_slowly(size);
    return check_size(*out, limit);
}

/* A caller's result buffer. It may be NULL if its capacity is 0, to ask for the total alone. */
static inline grz_status check_buffer(const void *items, int32_t capacity) {
    return capacity < 0 ? GRZ_ERROR_NEGATIVE : capacity > 0 && !items ? GRZ_ERROR_NULL : GRZ_OK;
}

#endif
