/* The operations of simd.h in AVX2: eight lanes. */
#ifndef GRAZE_SRC_SIMD_AVX2_H
#define GRAZE_SRC_SIMD_AVX2_H

#include <immintrin.h>

/* In its cl mode, clang leaves out of immintrin.h what no flag has turned on. */
#if defined(__clang__) && defined(_MSC_VER)
/* clang-format off */
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <fmaintrin.h>
/* clang-format on */
#endif

#include "simd/sse2.h"

/* MSVC takes any intrinsic in any function. */
#ifdef HAVE_GNU_C
#define AVX2_TARGET __attribute__((target("avx2,fma,bmi,bmi2,lzcnt,popcnt")))
#else
#define AVX2_TARGET
#endif
#define AVX2_INLINE VECTOR_INLINE AVX2_TARGET

typedef __m256i avx2_vint;
typedef __m256i avx2_vshort;
typedef struct {
    __m256d low, high;
} avx2_vdouble;
enum { avx2_lanes = 8 };

AVX2_INLINE __m256i avx2_splat(int32_t value) {
    return _mm256_set1_epi32(value);
}

AVX2_INLINE __m256i avx2_ramp(void) {
    return _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
}

AVX2_INLINE __m256i avx2_load(const void *from) {
    return _mm256_loadu_si256(from);
}

/* Values are broadcast and blended, since more of a CPU's ports can blend than can insert. */
AVX2_INLINE __m256i avx2_two_values(const uint8_t *even, const uint8_t *odd) {
    return _mm256_blend_epi32(avx2_splat(load_int32(even)), avx2_splat(load_int32(odd)), 0xaa);
}

AVX2_INLINE __m256i avx2_four_values(const uint8_t *from, size_t stride) {
    from = fresh_pointer(from);
    return _mm256_blend_epi32(avx2_two_values(from, from + stride),
                              avx2_two_values(from + 2 * stride, from + 3 * stride), 0xcc);
}

AVX2_INLINE __m256i avx2_load_spaced(const uint8_t *from, size_t stride) {
    return _mm256_blend_epi32(avx2_four_values(from, stride),
                              avx2_four_values(from + 4 * stride, stride), 0xf0);
}

AVX2_INLINE __m256i avx2_two_pairs(const uint8_t *from, size_t stride) {
    from = fresh_pointer(from);
    return _mm256_blend_epi32(_mm256_set1_epi64x(load_int64(from)),
                              _mm256_set1_epi64x(load_int64(from + stride)), 0xcc);
}

/* Two values of 64 bits, and the two that lie `later` bytes on. */
AVX2_INLINE __m256i avx2_four_pairs(const uint8_t *from, size_t stride, size_t later) {
    return _mm256_blend_epi32(avx2_two_pairs(from, stride), avx2_two_pairs(from + later, stride),
                              0xf0);
}

AVX2_INLINE void avx2_load_pairs(const uint8_t *from, size_t stride, __m256i *a, __m256i *b) {
    const __m256 low = _mm256_castsi256_ps(avx2_four_pairs(from, stride, 4 * stride));
    const __m256 high = _mm256_castsi256_ps(avx2_four_pairs(from + 2 * stride, stride, 4 * stride));
    *a = _mm256_castps_si256(_mm256_shuffle_ps(low, high, 0x88));
    *b = _mm256_castps_si256(_mm256_shuffle_ps(low, high, 0xdd));
}

typedef struct_fields avx2_vstructs;

AVX2_INLINE struct_fields avx2_plan_structs(struct_fields fields) {
    return fields;
}

AVX2_INLINE void avx2_load_structs(const struct_fields *fields, size_t index, __m256i out[3]) {
    const size_t stride = fields->stride;
    avx2_load_pairs(fresh_pointer(fields->pair + index * stride), stride, &out[0], &out[1]);
    out[2] = fields->third ? avx2_load_spaced(fresh_pointer(fields->third + index * stride), stride)
                           : out[0];
}

AVX2_INLINE void avx2_store(void *to, __m256i a) {
    _mm256_storeu_si256(to, a);
}

AVX2_INLINE void avx2_store_pairs(void *to, __m256i a, __m256i b) {
    const __m256i low = _mm256_unpacklo_epi32(a, b);
    const __m256i high = _mm256_unpackhi_epi32(a, b);
    avx2_store(to, _mm256_permute2x128_si256(low, high, 0x20));
    avx2_store((uint8_t *)to + 32, _mm256_permute2x128_si256(low, high, 0x31));
}

