/* Linked into a test, this has the core run AVX2 on a CPU that has AVX-512. */
#include <stdio.h>
#include <stdlib.h>

#include "simd/cpu.h"

__attribute__((constructor)) static void keep_to_avx2(void) {
#ifdef HAVE_AVX512
    if (cpu_has_avx512()) {
        grzi_cpu_level = CPU_AVX2;
        return;
    }
#endif
    enum { SKIPPED = 77 };
    printf("Skipped: AVX-512 cannot be tested here. The usual run of this test is on %s.\n",
           grz_kernel());
    exit(SKIPPED);
}
