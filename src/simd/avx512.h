/* The operations of simd.h in AVX-512: sixteen lanes. Those on structs are in avx512_structs.h. */
#ifndef GRAZE_SRC_SIMD_AVX512_H
#define GRAZE_SRC_SIMD_AVX512_H

#include "simd/avx2.h"

/* As in avx2.h. */
#if defined(__clang__) && defined(_MSC_VER)
/* clang-format off */
#include <avx512fintrin.h>
#include <avx512vlintrin.h>
#include <avx512bwintrin.h>
#include <avx512dqintrin.h>
#include <avx512vbmi2intrin.h>
/* clang-format on */
#endif

/* Clang 18 to 21 have a feature for the full width, which zig cc turns off unless it is named. */
#if defined(__clang__) && __clang_major__ >= 18 && __clang_major__ <= 21 &&                        \
    !defined(__apple_build_version__)
#define FULL_WIDTH_FEATURE ",evex512"
#else
#define FULL_WIDTH_FEATURE ""
#endif

#ifdef HAVE_GNU_C
#define AVX512_TARGET                                                                              \
    __attribute__((target("avx2,fma,bmi,bmi2,lzcnt,popcnt,"                                        \
                          "avx512f,avx512vl,avx512bw,avx512dq,avx512vbmi2" FULL_WIDTH_FEATURE)))
#else
#define AVX512_TARGET
#endif
#define AVX512_INLINE VECTOR_INLINE AVX512_TARGET

typedef __m512i avx512_vint;
typedef __m512i avx512_vshort;
typedef struct {
    __m512d low, high;
} avx512_vdouble;
enum { avx512_lanes = 16 };

AVX512_INLINE __m512i avx512_splat(int32_t value) {
    return _mm512_set1_epi32(value);
}

AVX512_INLINE __m512i avx512_ramp(void) {
    return _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

AVX512_INLINE __m512i avx512_join(__m256i low, __m256i high) {
    return _mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}

AVX512_INLINE __m512i avx512_load(const void *from) {
    return _mm512_loadu_si512(from);
}

AVX512_INLINE __m512i avx512_load_spaced(const uint8_t *from, size_t stride) {
    return avx512_join(avx2_load_spaced(from, stride), avx2_load_spaced(from + 8 * stride, stride));
}

AVX512_INLINE void avx512_load_pairs(const uint8_t *from, size_t stride, __m512i *a, __m512i *b) {
    __m256i low[2];
    __m256i high[2];
    avx2_load_pairs(from, stride, &low[0], &low[1]);
    avx2_load_pairs(from + 8 * stride, stride, &high[0], &high[1]);
    *a = avx512_join(low[0], high[0]);
    *b = avx512_join(low[1], high[1]);
}

AVX512_INLINE void avx512_store(void *to, __m512i a) {
    _mm512_storeu_si512(to, a);
}

/* In halves, since the caller's memory is seldom aligned to a whole vector. */
AVX512_INLINE void avx512_store_pairs(void *to, __m512i a, __m512i b) {
    avx2_store_pairs(to, _mm512_castsi512_si256(a), _mm512_castsi512_si256(b));
    avx2_store_pairs((uint8_t *)to + 64, _mm512_extracti64x4_epi64(a, 1),
                     _mm512_extracti64x4_epi64(b, 1));
}

AVX512_INLINE __m512i avx512_add(__m512i a, __m512i b) {
    return _mm512_add_epi32(a, b);
}

AVX512_INLINE __m512i avx512_sub(__m512i a, __m512i b) {
    return _mm512_sub_epi32(a, b);
}

AVX512_INLINE __m512i avx512_mul(__m512i a, __m512i b) {
    return _mm512_mullo_epi32(a, b);
}

AVX512_INLINE __m512i avx512_and(__m512i a, __m512i b) {
    return _mm512_and_si512(a, b);
}

AVX512_INLINE __m512i avx512_or(__m512i a, __m512i b) {
    return _mm512_or_si512(a, b);
}

AVX512_INLINE __m512i avx512_xor(__m512i a, __m512i b) {
    return _mm512_xor_si512(a, b);
}

AVX512_INLINE __m512i avx512_and_not(__m512i a, __m512i b) {
    return _mm512_andnot_si512(b, a);
}

AVX512_INLINE __m512i avx512_shift_left(__m512i a, int32_t by) {
    return _mm512_sllv_epi32(a, avx512_splat(by));
}

AVX512_INLINE __m512i avx512_shift_right(__m512i a, int32_t by) {
    return _mm512_srav_epi32(a, avx512_splat(by));
}

AVX512_INLINE __m512i avx512_shift_right_unsigned(__m512i a, int32_t by) {
    return _mm512_srlv_epi32(a, avx512_splat(by));
}

AVX512_INLINE __m512i avx512_shift_pair(__m512i low, __m512i high, int32_t by) {
    return _mm512_shrdv_epi32(low, high, avx512_splat(by));
}

AVX512_INLINE __m512i avx512_reverse(__m512i a) {
    return _mm512_permutexvar_epi32(avx512_sub(avx512_splat(15), avx512_ramp()), a);
}

AVX512_INLINE __m512i avx512_greater(__m512i a, __m512i b) {
    return _mm512_movm_epi32(_mm512_cmpgt_epi32_mask(a, b));
}

AVX512_INLINE __m512i avx512_equal(__m512i a, __m512i b) {
    return _mm512_movm_epi32(_mm512_cmpeq_epi32_mask(a, b));
}

AVX512_INLINE __m512i avx512_select(__m512i mask, __m512i a, __m512i b) {
    return _mm512_ternarylogic_epi32(mask, a, b, 0xca); /* the truth table of mask ? a : b */
}

AVX512_INLINE __m512i avx512_min(__m512i a, __m512i b) {
    return _mm512_min_epi32(a, b);
}

AVX512_INLINE __m512i avx512_max(__m512i a, __m512i b) {
    return _mm512_max_epi32(a, b);
}

AVX512_INLINE __m512i avx512_abs(__m512i a) {
    return _mm512_abs_epi32(a);
}

AVX512_INLINE __m512i avx512_square(__m512i a) {
    return _mm512_madd_epi16(a, a);
}

AVX512_INLINE __m512i avx512_length_squared(__m512i x, __m512i y) {
    const __m512i order =
        _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15));
    const __m512i pairs = _mm512_shuffle_epi8(_mm512_packs_epi32(x, y), order);
    return _mm512_madd_epi16(pairs, pairs);
}

