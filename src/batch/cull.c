#include "batch/cull.h"

#include "simd/simd.h"

/* The whole pixels that dropped fractions can add up to: for any item, and more for a box and for
 * a move. */
enum { CIRCLE_SLACK = 2, BOX_SLACK = 1, MOVE_SLACK = 2 };

/* Arrays of this many items outgrow a core's caches, and the CPU's own prefetching loses its stride
 * at each pause for candidates. So a long batch prefetches. */
enum { LONG_BATCH = 32768, ITEMS_AHEAD = 512 };

/* The most items that any kernel takes in a step. */
enum { MAX_CULL_STEP = 4 * MAX_LANES };

ALWAYS_INLINE void prefetch_step(const batch_column *array, int32_t index, int32_t step) {
    enum { CACHE_LINE_ITEMS = 16 };
    const uint8_t *at = array->first + (size_t)(index + ITEMS_AHEAD) * sizeof(int32_t);
    for (int32_t i = 0; i < step; i += CACHE_LINE_ITEMS) {
        prefetch_bytes(at + (size_t)i * sizeof(int32_t));
    }
}

#define KERNEL_FILE "batch/cull_kernel.h"
#include "simd/each_cpu.h"

int32_t grzi_cull(const batch_cull *cull, int32_t first, int32_t end, candidate_list *out) {
    if (cull->view->count < MAX_CULL_STEP) {
        for (out->count = 0; first < end; first++) {
            out->items[out->count++] = first;
        }
    } else if (cull->layout == LAYOUT_UNITS) {
        first = BEST_KERNEL(cull_units)(cull, first, end, out);
    } else {
        first = BEST_KERNEL(cull_others)(cull, first, end, out);
    }
    fill_bytes(out->items + out->count, 0, MAX_LANES * sizeof *out->items);
    return first;
}
