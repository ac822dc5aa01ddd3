#include "move/store.h"

#include "move/mover.h"
#include "move/short_move.h"

/* A half goes up. Rounding here leaves nothing to the CPU's rounding mode. */
static grz_fixed nearest_in_column(column_type type, grz_fixed value) {
    const grz_fixed grain = column_grain(type, value);
    return (value + grain / 2) & -grain;
}

static vec nearest_storable(const batch_view *view, vec at) {
    const vec held = vec_sub(at, view->origin);
    return vec_add(view->origin, (vec){nearest_in_column(view->x.type, held.x),
                                       nearest_in_column(view->y.type, held.y)});
}

static bool can_go_by(box_mover *mover, vec first, vec second) {
    return !mover_is_blocked(mover, mover->body, first) &&
           !mover_is_blocked(mover, aabb_shift(mover->body, first), second);
}

/* By a straight line, or around a corner. */
static bool can_reach(box_mover *mover, vec at) {
    const vec by = vec_sub(at, mover->body.min);
    const vec across = {by.x, 0};
    const vec down = {0, by.y};
    return !mover_is_blocked(mover, mover->body, by) || can_go_by(mover, across, down) ||
           can_go_by(mover, down, across);
}

static NEVER_INLINE vec nearest_reachable(const batch_view *view, const move_setup *setup,
                                          vec start, aabb end) {
    box_mover mover = {.setup = *setup, .body = end, .phase = SOLIDS_AT_END};
    const vec nearest = nearest_storable(view, end.min);
    if (can_reach(&mover, nearest)) {
        return nearest;
    }
    /* In a gap too tight for any, the body stays where it was, unless a solid is there now. */
    vec best = mover_fits(&mover, aabb_shift(end, vec_sub(start, end.min))) ? start : nearest;
    int64_t least = INT64_MAX;
    const vec grain = position_grain(view, end.min);
    for (int32_t i = 0; i < 25; i++) {
        const vec at = nearest_storable(
            view, (vec){nearest.x + (i % 5 - 2) * grain.x, nearest.y + (i / 5 - 2) * grain.y});
        const vec by = vec_sub(at, end.min);
        if (vec_dot(by, by) < least && can_reach(&mover, at)) {
            least = vec_dot(by, by);
            best = at;
        }
    }
    return best;
}

vec grzi_storable_position(const batch_view *view, const move_setup *setup, vec start, aabb end) {
    const vec nearest = nearest_storable(view, end.min);
    if (vec_equal(nearest, end.min) || aabb_is_empty(end)) {
        return nearest;
    }
    const short_move fast =
        grzi_short_move(setup, end.min, vec_sub(end.max, end.min), vec_sub(nearest, end.min));
    return fast.taken && !fast.blocked ? nearest : nearest_reachable(view, setup, start, end);
}

ALWAYS_INLINE void store_lengths(const batch_column *column, column_type type, grz_fixed origin,
                                 int32_t first, int32_t count, const grz_fixed *values,
                                 const uint8_t *outcomes) {
    uint8_t *to = (uint8_t *)column_at(column, first);
    const size_t stride = column->stride;
    for (int32_t i = 0; i < count; i++) {
        if (!(outcomes[i] & BODY_STAYS)) {
            store_exactly(to + (size_t)i * stride, type, values[i] - origin);
        }
    }
}

void grzi_write_column(const batch_column *column, grz_fixed origin, int32_t first, int32_t count,
                       const grz_fixed *values, const uint8_t *outcomes) {
    if (column->type == COLUMN_FLOAT) {
        store_lengths(column, COLUMN_FLOAT, origin, first, count, values, outcomes);
    } else {
        store_lengths(column, column->type, origin, first, count, values, outcomes);
    }
}
