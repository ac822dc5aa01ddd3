/* Which vector instructions this build has, and which of them this CPU runs.
 *
 * Define GRZ_NO_AVX2 to keep to the baseline of the target, or GRZ_NO_SIMD for plain C alone. */
#ifndef GRAZE_SRC_SIMD_CPU_H
#define GRAZE_SRC_SIMD_CPU_H

#include <graze/base.h>

#if defined(GRZ_NO_SIMD)
#define BASELINE_NAME "portable"
#elif defined(__SSE2__) || defined(_M_X64)
#define HAVE_SSE2
#define BASELINE_NAME "sse2"
#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#define HAVE_NEON
#define BASELINE_NAME "neon"
#elif defined(__wasm_simd128__)
#define HAVE_WASM_SIMD
#define BASELINE_NAME "wasm"
#else
#define BASELINE_NAME "portable"
#endif

#if defined(HAVE_SSE2) && defined(__GNUC__) && !defined(GRZ_NO_AVX2)
#define HAVE_AVX2
#endif

/* On Windows, gcc keeps 32-byte vectors on a stack that it aligns to only 16 (its bug 54412). Have
 * the assembler use the moves that take any alignment, which are as fast. */
#if defined(HAVE_AVX2) && defined(_WIN32) && !defined(__clang__)
__asm__(".ifndef .Lgraze_unaligned\n.set .Lgraze_unaligned, 1\n"
        ".macro vmovdqa operands:vararg\nvmovdqu \\operands\n.endm\n"
        ".macro vmovaps operands:vararg\nvmovups \\operands\n.endm\n"
        ".macro vmovapd operands:vararg\nvmovupd \\operands\n.endm\n"
        ".endif");
#endif

/* The compiler's runtime has asked the CPU before main, so this is one load and no state of ours.
 */
static inline bool cpu_has_avx2(void) {
#ifdef HAVE_AVX2
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

#endif
