/* Adding, changing and removing bodies. */
#include "world/index.h"

grz_status grzi_world_check_place(const grz_shape *hitbox, vec at) {
    return bounds_in_range((aabb){at, at}) && bounds_in_range(hitbox_bounds(hitbox, at))
               ? GRZ_OK
               : GRZ_ERROR_POSITION;
}

void grzi_world_shape(grz_shape *out, const grz_world *world, int32_t slot, vec at) {
    const grz_shape *hitbox = &world->arrays.hitboxes[slot];
    /* The game may have made a borrowed mask anew, in another size. */
    if (hitbox->kind == GRZ_MASK && grzi_shape_check_limits(hitbox) != GRZ_OK) {
        set_kind(out, GRZ_NOTHING, 0, 0);
        return;
    }
    set_kind(out, hitbox->kind, hitbox->count, hitbox->radius);
    out->flip_x = hitbox->flip_x;
    out->flip_y = hitbox->flip_y;
    out->mask = hitbox->mask;
    for (int32_t i = 0; i < hitbox->count; i++) {
        out->points[i] = vec_add(hitbox->points[i], at);
    }
}

static void count_body(grz_world *world, const world_body *body, int32_t change) {
    body_counts *counts = &world->counts;
    world->groups_current = world->records_current = false;
    counts->fast += body->fast ? change : 0;
    counts->solid += body->solid ? change : 0;
    counts->levels[body->level] += change;
    counts->groups[body->group] += change;
    DEBUG_ASSERT(counts->levels[body->level] >= 0 && counts->groups[body->group] >= 0);
}

void grzi_world_attach(grz_world *world, int32_t slot) {
    world_body *body = &world->arrays.bodies[slot];
    const grz_shape *hitbox = &world->arrays.hitboxes[slot];
    body->is_box = hitbox->kind == GRZ_BOX;
    world->arrays.bounds[slot] = hitbox_bounds(hitbox, body->at);
    body->level = index_level(world->arrays.bounds[slot]);
    body->group = (uint8_t)(shape_is_empty(hitbox)       ? EMPTY_GROUP
                            : layers_collide(body, body) ? MIXED_GROUP
                                                         : lowest_bit(body->layers));
    count_body(world, body, 1);
    grzi_index_link(&world->arrays, slot);
}

/* Undoes grzi_world_attach, ahead of a change. */
static void detach_body(grz_world *world, int32_t slot) {
    grzi_index_unlink(&world->arrays, slot);
    count_body(world, &world->arrays.bodies[slot], -1);
}

static void apply_body_options(world_body *body, const grz_body_options *options) {
    body->user = options ? options->user : 0;
    body->layers = options && options->layers ? options->layers : 1;
    body->layer_mask = options && options->layer_mask ? options->layer_mask : UINT32_MAX;
    body->fast = options && options->fast;
    body->solid = options && options->solid;
}

/* The bitmap has a word to spare, so the search ends. */
static int32_t lowest_free_slot(grz_world *world) {
    while (world->arrays.taken[world->search_from] == UINT32_MAX) {
        world->search_from++;
    }
    return world->search_from * 32 + lowest_bit(~world->arrays.taken[world->search_from]);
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
    status = status != GRZ_OK ? status : grzi_world_reserve(world, slot + 1, 0);
    if (status != GRZ_OK) {
        return status;
    }

    world_body *added = &world->arrays.bodies[slot];
    if (slot == world->slot_count) {
        world->slot_count++;
        world->arrays.records[LAST_STEP][slot] = (body_record){GRZ_NO_BODY, 0, 0};
        added->handle = GRZ_NO_BODY;
    }
    *added = (world_body){.handle = added->handle, .at = at, .alive = true};
    world->arrays.travels[slot] = (vec){0, 0};
    apply_body_options(added, options);
    grzi_shape_store(&world->arrays.hitboxes[slot], hitbox);
    grzi_world_attach(world, slot);
    added->handle = next_handle(added, world->arrays.bounds[slot], slot);
    world->arrays.taken[slot / 32] |= UINT32_C(1) << slot % 32;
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
    detach_body(world, slot);
    world->arrays.bodies[slot].alive = false;
    if (handle_generation(body) < LAST_GENERATION) {
        world->arrays.taken[slot / 32] &= ~(UINT32_C(1) << slot % 32);
        world->search_from = min32(world->search_from, slot / 32);
    }
    return GRZ_OK;
}

grz_status grz_world_set_shape(grz_world *world, grz_body body, const grz_shape *hitbox) {
    grz_status status = first_error(check_handle(world, body), grz_shape_check(hitbox));
    if (status != GRZ_OK) {
        return status;
    }
    const int32_t slot = handle_slot(body);
    status = first_error(grzi_world_check_place(hitbox, world->arrays.bodies[slot].at),
                         grzi_world_check_place(hitbox, body_start(world, slot)));
    if (status == GRZ_OK) {
        detach_body(world, slot);
        grzi_shape_store(&world->arrays.hitboxes[slot], hitbox);
        grzi_world_attach(world, slot);
    }
    return status;
}

grz_status grz_world_set_options(grz_world *world, grz_body body, const grz_body_options *options) {
    const grz_status status = check_handle(world, body);
    if (status == GRZ_OK) {
        detach_body(world, handle_slot(body));
        apply_body_options(&world->arrays.bodies[handle_slot(body)], options);
        grzi_world_attach(world, handle_slot(body));
    }
    return status;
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
                                        .solid = found->solid}};
    grzi_world_shape(&info->shape, world, handle_slot(body), found->at);
    return GRZ_OK;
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
