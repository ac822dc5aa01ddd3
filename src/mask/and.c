/* One mask against another, by bitwise AND. */
#include "mask/overlap.h"
#include "simd/simd.h"

/* `which` is -1 for the first or 0 for the second. */
static inline const grz_mask *pick_mask(int64_t which, const grz_mask *first,
                                        const grz_mask *second) {
    const uintptr_t both = (uintptr_t)first ^ (uintptr_t)second;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): a branch here would be a toss-up */
    return (const grz_mask *)((uintptr_t)second ^ (both & (uintptr_t)which));
}

static inline bool has_words(const grz_shape *shape) {
    return shape->mask && shape->mask->words;
}

static inline bool is_flipped(const grz_shape *shape) {
    return shape->flip_x || shape->flip_y;
}

static NEVER_INLINE bool both_valid(const grz_shape *a, const grz_shape *b) {
    return grzi_shape_check_limits(a) == GRZ_OK && grzi_shape_check_limits(b) == GRZ_OK;
}

static NEVER_INLINE bool checked_masks_overlap(const grz_shape *a, const grz_shape *b) {
    return both_valid(a, b) && grzi_masks_overlap(a, b);
}

#include "mask/and_kernel.h"
#ifdef HAVE_AVX2
#include "simd/begin_avx2.h"

#include "mask/and_kernel.h"

#include "simd/end_avx2.h"
#endif

bool grzi_masks_overlap(const grz_shape *a, const grz_shape *b) {
    return aabb_overlap(shape_box(a), shape_box(b)) && BEST_KERNEL(masks_overlap)(a, b);
}

bool grzi_unchecked_masks_overlap(const grz_shape *a, const grz_shape *b) {
    return BEST_KERNEL(unchecked_masks_overlap)(a, b);
}
