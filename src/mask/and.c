/* One mask against another, by bitwise AND. */
#include "mask/meet.h"

bool grzi_masks_overlap(const grz_shape *a, const grz_shape *b) {
    const pixel_area area = pixels_under(a, shape_box(b));
    for (int32_t x = area.left; x < area.right; x += STRIP_WIDTH) {
        for (int32_t y = area.top; y < area.bottom; y++) {
            if (shown_bits(a, x, y) & bits_under_mask(a, b, x, y)) {
                return true;
            }
        }
    }
    return false;
}