AVX512_INLINE __m512i avx512_float_add(__m512i a, __m512i b) {
    return _mm512_castps_si512(_mm512_add_ps(_mm512_castsi512_ps(a), _mm512_castsi512_ps(b)));
}

AVX512_INLINE __m512i avx512_float_sub(__m512i a, __m512i b) {
    return _mm512_castps_si512(_mm512_sub_ps(_mm512_castsi512_ps(a), _mm512_castsi512_ps(b)));
}

AVX512_INLINE __m512i avx512_float_mul(__m512i a, __m512i b) {
    return _mm512_castps_si512(_mm512_mul_ps(_mm512_castsi512_ps(a), _mm512_castsi512_ps(b)));
}

AVX512_INLINE __m512i avx512_float_sub_square(__m512i a, __m512i b) {
    const __m512 root = _mm512_castsi512_ps(b);
    return _mm512_castps_si512(_mm512_fnmadd_ps(root, root, _mm512_castsi512_ps(a)));
}

AVX512_INLINE __m512i avx512_float_from_int(__m512i a) {
    return _mm512_castps_si512(_mm512_cvtepi32_ps(a));
}

AVX512_INLINE __m256i avx512_eight_doubles(const uint8_t *from, size_t stride) {
    return stride == sizeof(double) ? _mm256_castps_si256(_mm512_cvtpd_ps(_mm512_loadu_pd(from)))
                                    : avx2_float_load_doubles(from, stride);
}

AVX512_INLINE __m512i avx512_float_load_doubles(const uint8_t *from, size_t stride) {
    return avx512_join(avx512_eight_doubles(from, stride),
                       avx512_eight_doubles(from + 8 * stride, stride));
}

AVX512_INLINE avx512_vdouble avx512_double_splat(double value) {
    return (avx512_vdouble){_mm512_set1_pd(value), _mm512_set1_pd(value)};
}

AVX512_INLINE avx512_vdouble avx512_double_load(const uint8_t *from) {
    return (avx512_vdouble){_mm512_loadu_pd(from), _mm512_loadu_pd(from + 64)};
}

AVX512_INLINE avx512_vdouble avx512_double_load_spaced(const uint8_t *from, size_t stride) {
    const avx2_vdouble low = avx2_double_load_spaced(from, stride);
    const avx2_vdouble high = avx2_double_load_spaced(from + 8 * stride, stride);
    return (avx512_vdouble){_mm512_insertf64x4(_mm512_castpd256_pd512(low.low), low.high, 1),
                            _mm512_insertf64x4(_mm512_castpd256_pd512(high.low), high.high, 1)};
}

AVX512_INLINE avx512_vdouble avx512_double_add(avx512_vdouble a, avx512_vdouble b) {
    return (avx512_vdouble){_mm512_add_pd(a.low, b.low), _mm512_add_pd(a.high, b.high)};
}

AVX512_INLINE avx512_vdouble avx512_double_sub(avx512_vdouble a, avx512_vdouble b) {
    return (avx512_vdouble){_mm512_sub_pd(a.low, b.low), _mm512_sub_pd(a.high, b.high)};
}

AVX512_INLINE avx512_vdouble avx512_double_mul(avx512_vdouble a, avx512_vdouble b) {
    return (avx512_vdouble){_mm512_mul_pd(a.low, b.low), _mm512_mul_pd(a.high, b.high)};
}

AVX512_INLINE avx512_vdouble avx512_double_sub_square(avx512_vdouble a, avx512_vdouble b) {
    return (avx512_vdouble){_mm512_fnmadd_pd(b.low, b.low, a.low),
                            _mm512_fnmadd_pd(b.high, b.high, a.high)};
}

