/* Making masks, their single pixels, and the count and bounds of those. */
#include "mask/bits.h"

enum { DEFAULT_MIN_ALPHA = 128 };

static grz_status check_mask_size(int32_t width, int32_t height) {
    if (width < 0 || height < 0) {
        return GRZ_ERROR_NEGATIVE;
    }
    return width > GRZ_MAX_EXTENT || height > GRZ_MAX_EXTENT ? GRZ_ERROR_EXTENT : GRZ_OK;
}

static grz_status check_mask(const grz_mask *mask) {
    return mask && mask->words ? check_mask_size(mask->width, mask->height) : GRZ_ERROR_NULL;
}

size_t grz_mask_bytes(int32_t width, int32_t height) {
    return check_mask_size(width, height) == GRZ_OK ? GRZ_MASK_BYTES(width, height) : 0;
}

grz_status grz_mask_blank(grz_mask *out, int32_t width, int32_t height, void *memory,
                          size_t bytes) {
    const grz_status status = out && memory ? check_mask_size(width, height) : GRZ_ERROR_NULL;
    if (status != GRZ_OK) {
        return status;
    }
    if (bytes < GRZ_MASK_BYTES(width, height)) {
        return GRZ_ERROR_MEMORY;
    }
    fill_bytes(memory, 0, GRZ_MASK_BYTES(width, height));
    uint32_t *words = align_up(memory, sizeof *words);
    *out = (grz_mask){width, height, words, words};
    return GRZ_OK;
}

static bool pixel_is_solid(const grz_pixels *pixels, const uint8_t *pixel) {
    if (pixels->format == GRZ_PIXELS_INDEXED) {
        return *pixel != pixels->clear_index;
    }
    const uint32_t colour = (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
    return pixel[3] >= (pixels->min_alpha ? pixels->min_alpha : DEFAULT_MIN_ALPHA) &&
           !(pixels->use_key && colour == pixels->key);
}

grz_status grz_mask_from_pixels(grz_mask *out, const grz_pixels *pixels, void *memory,
                                size_t bytes) {
    if (!pixels || !pixels->data) {
        return GRZ_ERROR_NULL;
    }
    const size_t depth = pixels->format == GRZ_PIXELS_RGBA ? 4 : 1;
    const int64_t packed = (int64_t)pixels->width * (int64_t)depth;
    const int64_t pitch = pixels->pitch ? pixels->pitch : packed;
    if ((uint32_t)pixels->format > GRZ_PIXELS_INDEXED || pitch < packed || pixels->key > 0xffffff) {
        return GRZ_ERROR_OPTION;
    }
    const grz_status status = grz_mask_blank(out, pixels->width, pixels->height, memory, bytes);
    for (int32_t y = 0; status == GRZ_OK && y < pixels->height; y++) {
        const uint8_t *pixel = (const uint8_t *)pixels->data + (size_t)y * (size_t)pitch;
        for (int32_t x = 0; x < pixels->width; x++, pixel += depth) {
            out->writable[word_index(out, x / STRIP_WIDTH, y)] |=
                (uint32_t)pixel_is_solid(pixels, pixel) << x % STRIP_WIDTH;
        }
    }
    return status;
}

grz_status grz_mask_shape(grz_shape *out, const grz_mask *mask, double x, double y) {
    vec at;
    const grz_status status = first_error(check_mask(mask), read_position(&at, x, y));
    if (status != GRZ_OK) {
        return status;
    }
    grz_shape shape;
    set_box(&shape, (aabb){at, {at.x + mask->width * GRZ_ONE, at.y + mask->height * GRZ_ONE}});
    shape.kind = GRZ_MASK;
    shape.mask = mask;
    return grzi_shape_store(out, &shape);
}

bool grz_mask_get(const grz_mask *mask, int32_t x, int32_t y) {
    return check_mask(mask) == GRZ_OK && (stored_bits(mask, x, y) & 1);
}

grz_status grz_mask_set(grz_mask *mask, int32_t x, int32_t y, bool solid) {
    const grz_status status = check_mask(mask);
    if (status != GRZ_OK || !mask->writable) {
        return first_error(status, GRZ_ERROR_READ_ONLY);
    }
    if (x < 0 || x >= mask->width || y < 0 || y >= mask->height) {
        return GRZ_ERROR_POSITION;
    }
    const uint32_t bit = UINT32_C(1) << x % STRIP_WIDTH;
    uint32_t *word = &mask->writable[word_index(mask, x / STRIP_WIDTH, y)];
    *word = solid ? *word | bit : *word & ~bit;
    return GRZ_OK;
}

int32_t grz_mask_count(const grz_mask *mask) {
    if (check_mask(mask) != GRZ_OK) {
        return 0;
    }
    const size_t words = word_index(mask, (mask->width + STRIP_WIDTH - 1) / STRIP_WIDTH, 0);
    int32_t count = 0;
    for (size_t i = 0; i < words; i++) {
        count += count_bits(mask->words[i]);
    }
    return count;
}

grz_status grz_mask_bounds(const grz_mask *mask, grz_rect *bounds) {
    if (!bounds) {
        return GRZ_ERROR_NULL;
    }
    *bounds = (grz_rect){0, 0, 0, 0};
    const grz_status status = check_mask(mask);
    if (status != GRZ_OK) {
        return status;
    }
    pixel_area solid = {mask->width, mask->height, 0, 0};
    for (int32_t x = 0; x < mask->width; x += STRIP_WIDTH) {
        const uint32_t *rows = &mask->words[word_index(mask, x / STRIP_WIDTH, 0)];
        uint32_t columns = 0;
        for (int32_t y = 0; y < mask->height; y++) {
            if (rows[y]) {
                columns |= rows[y];
                solid.top = min32(solid.top, y);
                solid.bottom = max32(solid.bottom, y + 1);
            }
        }
        if (columns) {
            solid.left = min32(solid.left, x + lowest_bit(columns));
            solid.right = x + bit_length(columns);
        }
    }
    if (solid.right > 0) {
        *bounds =
            (grz_rect){solid.left, solid.top, solid.right - solid.left, solid.bottom - solid.top};
    }
    return GRZ_OK;
}
