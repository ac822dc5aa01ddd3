#include "move/footing.h"

int32_t grzi_feet_doubt(double y, double height) {
    if (grzi_to_subunits(y) % SUBUNITS == 0) {
        return 0;
    }
    const int64_t rounded = ((int64_t)to_fixed(y) + to_fixed(height)) * SUBUNITS;
    const int64_t error = grzi_to_subunits(y) + grzi_to_subunits(height) - rounded;
    /* A game that keeps its feet in place is out by half a unit at most, and a little in floats. */
    return abs64(error) >= SUBUNITS / 4 ? sign64(error) : 0;
}

static bool stands_at(box_mover *mover, aabb body) {
    mover->given = body;
    return mover_fits(mover, body) && mover_is_blocked(mover, body, (vec){0, 1});
}

/* A stored position hovers over the ground. That matters only on ground that would take the body
 * along: a moving solid, or a slope that it is to follow. */
static void settle_on_ground(box_mover *mover, bool grounded) {
    const vec down = {0, mover->setup.rounding.grain.y};
    const mover_stop ground = grzi_mover_cast(mover, mover->body, down);
    const int32_t source = ground.collider.source;
    if (ground.contact.face == FACE_NONE) {
        return;
    }
    const bool moving = source >= 0 && !vec_is_zero(grzi_mover_solid(mover, source).by);
    if (moving || (grounded && face_is_slope(ground.contact.face))) {
        mover->body =
            aabb_shift(mover->body, (vec){0, grzi_length_at(down.y, ground.contact.time)});
    }
}

void grzi_regain_footing(box_mover *mover, bool grounded) {
    const body_rounding *rounding = &mover->setup.rounding;
    const aabb other = aabb_shift(mover->body, (vec){0, rounding->feet_doubt});
    if (rounding->feet_doubt != 0 && !stands_at(mover, mover->body) && stands_at(mover, other)) {
        mover->body = other;
    }
    mover->given = mover->body;
    if (rounding->grain.y > 1) {
        settle_on_ground(mover, grounded);
    }
}
