/* What becomes of the sprite's own hitboxes, its slices and painted layers, when a hitbox file
 * hides them. Their properties still show, and the file keeps checksums to tell when they change.
 */
#include "sprite/hitbox_file.h"

#include <string.h>

const grz_property *grzi_inherited_properties(import_context *ctx, const grz_frame *own,
                                              const grz_hitbox *hitboxes, int32_t index) {
    const char *const name = hitbox_name(&hitboxes[index]);
    grzi_spend(ctx, BUDGET_STEPS, own->hitbox_count > 0 ? own->hitbox_count + index : 0);
    int32_t occurrence = 0;
    for (int32_t i = 0; i < index && own->hitbox_count > 0; i++) {
        occurrence += strcmp(hitbox_name(&hitboxes[i]), name) == 0;
    }
    for (int32_t i = 0; i < own->hitbox_count; i++) {
        if (strcmp(own->hitboxes[i].name, name) == 0 && occurrence-- == 0) {
            return own->hitboxes[i].properties;
        }
    }
    return NULL;
}

static uint64_t mix_pair(uint64_t hash, int32_t a, int32_t b) {
    return hash_mix(hash, pair_key((uint32_t)a, (uint32_t)b));
}

/* These sums are stored in users' files, so the way that they are made can never change. */
static uint64_t mix_hitbox(uint64_t hash, int32_t frame, grz_vec pivot, const grz_shape *shape) {
    const grz_rect r = grz_bounds(shape);
    hash = mix_pair(hash, frame, (int32_t)shape->kind);
    hash = mix_pair(hash, (int32_t)r.x, (int32_t)r.y);
    hash = mix_pair(hash, (int32_t)r.width, (int32_t)r.height);
    hash = hash_mix(hash_mix(hash, (uint64_t)(int64_t)pivot.x), (uint64_t)(int64_t)pivot.y);
    for (int32_t y = 0; shape->kind == GRZ_MASK && y < shape->mask->height; y++) {
        for (int32_t x = 0; x < shape->mask->width; x++) {
            hash = grz_mask_get(shape->mask, x, y) ? mix_pair(hash, x, y) : hash;
        }
    }
    return hash;
}

json_t *grzi_slice_checksums(import_context *ctx, const grz_frame *own, int32_t count) {
    json_t *const sums = grzi_own(ctx, json_object());
    for (int32_t i = 0; i < count; i++) {
        for (int32_t k = 0; k < own[i].hitbox_count; k++) {
            const grz_hitbox *const hitbox = &own[i].hitboxes[k];
            const uint64_t before = (uint64_t)json_integer_value(grzi_get(sums, hitbox->name));
            const uint64_t sum = mix_hitbox(before, i, own[i].pivot, &hitbox->shape);
            grzi_set(ctx, sums, hitbox->name, json_integer((uint32_t)sum));
        }
    }
    return sums;
}

static bool hides_hitboxes(const hitbox_file *file) {
    bool hides = grzi_get(file->root, "hitboxes") != NULL;
    for (int32_t i = 0; i < file->entry_count && !hides; i++) {
        hides = grzi_get(file->entries[i].json, "hitboxes") != NULL;
    }
    return hides;
}

static void list_differences(name_list *out, json_t *sums, const json_t *others) {
    const char *name = NULL;
    json_t *sum = NULL;
    json_object_foreach(sums, name, sum) {
        if (!json_equal(sum, grzi_get(others, name))) {
            grzi_list_name(out, *name ? name : " ");
        }
    }
}

void grzi_warn_of_changed_slices(import_context *ctx, const hitbox_file *file,
                                 const sprite_builder *builder) {
    json_t *const saved = grzi_get(file->root, "slice_checksums");
    if (!json_is_object(saved) || !builder->can_have_slices || !hides_hitboxes(file)) {
        return;
    }
    json_t *const now = grzi_slice_checksums(ctx, builder->frames, builder->frame_count);
    name_list changed = {.full = false};
    list_differences(&changed, now, saved);
    list_differences(&changed, saved, now);
    if (changed.text[0]) {
        grzi_warn(ctx,
                  "this file hides the sprite's own hitboxes, and %s changed there since it was "
                  "saved: remove its \"hitboxes\" to use the sprite's, or save it again to keep "
                  "these",
                  changed.text);
    }
}
