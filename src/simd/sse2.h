/* The operations of simd.h in SSE2: four lanes. */
#ifndef GRAZE_SRC_SIMD_SSE2_H
#define GRAZE_SRC_SIMD_SSE2_H

#include <emmintrin.h>

#include "simd/scalar.h"

typedef __m128i sse2_vint;
typedef __m128i sse2_vshort;
typedef struct {
    __m128d low, high;
} sse2_vdouble;
enum { sse2_lanes = 4 };

ALWAYS_INLINE __m128i sse2_splat(int32_t value) {
    return _mm_set1_epi32(value);
}

ALWAYS_INLINE __m128i sse2_ramp(void) {
    return _mm_setr_epi32(0, 1, 2, 3);
}

ALWAYS_INLINE __m128i sse2_load(const void *from) {
    return _mm_loadu_si128(from);
}

ALWAYS_INLINE __m128i sse2_load_spaced(const uint8_t *from, size_t stride) {
    from = fresh_pointer(from);
    return _mm_setr_epi32(load_int32(from), load_int32(from + stride),
                          load_int32(from + 2 * stride), load_int32(from + 3 * stride));
}

ALWAYS_INLINE void sse2_store(void *to, __m128i a) {
    _mm_storeu_si128(to, a);
}

ALWAYS_INLINE void sse2_store_pairs(void *to, __m128i a, __m128i b) {
    sse2_store(to, _mm_unpacklo_epi32(a, b));
    sse2_store((uint8_t *)to + 16, _mm_unpackhi_epi32(a, b));
}

ALWAYS_INLINE __m128i sse2_add(__m128i a, __m128i b) {
    return _mm_add_epi32(a, b);
}

ALWAYS_INLINE __m128i sse2_sub(__m128i a, __m128i b) {
    return _mm_sub_epi32(a, b);
}

ALWAYS_INLINE __m128i sse2_mul(__m128i a, __m128i b) {
    const __m128i even = _mm_mul_epu32(a, b);
    const __m128i odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    return _mm_unpacklo_epi32(_mm_shuffle_epi32(even, 8), _mm_shuffle_epi32(odd, 8));
}

ALWAYS_INLINE __m128i sse2_and(__m128i a, __m128i b) {
    return _mm_and_si128(a, b);
}

ALWAYS_INLINE __m128i sse2_or(__m128i a, __m128i b) {
    return _mm_or_si128(a, b);
}

ALWAYS_INLINE __m128i sse2_xor(__m128i a, __m128i b) {
    return _mm_xor_si128(a, b);
}

ALWAYS_INLINE __m128i sse2_and_not(__m128i a, __m128i b) {
    return _mm_andnot_si128(b, a);
}

ALWAYS_INLINE __m128i sse2_shift_left(__m128i a, int32_t by) {
    return _mm_slli_epi32(a, by);
}

ALWAYS_INLINE __m128i sse2_shift_right(__m128i a, int32_t by) {
    return _mm_srai_epi32(a, by);
}

ALWAYS_INLINE __m128i sse2_shift_right_unsigned(__m128i a, int32_t by) {
    return _mm_srli_epi32(a, by);
}

ALWAYS_INLINE __m128i sse2_shift_pair(__m128i low, __m128i high, int32_t by) {
    return _mm_or_si128(_mm_srli_epi32(low, by), _mm_slli_epi32(high, 32 - by));
}

ALWAYS_INLINE __m128i sse2_reverse(__m128i a) {
    return _mm_shuffle_epi32(a, 0x1b);
}

ALWAYS_INLINE __m128i sse2_greater(__m128i a, __m128i b) {
    return _mm_cmpgt_epi32(a, b);
}

ALWAYS_INLINE __m128i sse2_equal(__m128i a, __m128i b) {
    return _mm_cmpeq_epi32(a, b);
}

ALWAYS_INLINE __m128i sse2_select(__m128i mask, __m128i a, __m128i b) {
    return _mm_or_si128(_mm_and_si128(mask, a), _mm_andnot_si128(mask, b));
}

ALWAYS_INLINE __m128i sse2_min(__m128i a, __m128i b) {
    return sse2_select(sse2_greater(a, b), b, a);
}

