/* The world's invariants, checked at each step, restore and growth when GRZ_DEBUG is defined. */
#include "world/index.h"
#include "world/parts.h"
#include "world/path.h"
#include "world/tick.h"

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
    DEBUG_ASSERT(body->is_box == (hitbox->kind == GRZ_BOX && body->part_count == 0));
    DEBUG_ASSERT(body->awake || (vec_is_zero(travel) && !body->moves_quickly));
    DEBUG_ASSERT(body->awake || body->group == EMPTY_GROUP || !body_has_mask(world, slot));
    DEBUG_ASSERT(body->corner_count <= corner_room(hitbox));
    DEBUG_ASSERT(!body_has_marks(world, body) || (body->awake && world->tick_marked));
    DEBUG_ASSERT(body->group == EMPTY_GROUP || !body_blocks(body) ||
                 major_length(travel) <= world->groups[body->group].blocker_reach);
}

static void validate_parts(const grz_world *world, int32_t slot) {
    const world_body *body = &world->arrays.bodies[slot];
    const grz_shape *hitbox = &world->arrays.hitboxes[slot];
    int32_t count = 0;
    for (const world_part *part = first_part(world, body); part; part = part_after(world, part)) {
        DEBUG_ASSERT(part - world->arrays.parts < world->pool.ever_used && count < GRZ_MAX_PARTS);
        DEBUG_ASSERT(shape_is_empty(&part->shape) ||
                     aabb_contains(shape_box(hitbox), shape_bounds(&part->shape)));
        count++;
    }
    DEBUG_ASSERT(count == body->part_count && (body->alive || count == 0));
}

static bool same_record(body_record a, body_record b) {
    return a.handle == b.handle && a.user == b.user && a.layers == b.layers &&
           a.has_parts == b.has_parts;
}

/* The next step renews only the records that are marked as stale. */
static void validate_records(const grz_world *world, int32_t slot) {
    const world_body *body = &world->arrays.bodies[slot];
    const body_record now = record_of(body);
    DEBUG_ASSERT(body->stale_records == 0 || (body->awake && world->records_stale));
    DEBUG_ASSERT(body->stale_records > 1 ||
                 same_record(world->arrays.records[LAST_STEP][slot], now));
    DEBUG_ASSERT(body->stale_records > 0 ||
                 same_record(world->arrays.records[STEP_BEFORE][slot], now));
}

/* Returns how many bodies belong in the index. */
static int32_t validate_slots(const grz_world *world) {
    body_counts counts = {0, 0, 0};
    int32_t indexed = 0;
    int32_t awake = 0;
    int32_t parts = 0;
    DEBUG_ASSERT(world->slot_count <= world->arrays.room.bodies);
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        const world_body *body = &world->arrays.bodies[slot];
        const bool taken = world->arrays.taken[slot / 32] >> slot % 32 & 1;
        const bool on_map = world->arrays.on_map[slot / 32] >> slot % 32 & 1;
        DEBUG_ASSERT(handle_slot(body->handle) == slot && handle_generation(body->handle) > 0);
        DEBUG_ASSERT(taken == (body->alive || handle_generation(body->handle) == LAST_GENERATION));
        DEBUG_ASSERT(taken || slot / 32 >= world->search_from);
        DEBUG_ASSERT((body->group != EMPTY_GROUP) == body_can_touch(world, slot));
        DEBUG_ASSERT(on_map == body_is_on_map(world, body));
        validate_parts(world, slot);
        validate_records(world, slot);
        if (body->alive) {
            validate_body(world, slot);
            counts.solid += body_blocks(body);
        }
        if (body->group != EMPTY_GROUP) {
            counts.fast += body->fast;
            counts.not_box += !body->is_box;
            indexed++;
        }
        awake += body->awake;
        parts += places_of(body);
    }
    DEBUG_ASSERT(counts.fast == world->counts.fast && counts.solid == world->counts.solid);
    DEBUG_ASSERT(counts.not_box == world->counts.not_box);
    DEBUG_ASSERT(parts == world->pool.used && world->pool.ever_used <= world->arrays.room.parts);
    DEBUG_ASSERT(awake == world->awake_count);
    for (int32_t i = 0; i < world->awake_count; i++) {
        DEBUG_ASSERT(world->arrays.bodies[world->arrays.awake[i]].awake);
    }
    return indexed;
}

