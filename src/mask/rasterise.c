/* Conservative rasterisation: which pixels of a mask another shape overlaps, to count or to paint
 * them. It asks the exact overlap test, so a painted crater leaves nothing that its brush hits. */
#include "mask/overlap.h"

static bool span_overlaps(const grz_shape *mask, int32_t left, int32_t right, int32_t y,
                          const grz_shape *convex) {
    grz_shape box;
    return grzi_convex_overlap(pixel_box(&box, mask, (pixel_area){left, y, right, y + 1}), convex,
                               NO_MARGIN);
}

/* A convex shape overlaps one span of each row. Its ends are found by binary search. */
static pixel_span rasterise_row(const grz_shape *mask, pixel_area area, int32_t y,
                                const grz_shape *convex) {
    pixel_span span = {area.left, area.right};
    for (int32_t high = area.right; span.left < high;) {
        const int32_t middle = (span.left + high) / 2;
        if (span_overlaps(mask, span.left, middle + 1, y, convex)) {
            high = middle;
        } else {
            span.left = middle + 1;
        }
    }
    for (int32_t low = span.left; low < span.right;) {
        const int32_t middle = (low + span.right) / 2;
        if (span_overlaps(mask, middle, span.right, y, convex)) {
            low = middle + 1;
        } else {
            span.right = middle;
        }
    }
    return span;
}

/* The part of a row that a shape of any kind may overlap. */
static pixel_span covered_span(const grz_shape *mask, pixel_area area, int32_t y,
                               const grz_shape *other) {
    return other->kind == GRZ_MASK ? (pixel_span){area.left, area.right}
                                   : rasterise_row(mask, area, y, other);
}

/* Which of the 32 pixels from (x, y) it does overlap, given that span. */
static uint32_t covered_bits(const grz_shape *mask, pixel_span span, int32_t x, int32_t y,
                             const grz_shape *other) {
    const uint32_t in_span = low_bits(span.right - x) & ~low_bits(span.left - x);
    return other->kind == GRZ_MASK ? in_span & bits_under_mask(mask, other, x, y) : in_span;
}

static void count_shared(const grz_shape *mask, const grz_shape *other, grz_shared *shared) {
    const pixel_area area = pixels_under(mask, aabb_grow(shape_bounds(other), 1));
    for (int32_t y = area.top; y < area.bottom; y++) {
        const pixel_span span = covered_span(mask, area, y, other);
        for (int32_t x = span.left; x < span.right; x += STRIP_WIDTH) {
            const uint32_t bits = shown_bits(mask, x, y) & covered_bits(mask, span, x, y, other);
            if (bits && shared->pixels == 0) {
                const int32_t first = x + lowest_bit(bits);
                shared->x = mask->flip_x ? mask->mask->width - 1 - first : first;
                shared->y = mask->flip_y ? mask->mask->height - 1 - y : y;
                shared->at =
                    vec_to_pixels(vec_add(mask->points[0], (vec){first * GRZ_ONE, y * GRZ_ONE}));
            }
            shared->pixels += count_bits(bits);
        }
    }
}

grz_status grz_shared_pixels(const grz_shape *mask, const grz_shape *other, grz_shared *shared) {
    if (!shared) {
        return GRZ_ERROR_NULL;
    }
    *shared = (grz_shared){0};
    const grz_status status =
        first_error(grzi_shape_check_limits(mask), grzi_shape_check_limits(other));
    if (status != GRZ_OK) {
        return status;
    }
    if (mask->kind != GRZ_MASK) {
        return GRZ_ERROR_SHAPE;
    }
    if (!shape_is_empty(other)) {
        count_shared(mask, other, shared);
    }
    return GRZ_OK;
}

grz_status grz_mask_paint(grz_mask *mask, const grz_shape *brush, bool solid) {
    grz_shape canvas;
    const grz_status status =
        first_error(grz_mask_shape(&canvas, mask, 0, 0), grzi_shape_check_limits(brush));
    if (status != GRZ_OK) {
        return status;
    }
    /* A mask that painted itself would read pixels that it had just changed. */
    if (!mask->writable || (brush->kind == GRZ_MASK && brush->mask->words == mask->words)) {
        return mask->writable ? GRZ_ERROR_NEEDS_CONVEX : GRZ_ERROR_READ_ONLY;
    }
    if (shape_is_empty(brush)) {
        return GRZ_OK;
    }
    const pixel_area area = pixels_under(&canvas, aabb_grow(shape_bounds(brush), 1));
    for (int32_t y = area.top; y < area.bottom; y++) {
        const pixel_span span = covered_span(&canvas, area, y, brush);
        for (int32_t x = span.left - span.left % STRIP_WIDTH; x < span.right; x += STRIP_WIDTH) {
            const uint32_t bits = covered_bits(&canvas, span, x, y, brush);
            uint32_t *word = &mask->writable[word_index(mask, x / STRIP_WIDTH, y)];
            *word = solid ? *word | bits : *word & ~bits;
        }
    }
    return GRZ_OK;
}
