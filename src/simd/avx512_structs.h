/* v_load_structs in AVX-512. To load each field by itself would take most of a kernel's time. So
 * four structs are loaded into two vectors, one permutation picks out their fields, and the four
 * results are transposed. Short structs are loaded whole. Of a long one, only a slice is: half a
 * vector. */
#ifndef GRAZE_SRC_SIMD_AVX512_STRUCTS_H
#define GRAZE_SRC_SIMD_AVX512_STRUCTS_H

#include "base/number.h"
#include "simd/avx512.h"

enum { SLICE_VALUES = 8, SLICE_BYTES = 4 * SLICE_VALUES };

typedef struct {
    /* The permutations. By quarters, `even` gives four structs' fields a, b, c and c, and `odd`
     * gives c, c, a and b. `last` is `odd` for the last loads, which back up to end with the last
     * field. */
    __m512i even, odd, last;
    const uint8_t *first; /* the field that comes first */
    const uint8_t *apart; /* the third field, if it lies too far from the pair */
    size_t stride;
    size_t second_load; /* from the first, of four short structs; 0 if one holds them all */
    size_t backed_up;
} avx512_vstructs;

AVX512_INLINE avx512_vstructs avx512_plan_structs(struct_fields fields) {
    const bool is_short = fields.stride <= SLICE_BYTES;
    /* These count values, not bytes. The pitch is from one struct to the next, as loaded. */
    const int32_t pitch = is_short ? (int32_t)fields.stride / 4 : SLICE_VALUES;
    /* The third field is near if one pitch holds all three. It may come before the pair. */
    const uintptr_t gap = (uintptr_t)fields.third - (uintptr_t)fields.pair;
    const bool is_near =
        gap % 4 == 0 && gap + 4 * (uintptr_t)(pitch - 2) < 8 * (uintptr_t)(pitch - 1);
    const int32_t after = is_near ? (int32_t)(uint32_t)gap >> 2 : 0;
    const int32_t pair = max32(-after, 0);
    const int32_t span = pair + max32(after + 1, 2);
    const int32_t loaded = 4 * pitch > avx512_lanes ? 2 * avx512_lanes : avx512_lanes;
    const int32_t spare = loaded - 3 * pitch - span;

    const __m512i starts = _mm512_madd_epi16(_mm512_setr4_epi32(0, 1, 2, 3), avx512_splat(pitch));
    const __m512i b_after_a = _mm512_setr_epi32(0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0);
    avx512_vstructs plan;
    plan.even = avx512_add(avx512_add(starts, b_after_a),
                           avx512_join(avx2_splat(pair), avx2_splat(pair + after)));
    plan.odd = _mm512_shuffle_i32x4(plan.even, plan.even, 0x4e);
    plan.last =
        _mm512_mask_add_epi32(plan.odd, is_short ? 0xffff : 0x8888, plan.odd, avx512_splat(spare));
    plan.first = fields.pair - 4 * pair;
    plan.apart = is_near ? NULL : fields.third;
    plan.stride = fields.stride;
    plan.second_load = 4 * (size_t)(loaded - avx512_lanes);
    plan.backed_up = 4 * (size_t)spare;
    return plan;
}

AVX512_INLINE __m512i avx512_four_structs(const avx512_vstructs *plan, const uint8_t *from,
                                          size_t backed_up, __m512i order) {
    const size_t stride = plan->stride;
    if (stride <= SLICE_BYTES) {
        from = fresh_pointer(from - backed_up);
        return _mm512_permutex2var_epi32(avx512_load(from), order,
                                         avx512_load(from + plan->second_load));
    }
    from = fresh_pointer(from);
    return _mm512_permutex2var_epi32(
        avx512_join(avx2_load(from), avx2_load(from + stride)), order,
        avx512_join(avx2_load(from + 2 * stride), avx2_load(from + (3 * stride - backed_up))));
}

AVX512_INLINE void avx512_load_structs(const avx512_vstructs *plan, size_t index, __m512i out[3]) {
    const size_t stride = plan->stride;
    const uint8_t *from = fresh_pointer(plan->first + index * stride);
    const __m512i a = avx512_four_structs(plan, from, 0, plan->even);
    const __m512i b = avx512_four_structs(plan, from + 4 * stride, 0, plan->odd);
    const __m512i c = avx512_four_structs(plan, from + 8 * stride, 0, plan->even);
    const __m512i d = avx512_four_structs(plan, from + 12 * stride, plan->backed_up, plan->last);
    const __m512i low_pairs = _mm512_mask_blend_epi64(0xf0, a, b);
    const __m512i high_pairs = _mm512_mask_blend_epi64(0xf0, c, d);
    out[0] = _mm512_shuffle_i32x4(low_pairs, high_pairs, 0x88);
    out[1] = _mm512_shuffle_i32x4(low_pairs, high_pairs, 0xdd);
    out[2] = UNLIKELY(plan->apart != NULL)
                 ? avx512_load_spaced(fresh_pointer(plan->apart + index * stride), stride)
                 : _mm512_shuffle_i32x4(_mm512_mask_blend_epi64(0xf0, b, a),
                                        _mm512_mask_blend_epi64(0xf0, d, c), 0x22);
}

#endif