AVX512_INLINE __m512i avx512_double_high_words(avx512_vdouble a) {
    const __m512i odd =
        _mm512_setr_epi32(1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
    return _mm512_permutex2var_epi32(_mm512_castpd_si512(a.low), odd, _mm512_castpd_si512(a.high));
}

AVX512_INLINE __m512i avx512_double_round(avx512_vdouble a) {
    return avx512_join(
        _mm512_cvt_roundpd_epi32(a.low, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC),
        _mm512_cvt_roundpd_epi32(a.high, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC));
}

AVX512_INLINE __m512i avx512_round_float(__m512i bits) {
    return _mm512_cvt_roundps_epi32(_mm512_castsi512_ps(bits),
                                    _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

AVX512_INLINE uint32_t avx512_signs(__m512i a) {
    return _mm512_movepi32_mask(a);
}

AVX512_INLINE bool avx512_any(__m512i a) {
    return _mm512_test_epi32_mask(a, a) != 0;
}

AVX512_INLINE __m512i avx512_narrow(__m512i a, __m512i b) {
    return _mm512_packs_epi32(a, b);
}

AVX512_INLINE __m512i avx512_short_gap(__m512i a, uint16_t half) {
    return _mm512_subs_epu16(_mm512_abs_epi16(a), _mm512_set1_epi16((int16_t)half));
}

AVX512_INLINE __m512i avx512_short_max(__m512i a, __m512i b) {
    return _mm512_max_epi16(a, b);
}

AVX512_INLINE __m512i avx512_short_sub(__m512i a, __m512i b) {
    return _mm512_sub_epi16(a, b);
}

AVX512_INLINE uint64_t avx512_short_signs(__m512i a, __m512i b) {
    const __m512i order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    return _mm512_movepi8_mask(_mm512_permutexvar_epi32(order, _mm512_packs_epi16(a, b)));
}

/* In two steps, since compressing straight to memory is very slow on Zen 4. */
AVX512_INLINE void avx512_store_kept(int32_t *to, __m512i a, uint32_t bits) {
    avx512_store(to, _mm512_mask_compress_epi32(a, (__mmask16)bits, a));
}

AVX512_INLINE __m512i avx512_gather_spaced(const uint8_t *from, size_t stride,
                                           const int32_t *indices) {
#if defined(__OPTIMIZE__) || !defined(__GNUC__) /* at -O0, gcc's own macro trips -Wconversion */
    if (stride == sizeof(int32_t)) {
        return _mm512_i32gather_epi32(avx512_load(indices), from, sizeof(int32_t));
    }
#endif
    return avx512_join(avx2_gather_spaced(from, stride, indices),
                       avx2_gather_spaced(from, stride, indices + 8));
}

AVX512_INLINE __m512i avx512_four_rows(const four_ints *table, const int32_t *indices) {
    __m512i rows = _mm512_castsi128_si512(sse2_load(&table[(uint16_t)indices[0]]));
    rows = _mm512_inserti32x4(rows, sse2_load(&table[(uint16_t)indices[4]]), 1);
    rows = _mm512_inserti32x4(rows, sse2_load(&table[(uint16_t)indices[8]]), 2);
    return _mm512_inserti32x4(rows, sse2_load(&table[(uint16_t)indices[12]]), 3);
}

AVX512_INLINE void avx512_gather_fours(__m512i out[4], const four_ints *table,
                                       const int32_t *indices) {
    const __m512i rows[] = {avx512_four_rows(table, indices), avx512_four_rows(table, indices + 1),
                            avx512_four_rows(table, indices + 2),
                            avx512_four_rows(table, indices + 3)};
    const __m512i front[] = {_mm512_unpacklo_epi32(rows[0], rows[1]),
                             _mm512_unpacklo_epi32(rows[2], rows[3])};
    const __m512i back[] = {_mm512_unpackhi_epi32(rows[0], rows[1]),
                            _mm512_unpackhi_epi32(rows[2], rows[3])};
    out[0] = _mm512_unpacklo_epi64(front[0], front[1]);
    out[1] = _mm512_unpackhi_epi64(front[0], front[1]);
    out[2] = _mm512_unpacklo_epi64(back[0], back[1]);
    out[3] = _mm512_unpackhi_epi64(back[0], back[1]);
}

AVX512_INLINE __m512i avx512_pick(__m512i low, __m512i high, __m512i indices) {
    return _mm512_permutex2var_epi32(low, indices, high);
}

AVX512_INLINE int32_t avx512_greatest(__m512i a) {
    return _mm512_reduce_max_epi32(a);
}

AVX512_INLINE int32_t avx512_sum(__m512i a) {
    return avx2_sum(avx2_add(_mm512_castsi512_si256(a), _mm512_extracti64x4_epi64(a, 1)));
}

AVX512_INLINE int32_t avx512_count_lanes(uint32_t bits) {
    return avx2_count_lanes(bits);
}

#endif
