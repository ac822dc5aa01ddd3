/* Moving a body, which a game does for each of them in every tick. */
#include "world/index.h"
#include "world/tick.h"

ALWAYS_INLINE void displace_body(const world_arrays *arrays, int32_t slot, vec by) {
    vec *at = &arrays->bodies[slot].at;
    aabb *bounds = &arrays->bounds[slot];
    *bounds = aabb_shift(*bounds, by);
    *at = vec_add(*at, by);
}

static bool vec_in_range(vec value, grz_fixed limit) {
    return in_range(value.x, limit) && in_range(value.y, limit);
}

/* The caller has checked the new position. A jump is not swept. */
static grz_status check_relocation(const world_arrays *arrays, int32_t slot, vec by, bool jump) {
    if (!bounds_in_range(aabb_shift(arrays->bounds[slot], by))) {
        return GRZ_ERROR_POSITION;
    }
    /* A body that is slow or disabled may go too far to sweep, and then counts as having jumped. */
    const bool swept = arrays->bodies[slot].fast && !arrays->bodies[slot].disabled && !jump;
    return swept && !vec_in_range(vec_add(arrays->travels[slot], by), MAX_EXTENT) ? GRZ_ERROR_MOVE
                                                                                  : GRZ_OK;
}

static NEVER_INLINE grz_status relocate_body(grz_world *world, int32_t slot, vec by, bool jump) {
    const world_arrays *arrays = &world->arrays;
    const grz_status status = check_relocation(arrays, slot, by, jump);
    if (status != GRZ_OK) {
        return status;
    }
    const vec travel = vec_add(arrays->travels[slot], by);
    arrays->travels[slot] = travel;
    if (jump || !vec_in_range(travel, MAX_EXTENT)) {
        arrays->travels[slot] = (vec){0, 0};
        grzi_tick_forget_motion(world, slot);
    }
    if (vec_is_zero(by)) {
        return GRZ_OK; /* a game may put every body in its place in every tick */
    }
    wake_slot(world, slot);
    arrays->bodies[slot].moves_quickly =
        vec_in_range(vec_add(arrays->bounds[slot].min, by), MAX_POSITION / 2) &&
        vec_in_range(travel, MAX_EXTENT / 2) && !body_blocks(&arrays->bodies[slot]);
    const vec corner = arrays->bounds[slot].min;
    if (arrays->bodies[slot].group == EMPTY_GROUP || same_index_cell(corner, vec_add(corner, by))) {
        displace_body(arrays, slot, by);
    } else {
        unlink_slot(arrays->bucket_links, bucket_of_body(arrays, slot), slot);
        displace_body(arrays, slot, by);
        link_slot(arrays->bucket_links, bucket_of_body(arrays, slot), slot);
    }
    /* Move and slide has to know how far these have come, so they never move quickly. */
    if (body_blocks(&arrays->bodies[slot])) {
        arrays->bodies[slot].slid = false;
        grzi_tick_note(world, slot);
    }
    return GRZ_OK;
}

/* Most moves are within one cell of the index, and of a body that moved in the last tick too. */
ALWAYS_INLINE grz_status move_body(grz_world *world, int32_t slot, vec by) {
    const world_arrays *arrays = &world->arrays;
    const vec corner = arrays->bounds[slot].min;
    if (UNLIKELY(!arrays->bodies[slot].moves_quickly ||
                 !same_index_cell(corner, vec_add(corner, by)))) {
        return relocate_body(world, slot, by, false);
    }
    arrays->travels[slot] = vec_add(arrays->travels[slot], by);
    displace_body(arrays, slot, by);
    return GRZ_OK;
}

static vec offset_to(const grz_world *world, grz_body body, vec to) {
    return vec_sub(to, world->arrays.bodies[handle_slot(body)].at);
}

static NEVER_INLINE grz_status put_body(grz_world *world, grz_body body, double x, double y,
                                        bool jump) {
    vec to;
    const grz_status status = first_error(check_handle(world, body), read_position(&to, x, y));
    return status != GRZ_OK
               ? status
               : relocate_body(world, handle_slot(body), offset_to(world, body, to), jump);
}

grz_status grz_world_move_to(grz_world *world, grz_body body, double x, double y) {
    vec to;
    if (round_quickly(&to.x, x) && round_quickly(&to.y, y) && check_handle(world, body) == GRZ_OK) {
        return move_body(world, handle_slot(body), offset_to(world, body, to));
    }
    return put_body(world, body, x, y, false);
}

static grz_status check_move_to(const grz_world *world, grz_body body, grz_vec position) {
    vec to;
    const grz_status status =
        first_error(check_handle(world, body), read_position(&to, position.x, position.y));
    return status != GRZ_OK ? status
                            : check_relocation(&world->arrays, handle_slot(body),
                                               offset_to(world, body, to), false);
}

grz_status grz_world_move_many(grz_world *world, const grz_body *bodies, const grz_vec *positions,
                               int32_t count) {
    grz_status status = first_error(world ? check_buffer(bodies, count) : GRZ_ERROR_NULL,
                                    check_buffer(positions, count));
    for (int32_t i = 0; status == GRZ_OK && i < count; i++) {
        status = check_move_to(world, bodies[i], positions[i]);
    }
    for (int32_t i = 0; status == GRZ_OK && i < count; i++) {
        status = grz_world_move_to(world, bodies[i], positions[i].x, positions[i].y);
    }
    return status;
}

grz_status grz_world_teleport(grz_world *world, grz_body body, double x, double y) {
    return put_body(world, body, x, y, true);
}

grz_status grzi_world_shift(grz_world *world, int32_t slot, vec by) {
    const vec to = vec_add(world->arrays.bodies[slot].at, by);
    return bounds_in_range((aabb){to, to}) ? move_body(world, slot, by) : GRZ_ERROR_POSITION;
}

grz_status grz_world_move_by(grz_world *world, grz_body body, double dx, double dy) {
    vec by;
    const grz_status status = first_error(check_handle(world, body), read_move(&by, dx, dy));
    return status != GRZ_OK ? status : grzi_world_shift(world, handle_slot(body), by);
}
