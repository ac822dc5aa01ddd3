/* Changing a body's one hitbox, by giving it another or by rotating it. */
#include "geometry/place.h"
#include "world/parts.h"
#include "world/path.h"
#include "world/rotation.h"

grz_status grzi_rotated_hitbox(grz_shape *out, const world_part *rotation) {
    if (rotation->shape.kind == GRZ_MASK) {
        return GRZ_ERROR_TURNED_MASK;
    }
    *out = rotation->shape;
    grzi_shape_rotate(out, rotation->angle);
    return grzi_shape_check_limits(out);
}

void grzi_keep_rotation(grz_world *world, world_body *body, const world_part *rotation) {
    grzi_world_make_parts(world, body, 1);
    *first_part(world, body) = *rotation;
    body->part_count = 0;
    body->rotated = true;
}

/* `given` may lie in the world's own arrays. */
static grz_status set_hitbox(grz_world *world, int32_t slot, const grz_shape *given,
                             uint16_t angle) {
    const world_body *old = &world->arrays.bodies[slot];
    const world_part rotation = {*given, 0, 0, NO_SLOT, angle, body_last_angle(world, old)};
    const bool rotated = rotation.angle || rotation.last_angle;
    const world_room needed = {.parts = world->pool.used - places_of(old) + rotated};
    grz_shape hitbox = *given;
    grz_status status = rotated ? grzi_rotated_hitbox(&hitbox, &rotation) : GRZ_OK;
    status = status != GRZ_OK ? status : grzi_world_check_hitbox(world, slot, &hitbox);
    status = status != GRZ_OK ? status : grzi_world_reserve(world, needed);
    if (status != GRZ_OK) {
        return status;
    }
    world_body *body = &world->arrays.bodies[slot];
    body_path path;
    grzi_path_read(&path, world, slot);
    grzi_world_detach(world, slot);
    grzi_world_drop_parts(world, body);
    if (rotated) {
        grzi_keep_rotation(world, body, &rotation);
    }
    grzi_shape_store(&world->arrays.hitboxes[slot], &hitbox);
    grzi_path_write(&path, world, slot);
    grzi_world_attach(world, slot);
    return GRZ_OK;
}

grz_status grz_world_set_shape(grz_world *world, grz_body body, const grz_shape *hitbox) {
    const grz_status status = first_error(check_handle(world, body), grz_shape_check(hitbox));
    if (status != GRZ_OK) {
        return status;
    }
    const int32_t slot = handle_slot(body);
    return set_hitbox(world, slot, hitbox, body_angle(world, &world->arrays.bodies[slot]));
}

grz_status grz_world_rotate_to(grz_world *world, grz_body body, double degrees) {
    uint16_t angle;
    const grz_status status =
        first_error(check_handle(world, body), grzi_read_angle(&angle, degrees, GRZ_DEGREES));
    const int32_t slot = handle_slot(body);
    if (status != GRZ_OK || angle == body_angle(world, &world->arrays.bodies[slot])) {
        return status;
    }
    return world->arrays.bodies[slot].part_count > 0
               ? GRZ_ERROR_SHAPE
               : set_hitbox(world, slot, given_hitbox(world, slot), angle);
}
