/* The named parts of a sprite. */
#include <graze/sprite.h>

#include "pair/pair.h"

const grz_shape *grz_frame_hitbox(const grz_frame *frame, const char *name) {
    for (int32_t i = 0; frame && frame->hitboxes && i < frame->hitbox_count; i++) {
        if (same_text(frame->hitboxes[i].name, name)) {
            return &frame->hitboxes[i].shape;
        }
    }
    return NULL;
}

int32_t grz_frame_hits(const grz_frame *frame, const grz_pose *pose, const grz_shape *shape,
                       int32_t *indices, int32_t capacity) {
    grz_status status = frame ? check_buffer(frame->hitboxes, frame->hitbox_count) : GRZ_ERROR_NULL;
    status = first_error(status, grzi_shape_check_limits(shape));
    status = first_error(status, check_buffer(indices, capacity));
    int32_t total = 0;
    for (int32_t i = 0; status == GRZ_OK && i < frame->hitbox_count; i++) {
        grz_shape placed;
        status = grz_place(&placed, &frame->hitboxes[i].shape, pose);
        if (status != GRZ_OK || !grzi_overlap(&placed, shape)) {
            continue;
        }
        if (total < capacity) {
            indices[total] = i;
        }
        total++;
    }
    return status == GRZ_OK ? total : status;
}

const grz_tag *grz_sprite_tag(const grz_sprite *sprite, const char *name) {
    for (int32_t i = 0; sprite && sprite->tags && i < sprite->tag_count; i++) {
        if (same_text(sprite->tags[i].name, name)) {
            return &sprite->tags[i];
        }
    }
    return NULL;
}