ALWAYS_INLINE __m128i sse2_max(__m128i a, __m128i b) {
    return sse2_select(sse2_greater(a, b), a, b);
}

ALWAYS_INLINE __m128i sse2_abs(__m128i a) {
    const __m128i sign = _mm_srai_epi32(a, 31);
    return _mm_sub_epi32(_mm_xor_si128(a, sign), sign);
}

ALWAYS_INLINE __m128i sse2_square(__m128i a) {
    return _mm_madd_epi16(a, a);
}

ALWAYS_INLINE __m128i sse2_length_squared(__m128i x, __m128i y) {
    const __m128i pairs = _mm_packs_epi32(_mm_unpacklo_epi32(x, y), _mm_unpackhi_epi32(x, y));
    return _mm_madd_epi16(pairs, pairs);
}

ALWAYS_INLINE __m128i sse2_float_add(__m128i a, __m128i b) {
    return _mm_castps_si128(_mm_add_ps(_mm_castsi128_ps(a), _mm_castsi128_ps(b)));
}

ALWAYS_INLINE __m128i sse2_float_sub(__m128i a, __m128i b) {
    return _mm_castps_si128(_mm_sub_ps(_mm_castsi128_ps(a), _mm_castsi128_ps(b)));
}

ALWAYS_INLINE __m128i sse2_float_mul(__m128i a, __m128i b) {
    return _mm_castps_si128(_mm_mul_ps(_mm_castsi128_ps(a), _mm_castsi128_ps(b)));
}

ALWAYS_INLINE __m128i sse2_float_sub_square(__m128i a, __m128i b) {
    return sse2_float_sub(a, sse2_float_mul(b, b));
}

ALWAYS_INLINE __m128i sse2_float_from_int(__m128i a) {
    return _mm_castps_si128(_mm_cvtepi32_ps(a));
}

ALWAYS_INLINE __m128d sse2_two_doubles(const uint8_t *from, size_t stride) {
    return stride == sizeof(double) ? _mm_castsi128_pd(sse2_load(from))
                                    : _mm_setr_pd(load_double(from), load_double(from + stride));
}

ALWAYS_INLINE __m128i sse2_float_load_doubles(const uint8_t *from, size_t stride) {
    return _mm_castps_si128(
        _mm_movelh_ps(_mm_cvtpd_ps(sse2_two_doubles(from, stride)),
                      _mm_cvtpd_ps(sse2_two_doubles(from + 2 * stride, stride))));
}

ALWAYS_INLINE sse2_vdouble sse2_double_splat(double value) {
    return (sse2_vdouble){_mm_set1_pd(value), _mm_set1_pd(value)};
}

ALWAYS_INLINE sse2_vdouble sse2_double_load(const uint8_t *from) {
    return (sse2_vdouble){_mm_castsi128_pd(sse2_load(from)),
                          _mm_castsi128_pd(sse2_load(from + 16))};
}

ALWAYS_INLINE sse2_vdouble sse2_double_load_spaced(const uint8_t *from, size_t stride) {
    return (sse2_vdouble){sse2_two_doubles(from, stride),
                          sse2_two_doubles(from + 2 * stride, stride)};
}

ALWAYS_INLINE sse2_vdouble sse2_double_add(sse2_vdouble a, sse2_vdouble b) {
    return (sse2_vdouble){_mm_add_pd(a.low, b.low), _mm_add_pd(a.high, b.high)};
}

ALWAYS_INLINE sse2_vdouble sse2_double_sub(sse2_vdouble a, sse2_vdouble b) {
    return (sse2_vdouble){_mm_sub_pd(a.low, b.low), _mm_sub_pd(a.high, b.high)};
}

ALWAYS_INLINE sse2_vdouble sse2_double_mul(sse2_vdouble a, sse2_vdouble b) {
    return (sse2_vdouble){_mm_mul_pd(a.low, b.low), _mm_mul_pd(a.high, b.high)};
}

ALWAYS_INLINE sse2_vdouble sse2_double_sub_square(sse2_vdouble a, sse2_vdouble b) {
    return sse2_double_sub(a, sse2_double_mul(b, b));
}

ALWAYS_INLINE __m128i sse2_double_high_words(sse2_vdouble a) {
    return _mm_castps_si128(_mm_shuffle_ps(_mm_castpd_ps(a.low), _mm_castpd_ps(a.high), 0xdd));
}

