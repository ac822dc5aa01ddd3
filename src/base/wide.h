/* Unsigned 128-bit integers. The square of a cross product passes 64 bits near 128 px, and not
 * every compiler has __int128. */
#ifndef GRAZE_SRC_WIDE_H
#define GRAZE_SRC_WIDE_H

#include "base/number.h"

#if defined(__SIZEOF_INT128__) && !defined(GRZ_NO_SIMD) && !defined(__wasm__) && !defined(_WIN32)
#define HAVE_INT128
__extension__ typedef unsigned __int128 native_wide;
#endif

typedef struct wide {
    uint64_t high, low;
} wide;

static inline wide wide_of(int64_t value) {
    return (wide){0, (uint64_t)value};
}

static inline wide wide_add(wide a, wide b) {
    return (wide){a.high + b.high + (a.low + b.low < a.low), a.low + b.low};
}

static inline wide wide_sub(wide a, wide b) {
    return (wide){a.high - b.high - (a.low < b.low), a.low - b.low};
}

/* By 1 to 63 bits. */
static inline wide wide_shift_up(wide a, int32_t bits) {
    return (wide){a.high << bits | a.low >> (64 - bits), a.low << bits};
}

static inline bool wide_less(wide a, wide b) {
    return a.high < b.high || (a.high == b.high && a.low < b.low);
}

static inline wide wide_multiply(uint64_t a, uint64_t b) {
#ifdef HAVE_INT128
    const native_wide product = (native_wide)a * b;
    return (wide){(uint64_t)(product >> 64), (uint64_t)product};
#else
    const uint64_t half = 0xffffffffU;
    const wide outer = {(a >> 32) * (b >> 32), (a & half) * (b & half)};
    const wide inner =
        wide_add((wide){0, (a >> 32) * (b & half)}, (wide){0, (a & half) * (b >> 32)});
    return wide_add(outer, wide_shift_up(inner, 32));
#endif
}

/* The size of a product, without its sign. */
static inline wide wide_product(int64_t a, int64_t b) {
    return wide_multiply((uint64_t)abs64(a), (uint64_t)abs64(b));
}

/* The sign of a * b - c * d. */
static inline int32_t compare_products(int64_t a, int64_t b, int64_t c, int64_t d) {
    const int32_t left_sign = sign64(a) * sign64(b);
    const int32_t right_sign = sign64(c) * sign64(d);
    if (left_sign != right_sign) {
        return left_sign > right_sign ? 1 : -1;
    }
    const wide left = wide_product(a, b);
    const wide right = wide_product(c, d);
    return left_sign * (wide_less(right, left) - wide_less(left, right));
}

/* Rounded down. A quotient that does not fit, or a divisor of 0, gives UINT64_MAX. */
uint64_t grzi_wide_divide(wide value, uint64_t divisor);

/* Rounded down, for a value below 2^127. */
uint64_t grzi_wide_root(wide value);

#endif
