/* The operations of simd.h in NEON on AArch64: four lanes. */
#ifndef GRAZE_SRC_SIMD_NEON_H
#define GRAZE_SRC_SIMD_NEON_H

#include <arm_neon.h>

#include "simd/scalar.h"

typedef int32x4_t neon_vint;
typedef int16x8_t neon_vshort;
typedef struct {
    float64x2_t low, high;
} neon_vdouble;
enum { neon_lanes = 4 };

ALWAYS_INLINE int32x4_t neon_splat(int32_t value) {
    return vdupq_n_s32(value);
}

ALWAYS_INLINE int32x4_t neon_ramp(void) {
    const int32_t ramp[] = {0, 1, 2, 3};
    return vld1q_s32(ramp);
}

ALWAYS_INLINE int32x4_t neon_load(const void *from) {
    return vreinterpretq_s32_u8(vld1q_u8(from));
}

ALWAYS_INLINE int32x4_t neon_load_spaced(const uint8_t *from, size_t stride) {
    const int32_t values[] = {load_int32(from), load_int32(from + stride),
                              load_int32(from + 2 * stride), load_int32(from + 3 * stride)};
    return vld1q_s32(values);
}

ALWAYS_INLINE void neon_store(void *to, int32x4_t a) {
    vst1q_u8(to, vreinterpretq_u8_s32(a));
}

ALWAYS_INLINE void neon_store_pairs(void *to, int32x4_t a, int32x4_t b) {
    neon_store(to, vzip1q_s32(a, b));
    neon_store((uint8_t *)to + 16, vzip2q_s32(a, b));
}

ALWAYS_INLINE int32x4_t neon_add(int32x4_t a, int32x4_t b) {
    return vaddq_s32(a, b);
}

ALWAYS_INLINE int32x4_t neon_sub(int32x4_t a, int32x4_t b) {
    return vsubq_s32(a, b);
}

ALWAYS_INLINE int32x4_t neon_mul(int32x4_t a, int32x4_t b) {
    return vmulq_s32(a, b);
}

ALWAYS_INLINE int32x4_t neon_and(int32x4_t a, int32x4_t b) {
    return vandq_s32(a, b);
}

ALWAYS_INLINE int32x4_t neon_or(int32x4_t a, int32x4_t b) {
    return vorrq_s32(a, b);
}

ALWAYS_INLINE int32x4_t neon_xor(int32x4_t a, int32x4_t b) {
    return veorq_s32(a, b);
}

ALWAYS_INLINE int32x4_t neon_and_not(int32x4_t a, int32x4_t b) {
    return vbicq_s32(a, b);
}

ALWAYS_INLINE int32x4_t neon_shift_left(int32x4_t a, int32_t by) {
    return vshlq_s32(a, vdupq_n_s32(by));
}

ALWAYS_INLINE int32x4_t neon_shift_right(int32x4_t a, int32_t by) {
    return vshlq_s32(a, vdupq_n_s32(-by));
}

ALWAYS_INLINE int32x4_t neon_shift_right_unsigned(int32x4_t a, int32_t by) {
    return vreinterpretq_s32_u32(vshlq_u32(vreinterpretq_u32_s32(a), vdupq_n_s32(-by)));
}

ALWAYS_INLINE int32x4_t neon_shift_pair(int32x4_t low, int32x4_t high, int32_t by) {
    return vorrq_s32(neon_shift_right_unsigned(low, by), neon_shift_left(high, 32 - by));
}

ALWAYS_INLINE int32x4_t neon_reverse(int32x4_t a) {
    return vrev64q_s32(vextq_s32(a, a, 2));
}

ALWAYS_INLINE int32x4_t neon_greater(int32x4_t a, int32x4_t b) {
    return vreinterpretq_s32_u32(vcgtq_s32(a, b));
}

