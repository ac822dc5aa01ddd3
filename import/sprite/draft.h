/* A sprite while it is being read, and the readers that fill it. */
#ifndef GRAZE_IMPORT_SPRITE_DRAFT_H
#define GRAZE_IMPORT_SPRITE_DRAFT_H

#include "common/json.h"

/* Packed RGBA pixels. */
typedef struct image {
    uint8_t *rgba;
    int32_t width, height;
} image;

typedef struct sprite_draft {
    grz_sheet sheet;
    grz_frame *frames;
    int32_t frame_count;
    grz_tag *tags;
    int32_t tag_count;
    bool has_palette;
} sprite_draft;

/* Where one of Aseprite's slices lies, from a frame on until its next key. */
typedef struct slice_key {
    int32_t frame;
    grz_rect bounds;
    bool has_pivot;
    grz_vec pivot; /* from the corner of the bounds */
} slice_key;

typedef struct slice {
    const char *name; /* kept */
    slice_key *keys;
    int32_t key_count;
} slice;

static inline uint8_t *pixel_at(image picture, int32_t x, int32_t y) {
    return picture.rgba + ((size_t)y * (size_t)picture.width + (size_t)x) * 4;
}

/* Fails unless an image of this size is within the limits. */
void grzi_check_image_size(job *j, int64_t width, int64_t height);

/* Fails unless a sprite of so many frames and pixels in all is within the limits. */
void grzi_plan_frames(job *j, int64_t count, int64_t pixels);

/* Notes whether the art is indexed, and fails if the clear rule needs it to be. */
void grzi_set_palette(job *j, sprite_draft *draft, bool has_palette);

/* Adds a clear frame, and gives its pixels to paint. */
image grzi_add_frame(job *j, sprite_draft *draft, int32_t width, int32_t height);

/* Adds a tag, once all the frames are there. */
void grzi_add_tag(job *j, sprite_draft *draft, grz_tag tag);

/* Makes slices the frames' hitboxes. The first slice with a pivot gives the frame its own. */
void grzi_apply_slices(job *j, sprite_draft *draft, slice *slices, int32_t count);

void grzi_read_aseprite(job *j, sprite_draft *draft, bytes content);
void grzi_read_atlas(job *j, sprite_draft *draft, const json_t *root);

/* Decodes a PNG into scratch memory, with the draft's clear index applied. */
image grzi_read_png(job *j, sprite_draft *draft, bytes content);

/* Cuts an image into frames by the draft's frame size, margin and spacing. */
void grzi_cut_sheet(job *j, sprite_draft *draft, image sheet);

/* Applies the key colour, and makes each frame's mask. */
void grzi_make_masks(job *j, sprite_draft *draft);

/* Warns of masks that are full or empty throughout, which is seldom what was meant. */
void grzi_judge_masks(job *j, const sprite_draft *draft);

#endif
