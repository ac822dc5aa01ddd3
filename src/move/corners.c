#include "move/corners.h"

#include "move/advance.h"
#include "move/travel.h"

enum { NO_DETOUR = INT32_MAX };

/* The least shift `aside`, up to `limit`, after which the body can go on in its `direction`. With
 * `onto_slopes`, a floor slope at the limit will do, since the body can climb that. */
static grz_fixed detour_length(box_mover *mover, vec direction, vec aside, grz_fixed limit,
                               bool onto_slopes) {
    for (grz_fixed length = 0;;) {
        const vec shift = axis_times(aside, length);
        const aabb shifted = aabb_shift(mover->body, shift);
        const mover_stop stop = grzi_mover_cast(mover, shifted, direction);
        const bool sloped = face_is_slope(stop.contact.face);
        if (stop.contact.face == FACE_NONE ||
            (sloped && onto_slopes && stop.contact.slope.normal.y < 0)) {
            return mover_is_blocked(mover, mover->body, shift) ? NO_DETOUR : length;
        }
        if (length == limit || (sloped && (!onto_slopes || length == 0))) {
            return NO_DETOUR;
        }
        const grz_fixed past =
            grzi_box_clearance(&stop.collider, aabb_shift(shifted, direction), aside);
        length = min32(length + max32(past, 1), limit);
    }
}

/* Takes a body that stands against a kerb over it, and on toward `goal`. Returns false if not. */
static bool step_over_kerb(box_mover *mover, grz_fixed goal, vec own) {
    const vec from = mover->body.min;
    const vec direction = x_direction(own);
    const vec up = {0, -1};
    const uint32_t blocked = mover->blocked;
    if (!(blocked & side_toward(direction)) || from.x == goal ||
        !mover_is_blocked(mover, mover->body, vec_negate(up))) {
        return false;
    }
    const grz_fixed height = detour_length(mover, direction, up, mover->setup.step_up, true);
    if (height == 0 || height == NO_DETOUR) {
        return false;
    }
    grzi_shift_body(mover, axis_times(up, height));
    mover->blocked &= ~side_toward(direction);
    grzi_travel_across(mover, goal, y_direction(own), stays_grounded(&mover->setup, own));
    if (mover->body.min.x == from.x) {
        mover->body = aabb_shift(mover->body, vec_sub(from, mover->body.min));
        mover->blocked = blocked;
        return false;
    }
    return true;
}

/* If the body was blocked with `left` to go along one axis, tries to get it around the corner.
 * `drift` is its move on the other axis. */
static void nudge_around(box_mover *mover, vec left, grz_fixed drift) {
    const vec direction = {sign64(left.x), sign64(left.y)};
    if (vec_is_zero(direction) ||
        !(mover->blocked & mover->setup.nudge_sides & side_toward(direction))) {
        return;
    }
    const vec across = {direction.x == 0, direction.y == 0};
    const grz_fixed limit = mover->setup.nudge;
    const grz_fixed back =
        drift > 0 ? NO_DETOUR : detour_length(mover, direction, vec_negate(across), limit, false);
    const grz_fixed forth =
        drift < 0 ? NO_DETOUR : detour_length(mover, direction, across, limit, false);
    if (min32(back, forth) != NO_DETOUR) {
        grzi_shift_body(mover, axis_times(across, back <= forth ? -back : forth));
        mover->blocked &= ~side_toward(direction);
        grzi_travel(mover, left, false);
    }
}

void grzi_travel_own(box_mover *mover, vec by) {
    const vec goal = vec_add(mover->body.min, by);
    grzi_travel(mover, by, stays_grounded(&mover->setup, by));
    for (bool stepping = mover->setup.step_up > 0 && by.x != 0 && by.y >= 0; stepping;) {
        stepping = step_over_kerb(mover, goal.x, by);
    }
    if (mover->setup.nudge > 0) {
        nudge_around(mover, (vec){goal.x - mover->body.min.x, 0}, by.y);
        nudge_around(mover, (vec){0, y_after_slope(mover, goal.y, by.y)}, by.x);
    }
}
