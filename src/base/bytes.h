/* Memory, bits and hints to the compiler. With gcc or clang, the core builds freestanding. */
#ifndef GRAZE_SRC_BASE_BYTES_H
#define GRAZE_SRC_BASE_BYTES_H

#include <graze/base.h>

#include "base/debug.h"

/* In its cl mode, clang has gcc's builtins and attributes but does not say so. */
#if defined(__GNUC__) || defined(__clang__)
#define HAVE_GNU_C
#endif

#ifdef HAVE_GNU_C
#define copy_bytes __builtin_memcpy
#define fill_bytes __builtin_memset
#define prefetch_bytes __builtin_prefetch
#define NEVER_INLINE __attribute__((noinline))
#define COLD __attribute__((cold, noinline))
#define LIKELY(condition) __builtin_expect(condition, 1)
#define UNLIKELY(condition) __builtin_expect(condition, 0)
#else
#include <string.h>
#define copy_bytes memcpy
#define fill_bytes memset
#define prefetch_bytes(at) ((void)(at))
#define NEVER_INLINE
#define COLD
#define LIKELY(condition) (condition)
#define UNLIKELY(condition) (condition)
#endif

/* MSVC knows the C99 keyword only with a flag. */
#ifdef _MSC_VER
#define RESTRICT __restrict
#else
#define RESTRICT restrict
#endif

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif

/* Forcing it on a debug build would only make the kernels huge, and slow to compile. */
#if defined(HAVE_GNU_C) && defined(__OPTIMIZE__) && !defined(SANITIZED)
#define VECTOR_INLINE static inline __attribute__((always_inline))
#else
#define VECTOR_INLINE static inline
#endif

/* A build for size forces it on the kernels alone. */
#ifdef __OPTIMIZE_SIZE__
#define ALWAYS_INLINE static inline
#else
#define ALWAYS_INLINE VECTOR_INLINE
#endif

/* Population count, by adding up fields of 2, 4 and 8 bits side by side. */
static inline int32_t count_bits(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555U;
    bits = (bits & 0x33333333U) + (bits >> 2 & 0x33333333U);
    return (int32_t)(((bits + (bits >> 4)) & 0x0f0f0f0fU) * 0x01010101U >> 24);
}

/* The place of the lowest set bit. */
static inline int32_t lowest_bit(uint32_t bits) {
    DEBUG_ASSERT(bits != 0);
#ifdef HAVE_GNU_C
    return __builtin_ctz(bits);
#else
    return count_bits(~bits & (bits - 1));
#endif
}

/* How many bits it takes to write a number: 0 for 0. */
static inline int32_t bit_length(uint64_t value) {
#ifdef HAVE_GNU_C
    return value ? 64 - __builtin_clzll(value) : 0;
#else
    int32_t length = 0;
    for (; value; value >>= 1) {
        length++;
    }
    return length;
#endif
}

/* The first address at or after `memory` that is a multiple of `alignment`, a power of two. */
static inline void *align_up(void *memory, size_t alignment) {
    return (uint8_t *)memory + ((0 - (uintptr_t)memory) & (alignment - 1));
}

static inline bool same_text(const char *a, const char *b) {
    if (!a || !b) {
        return false;
    }
    while (*a && *a == *b) {
        a++;
        b++;
    }
    return *a == *b;
}

#endif
