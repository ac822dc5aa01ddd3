#include "move/move.h"

#include "move/corners.h"
#include "move/footing.h"
#include "move/short_move.h"
#include "move/solids.h"
#include "move/touch.h"

/* The shortest move in one direction that frees the body, or more than `limit` if there is none. */
static grz_fixed push_length(box_mover *mover, vec direction, grz_fixed limit) {
    grz_fixed length = 0;
    for (grz_fixed depth = 1; depth > 0 && length <= limit; length += depth) {
        depth = grzi_mover_depth(mover, aabb_shift(mover->body, axis_times(direction, length)),
                                 direction);
    }
    return length;
}

/* Rule 1, depenetration. Returns false if the body is stuck. */
static bool push_out(box_mover *mover) {
    static const vec directions[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    if (mover_fits(mover, mover->body)) {
        return true;
    }
    const vec scale =
        mover->setup.view.map ? mover->setup.view.tile : vec_sub(mover->body.max, mover->body.min);
    grz_fixed shortest = MAX_EXTENT;
    vec push = {0, 0};
    for (int32_t i = 0; i < 4; i++) {
        const grz_fixed limit = min32((directions[i].x ? scale.x : scale.y) / 2, shortest - 1);
        const grz_fixed length = push_length(mover, directions[i], limit);
        if (length <= limit) {
            shortest = length;
            push = axis_times(directions[i], length);
        }
    }
    mover->body = aabb_shift(mover->body, push);
    return !vec_is_zero(push);
}

/* Hands a finished move to its caller, unless something has gone wrong in it. */
static grz_status finish_move(const box_mover *mover, aabb *body) {
    if (mover->setup.view.status != GRZ_OK) {
        return mover->setup.view.status;
    }
    if (!in_range(mover->body.min.x, MAX_POSITION) || !in_range(mover->body.min.y, MAX_POSITION)) {
        return GRZ_ERROR_POSITION;
    }
    *body = mover->body;
    return GRZ_OK;
}

static NEVER_INLINE grz_status general_move(const move_setup *setup, aabb *body, vec by,
                                            grz_moved *moved) {
    box_mover mover = {.setup = *setup, .body = *body};
    grz_moved result = {0};
    if (aabb_is_empty(mover.body)) {
        mover.body = aabb_shift(mover.body, by);
    } else {
        grzi_regain_footing(&mover, stays_grounded(setup, by));
        result.stuck = !push_out(&mover);
        grzi_record_first_triggers(&mover);
        result.crushed = !result.stuck && !grzi_apply_solids(&mover, &by);
        if (!result.stuck && !result.crushed) {
            grzi_travel_own(&mover, by);
        }
    }
    result.blocked = mover.blocked;
    result.touch_count = mover.touch_count;
    const grz_status status = finish_move(&mover, body);
    if (status == GRZ_OK) {
        *moved = result;
    }
    return status;
}

ALWAYS_INLINE grz_status move_in_units(const move_setup *setup, aabb *body, vec by,
                                       grz_moved *moved) {
    const short_move fast = try_fast_paths(setup, *body, by);
    if (!fast.taken) {
        return general_move(setup, body, by, moved);
    }
    *body = aabb_shift(*body, fast.travel);
    *moved = (grz_moved){.blocked = fast.blocked};
    return GRZ_OK;
}

grz_status grzi_move(const move_setup *setup, aabb *body, vec by, grz_moved *moved) {
    return move_in_units(setup, body, by, moved);
}

static bool step_if_free(box_mover *mover, vec by) {
    const aabb there = aabb_shift(mover->body, by);
    const bool fits = mover_fits(mover, there);
    mover->body = fits ? there : mover->body;
    return fits;
}

static NEVER_INLINE grz_status step_in_units(const move_setup *setup, aabb *body, vec by,
                                             grz_moved *moved) {
    box_mover mover = {.setup = *setup, .body = *body};
    mover.setup.drop_through = true; /* a step ignores one-way tiles */
    grzi_regain_footing(&mover, false);
    const vec start = mover.body.min;
    if (!step_if_free(&mover, by)) {
        mover.blocked |=
            by.x == 0 || step_if_free(&mover, (vec){by.x, 0}) ? 0 : side_toward(x_direction(by));
        mover.blocked |=
            by.y == 0 || step_if_free(&mover, (vec){0, by.y}) ? 0 : side_toward(y_direction(by));
    }
    const bool stuck = vec_equal(mover.body.min, start) && !mover_fits(&mover, mover.body);
    const grz_status status = finish_move(&mover, body);
    if (status == GRZ_OK) {
        *moved = (grz_moved){.blocked = mover.blocked, .stuck = stuck};
    }
    return status;
}

typedef enum move_rule { RULE_MOVE, RULE_STEP } move_rule;

static grz_status move_by_rule(grz_rect *body, double dx, double dy, const grz_tilemap *map,
                               const grz_move_options *options, grz_moved *moved, move_rule rule) {
    grz_moved unwanted;
    moved = moved ? moved : &unwanted;
    *moved = (grz_moved){0};
    if (!body) {
        return GRZ_ERROR_NULL;
    }
    aabb box;
    vec by;
    move_setup setup;
    grz_status status = read_box(&box, body->x, body->y, body->width, body->height);
    status = first_error(status, read_move(&by, dx, dy));
    status = first_error(status, read_move_setup(&setup, map, options));
    if (status != GRZ_OK) {
        return status;
    }
    if (!is_whole_units(body->y, box.min.y)) {
        setup.rounding.feet_doubt = grzi_feet_doubt(body->y, body->height);
    }
    status = rule == RULE_MOVE ? move_in_units(&setup, &box, by, moved)
                               : step_in_units(&setup, &box, by, moved);
    if (status == GRZ_OK) {
        body->x = to_pixels(box.min.x);
        body->y = to_pixels(box.min.y);
    }
    return status;
}

grz_status grz_move(grz_rect *body, double dx, double dy, const grz_tilemap *map,
                    const grz_move_options *options, grz_moved *moved) {
    return move_by_rule(body, dx, dy, map, options, moved, RULE_MOVE);
}

grz_status grz_step(grz_rect *body, double dx, double dy, const grz_tilemap *map,
                    grz_moved *moved) {
    return move_by_rule(body, dx, dy, map, NULL, moved, RULE_STEP);
}
