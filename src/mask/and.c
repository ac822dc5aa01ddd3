/* One mask against another, by bitwise AND. */
#include "mask/meet.h"
#include "simd/simd.h"

/* Whether a shape of kind GRZ_MASK is usable and not empty. */
ALWAYS_INLINE bool is_sound_mask(const grz_shape *shape) {
    const grz_mask *mask = shape->mask;
    if (!mask || !mask->words) {
        return false;
    }
    const vec at = shape->points[0];
    const uint32_t width = (uint32_t)mask->width;
    const uint32_t height = (uint32_t)mask->height;
    return shape->count == 2 && shape->radius == 0 && in_range(at.x, MAX_POSITION) &&
           in_range(at.y, MAX_POSITION) && ((width - 1) | (height - 1)) < GRZ_MAX_EXTENT &&
           at.x + mask->width * GRZ_ONE == shape->points[1].x &&
           at.y + mask->height * GRZ_ONE == shape->points[1].y;
}

#include "mask/and_kernel.h"
#ifdef HAVE_AVX2
#include "simd/begin_avx2.h"

#include "mask/and_kernel.h"

#include "simd/end_avx2.h"
#endif

bool grzi_masks_overlap(const grz_shape *a, const grz_shape *b) {
    return BEST_KERNEL(masks_overlap)(a, b);
}

bool grzi_unchecked_masks_overlap(const grz_shape *a, const grz_shape *b) {
    return BEST_KERNEL(unchecked_masks_overlap)(a, b);
}
