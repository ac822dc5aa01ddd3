/* Kernels are compiled for the baseline again. No include guard: see simd.h. */
#undef KERNEL
#undef KERNEL_TARGET
#define KERNEL(name) BASELINE(name)
#define KERNEL_TARGET
