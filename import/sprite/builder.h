/* A sprite while it is being built, and the readers that fill it. */
#ifndef GRAZE_IMPORT_SPRITE_BUILDER_H
#define GRAZE_IMPORT_SPRITE_BUILDER_H

#include "common/hash_table.h"
#include "common/json.h"

/* Packed RGBA pixels. */
typedef struct image {
    uint8_t *rgba;
    int32_t width, height;
} image;

typedef struct sprite_builder {
    grz_sheet sheet;
    grz_frame *frames;
    int32_t frame_count;
    grz_tag *tags;
    int32_t tag_count;
    bool has_palette;
    bool can_have_slices; /* its file is no mere image */
    bool has_hitbox_file;
    hash_table frames_with_pivot; /* from a slice */
} sprite_builder;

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
    const grz_property *properties;
} slice;

/* Tags and slices as the file has them. */
typedef struct annotations {
    grz_tag *tags;
    int32_t tag_count;
    slice *slices;
    int32_t slice_count;
} annotations;

static inline uint8_t *pixel_at(image picture, int32_t x, int32_t y) {
    return picture.rgba + ((size_t)y * (size_t)picture.width + (size_t)x) * 4;
}

/* Fails unless an image of this size is within the limits. */
void grzi_check_image_size(import_context *ctx, int64_t width, int64_t height);

/* Fails unless a sprite of so many frames and pixels in all is within the limits. */
void grzi_check_frame_limits(import_context *ctx, int64_t count, int64_t pixels);

/* Notes whether the art is indexed, and fails if the clear rule needs it to be. */
void grzi_set_palette(import_context *ctx, sprite_builder *builder, bool has_palette);

/* Adds a clear frame, and gives its pixels to paint. */
image grzi_add_frame(import_context *ctx, sprite_builder *builder, int32_t width, int32_t height);

/* Adds a tag, once all the frames are there. */
void grzi_add_tag(import_context *ctx, sprite_builder *builder, grz_tag tag);

void grzi_add_hitbox(import_context *ctx, grz_frame *frame, const grz_hitbox *hitbox);

/* Makes a slice a hitbox of the frames from `first` to before `end`. `sources` gives the number by
 * which its keys know each frame, or is NULL if that is the frame's index. The first slice with a
 * pivot gives the frame its own. */
void grzi_apply_slice(import_context *ctx, sprite_builder *builder, const slice *s, int32_t first,
                      int32_t end, const int32_t *sources);

/* Adds tags and slices that count the sprite's frames as they are. */
void grzi_apply_annotations(import_context *ctx, sprite_builder *builder, const annotations *notes);

void grzi_read_aseprite(import_context *ctx, sprite_builder *builder, bytes content);
void grzi_read_atlas(import_context *ctx, sprite_builder *builder, const json_t *root);

/* Decodes a PNG into scratch memory, with the sheet's clear index applied. */
image grzi_read_png(import_context *ctx, sprite_builder *builder, bytes content);

/* Cuts an image into frames by the sheet's frame size, margin and spacing. */
void grzi_cut_sheet(import_context *ctx, sprite_builder *builder, image sheet);

/* Applies the key colour, and makes each frame's mask. */
void grzi_make_masks(import_context *ctx, sprite_builder *builder);

/* Warns of masks that are full or empty throughout, which is seldom what was meant. */
void grzi_warn_of_masks(import_context *ctx, const sprite_builder *builder);

#endif
