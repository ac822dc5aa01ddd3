/* The named parts of a sprite. */
#include "pair/sprite.h"

#include "pair/pair.h"

const grz_shape *grz_frame_hitbox(const grz_frame *frame, const char *name) {
    for (int32_t i = 0; frame && frame->hitboxes && i < frame->hitbox_count; i++) {
        if (same_text(frame->hitboxes[i].name, name)) {
            return &frame->hitboxes[i].shape;
        }
    }
    return NULL;
}

grz_status grz_frame_pose(grz_pose *out, const grz_frame *frame, double x, double y) {
    vec at;
    vec pivot;
    if (!out || !frame) {
        return GRZ_ERROR_NULL;
    }
    const grz_status status = first_error(read_position(&at, x, y),
                                          read_position(&pivot, frame->pivot.x, frame->pivot.y));
    if (status == GRZ_OK) {
        *out = (grz_pose){.x = x, .y = y, .pivot = frame->pivot};
        /* A flip about the corner would throw the sprite a whole frame to the side. */
        if (vec_is_zero(pivot)) {
            out->size = (grz_vec){frame->mask.width, frame->mask.height};
        }
    }
    return status;
}

void grzi_start_hitbox_walk(hitbox_walk *out, const grz_frame *frame, const grz_pose *pose,
                            const char *name) {
    out->frame = frame;
    out->pose = pose;
    out->name = name;
    out->status = frame ? check_buffer(frame->hitboxes, frame->hitbox_count) : GRZ_ERROR_NULL;
    out->index = -1;
    out->end = frame ? frame->hitbox_count : 0;
}

bool grzi_next_hitbox(hitbox_walk *walk) {
    while (walk->status == GRZ_OK && ++walk->index < walk->end) {
        const grz_hitbox *hitbox = &walk->frame->hitboxes[walk->index];
        if (!walk->name || same_text(hitbox->name, walk->name)) {
            walk->status = grz_place(&walk->placed, &hitbox->shape, walk->pose);
            return walk->status == GRZ_OK;
        }
    }
    return false;
}

int32_t grz_frame_hits(const grz_frame *frame, const grz_pose *pose, const grz_shape *shape,
                       int32_t *indices, int32_t capacity) {
    hitbox_walk walk;
    grzi_start_hitbox_walk(&walk, frame, pose, NULL);
    walk.status = first_error(walk.status, grzi_shape_check_limits(shape));
    walk.status = first_error(walk.status, check_buffer(indices, capacity));
    int32_t total = 0;
    while (grzi_next_hitbox(&walk)) {
        if (grzi_overlap(&walk.placed, shape) && total++ < capacity) {
            indices[total - 1] = walk.index;
        }
    }
    return walk.status == GRZ_OK ? total : walk.status;
}

int32_t grz_frame_pairs(const grz_frame *a, const grz_pose *pose_a, const char *name_a,
                        const grz_frame *b, const grz_pose *pose_b, const char *name_b,
                        grz_hitbox_pair *pairs, int32_t capacity) {
    hitbox_walk first;
    hitbox_walk second;
    grzi_start_hitbox_walk(&first, a, pose_a, name_a);
    grzi_start_hitbox_walk(&second, b, pose_b, name_b);
    first.status = first_error(first.status, check_buffer(pairs, capacity));
    int64_t total = 0;
    while (second.status == GRZ_OK && grzi_next_hitbox(&first)) {
        for (second.index = -1; grzi_next_hitbox(&second);) {
            if (grzi_overlap(&first.placed, &second.placed) && total++ < capacity) {
                const vec point = grzi_common_point(&first.placed, &second.placed);
                pairs[total - 1] = (grz_hitbox_pair){
                    .a = first.index, .b = second.index, .point = vec_to_pixels(point)};
            }
        }
    }
    const grz_status status = first_error(first.status, second.status);
    return status == GRZ_OK ? (int32_t)min64(total, INT32_MAX) : status;
}

const grz_tag *grz_sprite_tag(const grz_sprite *sprite, const char *name) {
    for (int32_t i = 0; sprite && sprite->tags && i < sprite->tag_count; i++) {
        if (same_text(sprite->tags[i].name, name)) {
            return &sprite->tags[i];
        }
    }
    return NULL;
}