/* Each body of the index is in the list of its own bucket, and nothing else is in any. */
static void validate_buckets(const grz_world *world, int32_t indexed) {
    const world_arrays *arrays = &world->arrays;
    for (int32_t bucket = 0; bucket < 1 << arrays->bucket_bits; bucket++) {
        int32_t previous = NO_SLOT;
        for (int32_t slot = arrays->buckets[bucket]; slot != NO_SLOT;
             slot = arrays->bucket_links[slot].next) {
            DEBUG_ASSERT(slot >= 0 && slot < world->slot_count &&
                         arrays->bodies[slot].group != EMPTY_GROUP);
            DEBUG_ASSERT(bucket_of_body(arrays, slot) == &arrays->buckets[bucket]);
            DEBUG_ASSERT(arrays->bucket_links[slot].previous == previous);
            previous = slot;
            indexed--;
        }
    }
    DEBUG_ASSERT(indexed == 0);
}

/* Returns how many of the shelf's bodies are awake. */
static int32_t validate_shelf(const grz_world *world, int32_t group, int32_t level) {
    const world_arrays *arrays = &world->arrays;
    const collision_filter all = world->groups[group].filter;
    const index_shelf *shelf = &world->groups[group].shelves[level];
    int32_t count = 0;
    int32_t awake = 0;
    int32_t previous = NO_SLOT;
    for (int32_t slot = shelf->first; slot != NO_SLOT; slot = arrays->shelf_links[slot].next) {
        const world_body *body = &arrays->bodies[slot];
        const collision_filter own = filter_of_body(world, body);
        const vec size = vec_sub(arrays->bounds[slot].max, arrays->bounds[slot].min);
        DEBUG_ASSERT(body->group == group && body->level == level);
        DEBUG_ASSERT(level == index_level(arrays->bounds[slot]));
        DEBUG_ASSERT(size.x <= shelf->reach.x && size.y <= shelf->reach.y);
        DEBUG_ASSERT(!(own.layers & ~all.layers) && !(own.layer_mask & ~all.layer_mask) &&
                     own.scenery >= all.scenery);
        DEBUG_ASSERT(group == MIXED_GROUP ||
                     (own.layers == all.layers && own.layer_mask == all.layer_mask &&
                      own.scenery == all.scenery));
        DEBUG_ASSERT(arrays->shelf_links[slot].previous == previous);
        previous = slot;
        count++;
        awake += body->awake;
    }
    DEBUG_ASSERT(count > 0 && count == shelf->count);
    return awake;
}

static void validate_groups(const grz_world *world, int32_t indexed) {
    for (uint32_t left = world->groups_used; left; left &= left - 1) {
        const body_group *group = &world->groups[lowest_bit(left)];
        int32_t count = 0;
        int32_t awake = 0;
        for (uint32_t levels = group->levels; levels; levels &= levels - 1) {
            awake += validate_shelf(world, lowest_bit(left), lowest_bit(levels));
            count += group->shelves[lowest_bit(levels)].count;
        }
        DEBUG_ASSERT(count > 0 && count == group->count && awake == group->awake_count);
        indexed -= count;
    }
    DEBUG_ASSERT(indexed == 0);
}

static bool has_record(const grz_world *world, int32_t slot) {
    return slot < world->slot_count && world->arrays.records[LAST_STEP][slot].handle != GRZ_NO_BODY;
}

/* The next step merges these lists with its own, so each is in order and holds nothing twice. */
static void validate_touches(const grz_world *world) {
    const touch_list *list = &world->arrays.touches[LAST_STEP];
    DEBUG_ASSERT(list->pair_count + list->tile_count <= world->arrays.room.pairs);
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
    const int32_t indexed = validate_slots(world);
    validate_buckets(world, indexed);
    validate_groups(world, indexed);
    validate_touches(world);
}

#endif
