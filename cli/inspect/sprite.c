#include "inspect.h"

#include "fairness.h"
#include "outline.h"

#include <stdio.h>

static const char *const playback_names[] = {
    [GRZ_PLAY_FORWARD] = "forward",
    [GRZ_PLAY_REVERSE] = "reverse",
    [GRZ_PLAY_PING_PONG] = "ping-pong",
    [GRZ_PLAY_PING_PONG_REVERSE] = "reverse ping-pong",
};

static int64_t solid_pixels(const grz_sprite *sprite) {
    int64_t total = 0;
    for (int32_t i = 0; i < sprite->frame_count; i++) {
        total += grz_mask_count(&sprite->frames[i].mask);
    }
    return total;
}

static void print_frame(const grz_sprite *sprite, int32_t index) {
    const grz_frame *frame = &sprite->frames[index];
    printf("  frame %d%s%s: %s", index, *frame->name ? " " : "",
           *frame->name ? quoted(frame->name).text : "",
           counted(grz_mask_count(&frame->mask), "solid pixel").text);
    if (frame->mask.width != sprite->width || frame->mask.height != sprite->height) {
        printf(", %dx%d", frame->mask.width, frame->mask.height);
    }
    if (frame->milliseconds) {
        printf(", %d ms", frame->milliseconds);
    }
    if (frame->pivot.x != 0 || frame->pivot.y != 0) {
        printf(", pivot (%g, %g)", frame->pivot.x, frame->pivot.y);
    }
    puts(frame->hitbox_count ? "" : ", no hitboxes");
    for (int32_t i = 0; i < frame->hitbox_count; i++) {
        const grz_hitbox *hitbox = &frame->hitboxes[i];
        printf("    %s: %s; %s\n", quoted(hitbox->name).text, shape_phrase(&hitbox->shape).text,
               fairness_phrase(fairness_of(&hitbox->shape, &frame->mask)).text);
        print_properties(hitbox->properties, 6);
    }
}

void print_sprite(const grz_sprite *sprite) {
    printf("%dx%d, %s\n", sprite->width, sprite->height,
           counted(sprite->frame_count, "frame").text);
    for (int32_t i = 0; i < sprite->tag_count; i++) {
        const grz_tag *tag = &sprite->tags[i];
        printf("  tag %s: frames %d-%d, %s, %s\n", quoted(tag->name).text, tag->first, tag->last,
               playback_names[tag->playback],
               tag->repeat ? counted(tag->repeat, "time").text : "for ever");
    }
    for (int32_t i = 0; i < sprite->frame_count; i++) {
        print_frame(sprite, i);
    }
}

static json_t *describe_frame(const grz_frame *frame) {
    json_t *hitboxes = json_array();
    for (int32_t i = 0; i < frame->hitbox_count; i++) {
        const grz_shape *shape = &frame->hitboxes[i].shape;
        json_t *hitbox = json_pack("{so}", "name", to_json_text(frame->hitboxes[i].name));
        json_object_update_new(hitbox, to_json_fair_shape(shape, fairness_of(shape, &frame->mask)));
        json_object_set_new(hitbox, "properties",
                            grzi_group_to_json(frame->hitboxes[i].properties));
        json_array_append_new(hitboxes, hitbox);
    }
    return json_pack("{so s[ii] si si so so}", "name", to_json_text(frame->name), "size",
                     frame->mask.width, frame->mask.height, "solid_pixels",
                     grz_mask_count(&frame->mask), "milliseconds", frame->milliseconds, "pivot",
                     to_json_pair(frame->pivot.x, frame->pivot.y), "hitboxes", hitboxes);
}

static json_t *describe_tag(const grz_tag *tag) {
    return json_pack("{so si si ss si}", "name", to_json_text(tag->name), "first", tag->first,
                     "last", tag->last, "playback", playback_names[tag->playback], "repeat",
                     tag->repeat);
}

void describe_sprite(json_t *object, const grz_sprite *sprite) {
    json_t *frames = json_array();
    json_t *tags = json_array();
    for (int32_t i = 0; i < sprite->frame_count; i++) {
        json_array_append_new(frames, describe_frame(&sprite->frames[i]));
    }
    for (int32_t i = 0; i < sprite->tag_count; i++) {
        json_array_append_new(tags, describe_tag(&sprite->tags[i]));
    }
    json_object_set_new(object, "size", to_json_pair(sprite->width, sprite->height));
    json_object_set_new(object, "solid_pixels", json_integer(solid_pixels(sprite)));
    json_object_set_new(object, "frames", frames);
    json_object_set_new(object, "tags", tags);
}
