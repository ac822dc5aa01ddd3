/* Adding, changing and removing bodies. */
#include "world/index.h"
#include "world/parts.h"
#include "world/tick.h"

NEVER_INLINE grz_status grzi_world_check_place(const grz_shape *hitbox, vec at) {
    return bounds_in_range((aabb){at, at}) && bounds_in_range(hitbox_bounds(hitbox, at))
               ? GRZ_OK
               : GRZ_ERROR_POSITION;
}

grz_status grzi_world_check_hitbox(const grz_world *world, int32_t slot, const grz_shape *hitbox) {
    return first_error(grzi_world_check_place(hitbox, world->arrays.bodies[slot].at),
                       grzi_world_check_place(hitbox, body_start(world, slot)));
}

static void count_body(body_counts *counts, const world_body *body, int32_t change) {
    counts->solid += body->alive && body_blocks(body) ? change : 0;
    if (body->group != EMPTY_GROUP) {
        counts->fast += body->fast ? change : 0;
        counts->not_box += body->is_box ? 0 : change;
    }
}

NEVER_INLINE void grzi_world_attach(grz_world *world, int32_t slot) {
    world_body *body = &world->arrays.bodies[slot];
    const grz_shape *hitbox = &world->arrays.hitboxes[slot];
    body->is_box = hitbox->kind == GRZ_BOX && body->part_count == 0;
    body->group = EMPTY_GROUP;
    body->moves_quickly = false;
    body->stale_records = 2;
    world->records_stale = true;
    world->arrays.bounds[slot] = hitbox_bounds(hitbox, body->at);
    wake_slot(world, slot);
    if (body_can_touch(world, slot)) {
        grzi_index_add(world, slot, filter_of_body(world, body));
    }
    count_body(&world->counts, body, 1);
    grzi_world_mark_on_map(world, slot);
    grzi_tick_note(world, slot);
}

NEVER_INLINE void grzi_world_detach(grz_world *world, int32_t slot) {
    count_body(&world->counts, &world->arrays.bodies[slot], -1);
    if (world->arrays.bodies[slot].group != EMPTY_GROUP) {
        grzi_index_remove(world, slot);
    }
}

static void apply_body_options(world_body *body, const grz_body_options *options) {
    body->user = options ? options->user : 0;
    body->layers = options && options->layers ? options->layers : 1;
    body->layer_mask = options && options->layer_mask ? options->layer_mask : UINT32_MAX;
    body->fast = options && options->fast;
    body->solid = options && options->solid;
    body->one_way = options && options->one_way;
    body->scenery = options && options->scenery;
    body->disabled = options && options->disabled;
}

/* The bitmap has a word to spare, so the search ends. */
static int32_t lowest_free_slot(grz_world *world) {
    while (world->arrays.taken[world->search_from] == UINT32_MAX) {
        world->search_from++;
    }
    return world->search_from * 32 + lowest_bit(~world->arrays.taken[world->search_from]);
}

int32_t grzi_world_slots_needed(const grz_world *world, int32_t count) {
    int32_t slot = min32(world->search_from * 32, world->slot_count);
    for (; count > 0 && slot < world->slot_count; slot++) {
        count -= !(world->arrays.taken[slot / 32] >> slot % 32 & 1);
    }
    return world->slot_count + count;
}

static grz_body next_handle(const world_body *body, aabb bounds, int32_t slot) {
    const uint64_t hashed[] = {vec_word(body->at), vec_word(bounds.min), vec_word(bounds.max),
                               body->user, join_halves(body->layers, body->layer_mask)};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof hashed / sizeof hashed[0]; i++) {
        hash = hash_mix(hash, hashed[i]);
    }
    const uint64_t generation = (uint64_t)handle_generation(body->handle) + 1;
    return hash << (64 - TAG_BITS) | generation << SLOT_BITS | (uint64_t)slot;
}

grz_status grz_world_add(grz_world *world, const grz_shape *hitbox, double x, double y,
                         const grz_body_options *options, grz_body *body) {
    vec at;
    grz_status status =
        first_error(world ? grz_shape_check(hitbox) : GRZ_ERROR_NULL, read_position(&at, x, y));
    if (status != GRZ_OK) {
        return status;
    }
    const int32_t slot = lowest_free_slot(world);
    status = grzi_world_check_place(hitbox, at);
    status =
        status != GRZ_OK ? status : grzi_world_reserve(world, (world_room){.bodies = slot + 1});
    if (status != GRZ_OK) {
        return status;
    }

    world_body *added = &world->arrays.bodies[slot];
    if (slot == world->slot_count) {
        world->slot_count++;
        world->arrays.records[LAST_STEP][slot] = (body_record){.handle = GRZ_NO_BODY};
        world->arrays.records[STEP_BEFORE][slot] = (body_record){.handle = GRZ_NO_BODY};
        *added = (world_body){.handle = GRZ_NO_BODY};
    }
    *added = (world_body){.handle = added->handle, .at = at, .alive = true, .awake = added->awake};
    world->arrays.travels[slot] = (vec){0, 0};
    apply_body_options(added, options);
    grzi_shape_store(&world->arrays.hitboxes[slot], hitbox);
    grzi_world_attach(world, slot);
    added->handle = next_handle(added, world->arrays.bounds[slot], slot);
    set_slot_bit(world->arrays.taken, slot, true);
    if (body) {
        *body = added->handle;
    }
    return GRZ_OK;
}

