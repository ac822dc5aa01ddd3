/* A mask as pieces to sweep against. */
#include "mask/overlap.h"

/* Where the run that reaches x from the left begins, but no further left than `limit`. */
static int32_t span_start(const grz_shape *shape, int32_t x, int32_t limit, int32_t y) {
    for (; x > limit; x -= STRIP_WIDTH) {
        const uint32_t clear = ~shown_bits(shape, x - STRIP_WIDTH, y);
        if (clear) {
            return max32(x - STRIP_WIDTH + bit_length(clear), limit);
        }
    }
    return limit;
}

void grzi_visit_mask(const void *shape, aabb region, piece_visit *visit) {
    const pixel_area area = pixels_under(shape, region);
    const pixel_area reach = pixels_under(shape, aabb_grow(grzi_visit_reach(visit), GRZ_ONE));
    for (int32_t y = area.top; y < area.bottom; y++) {
        for (pixel_span span = {0, area.left}; next_span(&span, shape, area.right, y);) {
            const pixel_area whole = {span_start(shape, span.left, reach.left, y), y,
                                      find_pixel(shape, span.right, reach.right, y, false), y + 1};
            grz_shape box;
            grzi_visit_piece(visit, pixel_box(&box, shape, whole), 0);
        }
    }
}