AVX2_INLINE __m256i avx2_add(__m256i a, __m256i b) {
    return _mm256_add_epi32(a, b);
}

AVX2_INLINE __m256i avx2_sub(__m256i a, __m256i b) {
    return _mm256_sub_epi32(a, b);
}

AVX2_INLINE __m256i avx2_mul(__m256i a, __m256i b) {
    return _mm256_mullo_epi32(a, b);
}

AVX2_INLINE __m256i avx2_and(__m256i a, __m256i b) {
    return _mm256_and_si256(a, b);
}

AVX2_INLINE __m256i avx2_or(__m256i a, __m256i b) {
    return _mm256_or_si256(a, b);
}

AVX2_INLINE __m256i avx2_xor(__m256i a, __m256i b) {
    return _mm256_xor_si256(a, b);
}

AVX2_INLINE __m256i avx2_and_not(__m256i a, __m256i b) {
    return _mm256_andnot_si256(b, a);
}

AVX2_INLINE __m256i avx2_shift_left(__m256i a, int32_t by) {
    return _mm256_slli_epi32(a, by);
}

AVX2_INLINE __m256i avx2_shift_right(__m256i a, int32_t by) {
    return _mm256_srai_epi32(a, by);
}

AVX2_INLINE __m256i avx2_shift_right_unsigned(__m256i a, int32_t by) {
    return _mm256_srli_epi32(a, by);
}

AVX2_INLINE __m256i avx2_shift_pair(__m256i low, __m256i high, int32_t by) {
    return _mm256_or_si256(_mm256_srlv_epi32(low, avx2_splat(by)),
                           _mm256_sllv_epi32(high, avx2_splat(32 - by)));
}

AVX2_INLINE __m256i avx2_reverse(__m256i a) {
    return _mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0));
}

AVX2_INLINE __m256i avx2_greater(__m256i a, __m256i b) {
    return _mm256_cmpgt_epi32(a, b);
}

AVX2_INLINE __m256i avx2_equal(__m256i a, __m256i b) {
    return _mm256_cmpeq_epi32(a, b);
}

AVX2_INLINE __m256i avx2_select(__m256i mask, __m256i a, __m256i b) {
    return _mm256_blendv_epi8(b, a, mask);
}

AVX2_INLINE __m256i avx2_min(__m256i a, __m256i b) {
    return _mm256_min_epi32(a, b);
}

AVX2_INLINE __m256i avx2_max(__m256i a, __m256i b) {
    return _mm256_max_epi32(a, b);
}

AVX2_INLINE __m256i avx2_abs(__m256i a) {
    return _mm256_abs_epi32(a);
}

AVX2_INLINE __m256i avx2_square(__m256i a) {
    return _mm256_madd_epi16(a, a);
}

AVX2_INLINE __m256i avx2_length_squared(__m256i x, __m256i y) {
    const __m256i order = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15));
    const __m256i pairs = _mm256_shuffle_epi8(_mm256_packs_epi32(x, y), order);
    return _mm256_madd_epi16(pairs, pairs);
}

AVX2_INLINE __m256i avx2_float_add(__m256i a, __m256i b) {
    return _mm256_castps_si256(_mm256_add_ps(_mm256_castsi256_ps(a), _mm256_castsi256_ps(b)));
}

AVX2_INLINE __m256i avx2_float_sub(__m256i a, __m256i b) {
    return _mm256_castps_si256(_mm256_sub_ps(_mm256_castsi256_ps(a), _mm256_castsi256_ps(b)));
}

AVX2_INLINE __m256i avx2_float_mul(__m256i a, __m256i b) {
    return _mm256_castps_si256(_mm256_mul_ps(_mm256_castsi256_ps(a), _mm256_castsi256_ps(b)));
}

AVX2_INLINE __m256i avx2_float_sub_square(__m256i a, __m256i b) {
    const __m256 root = _mm256_castsi256_ps(b);
    return _mm256_castps_si256(_mm256_fnmadd_ps(root, root, _mm256_castsi256_ps(a)));
}

AVX2_INLINE __m256i avx2_float_from_int(__m256i a) {
    return _mm256_castps_si256(_mm256_cvtepi32_ps(a));
}

AVX2_INLINE __m256d avx2_four_doubles(const uint8_t *from, size_t stride) {
    return _mm256_castsi256_pd(
        stride == sizeof(double) ? avx2_load(from) : avx2_four_pairs(from, stride, 2 * stride));
}

