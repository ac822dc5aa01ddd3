/* The operations of simd.h in WebAssembly SIMD: four lanes. */
#ifndef GRAZE_SRC_SIMD_WASM_H
#define GRAZE_SRC_SIMD_WASM_H

#include <wasm_simd128.h>

#include "simd/scalar.h"

typedef v128_t simd128_vint;
typedef v128_t simd128_vshort;
typedef struct {
    v128_t low, high;
} simd128_vdouble;
enum { simd128_lanes = 4 };

ALWAYS_INLINE v128_t simd128_splat(int32_t value) {
    return wasm_i32x4_splat(value);
}

ALWAYS_INLINE v128_t simd128_ramp(void) {
    return wasm_i32x4_make(0, 1, 2, 3);
}

ALWAYS_INLINE v128_t simd128_load(const void *from) {
    return wasm_v128_load(from);
}

ALWAYS_INLINE v128_t simd128_load_spaced(const uint8_t *from, size_t stride) {
    return wasm_i32x4_make(load_int32(from), load_int32(from + stride),
                           load_int32(from + 2 * stride), load_int32(from + 3 * stride));
}

ALWAYS_INLINE void simd128_store(void *to, v128_t a) {
    wasm_v128_store(to, a);
}

ALWAYS_INLINE void simd128_store_pairs(void *to, v128_t a, v128_t b) {
    simd128_store(to, wasm_i32x4_shuffle(a, b, 0, 4, 1, 5));
    simd128_store((uint8_t *)to + 16, wasm_i32x4_shuffle(a, b, 2, 6, 3, 7));
}

ALWAYS_INLINE v128_t simd128_add(v128_t a, v128_t b) {
    return wasm_i32x4_add(a, b);
}

ALWAYS_INLINE v128_t simd128_sub(v128_t a, v128_t b) {
    return wasm_i32x4_sub(a, b);
}

ALWAYS_INLINE v128_t simd128_mul(v128_t a, v128_t b) {
    return wasm_i32x4_mul(a, b);
}

ALWAYS_INLINE v128_t simd128_and(v128_t a, v128_t b) {
    return wasm_v128_and(a, b);
}

ALWAYS_INLINE v128_t simd128_or(v128_t a, v128_t b) {
    return wasm_v128_or(a, b);
}

ALWAYS_INLINE v128_t simd128_xor(v128_t a, v128_t b) {
    return wasm_v128_xor(a, b);
}

ALWAYS_INLINE v128_t simd128_and_not(v128_t a, v128_t b) {
    return wasm_v128_andnot(a, b);
}

ALWAYS_INLINE v128_t simd128_shift_left(v128_t a, int32_t by) {
    return wasm_i32x4_shl(a, (uint32_t)by);
}

ALWAYS_INLINE v128_t simd128_shift_right(v128_t a, int32_t by) {
    return wasm_i32x4_shr(a, (uint32_t)by);
}

ALWAYS_INLINE v128_t simd128_shift_right_unsigned(v128_t a, int32_t by) {
    return wasm_u32x4_shr(a, (uint32_t)by);
}

ALWAYS_INLINE v128_t simd128_shift_pair(v128_t low, v128_t high, int32_t by) {
    return wasm_v128_or(simd128_shift_right_unsigned(low, by),
                        simd128_shift_left(simd128_add(high, high), 31 - by));
}

ALWAYS_INLINE v128_t simd128_reverse(v128_t a) {
    return wasm_i32x4_shuffle(a, a, 3, 2, 1, 0);
}

ALWAYS_INLINE v128_t simd128_greater(v128_t a, v128_t b) {
    return wasm_i32x4_gt(a, b);
}

ALWAYS_INLINE v128_t simd128_equal(v128_t a, v128_t b) {
    return wasm_i32x4_eq(a, b);
}

ALWAYS_INLINE v128_t simd128_select(v128_t mask, v128_t a, v128_t b) {
    return wasm_v128_bitselect(a, b, mask);
}

ALWAYS_INLINE v128_t simd128_min(v128_t a, v128_t b) {
    return wasm_i32x4_min(a, b);
}

ALWAYS_INLINE v128_t simd128_max(v128_t a, v128_t b) {
    return wasm_i32x4_max(a, b);
}

ALWAYS_INLINE v128_t simd128_abs(v128_t a) {
    return wasm_i32x4_abs(a);
}

ALWAYS_INLINE v128_t simd128_square(v128_t a) {
    return wasm_i32x4_dot_i16x8(a, a);
}

ALWAYS_INLINE v128_t simd128_length_squared(v128_t x, v128_t y) {
    const v128_t pairs = wasm_i16x8_narrow_i32x4(wasm_i32x4_shuffle(x, y, 0, 4, 1, 5),
                                                 wasm_i32x4_shuffle(x, y, 2, 6, 3, 7));
    return wasm_i32x4_dot_i16x8(pairs, pairs);
}

ALWAYS_INLINE v128_t simd128_float_add(v128_t a, v128_t b) {
    return wasm_f32x4_add(a, b);
}

ALWAYS_INLINE v128_t simd128_float_sub(v128_t a, v128_t b) {
    return wasm_f32x4_sub(a, b);
}

