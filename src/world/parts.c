/* Giving a body parts. */
#include "world/parts.h"

grz_status grzi_world_bound_parts(grz_shape *hitbox, const part_source *source) {
    set_kind(hitbox, GRZ_NOTHING, 0, 0);
    for (int32_t i = 0; i < source->count; i++) {
        world_part part;
        const grz_status status = source->get(&part, source->data, i);
        if (status != GRZ_OK) {
            return status;
        }
        bound_part(hitbox, &part.shape);
    }
    return grzi_shape_check_limits(hitbox);
}

void grzi_world_put_parts(grz_world *world, int32_t slot, const part_source *source) {
    world_body *body = &world->arrays.bodies[slot];
    grz_shape *hitbox = &world->arrays.hitboxes[slot];
    grzi_world_detach(world, slot);
    grzi_world_drop_parts(world, body);
    grzi_world_make_parts(world, body, source->count);
    set_kind(hitbox, GRZ_NOTHING, 0, 0);
    int32_t index = 0;
    for (world_part *part = first_part(world, body); part; part = part_after(world, part)) {
        source->get(part, source->data, index++);
        bound_part(hitbox, &part->shape);
    }
    grzi_world_attach(world, slot);
}

typedef struct posed_hitboxes {
    const grz_hitbox *hitboxes;
    const grz_part_options *options;
} posed_hitboxes;

static grz_status pose_hitbox(world_part *out, const void *data, int32_t index) {
    const posed_hitboxes *posed = data;
    const grz_hitbox *hitbox = &posed->hitboxes[index];
    out->layers = out->layer_mask = 0;
    for (int32_t i = 0; i < posed->options->layer_count; i++) {
        const grz_part_layers *named = &posed->options->layers[i];
        if (same_text(named->name, hitbox->name)) {
            out->layers = named->layers;
            out->layer_mask = named->layer_mask;
            break;
        }
    }
    const grz_status status = grz_shape_check(&hitbox->shape);
    return status != GRZ_OK ? status
                            : grz_place(&out->shape, &hitbox->shape, &posed->options->pose);
}

grz_status grz_world_set_parts(grz_world *world, grz_body body, const grz_hitbox *parts,
                               int32_t count, const grz_part_options *options) {
    static const grz_part_options defaults = {.layer_count = 0};
    const posed_hitboxes posed = {parts, options ? options : &defaults};
    const part_source source = {pose_hitbox, &posed, count};
    const int32_t slot = handle_slot(body);
    grz_shape bounds;
    grz_status status = first_error(check_handle(world, body), check_buffer(parts, count));
    status = first_error(status, check_buffer(posed.options->layers, posed.options->layer_count));
    status = first_error(status, count > GRZ_MAX_PARTS ? GRZ_ERROR_PARTS : GRZ_OK);
    status = status != GRZ_OK ? status : grzi_world_bound_parts(&bounds, &source);
    status = status != GRZ_OK ? status : grzi_world_check_hitbox(world, slot, &bounds);
    if (status != GRZ_OK) {
        return status;
    }
    const int32_t needed = world->pool.used - places_of(&world->arrays.bodies[slot]) + count;
    status = grzi_world_reserve(world, (world_room){.parts = needed});
    if (status == GRZ_OK) {
        grzi_world_put_parts(world, slot, &source);
    }
    return status;
}