ALWAYS_INLINE int32x4_t neon_equal(int32x4_t a, int32x4_t b) {
    return vreinterpretq_s32_u32(vceqq_s32(a, b));
}

ALWAYS_INLINE int32x4_t neon_select(int32x4_t mask, int32x4_t a, int32x4_t b) {
    return vbslq_s32(vreinterpretq_u32_s32(mask), a, b);
}

ALWAYS_INLINE int32x4_t neon_min(int32x4_t a, int32x4_t b) {
    return vminq_s32(a, b);
}

ALWAYS_INLINE int32x4_t neon_max(int32x4_t a, int32x4_t b) {
    return vmaxq_s32(a, b);
}

ALWAYS_INLINE int32x4_t neon_abs(int32x4_t a) {
    return vabsq_s32(a);
}

ALWAYS_INLINE int32x4_t neon_square(int32x4_t a) {
    return vmulq_s32(a, a);
}

ALWAYS_INLINE int32x4_t neon_length_squared(int32x4_t x, int32x4_t y) {
    const int16x4_t short_x = vqmovn_s32(x);
    const int16x4_t short_y = vqmovn_s32(y);
    return vmlal_s16(vmull_s16(short_x, short_x), short_y, short_y);
}

ALWAYS_INLINE int32x4_t neon_float_add(int32x4_t a, int32x4_t b) {
    return vreinterpretq_s32_f32(vaddq_f32(vreinterpretq_f32_s32(a), vreinterpretq_f32_s32(b)));
}

ALWAYS_INLINE int32x4_t neon_float_sub(int32x4_t a, int32x4_t b) {
    return vreinterpretq_s32_f32(vsubq_f32(vreinterpretq_f32_s32(a), vreinterpretq_f32_s32(b)));
}

ALWAYS_INLINE int32x4_t neon_float_mul(int32x4_t a, int32x4_t b) {
    return vreinterpretq_s32_f32(vmulq_f32(vreinterpretq_f32_s32(a), vreinterpretq_f32_s32(b)));
}

ALWAYS_INLINE int32x4_t neon_float_sub_square(int32x4_t a, int32x4_t b) {
    const float32x4_t root = vreinterpretq_f32_s32(b);
    return vreinterpretq_s32_f32(vfmsq_f32(vreinterpretq_f32_s32(a), root, root));
}

ALWAYS_INLINE int32x4_t neon_float_from_int(int32x4_t a) {
    return vreinterpretq_s32_f32(vcvtq_f32_s32(a));
}

ALWAYS_INLINE float64x2_t neon_two_doubles(const uint8_t *from, size_t stride) {
    return vreinterpretq_f64_u8(stride == sizeof(double)
                                    ? vld1q_u8(from)
                                    : vcombine_u8(vld1_u8(from), vld1_u8(from + stride)));
}

ALWAYS_INLINE int32x4_t neon_float_load_doubles(const uint8_t *from, size_t stride) {
    return vreinterpretq_s32_f32(vcvt_high_f32_f64(vcvt_f32_f64(neon_two_doubles(from, stride)),
                                                   neon_two_doubles(from + 2 * stride, stride)));
}

ALWAYS_INLINE neon_vdouble neon_double_splat(double value) {
    return (neon_vdouble){vdupq_n_f64(value), vdupq_n_f64(value)};
}

ALWAYS_INLINE neon_vdouble neon_double_load(const uint8_t *from) {
    return (neon_vdouble){vreinterpretq_f64_u8(vld1q_u8(from)),
                          vreinterpretq_f64_u8(vld1q_u8(from + 16))};
}

ALWAYS_INLINE neon_vdouble neon_double_load_spaced(const uint8_t *from, size_t stride) {
    return (neon_vdouble){neon_two_doubles(from, stride),
                          neon_two_doubles(from + 2 * stride, stride)};
}

ALWAYS_INLINE neon_vdouble neon_double_add(neon_vdouble a, neon_vdouble b) {
    return (neon_vdouble){vaddq_f64(a.low, b.low), vaddq_f64(a.high, b.high)};
}

