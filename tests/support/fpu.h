/* The states that a game may leave the FPU in: each rounding mode, with and without flush-to-zero.
 */
#ifndef TESTS_SUPPORT_FPU_H
#define TESTS_SUPPORT_FPU_H

#include <fenv.h>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

#include "support/testing.h"

static inline void flush_to_zero(bool on) {
#if defined(__SSE2__)
    const uint32_t results_and_inputs = 0x8040;
    _mm_setcsr(on ? _mm_getcsr() | results_and_inputs : _mm_getcsr() & ~results_and_inputs);
#elif defined(__aarch64__)
    const uint64_t flush = 1 << 24;
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(on ? control | flush : control & ~flush));
#else
    (void)on;
#endif
}

enum { FPU_STATES = 8 };

/* State 0 is the usual one. */
static inline void set_fpu(int32_t fpu_state) {
    static const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    assert_int_equal(fesetround(modes[fpu_state % 4]), 0);
    flush_to_zero(fpu_state >= 4);
}

#endif
