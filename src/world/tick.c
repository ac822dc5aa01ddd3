/* A tick is the time from one step to the next. A solid body carries and pushes by what it has done
 * in the tick, and a rider is marked once that has had its effect. A body with marks is awake, so a
 * step finds them all among those, and only a world that has any pays for looking.
 *
 * The index has a body only where it is now. To find the solids that have passed through a region,
 * a search is widened by the furthest that any solid of a group has come. */
#include "world/tick.h"

grz_fixed grzi_tick_arc(const grz_world *world, int32_t slot) {
    enum { RADIAN = 10430, ROUNDING = 4 };
    const world_body *body = &world->arrays.bodies[slot];
    const uint16_t turn = (uint16_t)(body_angle(world, body) - body_last_angle(world, body));
    if (turn == 0) {
        return 0;
    }
    /* Half as much again is more than the diagonal. */
    const aabb own = aabb_shift(world->arrays.bounds[slot], vec_negate(body->at));
    const int64_t radius = (int64_t)max32(major_length(own.min), major_length(own.max)) * 3 / 2;
    const int64_t arc = radius * min32(turn, 4 * QUARTER_TURN - turn) / RADIAN + ROUNDING;
    return (grz_fixed)min64(arc, 2 * MAX_POSITION);
}

void grzi_tick_note(grz_world *world, int32_t slot) {
    const world_body *body = &world->arrays.bodies[slot];
    if (body_has_marks(world, body)) {
        wake_slot(world, slot);
        world->tick_marked = true;
    }
    if (body_blocks(body) && body->group != EMPTY_GROUP) {
        grz_fixed *reach = &world->groups[body->group].blocker_reach;
        *reach =
            max32(*reach, major_length(world->arrays.travels[slot]) + grzi_tick_arc(world, slot));
    }
}

void grzi_tick_forget_motion(grz_world *world, int32_t slot) {
    world_body *body = &world->arrays.bodies[slot];
    body->slid = false;
    body->corner_count = 0;
    if (body->rotated) {
        world->arrays.parts[body->first_part].last_angle = body_angle(world, body);
    }
}

void grzi_tick_end(grz_world *world) {
    for (uint32_t left = world->groups_used; left; left &= left - 1) {
        world->groups[lowest_bit(left)].blocker_reach = 0;
    }
    for (int32_t i = 0; world->tick_marked && i < world->awake_count; i++) {
        const int32_t slot = world->arrays.awake[i];
        world->arrays.bodies[slot].carried = false;
        grzi_tick_forget_motion(world, slot);
    }
    world->tick_marked = false;
}
