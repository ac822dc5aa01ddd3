/* Operations that move values between lanes: what lets a kernel keep lists with no branch. */
#ifndef GRAZE_SRC_SIMD_LANES_H
#define GRAZE_SRC_SIMD_LANES_H

#include "simd/simd.h"

/* v_store_kept(to, a, bits) stores the lanes that have their bit set, in a row, and v_count_lanes
 * says how many they are. It may spoil the rest of a vector's worth of memory. */
#define v_store_kept KERNEL(store_kept)
#define v_count_lanes KERNEL(count_lanes)
#define ALL_LANES ((1U << LANES) - 1)

/* v_gather(table, indices) is table[indices[lane]]. v_gather_fours does that for rows of four
 * values, by the low 16 bits of each index, and gives a vector for each of the four. The indices
 * are in memory, because single loads beat the CPUs' own gather instructions. */
#define v_gather(table, indices) v_gather_spaced((const uint8_t *)(table), sizeof(int32_t), indices)
#define v_gather_fours KERNEL(gather_fours)
#define v_gather_spaced KERNEL(gather_spaced) /* from values that lie `stride` bytes apart */

/* Over all the lanes of a vector. */
#define v_greatest KERNEL(greatest)
#define v_least(a) (~v_greatest(v_xor(a, v_splat(-1))))
#define v_sum KERNEL(sum)

typedef struct four_ints {
    int32_t values[4];
} four_ints;

ALWAYS_INLINE void BASELINE(store_kept)(int32_t *to, BASELINE(vint) a, uint32_t bits) {
    static const uint8_t lists[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    int32_t values[BASELINE(lanes)];
    BASELINE(store)(values, a);
    for (int32_t i = 0; i < BASELINE(lanes); i++) {
        to[i] = values[BASELINE(lanes) == 1 ? 0 : lists[bits][i]];
    }
}

ALWAYS_INLINE BASELINE(vint)
    BASELINE(gather_spaced)(const uint8_t *from, size_t stride, const int32_t *indices) {
    int32_t values[BASELINE(lanes)];
    for (int32_t i = 0; i < BASELINE(lanes); i++) {
        values[i] = load_int32(from + (size_t)indices[i] * stride);
    }
    return BASELINE(load)(values);
}

ALWAYS_INLINE void BASELINE(gather_fours)(BASELINE(vint) out[4], const four_ints *table,
                                          const int32_t *indices) {
    for (int32_t field = 0; field < 4; field++) {
        int32_t values[BASELINE(lanes)];
        for (int32_t i = 0; i < BASELINE(lanes); i++) {
            values[i] = table[(uint16_t)indices[i]].values[field];
        }
        out[field] = BASELINE(load)(values);
    }
}

ALWAYS_INLINE int32_t BASELINE(count_lanes)(uint32_t bits) {
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return BASELINE(lanes) == 1 ? (int32_t)bits : counts[bits];
}

ALWAYS_INLINE int32_t BASELINE(greatest)(BASELINE(vint) a) {
    int32_t values[BASELINE(lanes)];
    BASELINE(store)(values, a);
    for (int32_t i = 1; i < BASELINE(lanes); i++) {
        values[0] = values[i] > values[0] ? values[i] : values[0];
    }
    return values[0];
}

ALWAYS_INLINE int32_t BASELINE(sum)(BASELINE(vint) a) {
    int32_t values[BASELINE(lanes)];
    BASELINE(store)(values, a);
    for (int32_t i = 1; i < BASELINE(lanes); i++) {
        values[0] += values[i];
    }
    return values[0];
}

#ifdef HAVE_AVX2

/* A list is a byte for each lane. Each bit doubles the table: the lists without its lane, and the
 * same lists with that lane put in front. */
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
    return __builtin_popcount(bits);
}

#endif

#endif
