/* Compiles KERNEL_FILE once for each CPU that this build can choose: see simd.h. It has no include
 * guard, since each kernel includes it. */
#include "simd/simd.h"

#define KERNEL(name) BASELINE(name)
#define KERNEL_TARGET
#include KERNEL_FILE
#undef KERNEL
#undef KERNEL_TARGET

#ifdef HAVE_AVX2
#define KERNEL(name) avx2_##name
#define KERNEL_TARGET AVX2_TARGET
#include KERNEL_FILE
#undef KERNEL
#undef KERNEL_TARGET
#endif

#if defined(HAVE_AVX512) && defined(WIDE_KERNEL)
#define KERNEL(name) avx512_##name
#define KERNEL_TARGET AVX512_TARGET
#include KERNEL_FILE
#undef KERNEL
#undef KERNEL_TARGET
#endif

#undef KERNEL_FILE
#undef WIDE_KERNEL
