/* Unsigned 128-bit integers. The square of a cross product passes 64 bits near 128 px, and not
 * every compiler has __int128. */
#ifndef GRAZE_SRC_BASE_UINT128_H
#define GRAZE_SRC_BASE_UINT128_H

#include "base/number.h"

#if defined(__SIZEOF_INT128__) && !defined(GRZ_NO_SIMD) && !defined(__wasm__) && !defined(_WIN32)
#define HAVE_INT128
__extension__ typedef unsigned __int128 native_uint128;
#endif

typedef struct uint128 {
    uint64_t high, low;
} uint128;

static inline uint128 uint128_of(int64_t value) {
    DEBUG_ASSERT(value >= 0);
    return (uint128){0, (uint64_t)value};
}

static inline uint128 uint128_add(uint128 a, uint128 b) {
    return (uint128){a.high + b.high + (a.low + b.low < a.low), a.low + b.low};
}

static inline uint128 uint128_sub(uint128 a, uint128 b) {
    return (uint128){a.high - b.high - (a.low < b.low), a.low - b.low};
}

static inline uint128 uint128_shift_left(uint128 a, int32_t bits) {
    DEBUG_ASSERT(bits > 0 && bits < 64);
    return (uint128){a.high << bits | a.low >> (64 - bits), a.low << bits};
}

static inline bool uint128_less(uint128 a, uint128 b) {
    return (a.high < b.high) | ((a.high == b.high) & (a.low < b.low));
}

static inline uint128 uint128_multiply(uint64_t a, uint64_t b) {
#ifdef HAVE_INT128
    const native_uint128 product = (native_uint128)a * b;
    return (uint128){(uint64_t)(product >> 64), (uint64_t)product};
#else
    /* Long multiplication, with two digits of 32 bits. */
    const uint64_t half = 0xffffffffU;
    const uint128 outer = {(a >> 32) * (b >> 32), (a & half) * (b & half)};
    const uint128 inner =
        uint128_add((uint128){0, (a >> 32) * (b & half)}, (uint128){0, (a & half) * (b >> 32)});
    return uint128_add(outer, uint128_shift_left(inner, 32));
#endif
}

/* |a * b| */
static inline uint128 abs_product(int64_t a, int64_t b) {
    return uint128_multiply((uint64_t)abs64(a), (uint64_t)abs64(b));
}

/* The sign of a * b - c * d. */
static inline int32_t compare_products(int64_t a, int64_t b, int64_t c, int64_t d) {
    const int32_t left_sign = sign64(a) * sign64(b);
    const int32_t right_sign = sign64(c) * sign64(d);
    if (left_sign != right_sign) {
        return left_sign > right_sign ? 1 : -1;
    }
    const uint128 left = abs_product(a, b);
    const uint128 right = abs_product(c, d);
    return left_sign * (uint128_less(right, left) - uint128_less(left, right));
}

/* Rounded down. A quotient that does not fit, or a divisor of 0, gives UINT64_MAX. */
uint64_t grzi_uint128_divide(uint128 value, uint64_t divisor);

/* The same for value * 2^bits, with no call where that fits 64 bits. The divisor is above 0. */
static inline uint64_t scaled_quotient(int64_t value, int32_t bits, uint64_t divisor) {
    const uint128 scaled = uint128_shift_left(uint128_of(value), bits);
    return scaled.high ? grzi_uint128_divide(scaled, divisor) : scaled.low / divisor;
}

/* Rounded down, for a value below 2^127. */
uint64_t grzi_uint128_sqrt(uint128 value);

#endif
