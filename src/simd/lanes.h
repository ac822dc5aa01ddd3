/* From the bits of v_signs to a list of lanes, with no branch. */
#ifndef GRAZE_SRC_LANES_H
#define GRAZE_SRC_LANES_H

#include "simd/simd.h"

/* The numbers of the lanes whose bits are set, lowest first. The lanes after them hold 0. */
#define v_list_lanes KERNEL(list_lanes)
#define v_count_lanes KERNEL(count_lanes)

ALWAYS_INLINE BASELINE(vint) BASELINE(list_lanes)(uint32_t bits) {
    static const int32_t lists[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    return BASELINE(load)(lists[bits]);
}

ALWAYS_INLINE int32_t BASELINE(count_lanes)(uint32_t bits) {
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return BASELINE(lanes) == 1 ? (int32_t)bits : counts[bits];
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

AVX2_INLINE __m256i avx2_list_lanes(uint32_t bits) {
    static const uint64_t lists[256] = {LANE_LISTS_7(UINT64_C(0))};
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&lists[bits]));
}

AVX2_INLINE int32_t avx2_count_lanes(uint32_t bits) {
    return __builtin_popcount(bits);
}

#endif

#endif
