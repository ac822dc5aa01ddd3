#include "move/solids.h"

#include "move/touch.h"
#include "move/travel.h"

/* A moving solid that a body meets. There is none while the index is negative. */
typedef struct solid_meeting {
    int32_t index;
    solid_box solid;
    box_contact contact;
    solid_rank rank;
} solid_meeting;

/* The first moving solid that a body, which began the tick at `start`, meets on a move of its own
 * as the solids see it. With `at_rest`, they are all seen as standing still at their starts. */
static solid_meeting first_meeting(const box_mover *mover, aabb start, vec by, bool at_rest,
                                   bool one_way_too) {
    solid_meeting first = {.index = -1, .contact = {.face = FACE_NONE, .time = {1, 1}}};
    for (int32_t i = 0; i < mover->setup.solids.count; i++) {
        const solid_box solid = mover_solid(mover, i);
        if (vec_is_zero(solid.by) || aabb_is_empty(solid.box) || (solid.one_way && !one_way_too)) {
            continue;
        }
        const level_collider before = solid_collider(&solid, i, true);
        const box_contact contact =
            grzi_box_cast(&before, start, at_rest ? by : vec_sub(by, solid.by));
        if (contact.face == FACE_NONE) {
            continue;
        }
        const solid_meeting meeting = {i, solid, contact, rank_solid(&solid, before.box, start)};
        const int32_t order = compare_contacts(&contact, &first.contact);
        if (order < 0 || (order == 0 && ranks_before(&meeting.rank, &first.rank))) {
            first = meeting;
        }
    }
    return first;
}

/* A solid's move along x, in whole steps of what the body's x is stored in. Rounding the two ends
 * and not the move keeps the rider in its place. */
static grz_fixed carry_in_steps(const solid_box *solid, grz_fixed grain) {
    const grz_fixed end = solid->box.min.x;
    return (grz_fixed)(floor_div(end, grain) - floor_div(end - solid->by.x, grain)) * grain;
}

/* Returns false if the body stands on no moving solid. */
static bool ride_solid(box_mover *mover) {
    const vec down = {0, 1};
    const solid_meeting ride =
        first_meeting(mover, mover->body, down, true, !mover->setup.drop_through);
    if (ride.index < 0) {
        return false;
    }
    const level_collider carrier = solid_collider(&ride.solid, ride.index, true);
    const grz_fixed dx = carry_in_steps(&ride.solid, max32(mover->setup.rounding.grain.x, 1));
    grzi_record_touch(mover, &carrier, &ride.contact, down);
    grzi_travel(mover, (vec){dx, ride.solid.by.y}, false);
    return true;
}

/* A one-way solid that sinks faster than a body falls through it would come out under its feet, and
 * catch it again. So it takes that body down with it. */
static void sink_with_one_way(box_mover *mover, grz_fixed fall) {
    /* One that is dropping through counts as inside already, and has all of its fall to get by. */
    const bool dropping = mover->setup.drop_through;
    const aabb body = aabb_shift(mover->body, (vec){0, dropping});
    const grz_fixed feet = mover->body.max.y + (dropping ? fall : 0);
    grz_fixed sink = 0;
    for (int32_t i = 0; i < mover->setup.solids.count; i++) {
        const solid_box solid = mover_solid(mover, i);
        if (solid.one_way && feet <= solid.box.min.y + solid.slack &&
            aabb_overlap(aabb_shift(solid.box, vec_negate(solid.by)), body)) {
            sink = max32(sink, solid.by.y);
        }
    }
    grzi_travel(mover, (vec){0, sink}, false);
}

/* Pushes the body out of a solid's path, and returns whether there was room. */
static bool yield_to_solid(box_mover *mover, const solid_meeting *push, vec relative,
                           bool grounded) {
    const level_collider after = solid_collider(&push->solid, push->index, false);
    const vec toward =
        push->contact.face == FACE_WALL ? x_direction(relative) : y_direction(relative);
    const vec away = vec_negate(toward);
    grzi_travel(mover, axis_times(away, length_past(after.box, mover->body, away)), grounded);
    const bool has_room = length_past(after.box, mover->body, away) <= 0;
    if (has_room || !push->solid.one_way) {
        grzi_record_touch(mover, &after, &push->contact, toward);
    }
    if (!push->solid.one_way) {
        mover->pushers[lowest_bit(side_toward(toward))] = push->index;
    }
    return has_room;
}

/* Each push changes the body's line as the other solids see it, so all are asked again. Once none
 * meets that line, the body is outside them all, and on the side of each where it began. */
static bool yield_to_solids(box_mover *mover, aabb start, bool grounded) {
    bool one_way_too = !mover->setup.drop_through;
    /* Solids that hand a body round and round have crushed it. */
    for (int64_t pushes = 0; pushes <= 4 * (int64_t)mover->setup.solids.count; pushes++) {
        const vec by = vec_sub(mover->body.min, start.min);
        const solid_meeting push = first_meeting(mover, start, by, false, one_way_too);
        if (push.index < 0) {
            return true;
        }
        if (!yield_to_solid(mover, &push, vec_sub(by, push.solid.by), grounded)) {
            if (!push.solid.one_way) {
                return false;
            }
            one_way_too = false; /* the body can be lifted no further */
        }
    }
    return false;
}

bool grzi_apply_solids(box_mover *mover, vec own) {
    if (mover->setup.solids.count == 0) {
        return true;
    }
    const aabb start = mover->body;
    mover->phase = SOLIDS_UNDER_WAY;
    fill_bytes(mover->pushers, 0xff, sizeof mover->pushers);
    if (!ride_solid(mover) && own.y > 0) {
        sink_with_one_way(mover, own.y);
    }
    const bool has_room = yield_to_solids(mover, start, stays_grounded(&mover->setup, own));
    mover->phase = SOLIDS_AT_END;
    mover->blocked = 0;
    return has_room;
}
