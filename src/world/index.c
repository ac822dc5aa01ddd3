#include "world/index.h"

void grzi_index_clear(world_arrays *arrays) {
    for (int32_t i = 0; i < 1 << arrays->bucket_bits; i++) {
        arrays->buckets[i] = NO_SLOT;
    }
}

/* The group of a filter: the one that has it, else one that is free, else MIXED_GROUP. */
static int32_t group_for(const grz_world *world, collision_filter filter) {
    const uint32_t mixed = UINT32_C(1) << MIXED_GROUP;
    for (uint32_t used = world->groups_used & ~mixed; used; used &= used - 1) {
        const collision_filter *own = &world->groups[lowest_bit(used)].filter;
        if (own->layers == filter.layers && own->layer_mask == filter.layer_mask &&
            own->scenery == filter.scenery) {
            return lowest_bit(used);
        }
    }
    return lowest_bit(~world->groups_used | mixed);
}

void grzi_index_add(grz_world *world, int32_t slot, collision_filter filter) {
    const world_arrays *arrays = &world->arrays;
    world_body *body = &arrays->bodies[slot];
    const aabb bounds = arrays->bounds[slot];
    DEBUG_ASSERT(body->awake);
    body->group = (uint8_t)group_for(world, filter);
    body->level = index_level(bounds);

    body_group *group = &world->groups[body->group];
    if (!(world->groups_used >> body->group & 1)) {
        world->groups_used |= UINT32_C(1) << body->group;
        group->filter = filter;
        group->count = group->awake_count = 0;
        group->blocker_count = group->blocker_reach = 0;
        group->levels = 0;
    }
    group->filter.layers |= filter.layers;
    group->filter.layer_mask |= filter.layer_mask;
    group->filter.scenery &= filter.scenery;
    group->count++;
    group->awake_count++;
    group->blocker_count += body_blocks(body);

    index_shelf *shelf = &group->shelves[body->level];
    if (!(group->levels >> body->level & 1)) {
        group->levels |= UINT32_C(1) << body->level;
        *shelf = (index_shelf){NO_SLOT, 0, {0, 0}};
    }
    shelf->count++;
    shelf->reach.x = max32(shelf->reach.x, bounds.max.x - bounds.min.x);
    shelf->reach.y = max32(shelf->reach.y, bounds.max.y - bounds.min.y);
    link_slot(arrays->shelf_links, &shelf->first, slot);
    link_slot(arrays->bucket_links, bucket_of_body(arrays, slot), slot);
}

void grzi_index_remove(grz_world *world, int32_t slot) {
    const world_arrays *arrays = &world->arrays;
    world_body *body = &arrays->bodies[slot];
    body_group *group = &world->groups[body->group];
    index_shelf *shelf = &group->shelves[body->level];
    unlink_slot(arrays->shelf_links, &shelf->first, slot);
    unlink_slot(arrays->bucket_links, bucket_of_body(arrays, slot), slot);
    group->awake_count -= body->awake;
    group->blocker_count -= body_blocks(body);
    if (--shelf->count == 0) {
        group->levels &= ~(UINT32_C(1) << body->level);
    }
    if (--group->count == 0) {
        world->groups_used &= ~(UINT32_C(1) << body->group);
    }
    body->group = EMPTY_GROUP;
}
