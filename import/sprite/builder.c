#include "sprite/builder.h"

#include <stdlib.h>
#include <string.h>

void grzi_check_image_size(import_context *ctx, int64_t width, int64_t height) {
    if (width < 1 || height < 1) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "a size of %lld x %lld px holds no pixel",
                  (long long)width, (long long)height);
    }
    if (width > MAX_PIXELS || height > MAX_PIXELS || width * height > MAX_PIXELS) {
        grzi_fail(ctx, GRZ_ERROR_LIMIT, "%lld x %lld px is past the limit of %lld pixels",
                  (long long)width, (long long)height, (long long)MAX_PIXELS);
    }
}

void grzi_check_frame_limits(import_context *ctx, int64_t count, int64_t pixels) {
    if (count < 1) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "the sprite has no frame");
    }
    if (count > MAX_FRAMES || pixels > MAX_PIXELS) {
        grzi_fail(ctx, GRZ_ERROR_LIMIT,
                  "%lld frames of %lld pixels in all is past the limit of %d frames or %lld pixels",
                  (long long)count, (long long)pixels, MAX_FRAMES, (long long)MAX_PIXELS);
    }
}

void grzi_set_palette(import_context *ctx, sprite_builder *builder, bool has_palette) {
    builder->has_palette = has_palette;
    if (!has_palette && builder->sheet.clear == GRZ_CLEAR_BY_INDEX) {
        grzi_fail(ctx, GRZ_ERROR_OPTION,
                  "the image has no palette, so no index can be clear: use a key colour");
    }
}

image grzi_add_frame(import_context *ctx, sprite_builder *builder, int32_t width, int32_t height) {
    grzi_check_image_size(ctx, width, height);
    if (width > GRZ_MAX_EXTENT || height > GRZ_MAX_EXTENT) {
        grzi_fail(ctx, GRZ_ERROR_LIMIT, "a frame of %d x %d px is past the limit of %d px a side",
                  width, height, GRZ_MAX_EXTENT);
    }
    const image pixels = {grzi_allocate(ctx, KEPT, (int64_t)width * height, 4), width, height};
    *APPEND(ctx, KEPT, builder->frames, builder->frame_count) =
        (grz_frame){.name = "", .mask = {.width = width, .height = height}, .rgba = pixels.rgba};
    return pixels;
}

void grzi_add_tag(import_context *ctx, sprite_builder *builder, grz_tag tag) {
    const int32_t last = builder->frame_count - 1;
    const bool lost = tag.first > tag.last || tag.first > last;
    if (lost || tag.last > last) {
        grzi_warn(ctx, "the tag \"%s\" runs from frame %d to %d, of 0 to %d, so it is %s", tag.name,
                  tag.first, tag.last, last, lost ? "left out" : "cut short");
    }
    if (!lost) {
        tag.name = grzi_copy_text(ctx, KEPT, tag.name);
        tag.last = min_int(tag.last, last);
        *APPEND(ctx, KEPT, builder->tags, builder->tag_count) = tag;
    }
}

void grzi_add_hitbox(import_context *ctx, grz_frame *frame, const grz_hitbox *hitbox) {
    grzi_spend(ctx, BUDGET_SHAPES, 1);
    grz_hitbox *hitboxes = (grz_hitbox *)frame->hitboxes;
    *APPEND(ctx, KEPT, hitboxes, frame->hitbox_count) = *hitbox;
    frame->hitboxes = hitboxes;
}

static int by_frame(const void *a, const void *b) {
    return ((const slice_key *)a)->frame - ((const slice_key *)b)->frame;
}

