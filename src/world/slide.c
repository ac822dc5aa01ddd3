/* Slide: Move, with the solid bodies near the path as its solids. */
#include "base/top_k.h"
#include "move/move.h"
#include "world/index.h"
#include "world/rotation.h"

/* How far from its straight line most moves stay. */
enum { FIRST_MARGIN = 16 * GRZ_ONE };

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
    /* A one-way box has only its top. */
    const bool faces_up = (uint16_t)(body_angle(world, body) + QUARTER_TURN / 2) <= QUARTER_TURN;
    if ((body->one_way ? faces_up : body->solid) && layers_collide(body, solids->slider)) {
        grzi_top_k_add(&solids->slots, &slot);
    }
}

static int32_t solid_slot(const slide_solids *solids, int32_t index) {
    return solids->world->arrays.numbers[index - solids->callers.count];
}

static solid_box solid_of_body(const grz_world *world, int32_t slot) {
    solid_box solid = {.box = world->arrays.bounds[slot],
                       .one_way = world->arrays.bodies[slot].one_way};
    /* A level segment has no area, and is still a ledge. */
    solid.box.max.y += solid.one_way && solid.box.max.y == solid.box.min.y;
    return solid;
}

static solid_box get_slide_solid(const void *items, int32_t index) {
    const slide_solids *solids = items;
    return index < solids->callers.count ? solids->callers.get(solids->callers.items, index)
                                         : solid_of_body(solids->world, solid_slot(solids, index));
}

/* Gathers the solid bodies in a box, and returns how many solids there are in all. */
static int32_t gather_solids(slide_solids *solids, grz_world *world, aabb box) {
    const world_body *body = solids->slider;
    solids->slots =
        (top_k){world->arrays.numbers, sizeof(int32_t), world->slot_count, slot_before, 0};
    if (world->counts.solid > body_blocks(body)) {
        grzi_index_search(world, &(world_search){.box = box,
                                                 .filter = {body->layer_mask, body->handle},
                                                 .visit = gather_solid,
                                                 .context = solids});
    }
    return solids->callers.count + grzi_top_k_finish(&solids->slots);
}

/* Slopes, steps and moving solids can take a body far from its straight line. So the move is made
 * among the bodies near that line, and made again among more if it has looked further. */
static grz_status move_among_bodies(slide_solids *solids, grz_world *world, move_setup setup,
                                    aabb *box, vec by, grz_moved *moved) {
    const aabb start = *box;
    aabb searched = aabb_swept(start, by);
    setup.searched = &searched;
    for (grz_fixed margin = FIRST_MARGIN;; margin = min32(2 * margin, MAX_EXTENT)) {
        const aabb reach = aabb_grow(searched, margin);
        setup.solids = (solid_list){get_slide_solid, solids, gather_solids(solids, world, reach)};
        *box = start;
        const grz_status status = grzi_move(&setup, box, by, moved);
        if (aabb_contains(reach, searched)) {
            return status;
        }
    }
}

/* As in move/footing.h. The world is given a hitbox that is already rounded, so it takes any whose
 * top or bottom is not at a quarter of a pixel to have been, and its feet to be a unit low. */
static int32_t hitbox_feet_doubt(const grz_world *world, int32_t slot) {
    const aabb own =
        aabb_shift(world->arrays.bounds[slot], vec_negate(world->arrays.bodies[slot].at));
    return (own.min.y | own.max.y) % (GRZ_ONE / 4) != 0 ? -1 : 0;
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

    setup.rounding.feet_doubt = by.y >= 0 ? hitbox_feet_doubt(world, slot) : 0;
    slide_solids solids = {.world = world, .slider = body, .callers = setup.solids};
    aabb box = start;
    status = move_among_bodies(&solids, world, setup, &box, by, moved);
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
