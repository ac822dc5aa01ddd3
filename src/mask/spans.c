#include "mask/spans.h"

/* Where the span that reaches x from the left begins, but no further left than `limit`. */
static int32_t span_start(const grz_shape *shape, int32_t x, int32_t limit, int32_t y) {
    for (; x > limit; x -= STRIP_WIDTH) {
        const uint32_t clear = ~shown_bits(shape, x - STRIP_WIDTH, y);
        if (clear) {
            return max32(x - STRIP_WIDTH + bit_length(clear), limit);
        }
    }
    return limit;
}

/* A span goes on past the region, or its cut end would be a false corner. Past the path, no end
 * matters, and so a terrain's long rows are not read in full. */
void grzi_mask_children(const grz_shape *mask, int32_t index, const child_query *query) {
    const pixel_area area = pixels_under(mask, query->region);
    const pixel_area reach =
        pixels_under(mask, aabb_grow(motion_bounds(query->move), PATH_SLACK + GRZ_ONE));
    for (int32_t y = area.top; y < area.bottom; y++) {
        for (pixel_span span = {0, area.left}; next_span(&span, mask, area.right, y);) {
            const pixel_area whole = {span_start(mask, span.left, reach.left, y), y,
                                      find_pixel(mask, span.right, reach.right, y, false), y + 1};
            grz_shape box;
            visit_child(query, &(convex_child){.shape = pixel_box(&box, mask, whole),
                                               .id = {.index = index}});
        }
    }
}

bool grzi_next_span_box(span_walk *walk) {
    const grz_shape *mask = walk->mask;
    for (; walk->row < mask->mask->height; walk->row++, walk->span.right = 0) {
        if (next_span(&walk->span, mask, mask->mask->width, walk->row)) {
            pixel_box(&walk->box, mask,
                      (pixel_area){walk->span.left, walk->row, walk->span.right, walk->row + 1});
            return true;
        }
    }
    return false;
}
