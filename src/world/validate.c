/* The world's invariants, checked at each step, restore and growth when GRZ_DEBUG is defined. */
#include "world/index.h"

#ifdef GRZ_DEBUG

/* What follows from a body's hitbox and position is up to date. */
static void validate_body(const grz_world *world, int32_t slot) {
    const world_body *body = &world->arrays.bodies[slot];
    const grz_shape *hitbox = &world->arrays.hitboxes[slot];
    const aabb bounds = hitbox_bounds(hitbox, body->at);
    const vec travel = world->arrays.travels[slot];
    DEBUG_ASSERT(body->layers != 0 && body->layer_mask != 0);
    DEBUG_ASSERT(vec_equal(world->arrays.bounds[slot].min, bounds.min));
    DEBUG_ASSERT(vec_equal(world->arrays.bounds[slot].max, bounds.max));
    DEBUG_ASSERT(bounds_in_range(bounds));
    DEBUG_ASSERT(in_range(travel.x, MAX_EXTENT) && in_range(travel.y, MAX_EXTENT));
    DEBUG_ASSERT(body->is_box == (hitbox->kind == GRZ_BOX));
    DEBUG_ASSERT(body->level == index_level(bounds));
    DEBUG_ASSERT((body->group == EMPTY_GROUP) == shape_is_empty(hitbox));
}

/* Returns how many bodies are alive. */
static int32_t validate_slots(const grz_world *world) {
    body_counts counts = {0};
    int32_t living = 0;
    DEBUG_ASSERT(world->slot_count <= world->arrays.body_capacity);
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        const world_body *body = &world->arrays.bodies[slot];
        const bool taken = world->arrays.taken[slot / 32] >> slot % 32 & 1;
        const grz_body recorded = world->arrays.records[LAST_STEP][slot].handle;
        DEBUG_ASSERT(handle_slot(body->handle) == slot && handle_generation(body->handle) > 0);
        DEBUG_ASSERT(taken == (body->alive || handle_generation(body->handle) == LAST_GENERATION));
        DEBUG_ASSERT(taken || slot / 32 >= world->search_from);
        DEBUG_ASSERT(!world->records_current ||
                     recorded == (body->alive ? body->handle : GRZ_NO_BODY));
        if (body->alive) {
            validate_body(world, slot);
            counts.fast += body->fast;
            counts.solid += body->solid;
            counts.levels[body->level]++;
            counts.groups[body->group]++;
            living++;
        }
    }
    DEBUG_ASSERT(counts.fast == world->counts.fast && counts.solid == world->counts.solid);
    for (int32_t level = 0; level < LEVEL_COUNT; level++) {
        DEBUG_ASSERT(counts.levels[level] == world->counts.levels[level]);
    }
    for (int32_t group = 0; group < GROUP_COUNT; group++) {
        DEBUG_ASSERT(counts.groups[group] == world->counts.groups[group]);
    }
    return living;
}

/* Each living body is in the list of its own bucket, and nothing else is in any. */
static void validate_index(const grz_world *world, int32_t living) {
    const world_arrays *arrays = &world->arrays;
    int32_t linked = 0;
    for (uint32_t bucket = 0; bucket <= arrays->bucket_mask; bucket++) {
        int32_t previous = NO_SLOT;
        for (int32_t slot = arrays->buckets[bucket]; slot != NO_SLOT;
             slot = arrays->links[slot].next) {
            DEBUG_ASSERT(slot >= 0 && slot < world->slot_count && arrays->bodies[slot].alive);
            DEBUG_ASSERT(bucket_of_body(arrays, slot) == &arrays->buckets[bucket]);
            DEBUG_ASSERT(arrays->links[slot].previous == previous);
            previous = slot;
            linked++;
        }
    }
    DEBUG_ASSERT(linked == living);
}

static void validate_groups(const grz_world *world) {
    for (int32_t i = 0; i < GROUP_COUNT; i++) {
        const body_group *group = &world->groups[i];
        DEBUG_ASSERT(group->count == world->counts.groups[i]);
        for (int32_t member = group->first; member < group->first + group->count; member++) {
            const world_body *body = &world->arrays.bodies[world->arrays.members[member]];
            DEBUG_ASSERT(body->alive && body->group == i);
            DEBUG_ASSERT(!(body->layers & ~group->layers) &&
                         !(body->layer_mask & ~group->layer_mask));
        }
    }
}

static bool has_record(const grz_world *world, int32_t slot) {
    return slot < world->slot_count && world->arrays.records[LAST_STEP][slot].handle != GRZ_NO_BODY;
}

/* The next step merges these lists with its own, so each is in order and holds nothing twice. */
static void validate_touches(const grz_world *world) {
    const touch_list *list = &world->arrays.touches[LAST_STEP];
    DEBUG_ASSERT(list->pair_count + list->tile_count <= world->arrays.pair_capacity);
    for (int32_t i = 0; i < list->pair_count; i++) {
        const grz_pair pair = pair_key_slots(list->pairs[i]);
        DEBUG_ASSERT(pair.a < pair.b && has_record(world, pair.a) && has_record(world, pair.b));
        DEBUG_ASSERT(i == 0 || list->pairs[i - 1] < list->pairs[i]);
    }
    for (int32_t i = 0; i < list->tile_count; i++) {
        DEBUG_ASSERT(has_record(world, list->tiles[i].slot));
        DEBUG_ASSERT(i == 0 || tile_pair_before(&list->tiles[i - 1], &list->tiles[i]));
    }
}

void grzi_world_validate(const grz_world *world) {
    validate_index(world, validate_slots(world));
    if (world->groups_current) {
        validate_groups(world);
    }
    validate_touches(world);
}

#endif
