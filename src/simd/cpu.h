/* Which vector instructions this build has, and which of them this CPU runs.
 *
 * Define GRZ_NO_AVX512 to stop at AVX2, GRZ_NO_AVX2 to keep to the baseline of the target, or
 * GRZ_NO_SIMD for plain C alone. GRZ_VECTOR_HEADER names a file with the operations of simd.h under
 * the prefix custom_, which is how the tests run the kernels at another width. */
#ifndef GRAZE_SRC_SIMD_CPU_H
#define GRAZE_SRC_SIMD_CPU_H

#include "base/bytes.h"

#if defined(GRZ_VECTOR_HEADER)
#define BASELINE_NAME "custom"
#elif defined(GRZ_NO_SIMD)
#define BASELINE_NAME "portable"
#elif defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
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

#if defined(HAVE_SSE2) && (defined(HAVE_GNU_C) || defined(_MSC_VER)) && !defined(GRZ_NO_AVX2)
#define HAVE_AVX2
#endif

/* Older compilers lack some of AVX-512's intrinsics, or build them wrongly for Windows. */
#if defined(__clang__)
#define COMPILER_KNOWS_AVX512 (__clang_major__ >= 11)
#elif defined(__GNUC__)
#define COMPILER_KNOWS_AVX512 (__GNUC__ >= 9)
#elif defined(_MSC_VER)
#define COMPILER_KNOWS_AVX512 (_MSC_VER >= 1920)
#endif

#if defined(HAVE_AVX2) && (defined(__x86_64__) || defined(_M_X64)) && !defined(GRZ_NO_AVX512)
#if COMPILER_KNOWS_AVX512
#define HAVE_AVX512
#endif
#endif

/* On Windows, gcc keeps wide vectors on a stack that it aligns to only 16 (its bug 54412). Have
 * the assembler use the moves that take any alignment, which are as fast. */
#if defined(HAVE_AVX2) && defined(_WIN32) && defined(__GNUC__) && !defined(__clang__)
__asm__(".ifndef .Lgraze_unaligned\n.set .Lgraze_unaligned, 1\n"
        ".macro vmovdqa operands:vararg\nvmovdqu \\operands\n.endm\n"
        ".macro vmovdqa32 operands:vararg\nvmovdqu32 \\operands\n.endm\n"
        ".macro vmovdqa64 operands:vararg\nvmovdqu64 \\operands\n.endm\n"
        ".macro vmovaps operands:vararg\nvmovups \\operands\n.endm\n"
        ".macro vmovapd operands:vararg\nvmovupd \\operands\n.endm\n"
        ".endif");
#endif

#ifdef HAVE_AVX2

typedef enum cpu_level { CPU_NOT_ASKED, CPU_BASELINE, CPU_AVX2, CPU_AVX512 } cpu_level;

/* The core's only mutable global: a cpu_level. Asking the CPU takes microseconds in a virtual
 * machine, so the answer is kept. Threads that find it unset each ask, and store the same value;
 * nothing else depends on the store, so relaxed atomics are enough. */
extern int32_t grzi_cpu_level;

#ifdef HAVE_GNU_C
#define load_relaxed(from) __atomic_load_n(from, __ATOMIC_RELAXED)
#define store_relaxed(to, value) __atomic_store_n(to, value, __ATOMIC_RELAXED)
#else
/* MSVC makes an aligned volatile access atomic on x86. */
#define load_relaxed(from) (*(const volatile int32_t *)(from))
#define store_relaxed(to, value) (*(volatile int32_t *)(to) = (value))
#endif

/* Asks the CPU, and keeps the answer. */
cpu_level grzi_ask_cpu(void);

static inline bool cpu_reaches(cpu_level wanted) {
    const int32_t level = load_relaxed(&grzi_cpu_level);
    return level >= (int32_t)wanted ||
           (UNLIKELY(level == CPU_NOT_ASKED) && grzi_ask_cpu() >= wanted);
}

#define cpu_has_avx2() cpu_reaches(CPU_AVX2)
#else
#define cpu_has_avx2() false
#endif

#ifdef HAVE_AVX512
#define cpu_has_avx512() cpu_reaches(CPU_AVX512)
#else
#define cpu_has_avx512() false
#endif

#endif