AVX2_INLINE __m256i avx2_float_load_doubles(const uint8_t *from, size_t stride) {
    return _mm256_castps_si256(
        _mm256_setr_m128(_mm256_cvtpd_ps(avx2_four_doubles(from, stride)),
                         _mm256_cvtpd_ps(avx2_four_doubles(from + 4 * stride, stride))));
}

AVX2_INLINE avx2_vdouble avx2_double_splat(double value) {
    return (avx2_vdouble){_mm256_set1_pd(value), _mm256_set1_pd(value)};
}

AVX2_INLINE avx2_vdouble avx2_double_load(const uint8_t *from) {
    return (avx2_vdouble){_mm256_castsi256_pd(avx2_load(from)),
                          _mm256_castsi256_pd(avx2_load(from + 32))};
}

AVX2_INLINE avx2_vdouble avx2_double_load_spaced(const uint8_t *from, size_t stride) {
    return (avx2_vdouble){avx2_four_doubles(from, stride),
                          avx2_four_doubles(from + 4 * stride, stride)};
}

AVX2_INLINE avx2_vdouble avx2_double_add(avx2_vdouble a, avx2_vdouble b) {
    return (avx2_vdouble){_mm256_add_pd(a.low, b.low), _mm256_add_pd(a.high, b.high)};
}

AVX2_INLINE avx2_vdouble avx2_double_sub(avx2_vdouble a, avx2_vdouble b) {
    return (avx2_vdouble){_mm256_sub_pd(a.low, b.low), _mm256_sub_pd(a.high, b.high)};
}

AVX2_INLINE avx2_vdouble avx2_double_mul(avx2_vdouble a, avx2_vdouble b) {
    return (avx2_vdouble){_mm256_mul_pd(a.low, b.low), _mm256_mul_pd(a.high, b.high)};
}

AVX2_INLINE avx2_vdouble avx2_double_sub_square(avx2_vdouble a, avx2_vdouble b) {
    return (avx2_vdouble){_mm256_fnmadd_pd(b.low, b.low, a.low),
                          _mm256_fnmadd_pd(b.high, b.high, a.high)};
}

AVX2_INLINE __m256i avx2_double_high_words(avx2_vdouble a) {
    const __m256 words = _mm256_shuffle_ps(_mm256_castpd_ps(a.low), _mm256_castpd_ps(a.high), 0xdd);
    return _mm256_permute4x64_epi64(_mm256_castps_si256(words), 0xd8);
}

AVX2_INLINE __m128i avx2_round_four(__m256d a) {
    return _mm256_cvttpd_epi32(_mm256_round_pd(a, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC));
}

AVX2_INLINE __m256i avx2_double_round(avx2_vdouble a) {
    return _mm256_setr_m128i(avx2_round_four(a.low), avx2_round_four(a.high));
}

AVX2_INLINE __m256i avx2_round_float(__m256i bits) {
    return _mm256_cvttps_epi32(
        _mm256_round_ps(_mm256_castsi256_ps(bits), _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC));
}

AVX2_INLINE uint32_t avx2_signs(__m256i a) {
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(a));
}

AVX2_INLINE bool avx2_any(__m256i a) {
    return !_mm256_testz_si256(a, a);
}

AVX2_INLINE __m256i avx2_narrow(__m256i a, __m256i b) {
    return _mm256_packs_epi32(a, b);
}

AVX2_INLINE __m256i avx2_short_gap(__m256i a, uint16_t half) {
    return _mm256_subs_epu16(_mm256_abs_epi16(a), _mm256_set1_epi16((int16_t)half));
}

AVX2_INLINE __m256i avx2_short_max(__m256i a, __m256i b) {
    return _mm256_max_epi16(a, b);
}

AVX2_INLINE __m256i avx2_short_sub(__m256i a, __m256i b) {
    return _mm256_sub_epi16(a, b);
}

AVX2_INLINE uint64_t avx2_short_signs(__m256i a, __m256i b) {
    const __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    const __m256i bytes = _mm256_permutevar8x32_epi32(_mm256_packs_epi16(a, b), order);
    return (uint32_t)_mm256_movemask_epi8(bytes);
}

/* The table of store_kept: for each value of eight bits, the places of those that are set, a byte
 * each and the lowest first. LANE_LISTS_n(rest) spells the entries for all values of bits 0 to n,
 * each followed by the list `rest`: first those with bit n clear, and then those with it set. */
