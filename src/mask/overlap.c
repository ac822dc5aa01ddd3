/* Overlap with a mask, which is the union of its solid pixels.
 *
 * Two masks are tested by a bitwise AND of their rows, one of them shifted. Against a convex shape,
 * each span of solid pixels is tested as a box. */
#include "mask/overlap.h"

#include "simd/duo.h"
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

static inline bool has_plain_fields(const grz_shape *shape) {
    static const int32_t count_and_radius[] = {2, 0};
    const uint8_t *fields = (const uint8_t *)shape + offsetof(grz_shape, count);
    return LIKELY(both_axes(fields) == both_axes(count_and_radius)) && LIKELY(!is_flipped(shape)) &&
           LIKELY(shape->mask != NULL) && LIKELY(shape->mask->words != NULL);
}

/* A pair of int32_t from each shape. */
ALWAYS_INLINE duo from_both(const void *in_a, const void *in_b) {
    return duo_of((int64_t)both_axes(in_a), (int64_t)both_axes(in_b));
}

ALWAYS_INLINE duo in_first_lane(uint32_t value) {
    return duo_of((int64_t)on_both_axes(value), 0);
}

/* Whether two unchecked mask shapes are valid, not flipped, and a whole number of pixels apart.
 * Only the first's position is checked: past the limits, the second is too far off to overlap. */
ALWAYS_INLINE bool are_plain_sprites(const grz_shape *a, const grz_shape *b) {
    enum { MODEST = MAX_POSITION / 2 };
    if (!has_plain_fields(a) || !has_plain_fields(b)) {
        return false;
    }
    const duo at = from_both(&a->points[0], &b->points[0]);
    const duo size = from_both(a->mask, b->mask); /* the width and the height come first */
    const duo misfit = duo_xor(from_both(&a->points[1], &b->points[1]),
                               duo_add_halves(at, duo_shift_left(size, FIXED_BITS)));
    const duo too_large = duo_and(duo_or(size, duo_swap(size)), in_first_lane(0U - GRZ_MAX_EXTENT));
    const duo too_far =
        duo_and(duo_add_halves(at, in_first_lane(MODEST)), in_first_lane(0U - 2 * MODEST));
    const duo fraction = duo_and(duo_xor(at, duo_swap(at)), in_first_lane(GRZ_ONE - 1));
    return !duo_any(duo_or(duo_or(misfit, too_large), duo_or(too_far, fraction)));
}

static inline int64_t pixels_between(grz_fixed from, grz_fixed to) {
    return ((int64_t)to - from) >> FIXED_BITS;
}

/* Where two masks lie over each other: the one on the right is read strip by strip, and the other
 * is shifted to match. */
typedef struct mask_window {
    const uint32_t *shifted, *aligned;    /* the first word of each */
    int64_t shifted_pitch, aligned_pitch; /* from one strip to the next */
    int64_t columns, rows;
    int32_t shift;
} mask_window;

/* With the second mask at (dx, dy) whole pixels from the first. False if they share no area. */
ALWAYS_INLINE bool open_window(mask_window *out, const grz_mask *a, const grz_mask *b, int64_t dx,
                               int64_t dy) {
    /* If b is on the left, swap the two and negate the offset. A branch could not be predicted. */
    const int64_t swap = dx >> 63;
    const grz_mask *left = pick_mask(swap, b, a);
    const grz_mask *right = pick_mask(swap, a, b);
    dx = negate_if(swap, dx);
    dy = negate_if(swap, dy);
    const int64_t left_top = max64(dy, 0);
    const int64_t right_top = left_top - dy;
    out->rows = min64(left->height - left_top, right->height - right_top);
    out->columns = min64(left->width - dx, right->width);
    if (out->rows <= 0 || out->columns <= 0) {
        return false;
    }
    out->shift = (int32_t)(dx & (STRIP_WIDTH - 1));
    out->shifted_pitch = (int64_t)left->height + STRIP_PADDING;
    out->aligned_pitch = (int64_t)right->height + STRIP_PADDING;
    out->shifted = left->words + (dx >> 5) * out->shifted_pitch + left_top;
    out->aligned = right->words + right_top;
    return true;
}

static NEVER_INLINE bool checked_masks_overlap(const grz_shape *a, const grz_shape *b) {
    return mask_shape_is_valid(a) && mask_shape_is_valid(b) && grzi_mask_mask_overlap(a, b);
}

enum { BLOCK_VECTORS = 4 };

static inline bool mask_fits(const grz_mask *mask, int32_t width, int32_t height) {
    return mask->width <= width && mask->height <= height;
}

/* So large that a sprite is seldom over its edge. */
static inline bool is_terrain(const grz_mask *mask) {
    return mask->width >= 128 && mask->height >= 128;
}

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
