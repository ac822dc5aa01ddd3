/* A rotated body. Its hitbox in the world's array is the rotated one, so steps and queries know
 * nothing of angles. The hitbox as it was given has a place in the pool of parts: each angle starts
 * from that, so that rounding does not add up, and so that a rider finds the body exactly where it
 * was at the last step. */
#ifndef GRAZE_SRC_WORLD_ROTATION_H
#define GRAZE_SRC_WORLD_ROTATION_H

#include "geometry/angle.h"
#include "world/state.h"

static inline uint16_t body_angle(const grz_world *world, const world_body *body) {
    return body->rotated ? world->arrays.parts[body->first_part].angle : 0;
}

static inline uint16_t body_last_angle(const grz_world *world, const world_body *body) {
    return body->rotated ? world->arrays.parts[body->first_part].last_angle : 0;
}

static inline const grz_shape *given_hitbox(const grz_world *world, int32_t slot) {
    const world_body *body = &world->arrays.bodies[slot];
    return body->rotated ? &world->arrays.parts[body->first_part].shape
                         : &world->arrays.hitboxes[slot];
}

/* hitbox.c: a checked hitbox at its angle, or why it cannot have one. */
grz_status grzi_rotated_hitbox(grz_shape *out, const world_part *rotation);

/* hitbox.c: gives a body with no place in the pool a copy of `rotation`, for which there is room.
 */
void grzi_keep_rotation(grz_world *world, world_body *body, const world_part *rotation);

#endif