ALWAYS_INLINE v128_t simd128_float_mul(v128_t a, v128_t b) {
    return wasm_f32x4_mul(a, b);
}

ALWAYS_INLINE v128_t simd128_float_sub_square(v128_t a, v128_t b) {
    return wasm_f32x4_sub(a, wasm_f32x4_mul(b, b));
}

ALWAYS_INLINE v128_t simd128_float_from_int(v128_t a) {
    return wasm_f32x4_convert_i32x4(a);
}

ALWAYS_INLINE v128_t simd128_two_doubles(const uint8_t *from, size_t stride) {
    return stride == sizeof(double) ? wasm_v128_load(from)
                                    : wasm_i64x2_make(load_int64(from), load_int64(from + stride));
}

ALWAYS_INLINE v128_t simd128_float_load_doubles(const uint8_t *from, size_t stride) {
    return wasm_i64x2_shuffle(
        wasm_f32x4_demote_f64x2_zero(simd128_two_doubles(from, stride)),
        wasm_f32x4_demote_f64x2_zero(simd128_two_doubles(from + 2 * stride, stride)), 0, 2);
}

ALWAYS_INLINE simd128_vdouble simd128_double_splat(double value) {
    return (simd128_vdouble){wasm_f64x2_splat(value), wasm_f64x2_splat(value)};
}

ALWAYS_INLINE simd128_vdouble simd128_double_load(const uint8_t *from) {
    return (simd128_vdouble){wasm_v128_load(from), wasm_v128_load(from + 16)};
}

ALWAYS_INLINE simd128_vdouble simd128_double_load_spaced(const uint8_t *from, size_t stride) {
    return (simd128_vdouble){simd128_two_doubles(from, stride),
                             simd128_two_doubles(from + 2 * stride, stride)};
}

ALWAYS_INLINE simd128_vdouble simd128_double_add(simd128_vdouble a, simd128_vdouble b) {
    return (simd128_vdouble){wasm_f64x2_add(a.low, b.low), wasm_f64x2_add(a.high, b.high)};
}

ALWAYS_INLINE simd128_vdouble simd128_double_sub(simd128_vdouble a, simd128_vdouble b) {
    return (simd128_vdouble){wasm_f64x2_sub(a.low, b.low), wasm_f64x2_sub(a.high, b.high)};
}

ALWAYS_INLINE simd128_vdouble simd128_double_mul(simd128_vdouble a, simd128_vdouble b) {
    return (simd128_vdouble){wasm_f64x2_mul(a.low, b.low), wasm_f64x2_mul(a.high, b.high)};
}

ALWAYS_INLINE simd128_vdouble simd128_double_sub_square(simd128_vdouble a, simd128_vdouble b) {
    return simd128_double_sub(a, simd128_double_mul(b, b));
}

ALWAYS_INLINE v128_t simd128_double_high_words(simd128_vdouble a) {
    return wasm_i32x4_shuffle(a.low, a.high, 1, 3, 5, 7);
}

ALWAYS_INLINE v128_t simd128_double_round(simd128_vdouble a) {
    return wasm_i64x2_shuffle(wasm_i32x4_trunc_sat_f64x2_zero(wasm_f64x2_nearest(a.low)),
                              wasm_i32x4_trunc_sat_f64x2_zero(wasm_f64x2_nearest(a.high)), 0, 2);
}

ALWAYS_INLINE v128_t simd128_round_float(v128_t bits) {
    return wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_nearest(bits));
}

ALWAYS_INLINE v128_t simd128_shuffle_bytes(v128_t a, v128_t order) {
    return wasm_i8x16_swizzle(a, order);
}

ALWAYS_INLINE uint32_t simd128_signs(v128_t a) {
    return (uint32_t)wasm_i32x4_bitmask(a);
}

ALWAYS_INLINE bool simd128_any(v128_t a) {
    return wasm_v128_any_true(a);
}

ALWAYS_INLINE void simd128_load_pairs(const uint8_t *from, size_t stride, v128_t *a, v128_t *b) {
    const v128_t low = wasm_i64x2_make(load_int64(from), load_int64(from + stride));
    const v128_t high =
        wasm_i64x2_make(load_int64(from + 2 * stride), load_int64(from + 3 * stride));
    *a = wasm_i32x4_shuffle(low, high, 0, 2, 4, 6);
    *b = wasm_i32x4_shuffle(low, high, 1, 3, 5, 7);
}

ALWAYS_INLINE v128_t simd128_narrow(v128_t a, v128_t b) {
    return wasm_i16x8_narrow_i32x4(a, b);
}

ALWAYS_INLINE v128_t simd128_short_gap(v128_t a, uint16_t half) {
    return wasm_u16x8_sub_sat(wasm_i16x8_abs(a), wasm_i16x8_splat((int16_t)half));
}

ALWAYS_INLINE v128_t simd128_short_max(v128_t a, v128_t b) {
    return wasm_i16x8_max(a, b);
}

ALWAYS_INLINE v128_t simd128_short_sub(v128_t a, v128_t b) {
    return wasm_i16x8_sub(a, b);
}

ALWAYS_INLINE uint64_t simd128_short_signs(v128_t a, v128_t b) {
    return (uint32_t)wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(a, b));
}

#endif
