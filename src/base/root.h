/* Integer square roots, rounded down.
 *
 * Where the CPU has an instruction for it, a double gives the root to within a step or so, and the
 * remainder corrects that in integers. So no rounding mode or compiler flag changes the answer. */
#ifndef GRAZE_SRC_BASE_ROOT_H
#define GRAZE_SRC_BASE_ROOT_H

#include "base/uint128.h"

/* sqrt() is in libm, and so is what a compiler's builtin calls to set errno. */
#ifndef GRZ_NO_SIMD
#if defined(__x86_64__) && defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <emmintrin.h>
#define HARDWARE_SQRT(value)                                                                       \
    ((value) = _mm_cvtsd_f64(_mm_sqrt_sd(_mm_set_sd(value), _mm_set_sd(value))))
#elif defined(__aarch64__) && defined(HAVE_GNU_C)
#define HARDWARE_SQRT(value) __asm__("fsqrt %d0, %d0" : "+w"(value))
#elif defined(__wasm__)
#define HARDWARE_SQRT(value) ((value) = __builtin_sqrt(value))
#endif
#endif

/* The root of value * 4^fraction_bits, which is below 2^104. */
static inline uint64_t fixed_sqrt(int64_t value, int32_t fraction_bits) {
    DEBUG_ASSERT(value >= 0 && fraction_bits < 32 &&
                 bit_length((uint64_t)value) + 2 * fraction_bits <= 104);
#ifdef HARDWARE_SQRT
    double estimate = (double)value;
    HARDWARE_SQRT(estimate);
    int64_t root = (int64_t)(estimate * (double)(INT64_C(1) << fraction_bits));
    /* The squares may wrap, but what is left between them is small. */
    int64_t left =
        (int64_t)(((uint64_t)value << 2 * fraction_bits) - (uint64_t)root * (uint64_t)root);
    for (; UNLIKELY(left < 0); root--) {
        left += 2 * root - 1;
    }
    for (; UNLIKELY(left > 2 * root); root++) {
        left -= 2 * root + 1;
    }
    return (uint64_t)root;
#else
    return grzi_uint128_sqrt(uint128_multiply((uint64_t)value, UINT64_C(1) << 2 * fraction_bits));
#endif
}

#endif
