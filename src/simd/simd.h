/* Vectors of int32, under the same names on every CPU.
 *
 * A kernel is written once, in a file with no include guard whose name ends in _kernel.h:
 *
 *     KERNEL_FUNCTION bool KERNEL(any_set)(const int32_t *values) { return v_any(v_load(values)); }
 *
 * One file has it compiled for each CPU, which takes no compiler flag, and calls the copy that
 * suits this one as BEST_KERNEL(any_set)(values):
 *
 *     #define KERNEL_FILE "folder/any_kernel.h"
 *     #include "simd/each_cpu.h"
 *
 * That goes up to AVX2. Sixteen lanes pay only in long, straight loops, so a kernel asks for
 * AVX-512 too by defining WIDE_KERNEL beside KERNEL_FILE, and is then called as
 * WIDEST_KERNEL(any_set).
 *
 * KERNEL(name) is the name of a function in the copy that is being compiled. Types that the copies
 * share belong in an ordinary header.
 *
 * LANES and MAX_LANES may decide how far an array is padded, and never an answer or its order. The
 * tests hold the kernels to that by running them on 1, 4, 8 and 16 lanes.
 *
 * To add a CPU, write a header like avx2.h, have cpu.c ask for it, and name it in each_cpu.h,
 * BEST_KERNEL or WIDEST_KERNEL, and MAX_LANES. */
#ifndef GRAZE_SRC_SIMD_H
#define GRAZE_SRC_SIMD_H

#include "simd/cpu.h"

#if defined(GRZ_VECTOR_HEADER)
#include GRZ_VECTOR_HEADER
#define BASELINE(name) custom_##name
#elif defined(HAVE_SSE2)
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

#include "simd/lanes.h"

#ifdef HAVE_AVX2
#include "simd/avx2.h"
#define BEST_KERNEL(name) (cpu_has_avx2() ? avx2_##name : BASELINE(name))
#else
#define BEST_KERNEL(name) BASELINE(name)
#endif

#ifdef HAVE_AVX512
#include "simd/avx512.h"
#include "simd/avx512_structs.h"
#define WIDEST_KERNEL(name) (cpu_has_avx512() ? avx512_##name : BEST_KERNEL(name))
#else
#define WIDEST_KERNEL(name) BEST_KERNEL(name)
#endif

#define KERNEL_FUNCTION static KERNEL_TARGET
#define KERNEL_INLINE VECTOR_INLINE KERNEL_TARGET

/* A vint holds LANES values: a power of two, up to 16. Arrays padded to MAX_LANES suit every kernel
 * of this build. */
#define vint KERNEL(vint)
#define LANES KERNEL(lanes)
#define ALL_LANES ((1U << LANES) - 1)
#ifdef HAVE_AVX512
enum { MAX_LANES = avx512_lanes };
#else
enum { MAX_LANES = BASELINE(lanes) > 8 ? BASELINE(lanes) : 8 };
#endif

/* For a field or a local that vectors run along, so that none lies across two lines of the cache.
 */
#if defined(HAVE_AVX2) && defined(HAVE_GNU_C)
#define VECTOR_ALIGNED __attribute__((aligned(4 * MAX_LANES)))
#else
#define VECTOR_ALIGNED
#endif

/* Memory may have any alignment. */
#define v_splat KERNEL(splat)
#define v_ramp KERNEL(ramp)       /* 0, 1, 2, ... */
#define v_reverse KERNEL(reverse) /* the last lane first */
#define v_load KERNEL(load)
#define v_load_spaced KERNEL(load_spaced) /* values that lie `stride` bytes apart */
#define v_store KERNEL(store)
#define v_store_pairs KERNEL(store_pairs) /* two vints, a lane of each in turn */

/* The struct_fields of an array of structs. v_plan_structs(fields) works out how to fetch them,
 * once for a loop. v_load_structs(&plan, index, out) gives a vint for each field of the structs
 * from `index` on. It may read the bytes between those values, and none before or after them. */
#define vstructs KERNEL(vstructs)
#define v_plan_structs KERNEL(plan_structs)
#define v_load_structs KERNEL(load_structs)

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
#define v_round_float KERNEL(round_float)

/* Arithmetic on lanes that hold the bits of floats. Its last bit differs by CPU, compiler and
 * rounding mode, so it may reject with some slack, and may never decide an answer. */
#define f_splat(value) v_splat(float_bits(value))
#define f_add KERNEL(float_add)
#define f_sub KERNEL(float_sub)
#define f_mul KERNEL(float_mul)
#define f_sub_square KERNEL(float_sub_square) /* a - b * b */
#define f_from_int KERNEL(float_from_int)
#define f_load_doubles KERNEL(float_load_doubles) /* that lie `stride` bytes apart */

/* The same on a vdouble, which holds LANES doubles. Their high words have their signs. */
#define vdouble KERNEL(vdouble)
#define d_splat KERNEL(double_splat)
#define d_load KERNEL(double_load)
#define d_load_spaced KERNEL(double_load_spaced)
#define d_add KERNEL(double_add)
#define d_sub KERNEL(double_sub)
#define d_mul KERNEL(double_mul)
#define d_sub_square KERNEL(double_sub_square)
#define d_high_words KERNEL(double_high_words)
#define d_round KERNEL(double_round) /* to a vint as v_round_float does, if below 2^30 */

/* One bit for each negative lane, the first lane lowest. */
#define v_signs KERNEL(signs)

/* Whether any bit is set. */
#define v_any KERNEL(any)

/* Over all the lanes of a vector. */
#define v_greatest KERNEL(greatest)
#define v_least(a) (~v_greatest(v_xor(a, v_splat(-1))))
#define v_sum KERNEL(sum)

/* Stream compaction, which lets a kernel keep lists with no branch. v_store_kept(to, a, bits)
 * stores the lanes that have their bit set, in a row, and v_count_lanes(bits) says how many they
 * are. The store may spoil the rest of a vector's worth of memory. */
#define v_store_kept KERNEL(store_kept)
#define v_count_lanes KERNEL(count_lanes)

/* v_gather(table, indices) is table[indices[lane]]. v_gather_fours does that for rows of four
 * values, by the low 16 bits of each index, and gives a vector for each of the four. The indices
 * are in memory, because below AVX-512 single loads beat the CPUs' own gather instructions. */
#define v_gather(table, indices) v_gather_spaced((const uint8_t *)(table), sizeof(int32_t), indices)
#define v_gather_fours KERNEL(gather_fours)
#define v_gather_spaced KERNEL(gather_spaced) /* from values that lie `stride` bytes apart */

/* v_pick(low, high, indices) takes lanes from two vints as from one array of 2 * LANES. Only the
 * bits of an index that such an array needs are used. */
#define v_pick KERNEL(pick)

/* A quick and rough test of distances, on twice as many lanes. v_narrow joins two vints, and may
 * clamp them to int16. s_gap(a, half) is |a| - half, for a `half` above 0, and may be clamped to 0.
 * s_signs(a, b) is v_signs for the four vints that went into its two vshorts. */
#define vshort KERNEL(vshort)
#define v_narrow KERNEL(narrow)
#define s_gap KERNEL(short_gap)
#define s_max KERNEL(short_max)
#define s_sub KERNEL(short_sub)
#define s_signs KERNEL(short_signs)

#endif
