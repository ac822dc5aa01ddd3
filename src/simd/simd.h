/* Vectors of int32, under the same names on every CPU.
 *
 * A kernel is written once, in a file with no include guard whose name ends in _kernel.h:
 *
 *     KERNEL_FUNCTION bool KERNEL(any_set)(const int32_t *values) { return v_any(v_load(values)); }
 *
 * One .c file compiles it for the target's baseline and again for AVX2, which takes no compiler
 * flag, and then calls BEST_KERNEL(any_set)(values):
 *
 *     #include "simd/simd.h"
 *
 *     #include "part/any_kernel.h"
 *     #ifdef HAVE_AVX2
 *     #include "simd/begin_avx2.h"
 *
 *     #include "part/any_kernel.h"
 *
 *     #include "simd/end_avx2.h"
 *     #endif
 *
 * Types that both copies share belong in an ordinary header. */
#ifndef GRAZE_SRC_SIMD_H
#define GRAZE_SRC_SIMD_H

#include "simd/cpu.h"

#if defined(HAVE_SSE2)
#include "simd/sse2.h"
#define BASELINE(name) sse2_##name
#elif defined(HAVE_NEON)
#include "simd/neon.h"
#define BASELINE(name) neon_##name
#elif defined(HAVE_WASM_SIMD)
#include "simd/wasm.h"
#define BASELINE(name) simd128_##name
#else
#include "simd/portable.h"
#define BASELINE(name) portable_##name
#endif

#ifdef HAVE_AVX2
#include "simd/avx2.h"
#define BEST_KERNEL(name) (cpu_has_avx2() ? avx2_##name : BASELINE(name))
#else
#define BEST_KERNEL(name) BASELINE(name)
#endif

/* The name of a function in the copy that is being compiled, and what lets it use that copy's
 * instructions. begin_avx2.h changes these two, and all that follows goes with them. */
#define KERNEL(name) BASELINE(name)
#define KERNEL_TARGET

#define KERNEL_FUNCTION static KERNEL_TARGET
#define KERNEL_INLINE ALWAYS_INLINE KERNEL_TARGET

/* A vint holds LANES values: 1, 4 or 8. Arrays padded to MAX_LANES suit every kernel. */
#define vint KERNEL(vint)
#define LANES KERNEL(lanes)
enum { MAX_LANES = 8 };

/* Memory may have any alignment. */
#define v_splat KERNEL(splat)
#define v_ramp KERNEL(ramp)       /* 0, 1, 2, ... */
#define v_reverse KERNEL(reverse) /* the last lane first */
#define v_load KERNEL(load)
#define v_load_spaced KERNEL(load_spaced) /* values that lie `stride` bytes apart */
#define v_load_pairs KERNEL(load_pairs)   /* the same for two values side by side */
#define v_store KERNEL(store)

/* Arithmetic wraps. */
#define v_add KERNEL(add)
#define v_sub KERNEL(sub)
#define v_mul KERNEL(mul)
#define v_min KERNEL(min)
#define v_max KERNEL(max)
#define v_abs KERNEL(abs)

/* A quicker v_mul(a, a) for lanes from 0 to 32,767. Other lanes differ by CPU. */
#define v_square KERNEL(square)

/* x * x + y * y, with each first clamped to int16. Two of -32,768 wrap to INT32_MIN. */
#define v_length_squared KERNEL(length_squared)

/* Shifts are by one int32_t, from 0 to 31. */
#define v_and KERNEL(and)
#define v_or KERNEL(or)
#define v_xor KERNEL(xor)
#define v_and_not KERNEL(and_not) /* a & ~b */
#define v_shift_left KERNEL(shift_left)
#define v_shift_right KERNEL(shift_right)
#define v_shift_right_unsigned KERNEL(shift_right_unsigned)
#define v_shift_pair KERNEL(shift_pair) /* the low 32 bits of (high:low) >> by */

/* A comparison gives a mask: -1 in the lanes where it holds, and 0 in the rest. */
#define v_greater KERNEL(greater)
#define v_equal KERNEL(equal)
#define v_select KERNEL(select) /* mask ? a : b */

/* The bits of floats to integers, whatever the rounding mode; a tie goes to the even one. Lanes
 * that are NaN or do not fit differ by CPU. */
#define v_truncate_float KERNEL(truncate_float)
#define v_round_float KERNEL(round_float)

/* One bit for each negative lane, the first lane lowest. */
#define v_signs KERNEL(signs)

/* Whether any bit is set. */
#define v_any KERNEL(any)

/* A quick and rough test of distances, on twice as many lanes. v_narrow joins two vints, and may
 * clamp them to int16. s_gap(a, half) is |a| - half, for a `half` above 0, and may be clamped to 0.
 * s_greater(a, b, limit_a, limit_b) gives 4 * LANES bits, in the order that the lanes first had;
 * with one lane, it gives a whole byte for each of the four. */
#define vshort KERNEL(vshort)
#define v_narrow KERNEL(narrow)
#define s_gap KERNEL(short_gap)
#define s_max KERNEL(short_max)
#define s_greater KERNEL(short_greater)

#endif