ALWAYS_INLINE neon_vdouble neon_double_sub(neon_vdouble a, neon_vdouble b) {
    return (neon_vdouble){vsubq_f64(a.low, b.low), vsubq_f64(a.high, b.high)};
}

ALWAYS_INLINE neon_vdouble neon_double_mul(neon_vdouble a, neon_vdouble b) {
    return (neon_vdouble){vmulq_f64(a.low, b.low), vmulq_f64(a.high, b.high)};
}

ALWAYS_INLINE neon_vdouble neon_double_sub_square(neon_vdouble a, neon_vdouble b) {
    return (neon_vdouble){vfmsq_f64(a.low, b.low, b.low), vfmsq_f64(a.high, b.high, b.high)};
}

ALWAYS_INLINE int32x4_t neon_double_high_words(neon_vdouble a) {
    return vuzp2q_s32(vreinterpretq_s32_f64(a.low), vreinterpretq_s32_f64(a.high));
}

ALWAYS_INLINE int32x4_t neon_double_round(neon_vdouble a) {
    return vmovn_high_s64(vmovn_s64(vcvtnq_s64_f64(a.low)), vcvtnq_s64_f64(a.high));
}

ALWAYS_INLINE int32x4_t neon_round_float(int32x4_t bits) {
    return vcvtnq_s32_f32(vreinterpretq_f32_s32(bits));
}

ALWAYS_INLINE int32x4_t neon_shuffle_bytes(int32x4_t a, int32x4_t order) {
    return vreinterpretq_s32_u8(vqtbl1q_u8(vreinterpretq_u8_s32(a), vreinterpretq_u8_s32(order)));
}

ALWAYS_INLINE uint32_t neon_signs(int32x4_t a) {
    return vaddvq_u32(vshlq_u32(vshrq_n_u32(vreinterpretq_u32_s32(a), 31), neon_ramp()));
}

ALWAYS_INLINE bool neon_any(int32x4_t a) {
    return vmaxvq_u32(vreinterpretq_u32_s32(a)) != 0;
}

ALWAYS_INLINE void neon_load_pairs(const uint8_t *from, size_t stride, int32x4_t *a, int32x4_t *b) {
    const int32x4_t low = vreinterpretq_s32_u8(vcombine_u8(vld1_u8(from), vld1_u8(from + stride)));
    const int32x4_t high =
        vreinterpretq_s32_u8(vcombine_u8(vld1_u8(from + 2 * stride), vld1_u8(from + 3 * stride)));
    *a = vuzp1q_s32(low, high);
    *b = vuzp2q_s32(low, high);
}

ALWAYS_INLINE int16x8_t neon_narrow(int32x4_t a, int32x4_t b) {
    return vqmovn_high_s32(vqmovn_s32(a), b);
}

ALWAYS_INLINE int16x8_t neon_short_gap(int16x8_t a, uint16_t half) {
    return vreinterpretq_s16_u16(
        vqsubq_u16(vreinterpretq_u16_s16(vabsq_s16(a)), vdupq_n_u16(half)));
}

ALWAYS_INLINE int16x8_t neon_short_max(int16x8_t a, int16x8_t b) {
    return vmaxq_s16(a, b);
}

ALWAYS_INLINE int16x8_t neon_short_sub(int16x8_t a, int16x8_t b) {
    return vsubq_s16(a, b);
}

ALWAYS_INLINE uint64_t neon_short_signs(int16x8_t a, int16x8_t b) {
    const uint16_t places[] = {1, 2, 4, 8, 16, 32, 64, 128};
    const uint16x8_t weights = vld1q_u16(places);
    return vaddvq_u16(
        vsliq_n_u16(vandq_u16(vcltzq_s16(a), weights), vandq_u16(vcltzq_s16(b), weights), 8));
}

#endif
