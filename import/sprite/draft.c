#include "sprite/draft.h"

#include <stdlib.h>
#include <string.h>

void grzi_check_image_size(job *j, int64_t width, int64_t height) {
    if (width < 1 || height < 1) {
        grzi_fail(j, GRZ_ERROR_FORMAT, "a size of %lld x %lld px holds no pixel", (long long)width,
                  (long long)height);
    }
    if (width > MAX_PIXELS || height > MAX_PIXELS || width * height > MAX_PIXELS) {
        grzi_fail(j, GRZ_ERROR_LIMIT, "%lld x %lld px is past the limit of %lld pixels",
                  (long long)width, (long long)height, (long long)MAX_PIXELS);
    }
}

void grzi_plan_frames(job *j, int64_t count, int64_t pixels) {
    if (count < 1) {
        grzi_fail(j, GRZ_ERROR_FORMAT, "the sprite has no frame");
    }
    if (count > MAX_FRAMES || pixels > MAX_PIXELS) {
        grzi_fail(j, GRZ_ERROR_LIMIT,
                  "%lld frames of %lld pixels in all is past the limit of %d frames or %lld pixels",
                  (long long)count, (long long)pixels, MAX_FRAMES, (long long)MAX_PIXELS);
    }
}

void grzi_set_palette(job *j, sprite_draft *draft, bool has_palette) {
    draft->has_palette = has_palette;
    if (!has_palette && draft->sheet.clear == GRZ_CLEAR_BY_INDEX) {
        grzi_fail(j, GRZ_ERROR_OPTION,
                  "the image has no palette, so no index can be clear: use a key colour");
    }
}

image grzi_add_frame(job *j, sprite_draft *draft, int32_t width, int32_t height) {
    grzi_check_image_size(j, width, height);
    if (width > GRZ_MAX_EXTENT || height > GRZ_MAX_EXTENT) {
        grzi_fail(j, GRZ_ERROR_LIMIT, "a frame of %d x %d px is past the limit of %d px a side",
                  width, height, GRZ_MAX_EXTENT);
    }
    const image pixels = {grzi_allocate(j, KEPT, (int64_t)width * height, 4), width, height};
    *APPEND(j, KEPT, draft->frames, draft->frame_count) =
        (grz_frame){.name = "", .mask = {.width = width, .height = height}, .rgba = pixels.rgba};
    return pixels;
}

void grzi_add_tag(job *j, sprite_draft *draft, grz_tag tag) {
    const int32_t last = draft->frame_count - 1;
    const bool lost = tag.first > tag.last || tag.first > last;
    if (lost || tag.last > last) {
        grzi_warn(j, "the tag \"%s\" runs from frame %d to %d, of 0 to %d, so it is %s", tag.name,
                  tag.first, tag.last, last, lost ? "left out" : "cut short");
    }
    if (!lost) {
        tag.name = grzi_copy_text(j, KEPT, tag.name);
        tag.last = least(tag.last, last);
        *APPEND(j, KEPT, draft->tags, draft->tag_count) = tag;
    }
}

static int by_frame(const void *a, const void *b) {
    return ((const slice_key *)a)->frame - ((const slice_key *)b)->frame;
}

static void apply_key(job *j, const char *name, const slice_key *key, grz_frame *frame,
                      bool *has_pivot) {
    const grz_rect r = key->bounds;
    grzi_spend(j, BUDGET_SHAPES, 1);
    grz_hitbox *hitboxes = (grz_hitbox *)frame->hitboxes;
    grz_hitbox *const hitbox = APPEND(j, KEPT, hitboxes, frame->hitbox_count);
    frame->hitboxes = hitboxes;
    hitbox->name = name;
    require_ok(j, grz_box(&hitbox->shape, r.x, r.y, r.width, r.height));
    if (key->has_pivot && !*has_pivot) {
        frame->pivot = (grz_vec){r.x + key->pivot.x, r.y + key->pivot.y};
        *has_pivot = true;
    }
}

