#include "sprite/draft.h"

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

static void check_frame_count(job *j, int64_t count) {
    if (count > MAX_FRAMES) {
        grzi_fail(j, GRZ_ERROR_LIMIT, "%lld frames is past the limit of %d", (long long)count,
                  MAX_FRAMES);
    }
}

image grzi_add_frame(job *j, sprite_draft *draft, int32_t width, int32_t height) {
    grzi_check_image_size(j, width, height);
    if (width > GRZ_MAX_EXTENT || height > GRZ_MAX_EXTENT) {
        grzi_fail(j, GRZ_ERROR_LIMIT, "a frame of %d x %d px is past the limit of %d px a side",
                  width, height, GRZ_MAX_EXTENT);
    }
    check_frame_count(j, draft->frame_count + 1);
    grzi_spend(j, BUDGET_PIXELS, (int64_t)width * height);
    const image pixels = {grzi_allocate(j, KEPT, (int64_t)width * height, 4), width, height};
    *APPEND(j, KEPT, draft->frames, draft->frame_count) =
        (grz_frame){.name = "", .mask = {.width = width, .height = height}, .rgba = pixels.rgba};
    return pixels;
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
    check_frame_count(j, (int64_t)columns * rows);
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
        grzi_check(j, grz_mask_from_pixels(&f->mask, &pixels, memory, size));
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
