#include "move/solids.h"

#include "move/advance.h"
#include "move/touch.h"
#include "move/travel.h"

/* A moving solid that a body meets. There is none while the index is negative. */
typedef struct solid_meeting {
    int32_t index;
    int32_t listed; /* for the touches: the first of those that meet it together and move alike */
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
        const solid_box solid = grzi_mover_solid(mover, i);
        if (vec_is_zero(solid.by) || aabb_is_empty(solid.box) || (solid.one_way && !one_way_too)) {
            continue;
        }
        const level_collider before = solid_collider(&solid, i, true);
        const box_contact contact =
            grzi_box_cast(&before, start, at_rest ? by : vec_sub(by, solid.by));
        if (contact.face == FACE_NONE) {
            continue;
        }
        solid_meeting meeting = {i, i, solid, contact, rank_solid(&solid, before.box, start)};
        const int32_t order = compare_contacts(&contact, &first.contact);
        if (order == 0 && vec_equal(solid.by, first.solid.by)) {
            meeting.listed = first.listed;
        }
        if (order < 0 || (order == 0 && grzi_ranks_before(&meeting.rank, &first.rank))) {
            first = meeting;
        }
    }
    return first;
}

static void record_meeting(box_mover *mover, const solid_meeting *meeting, bool at_start,
                           vec toward) {
    const solid_box solid = grzi_mover_solid(mover, meeting->listed);
    const level_collider collider = solid_collider(&solid, meeting->listed, at_start);
    grzi_record_touch(mover, &collider, &meeting->contact, toward);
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
    const grz_fixed dx = carry_in_steps(&ride.solid, max32(mover->setup.rounding.grain.x, 1));
    record_meeting(mover, &ride, true, down);
    grzi_travel(mover, (vec){dx, ride.solid.by.y}, false);
    return true;
}

/* How far a falling body must sink to stay under the top of a one-way solid; 0 if it need not.
 *
 * A solid that sinks would come out under the feet of a body that has just dropped into it, and
 * catch it again. A move has no memory of the drop, so the body's depth is the record: it is held
 * barely under the top until it falls faster than the solid. A jump that peaks inside is deeper and
 * slower, and the solid rightly catches it. */
static grz_fixed sink_to_pass(const box_mover *mover, const solid_box *solid, grz_fixed fall) {
    const aabb body = mover->body;
    const aabb start = aabb_shift(solid->box, vec_negate(solid->by));
    const bool dropping = mover->setup.drop_through;
    /* One that is about to drop stands on top, or hovers by less than its grain. */
    const grz_fixed grain = max32(mover->setup.rounding.grain.y, 1);
    if (!solid->one_way || solid->by.y <= 0 ||
        !aabb_overlap(start, aabb_swept(body, (vec){0, dropping ? grain : 0}))) {
        return 0;
    }
    /* No rounding takes this depth for standing on top. A held body also falls its own unit. */
    const grz_fixed barely = 2 * solid->slack.y + grain;
    const grz_fixed doubt = solid->slack.y + grain / 2;
    const bool held = body.max.y - start.min.y <= barely + 1 + doubt;
    const grz_fixed sink = solid->box.min.y + barely - body.max.y;
    const bool needed = dropping ? held && fall < sink : held || fall + doubt > solid->by.y;
    return needed ? max32(sink, 0) : 0;
}

/* Returns what is left of the body's own fall: a unit at least, so that ground still blocks it. */
static grz_fixed pass_sinking_solids(box_mover *mover, grz_fixed fall) {
    grz_fixed sink = 0;
    for (int32_t i = 0; i < mover->setup.solids.count; i++) {
        const solid_box solid = grzi_mover_solid(mover, i);
        sink = max32(sink, sink_to_pass(mover, &solid, fall));
    }
    const vec down = {0, sink};
    if (sink == 0 || mover_is_blocked(mover, mover->body, down)) {
        return fall;
    }
    grzi_shift_body(mover, down);
    return max32(fall - sink, 1);
}

/* Pushes the body out of a solid's path, and returns whether there was room. */
static bool yield_to_solid(box_mover *mover, const solid_meeting *push, vec relative,
                           bool grounded) {
    const vec toward =
        push->contact.face == FACE_WALL ? x_direction(relative) : y_direction(relative);
    const vec away = vec_negate(toward);
    grzi_travel(mover, axis_times(away, length_past(push->solid.box, mover->body, away)), grounded);
    const bool has_room = length_past(push->solid.box, mover->body, away) <= 0;
    if (has_room || !push->solid.one_way) {
        record_meeting(mover, push, false, toward);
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
    /* Solids that hand a body round and round have crushed it. The one-way ones let go first. */
    const int64_t patience = 4 * (int64_t)mover->setup.solids.count;
    for (int64_t pushes = 0; pushes <= 2 * patience; pushes++) {
        one_way_too &= pushes < patience;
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

bool grzi_apply_solids(box_mover *mover, vec *own) {
    if (mover->setup.solids.count == 0) {
        return true;
    }
    const aabb start = mover->body;
    mover->phase = SOLIDS_UNDER_WAY;
    fill_bytes(mover->pushers, 0xff, sizeof mover->pushers);
    if (!ride_solid(mover) && own->y > 0) {
        own->y = pass_sinking_solids(mover, own->y);
    }
    const bool has_room = yield_to_solids(mover, start, stays_grounded(&mover->setup, *own));
    mover->phase = SOLIDS_AT_END;
    mover->blocked = 0;
    return has_room;
}
