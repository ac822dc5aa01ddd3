#include "batch/scan.h"

#include "simd/simd.h"

/* Writes the place of the lowest bit, keeps it if there was one, and clears that bit. */
ALWAYS_INLINE uint16_t *list_one(uint16_t *out, uint64_t *bits, int32_t base) {
#ifdef __GNUC__
    *out = (uint16_t)(base + __builtin_ctzll(*bits | UINT64_C(1) << 63));
#else
    *out = (uint16_t)(base + bit_length(~*bits & (*bits - 1)));
#endif
    out += *bits != 0;
    *bits &= *bits - 1;
    return out;
}

/* A branch for each candidate would be mispredicted, and cost more than the scan. So two are
 * always listed, which nearly always suffices, and a crowd is listed in bursts. */
ALWAYS_INLINE uint16_t *list_bits(uint16_t *out, uint64_t bits, int32_t base) {
    out = list_one(list_one(out, &bits, base), &bits, base);
    while (bits) {
        for (int32_t i = 0; i < SCAN_BURST; i++) {
            out = list_one(out, &bits, base);
        }
    }
    return out;
}

#include "batch/scan_kernel.h"
#ifdef HAVE_AVX2
#include "simd/begin_avx2.h"

#include "batch/scan_kernel.h"

#include "simd/end_avx2.h"
#endif

int32_t grzi_scan(const batch_scan *scan, int32_t first, int32_t end, scan_result *out) {
    const int32_t count = min32(end - first, SCAN_LENGTH);
    if (scan->view->count < SCAN_STEP) {
        for (out->count = 0; out->count < count; out->count++) {
            out->offsets[out->count] = (uint16_t)out->count;
        }
    } else if (scan->layout == LAYOUT_UNIT_ARRAYS) {
        out->count = BEST_KERNEL(scan_units)(scan, first, count, out->offsets);
    } else {
        out->count = BEST_KERNEL(scan_pixels)(scan, first, count, out->offsets);
    }
    return first + count;
}
