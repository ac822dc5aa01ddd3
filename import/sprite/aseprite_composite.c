/* Flattening a frame's cels into one image, from back to front (the painter's algorithm). */
#include "sprite/aseprite.h"

#include <stdlib.h>
#include <string.h>

#include "common/unpack.h"

/* a * b / 255, to the nearest. */
static int32_t scale(int32_t a, int32_t b) {
    return (a * b + 127) / 255;
}

/* The Porter-Duff "over" operator, on colours that are not premultiplied by alpha. */
static void blend(uint8_t *under, const uint8_t *over, int32_t opacity) {
    const int32_t alpha = scale(over[3], opacity);
    const int32_t total = alpha + under[3] - scale(alpha, under[3]);
    if (under[3] == 0 || alpha == 255) {
        memcpy(under, over, 3);
    } else {
        for (int32_t i = 0; i < 3; i++) {
            under[i] = (uint8_t)(under[i] + (over[i] - under[i]) * alpha / total);
        }
    }
    under[3] = (uint8_t)total;
}

/* A pixel of a tile map, or NULL where it has no tile. */
static const uint8_t *tile_pixel(const ase_file *file, const ase_picture *p, int32_t x, int32_t y) {
    const ase_tileset *const set = &p->tileset;
    const size_t cell = (size_t)(y / set->height) * (size_t)p->width + (size_t)(x / set->width);
    const uint32_t tile = little_endian_32(p->data + cell * 4);
    const uint32_t id = tile & p->id_mask;
    x = tile & p->flip_x ? set->width - 1 - x % set->width : x % set->width;
    y = tile & p->flip_y ? set->height - 1 - y % set->height : y % set->height;
    const int32_t column = tile & p->flip_diagonal ? y : x;
    const int32_t row = tile & p->flip_diagonal ? x : y;
    if (id >= set->count || (id == 0 && set->zero_is_empty) || column >= set->width ||
        row >= set->height) {
        return NULL;
    }
    const size_t line = (size_t)id * (size_t)set->height + (size_t)row;
    return set->pixels + (line * (size_t)set->width + (size_t)column) * (size_t)file->pixel_bytes;
}

static void paint_pixel(const ase_file *file, const ase_layer *layer, uint8_t *under,
                        const uint8_t *pixel, int32_t opacity) {
    if (file->pixel_bytes == 4) {
        blend(under, pixel, opacity);
    } else if (file->pixel_bytes == 2) {
        blend(under, (const uint8_t[]){pixel[0], pixel[0], pixel[0], pixel[1]}, opacity);
    } else if (*pixel != file->clear_index &&
               (*pixel != file->transparent_index || layer->is_background)) {
        blend(under, file->palette[*pixel], opacity);
    }
}

static int32_t clamp_to(int64_t value, int32_t limit) {
    return value < 0 ? 0 : value > limit ? limit : (int32_t)value;
}

void grzi_paint_cel(const ase_file *file, image canvas, const ase_cel *cel, int32_t opacity) {
    const ase_layer *const layer = &file->layers[cel->layer];
    const ase_picture *const p = &cel->picture;
    const bool tiled = p->tileset.pixels != NULL;
    const int32_t left = clamp_to(cel->x, canvas.width);
    const int32_t top = clamp_to(cel->y, canvas.height);
    const int32_t right =
        clamp_to(cel->x + (int64_t)p->width * (tiled ? p->tileset.width : 1), canvas.width);
    const int32_t bottom =
        clamp_to(cel->y + (int64_t)p->height * (tiled ? p->tileset.height : 1), canvas.height);
    grzi_spend(file->ctx, BUDGET_PAINTED, (int64_t)(right - left + 1) * (bottom - top));
    for (int32_t y = top; y < bottom; y++) {
        const size_t row = (size_t)(y - cel->y) * (size_t)p->width;
        for (int32_t x = left; x < right; x++) {
            const uint8_t *const pixel =
                tiled ? tile_pixel(file, p, x - cel->x, y - cel->y)
                      : p->data + (row + (size_t)(x - cel->x)) * (size_t)file->pixel_bytes;
            if (pixel) {
                paint_pixel(file, layer, pixel_at(canvas, x, y), pixel, opacity);
            }
        }
    }
}

/* The outermost translucent group that holds a cel, and lies inside the group `within`. */
static int32_t translucent_group_of(const ase_file *file, const ase_cel *cel, int32_t within) {
    int32_t translucent = NO_PARENT;
    for (int32_t i = file->layers[cel->layer].parent; i != within; i = file->layers[i].parent) {
        translucent = file->layers[i].opacity < 255 ? i : translucent;
    }
    return translucent;
}

/* A translucent group is painted on an image of its own, so that it fades as one. */
static void paint_group(const ase_file *file, image canvas, const ase_cel *cels, int32_t count,
                        int32_t group) {
    const int64_t area = (int64_t)canvas.width * canvas.height;
    for (int32_t first = 0, end = 1; first < count; first = end++) {
        const int32_t translucent = translucent_group_of(file, &cels[first], group);
        if (translucent == NO_PARENT) {
            const ase_cel *const cel = &cels[first];
            grzi_paint_cel(file, canvas, cel,
                           scale(cel->opacity, file->layers[cel->layer].opacity));
            continue;
        }
        while (end < count && translucent_group_of(file, &cels[end], group) == translucent) {
            end++;
        }
        grzi_spend(file->ctx, BUDGET_PAINTED, area);
        const image group_image = {grzi_allocate(file->ctx, SCRATCH, area, 4), canvas.width,
                                   canvas.height};
        paint_group(file, group_image, cels + first, end - first, translucent);
        for (int64_t i = 0; i < area * 4; i += 4) {
            blend(canvas.rgba + i, group_image.rgba + i, file->layers[translucent].opacity);
        }
        grzi_release(file->ctx, group_image.rgba);
    }
}

/* A cel's z-index moves it up or down by so many layers, and breaks ties. */
static int back_to_front(const void *first, const void *second) {
    const ase_cel *const a = first;
    const ase_cel *const b = second;
    const int32_t order = a->layer + a->z - (b->layer + b->z);
    return order ? order : a->z - b->z;
}

void grzi_composite_cels(const ase_file *file, image canvas, ase_cel *cels, int32_t count) {
    if (count > 0) {
        qsort(cels, (size_t)count, sizeof *cels, back_to_front);
        paint_group(file, canvas, cels, count, NO_PARENT);
    }
}
