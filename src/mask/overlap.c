/* Overlap with a mask, which is the union of its solid pixels.
 *
 * Two masks are tested by a bitwise AND of their rows, one of them shifted. Against a convex shape,
 * each span of solid pixels is tested as a box. */
#include "mask/overlap.h"

#include "simd/simd.h"

/* `first` if `which` has all bits set, and `second` if it has none, with no branch. */
static inline const grz_mask *pick_mask(int64_t which, const grz_mask *first,
                                        const grz_mask *second) {
    const uintptr_t both = (uintptr_t)first ^ (uintptr_t)second;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): a branch here could not be predicted */
    return (const grz_mask *)((uintptr_t)second ^ (both & (uintptr_t)which));
}

static inline bool is_flipped(const grz_shape *shape) {
    return shape->flip_x || shape->flip_y;
}

/* Whether an unchecked mask shape is valid, not flipped, and short of every limit. */
ALWAYS_INLINE bool is_plain_sprite(const grz_shape *shape) {
    const grz_mask *mask = shape->mask;
    if (shape->count != 2 || shape->radius != 0 || is_flipped(shape) || !mask || !mask->words) {
        return false;
    }
    const uint64_t corner = point_word(&shape->points[0]);
    const uint64_t least = on_both_axes((1U << 31) - MAX_POSITION);
    const uint64_t size = both_axes(mask); /* its width and height come first */
    return point_word(&shape->points[1]) - corner == size * GRZ_ONE &&
           !(size & ~on_both_axes(GRZ_MAX_EXTENT - 1)) &&
           !((corner - least) & ~on_both_axes(2 * MAX_POSITION - 1));
}

static NEVER_INLINE bool checked_masks_overlap(const grz_shape *a, const grz_shape *b) {
    return mask_shape_is_valid(a) && mask_shape_is_valid(b) && grzi_mask_mask_overlap(a, b);
}

enum { BLOCK_VECTORS = 4 };

#define KERNEL_FILE "mask/overlap_kernel.h"
#include "simd/each_cpu.h"

bool grzi_mask_mask_overlap(const grz_shape *a, const grz_shape *b) {
    return aabb_overlap(shape_box(a), shape_box(b)) && BEST_KERNEL(masks_overlap)(a, b);
}

bool grzi_unchecked_mask_mask_overlap(const grz_shape *a, const grz_shape *b) {
    return BEST_KERNEL(unchecked_masks_overlap)(a, b);
}

enum { BLOCK_HEIGHT = 16 };

static bool area_overlaps(const grz_shape *mask, pixel_area area, const grz_shape *other,
                          grz_fixed margin) {
    grz_shape box;
    pixel_box(&box, mask, area);
    return other->kind == GRZ_MASK ? grzi_mask_shape_overlap(other, &box, margin)
                                   : grzi_convex_overlap(&box, other, margin);
}

static bool block_overlaps(const grz_shape *mask, pixel_area block, const grz_shape *other,
                           grz_fixed margin) {
    uint32_t solid = 0;
    for (int32_t y = block.top; y < block.bottom; y++) {
        solid |= shown_bits(mask, block.left, y);
    }
    if (!(solid & low_bits(block.right - block.left)) ||
        !area_overlaps(mask, block, other, margin)) {
        return false;
    }
    for (int32_t y = block.top; y < block.bottom; y++) {
        for (pixel_span span = {0, block.left}; next_span(&span, mask, block.right, y);) {
            if (area_overlaps(mask, (pixel_area){span.left, y, span.right, y + 1}, other, margin)) {
                return true;
            }
        }
    }
    return false;
}

bool grzi_mask_shape_overlap(const grz_shape *mask, const grz_shape *other, grz_fixed margin) {
    if (margin == NO_MARGIN && other->kind == GRZ_MASK) {
        return grzi_mask_mask_overlap(mask, other);
    }
    /* Blocks let a long laser pass over the terrain that lies in its bounds but off its line. */
    const bool box_overlap = margin == NO_MARGIN && other->kind == GRZ_BOX;
    const pixel_area area =
        pixels_under(mask, aabb_grow(shape_bounds(other), box_overlap ? 0 : max32(margin, 0) + 1));
    for (int32_t x = area.left; x < area.right; x += STRIP_WIDTH) {
        for (int32_t y = area.top; y < area.bottom; y += BLOCK_HEIGHT) {
            const pixel_area block = {x, y, min32(x + STRIP_WIDTH, area.right),
                                      min32(y + BLOCK_HEIGHT, area.bottom)};
            if (block_overlaps(mask, block, other, margin)) {
                return true;
            }
        }
    }
    return false;
}
