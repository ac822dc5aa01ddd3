/* Sprites: frames, each with a mask and named hitboxes.
 *
 * These are plain data. grz_sprite_load fills them from a file, and `graze bake` writes them as
 * constants, so the same game code runs on either. */
#ifndef GRAZE_SPRITE_H
#define GRAZE_SPRITE_H

#include "mask.h"
#include "property.h"

/* A named part of a sprite, in pixels from its frame's top-left corner. */
typedef struct grz_hitbox {
    const char *name;
    grz_shape shape;
    GRZ_RESERVED_LESS(sizeof(void *));
    const grz_property *properties; /* from Aseprite's user data or the hitbox file, or NULL */
} grz_hitbox;

typedef struct grz_frame {
    const char *name;    /* "" if the file gives none */
    grz_mask mask;       /* its size is the frame's */
    const uint8_t *rgba; /* the art, in packed rows; NULL if it was left out */
    grz_vec pivot;       /* (0, 0) if the file gives none */
    int32_t milliseconds;
    const grz_hitbox *hitboxes;
    int32_t hitbox_count;
    GRZ_RESERVED;
} grz_frame;

typedef enum grz_playback {
    GRZ_PLAY_FORWARD,
    GRZ_PLAY_REVERSE,
    GRZ_PLAY_PING_PONG,
    GRZ_PLAY_PING_PONG_REVERSE
} grz_playback;

/* A named run of frames: an animation. */
typedef struct grz_tag {
    const char *name;
    int32_t first, last;
    grz_playback playback;
    int32_t repeat; /* 0 for ever */
    GRZ_RESERVED;
} grz_tag;

/* What makes a pixel clear, besides its alpha. */
typedef enum grz_clear_rule {
    GRZ_CLEAR_BY_ALPHA,
    GRZ_CLEAR_BY_KEY,
    GRZ_CLEAR_BY_INDEX
} grz_clear_rule;

/* How a sprite's frames and masks were made from its image. Zero is each field's default. */
typedef struct grz_sheet {
    int32_t frame_width, frame_height, margin, spacing;
    grz_clear_rule clear;
    uint32_t key;
    uint8_t clear_index, min_alpha;
    GRZ_RESERVED_LESS(sizeof(void *));
    const char *hitbox_layers; /* the layers that were read as hitboxes and not as art, or NULL */
} grz_sheet;

typedef struct grz_sprite {
    int32_t width, height; /* of the largest frame */
    const grz_frame *frames;
    int32_t frame_count;
    const grz_tag *tags;
    int32_t tag_count;
    grz_sheet sheet; /* saved with the hitboxes, so that the next load needs no options */
    GRZ_RESERVED;
} grz_sprite;

/* A frame's first hitbox of that name, or NULL. */
GRZ_API const grz_shape *grz_frame_hitbox(const grz_frame *frame, const char *name);

/* Returns how many of a frame's hitboxes overlap a shape when the frame is drawn at `pose`, and
 * lists their indices in rising order: armour or weak point? */
GRZ_API int32_t grz_frame_hits(const grz_frame *frame, const grz_pose *pose, const grz_shape *shape,
                               int32_t *indices, int32_t capacity);

/* A sprite's first tag of that name, or NULL. */
GRZ_API const grz_tag *grz_sprite_tag(const grz_sprite *sprite, const char *name);

#endif
