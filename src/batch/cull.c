#include "batch/cull.h"

#include "simd/simd.h"

/* What a scan finds: the steps that have candidates, each with a mark for each candidate. */
typedef struct marked_steps {
    uint64_t marks[ENOUGH_CANDIDATES];
    int32_t first[ENOUGH_CANDIDATES]; /* the item of the lowest bit */
} marked_steps;

typedef struct scan_totals {
    size_t steps;
    int32_t candidates;
} scan_totals;

/* Population count, in the form that compilers make one instruction of. */
ALWAYS_INLINE int32_t count_marks(uint64_t marks) {
    marks -= marks >> 1 & UINT64_C(0x5555555555555555);
    marks = (marks & UINT64_C(0x3333333333333333)) + (marks >> 2 & UINT64_C(0x3333333333333333));
    marks = (marks + (marks >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (int32_t)(marks * UINT64_C(0x0101010101010101) >> 56);
}

/* A branch on each step could not be predicted, so an empty one is written too, and then
 * overwritten. */
ALWAYS_INLINE void add_step(marked_steps *steps, scan_totals *totals, int64_t first,
                            uint64_t marks) {
    steps->marks[totals->steps] = marks;
    steps->first[totals->steps] = (int32_t)first;
    totals->steps += marks != 0;
    totals->candidates += count_marks(marks);
}

/* The items that are made arrays of floats at a time. */
enum { STAGE_ITEMS = 256 };
typedef int32_t cull_stage[MAX_LANES + STAGE_ITEMS + MAX_LANES];

/* Arrays of this many items outgrow a core's caches, and the CPU's own prefetching loses its stride
 * at each pause for candidates. So a long batch prefetches. */
enum { LONG_BATCH = 32768, ITEMS_AHEAD = 512 };

ALWAYS_INLINE void prefetch_step(const uint8_t *array, size_t size, int64_t index) {
    enum { CACHE_LINE = 64 };
    const uint8_t *ahead = array + (size_t)(index + ITEMS_AHEAD) * size;
    for (size_t i = 0; i < CULL_STEP * size; i += CACHE_LINE) {
        prefetch_bytes(ahead + i);
    }
}

/* One unit of 24.8 in the numbers that a batch's columns hold. */
static inline float unit_of(const batch_view *view) {
    static const float units[] = {[GRZ_FLOAT] = 1.0F / 256,
                                  [GRZ_FIXED_24_8] = 1,
                                  [GRZ_FIXED_16_16] = 256,
                                  [GRZ_INTEGER] = 1.0F / 256};
    return units[view->batch->format];
}

/* Whether a batch with extras has only arrays of floats to scan, which are read where they lie. */
static inline bool needs_no_stage(const batch_view *view) {
    const extra_columns *extras = &view->extras;
    return extras->source.kind == GRZ_SHAPES && is_array_of(&view->x, COLUMN_FLOAT) &&
           is_array_of(&view->y, COLUMN_FLOAT) && is_array_of(&extras->scale_x, COLUMN_FLOAT) &&
           is_array_of(&extras->scale_y, COLUMN_FLOAT) && is_array_of(&extras->graze, COLUMN_FLOAT);
}

#define FOUR_BITS(low) 1U << (low), 2U << (low), 4U << (low), 8U << (low)
static const uint32_t single_bits[] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                       FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};

/* The place of the lowest set bit. */
static inline int32_t lowest_mark(uint64_t marks) {
#ifdef HAVE_GNU_C
    return __builtin_ctzll(marks);
#else
    return count_marks(~marks & (marks - 1));
#endif
}

#define KERNEL_FILE "batch/stage_kernel.h"
#define WIDE_KERNEL
#include "simd/each_cpu.h"

#define reach_scan KERNEL(reach_scan)
#define KERNEL_FILE "batch/reach_kernel.h"
#define WIDE_KERNEL
#include "simd/each_cpu.h"

#define cull_scan KERNEL(cull_scan)
#define KERNEL_FILE "batch/margin_kernel.h"
#define WIDE_KERNEL
#include "simd/each_cpu.h"

#define KERNEL_FILE "batch/cull_kernel.h"
#define WIDE_KERNEL
#include "simd/each_cpu.h"

/* For a batch that may not fill the widest vector. */
static NEVER_INLINE int32_t cull_a_few(const batch_cull *cull, int32_t first, int32_t end,
                                       candidate_list *out) {
    if (end >= BASELINE(lanes)) {
        return BASELINE(cull)(cull, first, end, out);
    }
    while (first < end) {
        out->items[out->count++] = first++;
    }
    return end;
}

int32_t grzi_cull(const batch_cull *cull, int32_t first, int32_t end, candidate_list *out) {
    out->count = 0;
    return (end < MAX_LANES ? cull_a_few : WIDEST_KERNEL(cull))(cull, first, end, out);
}