/* The last key at or before a frame, by binary search; or NULL. */
static const slice_key *key_at(const slice *s, int32_t frame) {
    int32_t low = 0;
    for (int32_t high = s->key_count; low < high;) {
        const int32_t middle = low + (high - low) / 2;
        if (s->keys[middle].frame <= frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &s->keys[low - 1] : NULL;
}

void grzi_apply_slice(import_context *ctx, sprite_builder *builder, const slice *s, int32_t first,
                      int32_t end, const int32_t *sources) {
    grzi_at(ctx, "slice \"%s\"", s->name);
    if (s->key_count > 1) {
        qsort(s->keys, (size_t)s->key_count, sizeof *s->keys, by_frame);
    }
    grzi_spend(ctx, BUDGET_STEPS, end - first);
    for (int32_t i = first; i < end; i++) {
        const slice_key *const key = key_at(s, sources ? sources[i] : i);
        if (!key || key->bounds.width == 0 || key->bounds.height == 0) {
            continue;
        }
        const grz_rect r = key->bounds;
        grz_hitbox hitbox = {.name = s->name, .properties = s->properties};
        const grz_status status = grz_box(&hitbox.shape, r.x, r.y, r.width, r.height);
        if (status != GRZ_OK) { /* Aseprite keeps such keys in old files, where nobody sees them */
            grzi_warn(ctx, "it is left out from frame %d on: %s", i, grz_message(status));
            return;
        }
        grzi_add_hitbox(ctx, &builder->frames[i], &hitbox);
        if (key->has_pivot && !grzi_hash_get(&builder->frames_with_pivot, (uint64_t)i)) {
            builder->frames[i].pivot = (grz_vec){r.x + key->pivot.x, r.y + key->pivot.y};
            grzi_hash_put(ctx, &builder->frames_with_pivot, (uint64_t)i, true);
        }
    }
}

void grzi_apply_annotations(import_context *ctx, sprite_builder *builder,
                            const annotations *notes) {
    for (int32_t i = 0; i < notes->tag_count; i++) {
        grzi_add_tag(ctx, builder, notes->tags[i]);
    }
    for (int32_t i = 0; i < notes->slice_count; i++) {
        grzi_apply_slice(ctx, builder, &notes->slices[i], 0, builder->frame_count, NULL);
    }
}

/* Some tools put the margin on both sides of a sheet, and some only before the first frame. It
 * is taken to be on both if whole frames then fit exactly. `spare` gets the pixels left over. */
static int32_t frames_along(int32_t length, int32_t frame, const grz_sheet *sheet, int32_t *spare) {
    const int32_t step = frame + sheet->spacing;
    const int32_t room = length - sheet->margin + sheet->spacing;
    const bool both_margins = (room - sheet->margin) % step == 0 && room > sheet->margin;
    const int32_t count = max_int(both_margins ? room - sheet->margin : room, 0) / step;
    *spare = max_int(room - count * step - max_int(sheet->margin, sheet->spacing), 0);
    return count;
}

void grzi_cut_sheet(import_context *ctx, sprite_builder *builder, image sheet) {
    const grz_sheet *const cut = &builder->sheet;
    const int32_t width = cut->frame_width ? cut->frame_width : sheet.width - 2 * cut->margin;
    const int32_t height = cut->frame_height ? cut->frame_height : sheet.height - 2 * cut->margin;
    int32_t spare_x = 0;
    int32_t spare_y = 0;
    const int32_t columns = width > 0 ? frames_along(sheet.width, width, cut, &spare_x) : 0;
    const int32_t rows = height > 0 ? frames_along(sheet.height, height, cut, &spare_y) : 0;
    if (columns == 0 || rows == 0) {
        grzi_fail(ctx, GRZ_ERROR_OPTION,
                  "no frame of %d x %d px with a margin of %d fits in the image of %d x %d px",
                  max_int(width, 1), max_int(height, 1), cut->margin, sheet.width, sheet.height);
    }
    if (spare_x > 0 || spare_y > 0) {
        grzi_warn(ctx,
                  "frames of %d x %d px leave out %d px on the right and %d px at the bottom: "
                  "check the frame size, margin and spacing",
                  width, height, spare_x, spare_y);
    }
    grzi_check_frame_limits(ctx, (int64_t)columns * rows, (int64_t)columns * rows * width * height);
    for (int32_t i = 0; i < columns * rows; i++) {
        const image frame = grzi_add_frame(ctx, builder, width, height);
        const int32_t left = cut->margin + i % columns * (width + cut->spacing);
        const int32_t top = cut->margin + i / columns * (height + cut->spacing);
        for (int32_t y = 0; y < height; y++) {
            memcpy(pixel_at(frame, 0, y), pixel_at(sheet, left, top + y), (size_t)width * 4);
        }
    }
}

static uint32_t colour_of(const uint8_t *pixel) {
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

static int32_t area_of(const grz_frame *frame) {
    return frame->mask.width * frame->mask.height;
}

void grzi_make_masks(import_context *ctx, sprite_builder *builder) {
    const grz_sheet *const sheet = &builder->sheet;
    for (grz_frame *f = builder->frames; f < builder->frames + builder->frame_count; f++) {
        if (sheet->clear == GRZ_CLEAR_BY_KEY) {
            uint8_t *pixel = (uint8_t *)f->rgba;
            for (int32_t i = area_of(f); i > 0; i--, pixel += 4) {
                pixel[3] = colour_of(pixel) == sheet->key ? 0 : pixel[3];
            }
        }
        const grz_pixels pixels = {.data = f->rgba,
                                   .width = f->mask.width,
                                   .height = f->mask.height,
                                   .min_alpha = sheet->min_alpha};
        const size_t size = GRZ_MASK_BYTES(pixels.width, pixels.height);
        void *const memory = grzi_allocate(ctx, KEPT, (int64_t)size, 1);
        require_ok(ctx, grz_mask_from_pixels(&f->mask, &pixels, memory, size));
    }
}

static int32_t highest_alpha(const sprite_builder *builder) {
    int32_t highest = 0;
    for (const grz_frame *f = builder->frames; f < builder->frames + builder->frame_count; f++) {
        for (int32_t i = 0; i < area_of(f); i++) {
            highest = max_int(highest, f->rgba[(size_t)i * 4 + 3]);
        }
    }
    return highest;
}

void grzi_warn_of_masks(import_context *ctx, const sprite_builder *builder) {
    int64_t solid = 0;
    int64_t area = 0;
    for (int32_t i = 0; i < builder->frame_count; i++) {
        solid += grz_mask_count(&builder->frames[i].mask);
        area += area_of(&builder->frames[i]);
    }
    if (solid == 0) {
        const int32_t highest = highest_alpha(builder);
        if (highest > 0) {
            grzi_warn(
                ctx, "no pixel is solid, as the highest alpha is %d: set min_alpha to that or less",
                highest);
        }
    } else if (solid == area) {
        grzi_warn(ctx,
                  "every pixel is solid: if the background should be clear, set %sthe key "
                  "colour (\"key\": \"#%06x\" is the top-left pixel's), as an option or in the "
                  "hitbox file",
                  builder->has_palette ? "the clear palette index (often \"clear_index\": 0) or "
                                       : "",
                  (unsigned)colour_of(builder->frames[0].rgba));
    }
}