ALWAYS_INLINE __m128i sse2_round_float(__m128i bits) {
    /* SSE2's own rounding follows a mode that the game may have changed. These steps are exact. */
    const __m128 size = _mm_castsi128_ps(_mm_and_si128(bits, sse2_splat(INT32_MAX)));
    const __m128i whole = _mm_cvttps_epi32(size);
    const __m128i rest = _mm_castps_si128(_mm_sub_ps(size, _mm_cvtepi32_ps(whole)));
    const __m128i odd = _mm_and_si128(whole, sse2_splat(1));
    const __m128i up = sse2_greater(sse2_add(rest, odd), sse2_splat(FLOAT_BITS_OF_POWER(-1)));
    const __m128i sign = _mm_srai_epi32(bits, 31);
    return sse2_sub(_mm_xor_si128(sse2_sub(whole, up), sign), sign);
}

ALWAYS_INLINE __m128d sse2_twice_the_size(__m128d a) {
    const __m128d size = _mm_and_pd(a, _mm_castsi128_pd(_mm_set1_epi64x(INT64_MAX)));
    return _mm_add_pd(size, size);
}

/* It counts whole halves, which is exact. An odd count rounds up, unless nothing was left over and
 * the result would be odd. */
ALWAYS_INLINE __m128i sse2_double_round(sse2_vdouble a) {
    const sse2_vdouble twice = {sse2_twice_the_size(a.low), sse2_twice_the_size(a.high)};
    const __m128i low = _mm_cvttpd_epi32(twice.low);
    const __m128i high = _mm_cvttpd_epi32(twice.high);
    const __m128i halves = _mm_unpacklo_epi64(low, high);
    const __m128i left_over =
        sse2_double_high_words((sse2_vdouble){_mm_cmplt_pd(_mm_cvtepi32_pd(low), twice.low),
                                              _mm_cmplt_pd(_mm_cvtepi32_pd(high), twice.high)});
    const __m128i up = sse2_and(sse2_or(left_over, _mm_srli_epi32(halves, 1)), sse2_splat(1));
    const __m128i size = _mm_srli_epi32(sse2_add(halves, up), 1);
    const __m128i sign = _mm_srai_epi32(sse2_double_high_words(a), 31);
    return sse2_sub(_mm_xor_si128(size, sign), sign);
}

ALWAYS_INLINE uint32_t sse2_signs(__m128i a) {
    return (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(a));
}

ALWAYS_INLINE bool sse2_any(__m128i a) {
    return _mm_movemask_epi8(_mm_cmpeq_epi32(a, _mm_setzero_si128())) != 0xffff;
}

ALWAYS_INLINE void sse2_load_pairs(const uint8_t *from, size_t stride, __m128i *a, __m128i *b) {
    from = fresh_pointer(from);
    const __m128 low =
        _mm_castsi128_ps(_mm_set_epi64x(load_int64(from + stride), load_int64(from)));
    const __m128 high = _mm_castsi128_ps(
        _mm_set_epi64x(load_int64(from + 3 * stride), load_int64(from + 2 * stride)));
    *a = _mm_castps_si128(_mm_shuffle_ps(low, high, 0x88));
    *b = _mm_castps_si128(_mm_shuffle_ps(low, high, 0xdd));
}

ALWAYS_INLINE __m128i sse2_narrow(__m128i a, __m128i b) {
    return _mm_packs_epi32(a, b);
}

ALWAYS_INLINE __m128i sse2_short_gap(__m128i a, uint16_t half) {
    const __m128i size = _mm_max_epi16(a, _mm_sub_epi16(_mm_setzero_si128(), a));
    return _mm_subs_epu16(size, _mm_set1_epi16((int16_t)half));
}

ALWAYS_INLINE __m128i sse2_short_max(__m128i a, __m128i b) {
    return _mm_max_epi16(a, b);
}

ALWAYS_INLINE __m128i sse2_short_sub(__m128i a, __m128i b) {
    return _mm_sub_epi16(a, b);
}

ALWAYS_INLINE uint64_t sse2_short_signs(__m128i a, __m128i b) {
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(a, b));
}

#endif
