/* Asking an x86 CPU what it runs, with cpuid. A compiler's own __builtin_cpu_supports would need a
 * runtime library that not every toolchain links. */
#include "simd/cpu.h"

#ifdef HAVE_AVX2

#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif

int32_t grzi_cpu_level;

typedef struct cpuid_leaf {
    uint32_t eax, ebx, ecx, edx;
} cpuid_leaf;

static cpuid_leaf read_cpuid(uint32_t leaf) {
#ifdef _MSC_VER
    int values[4];
    __cpuidex(values, (int)leaf, 0);
    return (cpuid_leaf){(uint32_t)values[0], (uint32_t)values[1], (uint32_t)values[2],
                        (uint32_t)values[3]};
#else
    cpuid_leaf out;
    __cpuid_count(leaf, 0, out.eax, out.ebx, out.ecx, out.edx);
    return out;
#endif
}

/* XCR0: which registers the operating system saves when it switches threads. */
static uint32_t saved_registers(void) {
#ifdef HAVE_GNU_C
    uint32_t low;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
#else
    return (uint32_t)_xgetbv(0);
#endif
}

static bool has_bits(uint32_t word, uint32_t bits) {
    return (word & bits) == bits;
}

/* Every extension that AVX2_TARGET lets the compiler use. The order matters: xgetbv faults without
 * OSXSAVE, and a leaf past the CPU's last gives another leaf's answer. */
static bool runs_avx2(void) {
    enum {
        LEAF_1_FMA = 1 << 12,
        LEAF_1_POPCNT = 1 << 23,
        LEAF_1_OSXSAVE = 1 << 27,
        LEAF_1_AVX = 1 << 28,
        LEAF_7_BMI1 = 1 << 3,
        LEAF_7_AVX2 = 1 << 5,
        LEAF_7_BMI2 = 1 << 8,
        EXTENDED_LEAF_1_LZCNT = 1 << 5,
        XCR0_XMM = 1 << 1,
        XCR0_YMM = 1 << 2
    };
    return read_cpuid(0).eax >= 7 &&
           has_bits(read_cpuid(1).ecx, LEAF_1_FMA | LEAF_1_POPCNT | LEAF_1_OSXSAVE | LEAF_1_AVX) &&
           has_bits(saved_registers(), XCR0_XMM | XCR0_YMM) &&
           has_bits(read_cpuid(7).ebx, LEAF_7_BMI1 | LEAF_7_AVX2 | LEAF_7_BMI2) &&
           has_bits(read_cpuid(0x80000001U).ecx, EXTENDED_LEAF_1_LZCNT);
}

/* The same for AVX512_TARGET, on a CPU that runs AVX2. Asking for VBMI2 also leaves out the first
 * CPUs with AVX-512, on which it lowers the clock for the whole game. */
static bool runs_avx512(void) {
    enum {
        LEAF_7_FOUNDATION = 1 << 16,
        LEAF_7_DQ = 1 << 17,
        LEAF_7_BW = 1 << 30,
        LEAF_7_VBMI2 = 1 << 6,
        XCR0_MASKS_AND_ZMM = 7 << 5
    };
    const uint32_t leaf_7_vl = UINT32_C(1) << 31; /* too large for an enum */
    const cpuid_leaf leaf = read_cpuid(7);
    return has_bits(saved_registers(), XCR0_MASKS_AND_ZMM) &&
           has_bits(leaf.ebx, LEAF_7_FOUNDATION | LEAF_7_DQ | LEAF_7_BW | leaf_7_vl) &&
           has_bits(leaf.ecx, LEAF_7_VBMI2);
}

cpu_level grzi_ask_cpu(void) {
    const cpu_level level = !runs_avx2() ? CPU_BASELINE : runs_avx512() ? CPU_AVX512 : CPU_AVX2;
    store_relaxed(&grzi_cpu_level, (int32_t)level);
    return level;
}

#endif

const char *grz_kernel(void) {
    return cpu_has_avx512() ? "avx512" : cpu_has_avx2() ? "avx2" : BASELINE_NAME;
}
