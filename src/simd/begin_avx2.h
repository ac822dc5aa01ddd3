/* From here to end_avx2.h, kernels are compiled for AVX2. No include guard: see simd.h. */
#undef KERNEL
#undef KERNEL_TARGET
#define KERNEL(name) avx2_##name
#define KERNEL_TARGET AVX2_TARGET
