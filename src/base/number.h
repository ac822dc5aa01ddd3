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
    return (value < 0 ? value - divisor / 2 : value + divisor / 2) / divisor;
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

/* Rounds in a third of the instructions, or is false for a tie or a number past the limit. Both the
 * product and its truncation are exact in any rounding mode, and truncating cannot cross a tie. */
static inline bool round_quickly(grz_fixed *out, double pixels) {
    if (magnitude_bits(pixels) >= magnitude_bits(GRZ_MAX_POSITION)) {
        return false;
    }
    const int64_t fine = (int64_t)(pixels * (GRZ_ONE * 4294967296.0)) + (INT64_C(1) << 31);
    *out = (grz_fixed)(fine >> 32);
    return (uint32_t)fine != 0;
}

/* The one rounding rule. The result is FIXED_NAN, or within FIXED_HUGE of zero. */
static inline grz_fixed to_fixed(double pixels) {
    grz_fixed quick;
    if (round_quickly(&quick, pixels)) {
        return quick;
    }
    return is_nan(pixels) ? FIXED_NAN : (grz_fixed)scale_double(pixels, FIXED_BITS, 30);
}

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
static inline grz_status read_position(grz_fixed_vec *out, double x, double y) {
    *out = (grz_fixed_vec){to_fixed(x), to_fixed(y)};
    return first_error(check_range(out->x, MAX_POSITION, GRZ_ERROR_POSITION),
                       check_range(out->y, MAX_POSITION, GRZ_ERROR_POSITION));
}

static inline grz_status read_move(grz_fixed_vec *out, double dx, double dy) {
    *out = (grz_fixed_vec){to_fixed(dx), to_fixed(dy)};
    return first_error(check_range(out->x, MAX_EXTENT, GRZ_ERROR_MOVE),
                       check_range(out->y, MAX_EXTENT, GRZ_ERROR_MOVE));
}

static inline grz_status read_size(grz_fixed *out, double size, grz_fixed limit) {
    *out = to_fixed(size);
    return check_size(*out, limit);
}

/* A caller's result buffer. It may be NULL if its capacity is 0, to ask for the total alone. */
static inline grz_status check_buffer(const void *items, int32_t capacity) {
    return capacity < 0 ? GRZ_ERROR_NEGATIVE : capacity > 0 && !items ? GRZ_ERROR_NULL : GRZ_OK;
}

#endif
