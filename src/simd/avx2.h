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
/* clang-format on */
#endif

#include "simd/sse2.h"

/* MSVC takes any intrinsic in any function. */
#ifdef HAVE_GNU_C
#define AVX2_TARGET __attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt")))
#else
#define AVX2_TARGET
#endif
#define AVX2_INLINE ALWAYS_INLINE AVX2_TARGET

typedef __m256i avx2_vint;
typedef __m256i avx2_vshort;
typedef uint32_t avx2_quad_bits;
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

AVX2_INLINE __m128 avx2_four_values(const uint8_t *from, size_t stride) {
    from = fresh_pointer(from);
    return _mm_setr_ps(load_float(from), load_float(from + stride), load_float(from + 2 * stride),
                       load_float(from + 3 * stride));
}

/* The values are only moved, so they may as well be floats, which load in fewer steps. */
AVX2_INLINE __m256i avx2_load_spaced(const uint8_t *from, size_t stride) {
    return _mm256_castps_si256(_mm256_setr_m128(avx2_four_values(from, stride),
                                                avx2_four_values(from + 4 * stride, stride)));
}

AVX2_INLINE void avx2_store(void *to, __m256i a) {
    _mm256_storeu_si256(to, a);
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

AVX2_INLINE __m256i avx2_truncate_float(__m256i bits) {
    return _mm256_cvttps_epi32(_mm256_castsi256_ps(bits));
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

AVX2_INLINE __m128 avx2_two_pairs(const uint8_t *from, size_t stride) {
    const __m128 first = _mm_castsi128_ps(_mm_loadl_epi64((const void *)from));
    return _mm_loadh_pi(first, (const void *)(from + stride));
}

/* Four values of 64 bits, in the order 0, 1, 4, 5. */
AVX2_INLINE __m256 avx2_four_pairs(const uint8_t *from, size_t stride) {
    from = fresh_pointer(from);
    return _mm256_setr_m128(avx2_two_pairs(from, stride),
                            avx2_two_pairs(from + 4 * stride, stride));
}

AVX2_INLINE void avx2_load_pairs(const uint8_t *from, size_t stride, __m256i *a, __m256i *b) {
    const __m256 low = avx2_four_pairs(from, stride);
    const __m256 high = avx2_four_pairs(from + 2 * stride, stride);
    *a = _mm256_castps_si256(_mm256_shuffle_ps(low, high, 0x88));
    *b = _mm256_castps_si256(_mm256_shuffle_ps(low, high, 0xdd));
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

AVX2_INLINE uint32_t avx2_short_greater(__m256i a, __m256i b, __m256i limit_a, __m256i limit_b) {
    const __m256i bytes =
        _mm256_packs_epi16(_mm256_cmpgt_epi16(a, limit_a), _mm256_cmpgt_epi16(b, limit_b));
    const __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    return (uint32_t)_mm256_movemask_epi8(_mm256_permutevar8x32_epi32(bytes, order));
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

/* Lanes 0, 2, 4 and 6 hold the first value, and the others the second. */
AVX2_INLINE __m256i avx2_gather_two(const uint8_t *from, size_t stride, const int32_t *indices) {
    return _mm256_blend_epi32(avx2_splat(load_int32(from + (size_t)indices[0] * stride)),
                              avx2_splat(load_int32(from + (size_t)indices[1] * stride)), 0xaa);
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
