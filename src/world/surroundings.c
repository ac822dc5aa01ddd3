#include "world/surroundings.h"

#include "world/index.h"
#include "world/pages.h"
#include "world/parts.h"
#include "world/tick.h"

typedef struct surroundings_search {
    const world_surroundings *surroundings;
    aabb region;
    slot_page page;
} surroundings_search;

/* To a body that has been carried in this tick, all the others stand still. */
static bool motion_counts(const world_surroundings *surroundings, const world_body *body) {
    return body_blocks(body) && !surroundings->mover->carried;
}

/* The index visits some bodies more, by its own past. This test alone decides. */
static void list_if_near(void *context, const grz_world *world, int32_t slot) {
    surroundings_search *search = context;
    const world_body *body = &world->arrays.bodies[slot];
    if (!body_blocks(body) && !search->surroundings->with_sensors) {
        return;
    }
    aabb reach = world->arrays.bounds[slot];
    if (motion_counts(search->surroundings, body)) {
        reach = aabb_swept(reach, vec_negate(world->arrays.travels[slot]));
        reach = aabb_grow(reach, grzi_tick_arc(world, slot));
    }
    if (aabb_touch(reach, search->region)) {
        add_to_page(&search->page, slot);
    }
}

static void list_bodies_near(surroundings_search *search) {
    const grz_world *world = search->surroundings->world;
    const world_body *mover = search->surroundings->mover;
    const collision_filter filter = {mover->layers, mover->layer_mask, false};
    for (uint32_t left = world->groups_used; left; left &= left - 1) {
        const int32_t index = lowest_bit(left);
        const body_group *group = &world->groups[index];
        if ((group->blocker_count > 0 || search->surroundings->with_sensors) &&
            filters_collide(filter, group->filter)) {
            grzi_index_search(world, &(world_search){.box = search->region,
                                                     .filter = {mover->layer_mask, mover->handle},
                                                     .visit = list_if_near,
                                                     .context = search,
                                                     .margin = group->blocker_reach,
                                                     .skipped_groups = ~(UINT32_C(1) << index)});
        }
    }
}

/* All but its shape. */
static obstacle_view view_of_body(const world_surroundings *surroundings, int32_t slot) {
    static const obstacle_view blank = {0};
    const grz_world *world = surroundings->world;
    const world_body *body = &world->arrays.bodies[slot];
    obstacle_view view = blank;
    view.before = view.now = (rigid_pose){body->at, body_angle(world, body)};
    if (motion_counts(surroundings, body)) {
        view.before = (rigid_pose){body_start(world, slot), body_last_angle(world, body)};
    }
    view.one_way.y = body->one_way ? -UNIT : 0;
    view.trigger = !body->solid;
    view.kept_clear = body->slid && surroundings->mover->solid && !surroundings->mover->one_way &&
                      obstacle_turn(&view) == 0;
    view.body = body->handle;
    return view;
}

static void visit_body_parts(const world_surroundings *surroundings, int32_t slot,
                             obstacle_visitor *visit, void *context) {
    const world_body *mover = surroundings->mover;
    const world_body *body = &surroundings->world->arrays.bodies[slot];
    obstacle_view view = view_of_body(surroundings, slot);
    const bool moves = obstacle_moves(&view);
    vec at = {0, 0};
    if (!moves && !body->rotated) {
        /* Most bodies need no pose, which would be applied again at each visit. */
        view.before.at = view.now.at = at;
        at = body->at;
    }
    part_cursor part;
    for (start_parts(&part, surroundings->world, slot, at); grzi_next_part(&part);) {
        if ((part.layers & mover->layer_mask) && (mover->layers & part.layer_mask) &&
            !shape_is_empty(&part.shape)) {
            view.shape = body->rotated ? given_hitbox(surroundings->world, slot) : &part.shape;
            view.index = part.bit ? lowest_bit(part.bit) : -1;
            *surroundings->met_motion |= moves;
            visit(context, &view);
        }
    }
}

static grz_status find_surroundings(const void *data, aabb region, obstacle_visitor *visit,
                                    void *context) {
    const world_surroundings *surroundings = data;
    if (body_collides_with_map(surroundings->world, surroundings->mover)) {
        visit(context, &surroundings->map);
    }
    surroundings_search search;
    search.surroundings = surroundings;
    search.region = region;
    start_pages(&search.page);
    do {
        list_bodies_near(&search);
        for (int32_t i = 0; i < search.page.count; i++) {
            visit_body_parts(surroundings, search.page.slots[i], visit, context);
        }
    } while (turn_page(&search.page));
    return GRZ_OK;
}

obstacle_source grzi_world_source(const world_surroundings *surroundings) {
    return (obstacle_source){find_surroundings, surroundings};
}
