/* In the place of src/simd/cpu.c, this has the core run as on a CPU without AVX2. */
#include "simd/cpu.h"

#ifdef HAVE_AVX2
int32_t grzi_cpu_level = CPU_BASELINE;

cpu_level grzi_ask_cpu(void) {
    return CPU_BASELINE;
}
#endif

const char *grz_kernel(void) {
    return BASELINE_NAME;
}
