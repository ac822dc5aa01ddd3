#include "move/solids.h"

#include "move/touch.h"
#include "move/travel.h"

static void ride_solid(box_mover *mover) {
    level_collider carrier = {.source = FROM_TILE};
    vec by = {0, 0};
    for (int32_t i = 0; i < mover->setup.solids.count; i++) {
        const solid_box solid = mover_solid(mover, i);
        const level_collider collider = solid_collider(&solid, i, true);
        /* Of two solids underfoot, the body stays on the one that ends higher. */
        const bool preferred = !vec_is_zero(solid.by) && (carrier.source < 0 || solid.by.y < by.y);
        if (preferred && !aabb_is_empty(collider.box) && mover_collides_with(mover, &collider) &&
            grzi_box_cast(&collider, mover->body, (vec){0, 1}).face == FACE_FLAT) {
            carrier = collider;
            by = solid.by;
        }
    }
    if (carrier.source >= 0) {
        grzi_record_touch(mover, &carrier, FACE_FLAT, (vec){0, 1});
        grzi_travel(mover, by);
    }
}

/* Pushes the body, which began the tick at `start`, out of one solid's path. Returns false if there
 * is no room for that. */
static bool yield_to_solid(box_mover *mover, aabb start, int32_t index) {
    const solid_box solid = mover_solid(mover, index);
    const level_collider before = solid_collider(&solid, index, true);
    if (vec_is_zero(solid.by) || aabb_is_empty(solid.box) || !mover_collides_with(mover, &before)) {
        return true;
    }
    /* As the solid sees it, the body has come along this line. */
    const vec relative = vec_sub(vec_sub(mover->body.min, start.min), solid.by);
    const collider_face face = grzi_box_cast(&before, start, relative).face;
    if (face == FACE_NONE) {
        return true;
    }
    const level_collider after = solid_collider(&solid, index, false);
    const vec direction =
        vec_negate(face == FACE_WALL ? x_direction(relative) : y_direction(relative));
    grzi_travel(mover, axis_times(direction, grzi_box_clearance(&after, mover->body, direction)));
    if (grzi_box_clearance(&after, mover->body, direction) > 0 && solid.one_way) {
        return true;
    }
    grzi_record_touch(mover, &after, face, vec_negate(direction));
    return grzi_box_clearance(&after, mover->body, direction) <= 0;
}

bool grzi_apply_solids(box_mover *mover) {
    const aabb start = mover->body;
    mover->rewound = false;
    mover->solids_arrived = 0;
    ride_solid(mover);
    bool has_room = true;
    for (; has_room && mover->solids_arrived < mover->setup.solids.count; mover->solids_arrived++) {
        has_room = yield_to_solid(mover, start, mover->solids_arrived);
    }
    mover->blocked = 0;
    return has_room;
}