void grzi_apply_slices(job *j, sprite_draft *draft, slice *slices, int32_t count) {
    bool *const has_pivot = grzi_allocate(j, SCRATCH, draft->frame_count, sizeof(bool));
    for (int32_t i = 0; i < count; i++) {
        const slice *const s = &slices[i];
        grzi_at(j, "slice \"%s\"", s->name);
        if (s->key_count > 1) {
            qsort(s->keys, (size_t)s->key_count, sizeof *s->keys, by_frame);
        }
        for (int32_t k = 0; k < s->key_count; k++) {
            const slice_key *const key = &s->keys[k];
            const int32_t end = k + 1 < s->key_count ? key[1].frame : draft->frame_count;
            const bool hidden = key->bounds.width == 0 || key->bounds.height == 0;
            for (int32_t f = key->frame; !hidden && f < least(end, draft->frame_count); f++) {
                apply_key(j, s->name, key, &draft->frames[f], &has_pivot[f]);
            }
        }
    }
}

/* Some tools put the margin on both sides of a sheet, and some only before the first frame. */
static int32_t frames_along(int32_t length, int32_t frame, const grz_sheet *sheet, int32_t *spare) {
    const int32_t step = frame + sheet->spacing;
    const int32_t room = length - sheet->margin + sheet->spacing;
    const bool even = (room - sheet->margin) % step == 0 && room > sheet->margin;
    const int32_t count = most(even ? room - sheet->margin : room, 0) / step;
    *spare = most(room - count * step - most(sheet->margin, sheet->spacing), 0);
    return count;
}

void grzi_cut_sheet(job *j, sprite_draft *draft, image sheet) {
    const grz_sheet *const cut = &draft->sheet;
    const int32_t width = cut->frame_width ? cut->frame_width : sheet.width - 2 * cut->margin;
    const int32_t height = cut->frame_height ? cut->frame_height : sheet.height - 2 * cut->margin;
    int32_t spare_x = 0;
    int32_t spare_y = 0;
    const int32_t columns = width > 0 ? frames_along(sheet.width, width, cut, &spare_x) : 0;
    const int32_t rows = height > 0 ? frames_along(sheet.height, height, cut, &spare_y) : 0;
    if (columns == 0 || rows == 0) {
        grzi_fail(j, GRZ_ERROR_OPTION,
                  "no frame of %d x %d px with a margin of %d fits in the image of %d x %d px",
                  most(width, 1), most(height, 1), cut->margin, sheet.width, sheet.height);
    }
    if (spare_x > 0 || spare_y > 0) {
        grzi_warn(j,
                  "frames of %d x %d px leave out %d px on the right and %d px at the bottom: "
                  "check the frame size, margin and spacing",
                  width, height, spare_x, spare_y);
    }
    grzi_plan_frames(j, (int64_t)columns * rows, (int64_t)columns * rows * width * height);
    for (int32_t i = 0; i < columns * rows; i++) {
        const image frame = grzi_add_frame(j, draft, width, height);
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

void grzi_make_masks(job *j, sprite_draft *draft) {
    const grz_sheet *const sheet = &draft->sheet;
    for (grz_frame *f = draft->frames; f < draft->frames + draft->frame_count; f++) {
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
        void *const memory = grzi_allocate(j, KEPT, (int64_t)size, 1);
        require_ok(j, grz_mask_from_pixels(&f->mask, &pixels, memory, size));
    }
}

static int32_t highest_alpha(const sprite_draft *draft) {
    int32_t highest = 0;
    for (const grz_frame *f = draft->frames; f < draft->frames + draft->frame_count; f++) {
        for (int32_t i = 0; i < area_of(f); i++) {
            highest = most(highest, f->rgba[(size_t)i * 4 + 3]);
        }
    }
    return highest;
}

void grzi_judge_masks(job *j, const sprite_draft *draft) {
    int64_t solid = 0;
    int64_t area = 0;
    for (int32_t i = 0; i < draft->frame_count; i++) {
        solid += grz_mask_count(&draft->frames[i].mask);
        area += area_of(&draft->frames[i]);
    }
    if (solid == 0) {
        const int32_t highest = highest_alpha(draft);
        if (highest > 0) {
            grzi_warn(
                j, "no pixel is solid, as the highest alpha is %d: set min_alpha to that or less",
                highest);
        }
    } else if (solid == area) {
        grzi_warn(j,
                  "every pixel is solid: if the background should be clear, set %sthe key "
                  "colour (\"key\": \"#%06x\" is the top-left pixel's), as an option or in the "
                  "hitbox file",
                  draft->has_palette ? "the clear palette index (often \"clear_index\": 0) or "
                                     : "",
                  (unsigned)colour_of(draft->frames[0].rgba));
    }
}