#define LANE_LISTS_0(rest) (rest), (rest) << 8
#define LANE_LISTS_1(rest) LANE_LISTS_0(rest), LANE_LISTS_0((rest) << 8 | 1)
#define LANE_LISTS_2(rest) LANE_LISTS_1(rest), LANE_LISTS_1((rest) << 8 | 2)
#define LANE_LISTS_3(rest) LANE_LISTS_2(rest), LANE_LISTS_2((rest) << 8 | 3)
#define LANE_LISTS_4(rest) LANE_LISTS_3(rest), LANE_LISTS_3((rest) << 8 | 4)
#define LANE_LISTS_5(rest) LANE_LISTS_4(rest), LANE_LISTS_4((rest) << 8 | 5)
#define LANE_LISTS_6(rest) LANE_LISTS_5(rest), LANE_LISTS_5((rest) << 8 | 6)
#define LANE_LISTS_7(rest) LANE_LISTS_6(rest), LANE_LISTS_6((rest) << 8 | 7)

AVX2_INLINE void avx2_store_kept(int32_t *to, __m256i a, uint32_t bits) {
    static const uint64_t lists[256] = {LANE_LISTS_7(UINT64_C(0))};
    const __m256i list = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&lists[bits]));
    avx2_store(to, _mm256_permutevar8x32_epi32(a, list));
}

AVX2_INLINE __m256i avx2_gather_two(const uint8_t *from, size_t stride, const int32_t *indices) {
    return avx2_two_values(from + (size_t)indices[0] * stride, from + (size_t)indices[1] * stride);
}

AVX2_INLINE __m256i avx2_gather_four(const uint8_t *from, size_t stride, const int32_t *indices) {
    return _mm256_blend_epi32(avx2_gather_two(from, stride, indices),
                              avx2_gather_two(from, stride, indices + 2), 0xcc);
}

AVX2_INLINE __m256i avx2_gather_spaced(const uint8_t *from, size_t stride, const int32_t *indices) {
    return _mm256_blend_epi32(avx2_gather_four(from, stride, indices),
                              avx2_gather_four(from, stride, indices + 4), 0xf0);
}

AVX2_INLINE void avx2_gather_fours(__m256i out[4], const four_ints *table, const int32_t *indices) {
    __m256i rows[4];
    for (int32_t i = 0; i < 4; i++) {
        rows[i] = _mm256_setr_m128i(sse2_load(&table[(uint16_t)indices[i]]),
                                    sse2_load(&table[(uint16_t)indices[i + 4]]));
    }
    const __m256i front[] = {_mm256_unpacklo_epi32(rows[0], rows[1]),
                             _mm256_unpacklo_epi32(rows[2], rows[3])};
    const __m256i back[] = {_mm256_unpackhi_epi32(rows[0], rows[1]),
                            _mm256_unpackhi_epi32(rows[2], rows[3])};
    out[0] = _mm256_unpacklo_epi64(front[0], front[1]);
    out[1] = _mm256_unpackhi_epi64(front[0], front[1]);
    out[2] = _mm256_unpacklo_epi64(back[0], back[1]);
    out[3] = _mm256_unpackhi_epi64(back[0], back[1]);
}

AVX2_INLINE __m256i avx2_pick(__m256i low, __m256i high, __m256i indices) {
    return _mm256_castps_si256(
        _mm256_blendv_ps(_mm256_permutevar8x32_ps(_mm256_castsi256_ps(low), indices),
                         _mm256_permutevar8x32_ps(_mm256_castsi256_ps(high), indices),
                         _mm256_castsi256_ps(_mm256_slli_epi32(indices, 28))));
}

AVX2_INLINE int32_t avx2_greatest(__m256i a) {
    a = avx2_max(a, _mm256_shuffle_epi32(a, 0xb1));
    a = avx2_max(a, _mm256_shuffle_epi32(a, 0x4e));
    return _mm256_extract_epi32(avx2_max(a, _mm256_permute2x128_si256(a, a, 1)), 0);
}

AVX2_INLINE int32_t avx2_sum(__m256i a) {
    a = avx2_add(a, _mm256_shuffle_epi32(a, 0xb1));
    a = avx2_add(a, _mm256_shuffle_epi32(a, 0x4e));
    return _mm256_extract_epi32(avx2_add(a, _mm256_permute2x128_si256(a, a, 1)), 0);
}

AVX2_INLINE int32_t avx2_count_lanes(uint32_t bits) {
#ifdef HAVE_GNU_C
    return __builtin_popcount(bits);
#else
    return _mm_popcnt_u32(bits);
#endif
}

#endif
