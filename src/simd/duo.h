/* Two lanes of 64 bits, for a single query that does the same to x and y, or to both of its shapes.
 * Unlike a kernel's vector it has that width on every CPU, and needs no choice at run time. */
#ifndef GRAZE_SRC_SIMD_DUO_H
#define GRAZE_SRC_SIMD_DUO_H

#include "base/vec.h"
#include "simd/cpu.h"

#if defined(HAVE_SSE2) && (defined(__x86_64__) || defined(_M_X64))
#include <emmintrin.h>

#define DUO(name) sse2_duo_##name
typedef __m128i duo;

ALWAYS_INLINE duo sse2_duo_of(int64_t first, int64_t second) {
    return _mm_set_epi64x(second, first);
}

ALWAYS_INLINE duo sse2_duo_add(duo a, duo b) {
    return _mm_add_epi64(a, b);
}

ALWAYS_INLINE duo sse2_duo_add_halves(duo a, duo b) {
    return _mm_add_epi32(a, b);
}

ALWAYS_INLINE duo sse2_duo_sub(duo a, duo b) {
    return _mm_sub_epi64(a, b);
}

ALWAYS_INLINE duo sse2_duo_multiply(duo a, duo b) {
    return _mm_mul_epu32(a, b);
}

ALWAYS_INLINE duo sse2_duo_and(duo a, duo b) {
    return _mm_and_si128(a, b);
}

ALWAYS_INLINE duo sse2_duo_or(duo a, duo b) {
    return _mm_or_si128(a, b);
}

ALWAYS_INLINE duo sse2_duo_xor(duo a, duo b) {
    return _mm_xor_si128(a, b);
}

ALWAYS_INLINE duo sse2_duo_shift_left(duo a, int32_t bits) {
    return _mm_slli_epi64(a, bits);
}

ALWAYS_INLINE duo sse2_duo_shift_right(duo a, int32_t bits) {
    return _mm_srli_epi64(a, bits);
}

ALWAYS_INLINE duo sse2_duo_swap(duo a) {
    return _mm_shuffle_epi32(a, 0x4e);
}

ALWAYS_INLINE bool sse2_duo_any(duo a) {
    return _mm_cvtsi128_si64(_mm_or_si128(a, sse2_duo_swap(a))) != 0;
}

ALWAYS_INLINE void sse2_duo_scale(grz_vec *out, duo a, double scale) {
    const __m128d scaled = _mm_mul_pd(_mm_cvtepi32_pd(_mm_shuffle_epi32(a, 8)), _mm_set1_pd(scale));
    copy_bytes(out, &scaled, sizeof *out);
}
#else
#define DUO(name) portable_duo_##name
typedef struct duo {
    uint64_t first, second;
} duo;

ALWAYS_INLINE duo portable_duo_of(int64_t first, int64_t second) {
    return (duo){(uint64_t)first, (uint64_t)second};
}

ALWAYS_INLINE duo portable_duo_add(duo a, duo b) {
    return (duo){a.first + b.first, a.second + b.second};
}

ALWAYS_INLINE duo portable_duo_add_halves(duo a, duo b) {
    const uint64_t tops = on_both_axes(1U << 31); /* added without a carry */
    return (duo){((a.first & ~tops) + (b.first & ~tops)) ^ ((a.first ^ b.first) & tops),
                 ((a.second & ~tops) + (b.second & ~tops)) ^ ((a.second ^ b.second) & tops)};
}

ALWAYS_INLINE duo portable_duo_sub(duo a, duo b) {
    return (duo){a.first - b.first, a.second - b.second};
}

ALWAYS_INLINE duo portable_duo_multiply(duo a, duo b) {
    return (duo){a.first * b.first, a.second * b.second};
}

ALWAYS_INLINE duo portable_duo_and(duo a, duo b) {
    return (duo){a.first & b.first, a.second & b.second};
}

ALWAYS_INLINE duo portable_duo_or(duo a, duo b) {
    return (duo){a.first | b.first, a.second | b.second};
}

ALWAYS_INLINE duo portable_duo_xor(duo a, duo b) {
    return (duo){a.first ^ b.first, a.second ^ b.second};
}

ALWAYS_INLINE duo portable_duo_shift_left(duo a, int32_t bits) {
    return (duo){a.first << bits, a.second << bits};
}

ALWAYS_INLINE duo portable_duo_shift_right(duo a, int32_t bits) {
    return (duo){a.first >> bits, a.second >> bits};
}

ALWAYS_INLINE duo portable_duo_swap(duo a) {
    return (duo){a.second, a.first};
}

ALWAYS_INLINE bool portable_duo_any(duo a) {
    return (a.first | a.second) != 0;
}

ALWAYS_INLINE void portable_duo_scale(grz_vec *out, duo a, double scale) {
    *out = (grz_vec){(int32_t)a.first * scale, (int32_t)a.second * scale};
}
#endif

/* Arithmetic wraps. */
#define duo_of DUO(of)
#define duo_add DUO(add)
#define duo_add_halves DUO(add_halves) /* as four lanes of 32 bits */
#define duo_sub DUO(sub)
#define duo_multiply DUO(multiply) /* of lanes from 0 to UINT32_MAX */
#define duo_and DUO(and)
#define duo_or DUO(or)
#define duo_xor DUO(xor)
#define duo_shift_left DUO(shift_left)
#define duo_shift_right DUO(shift_right) /* brings in zeros */
#define duo_swap DUO(swap)
#define duo_any DUO(any)     /* whether any bit is set */
#define duo_scale DUO(scale) /* to doubles, from lanes that fit an int32_t */

ALWAYS_INLINE duo duo_splat(int64_t value) {
    return duo_of(value, value);
}

ALWAYS_INLINE duo duo_of_vec(vec a) {
    return duo_of(a.x, a.y);
}

ALWAYS_INLINE duo duo_negate_if(duo which, duo a) {
    return duo_sub(duo_xor(a, which), which);
}

#endif