grz_status grz_world_remove(grz_world *world, grz_body body) {
    const grz_status status = check_handle(world, body);
    if (status != GRZ_OK) {
        return status;
    }
    const int32_t slot = handle_slot(body);
    grzi_world_detach(world, slot);
    grzi_world_drop_parts(world, &world->arrays.bodies[slot]);
    world->arrays.bodies[slot].alive = false;
    grzi_world_attach(world, slot);
    if (handle_generation(body) < LAST_GENERATION) {
        set_slot_bit(world->arrays.taken, slot, false);
        world->search_from = min32(world->search_from, slot / 32);
    }
    return GRZ_OK;
}

grz_status grz_world_set_options(grz_world *world, grz_body body, const grz_body_options *options) {
    const grz_status status = check_handle(world, body);
    if (status != GRZ_OK) {
        return status;
    }
    const int32_t slot = handle_slot(body);
    world_body *changed = &world->arrays.bodies[slot];
    /* A shot that is taken from a pool must not be swept from where it was put away. */
    if (changed->disabled) {
        world->arrays.travels[slot] = (vec){0, 0};
        grzi_tick_forget_motion(world, slot);
    }
    grzi_world_detach(world, slot);
    apply_body_options(changed, options);
    grzi_world_attach(world, slot);
    return GRZ_OK;
}

bool grz_world_has(const grz_world *world, grz_body body) {
    return check_handle(world, body) == GRZ_OK;
}

grz_vec grz_world_position(const grz_world *world, grz_body body) {
    return grz_world_has(world, body) ? vec_to_pixels(world->arrays.bodies[handle_slot(body)].at)
                                      : (grz_vec){0, 0};
}

grz_status grz_world_get(const grz_world *world, grz_body body, grz_body_info *info) {
    const grz_status status = info ? check_handle(world, body) : GRZ_ERROR_NULL;
    if (status != GRZ_OK) {
        return status;
    }
    const world_body *found = &world->arrays.bodies[handle_slot(body)];
    *info = (grz_body_info){.position = vec_to_pixels(found->at),
                            .options = {.user = found->user,
                                        .layers = found->layers,
                                        .layer_mask = found->layer_mask,
                                        .fast = found->fast,
                                        .solid = found->solid,
                                        .scenery = found->scenery,
                                        .disabled = found->disabled,
                                        .one_way = found->one_way},
                            .angle = body_angle(world, found) * (90.0 / QUARTER_TURN)};
    place_hitbox(&info->shape, &world->arrays.hitboxes[handle_slot(body)], found->at);
    return GRZ_OK;
}

int32_t grz_world_shapes(const grz_world *world, grz_body body, grz_shape *shapes,
                         int32_t capacity) {
    grz_status status = check_handle(world, body);
    if (status == GRZ_OK) {
        status = check_buffer(shapes, capacity);
    }
    if (status != GRZ_OK) {
        return status;
    }
    const int32_t slot = handle_slot(body);
    int32_t total = 0;
    part_cursor part;
    for (start_parts(&part, world, slot, world->arrays.bodies[slot].at); grzi_next_part(&part);
         total++) {
        if (total < capacity) {
            shapes[total] = part.shape;
        }
    }
    return total;
}

int32_t grz_world_bodies(const grz_world *world, grz_body *bodies, int32_t capacity) {
    const grz_status status = world ? check_buffer(bodies, capacity) : GRZ_ERROR_NULL;
    if (status != GRZ_OK) {
        return status;
    }
    int32_t total = 0;
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        const world_body *body = &world->arrays.bodies[slot];
        if (body->alive && total < capacity) {
            bodies[total] = body->handle;
        }
        total += body->alive;
    }
    return total;
}

grz_body grz_world_body(const grz_world *world, int32_t index) {
    const bool there =
        world && index >= 0 && index < world->slot_count && world->arrays.bodies[index].alive;
    return there ? world->arrays.bodies[index].handle : GRZ_NO_BODY;
}

int32_t grz_body_index(grz_body body) {
    return handle_slot(body);
}
