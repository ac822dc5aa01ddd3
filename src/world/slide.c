/* Slide: Move, with the solid bodies near the path as its solids. */
#include "base/top_k.h"
#include "move/move.h"
#include "world/index.h"

typedef struct slide_solids {
    const grz_world *world;
    const world_body *slider;
    solid_list callers; /* these come first */
    top_k slots;
} slide_solids;

static bool slot_before(const void *a, const void *b) {
    return *(const int32_t *)a < *(const int32_t *)b;
}

static void gather_solid(void *context, const grz_world *world, int32_t slot) {
    slide_solids *solids = context;
    const world_body *body = &world->arrays.bodies[slot];
    if (body->solid && body->group != EMPTY_GROUP && layers_collide(body, solids->slider)) {
        grzi_top_k_add(&solids->slots, &slot);
    }
}

static int32_t solid_slot(const slide_solids *solids, int32_t index) {
    return solids->world->arrays.numbers[index - solids->callers.count];
}

static solid_box get_slide_solid(const void *items, int32_t index) {
    const slide_solids *solids = items;
    return index < solids->callers.count
               ? solids->callers.get(solids->callers.items, index)
               : (solid_box){.box = solids->world->arrays.bounds[solid_slot(solids, index)]};
}

/* All that a move could bring the body to: its own path, and as far again as it might be pushed
 * out, nudged, carried, or taken up or down the steepest slope. */
static aabb slide_reach(const move_setup *setup, aabb box, vec by) {
    const vec scale = setup->view.map ? setup->view.tile : vec_sub(box.max, box.min);
    int64_t x = scale.x + (int64_t)setup->nudge;
    int64_t y = scale.y + (int64_t)setup->nudge;
    for (int32_t i = 0; i < setup->solids.count; i++) {
        const vec carry = setup->solids.get(setup->solids.items, i).by;
        x = min64(x + abs64(carry.x), MAX_POSITION);
        y = min64(y + abs64(carry.y), MAX_POSITION);
    }
    if (setup->view.map && setup->view.map->tiles) {
        y = min64(y + (x + abs64(by.x)) * scale.y / scale.x, MAX_POSITION);
    }
    const vec margin = {(grz_fixed)x, (grz_fixed)y};
    const aabb path = aabb_swept(box, by);
    return (aabb){vec_sub(path.min, margin), vec_add(path.max, margin)};
}

static grz_status slide_body(grz_world *world, int32_t slot, vec by,
                             const grz_move_options *options, grz_moved *moved) {
    const world_body *body = &world->arrays.bodies[slot];
    const aabb start = world->arrays.bounds[slot];
    move_setup setup;
    grz_status status =
        grzi_move_setup(&setup, body_collides_with_map(world, body) ? world->map : NULL, options);
    const vec size = vec_sub(start.max, start.min);
    if (status != GRZ_OK || max32(size.x, size.y) > MAX_EXTENT) {
        return first_error(status, GRZ_ERROR_EXTENT);
    }

    slide_solids solids = {world,
                           body,
                           setup.solids,
                           {world->arrays.numbers, sizeof slot, world->slot_count, slot_before, 0}};
    if (world->counts.solid > body->solid) {
        grzi_index_search(world, &(world_search){.box = slide_reach(&setup, start, by),
                                                 .filter = {body->layer_mask, body->handle},
                                                 .visit = gather_solid,
                                                 .context = &solids});
    }
    setup.solids = (solid_list){get_slide_solid, &solids,
                                solids.callers.count + grzi_top_k_finish(&solids.slots)};

    aabb box = start;
    status = grzi_move(&setup, &box, by, moved);
    if (status != GRZ_OK) {
        return status;
    }
    for (int32_t i = 0; i < min32(moved->touch_count, setup.touch_capacity); i++) {
        grz_touch *touched = &setup.touches[i];
        if (touched->solid >= solids.callers.count) {
            touched->solid = solids.callers.count + solid_slot(&solids, touched->solid);
        }
    }
    return grzi_world_shift(world, slot, vec_sub(box.min, start.min));
}

grz_status grz_world_slide(grz_world *world, grz_body body, double dx, double dy,
                           const grz_move_options *options, grz_moved *moved) {
    vec by;
    grz_moved result;
    grz_status status = first_error(check_handle(world, body), read_move(&by, dx, dy));
    if (status == GRZ_OK) {
        status = slide_body(world, handle_slot(body), by, options, &result);
    }
    if (moved) {
        *moved = status == GRZ_OK ? result : (grz_moved){0};
    }
    return status;
}
