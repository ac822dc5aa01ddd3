/* Sprites: frames, each with a mask and named hitboxes.
 *
 * These are plain data. grz_sprite_load fills them from a file, and `graze bake` writes them as
 * constants, so the same game code runs on either. */
#ifndef GRAZE_SPRITE_H
#define GRAZE_SPRITE_H

#include "batch.h"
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

/* A hitbox of one frame that overlaps a hitbox of another. */
typedef struct grz_hitbox_pair {
    int32_t a, b; /* their indices in the first frame and in the second */
    /* In both, to within 1/16 px: the place for a spark. For two boxes it is the middle of what
     * they share. */
    grz_vec point;
    GRZ_RESERVED;
} grz_hitbox_pair;

/* An item of a batch that hits or grazes a hitbox of a frame. */
typedef struct grz_hitbox_hit {
    int32_t hitbox, item;
    grz_hit_kind kind;
    GRZ_RESERVED;
} grz_hitbox_hit;

/* The pose that puts a frame's pivot at (x, y). Set its flips, scale and angle afterwards. A flip
 * leaves the pivot where it is or, if the pivot is (0, 0), mirrors the frame where it stands. */
GRZ_API grz_status grz_frame_pose(grz_pose *out, const grz_frame *frame, double x, double y);

/* A frame's first hitbox of that name, or NULL. */
GRZ_API const grz_shape *grz_frame_hitbox(const grz_frame *frame, const char *name);

/* Returns how many of a frame's hitboxes overlap a shape when the frame is drawn at `pose`, and
 * lists their indices in rising order: armour or weak point? */
GRZ_API int32_t grz_frame_hits(const grz_frame *frame, const grz_pose *pose, const grz_shape *shape,
                               int32_t *indices, int32_t capacity);

/* Returns how many pairs overlap, of one frame's hitboxes of one name and another's of another:
 * "hit" against "hurt". A name of NULL takes them all. The order is by `a`, then by `b`. */
GRZ_API int32_t grz_frame_pairs(const grz_frame *a, const grz_pose *pose_a, const char *name_a,
                                const grz_frame *b, const grz_pose *pose_b, const char *name_b,
                                grz_hitbox_pair *pairs, int32_t capacity);

/* As grz_batch_hits, for each of a frame's hitboxes of a name, or for all with NULL. The order is
 * by hitbox, then by item, so an item may come more than once. Slices divide the hitboxes. */
GRZ_API int32_t grz_frame_batch_hits(const grz_frame *frame, const grz_pose *pose, const char *name,
                                     const grz_batch *batch, const grz_query *query,
                                     grz_hitbox_hit *hits, int32_t capacity);

/* A sprite's first tag of that name, or NULL. */
GRZ_API const grz_tag *grz_sprite_tag(const grz_sprite *sprite, const char *name);

#endif
