#include "batch/scan.h"

#include "simd/simd.h"

/* The whole pixels that dropped fractions can add up to: for any item, and more for a box and for
 * a move. */
enum { CIRCLE_SLACK = 2, BOX_SLACK = 1, MOVE_SLACK = 2 };

/* lowest_bit for 64 bits, which may all be clear. */
ALWAYS_INLINE int32_t lowest_of_64(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits | UINT64_C(1) << 63);
#else
    return bit_length(~bits & (bits - 1));
#endif
}

/* A branch for each candidate would be mispredicted, and cost more than the scan. So two are
 * always written, which nearly always suffices, and a crowd is written in bursts. What is written
 * past the last candidate is not counted. */
ALWAYS_INLINE uint16_t *list_bits(uint16_t *out, uint64_t bits, int32_t base) {
    const int32_t count = count_bits((uint32_t)bits) + count_bits((uint32_t)(bits >> 32));
    out[0] = (uint16_t)(base + lowest_of_64(bits));
    bits &= bits - 1;
    out[1] = (uint16_t)(base + lowest_of_64(bits));
    /* `volatile` keeps the compiler from gathering a burst into a vector, which is slower. */
    for (volatile uint16_t *more = out + 2; (bits &= bits - 1) != 0; more += SCAN_BURST) {
        more[0] = (uint16_t)(base + lowest_of_64(bits));
        for (int32_t i = 1; i < SCAN_BURST; i++) {
            bits &= bits - 1;
            more[i] = (uint16_t)(base + lowest_of_64(bits));
        }
    }
    return out + count;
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
    } else if (scan->layout == LAYOUT_UNITS) {
        out->count = BEST_KERNEL(scan_units)(scan, first, count, out->offsets);
    } else {
        out->count = BEST_KERNEL(scan_others)(scan, first, count, out->offsets);
    }
    return first + count;
}
