#include "move/travel.h"

#include "move/advance.h"
#include "move/descent.h"
#include "move/touch.h"

/* A curve is followed in steps of this width. */
enum { CURVE_STEP = GRZ_ONE };

/* So many slopes in a row that lead nowhere are a dead end. */
enum { MAX_IDLE_SLOPES = 8 };

static void block_side(box_mover *mover, vec direction) {
    mover->blocked |= side_toward(direction);
    grzi_record_flush(mover, mover->body, direction);
}

/* Goes along one axis, sliding on whatever lies on the side `pressed`, if that is not zero. */
static mover_stop slide(box_mover *mover, vec by, vec pressed) {
    const aabb start = mover->body;
    const mover_stop stop = grzi_advance(mover, by, false);
    if (!vec_is_zero(pressed)) {
        grzi_record_flush(mover, start, pressed);
    }
    return stop;
}

static void finish_y(box_mover *mover, grz_fixed dy, vec pressed) {
    const vec by = {0, dy};
    if (dy != 0 && slide(mover, by, pressed).contact.face != FACE_NONE) {
        block_side(mover, y_direction(by));
    }
}

static void hit_slope(box_mover *mover, const mover_stop *slope) {
    const vec toward = toward_slope(slope->contact.slope);
    mover->blocked |= side_toward(toward);
    grzi_record_touch(mover, &slope->collider, &slope->contact, toward);
}

/* Follows a slope's line for `dx`, or to its end. The body ends as near to the line as whole units
 * allow, which at the end is exactly on it: that is why it never catches on the next tile. */
static mover_stop follow_line(box_mover *mover, slope_line slope, grz_fixed dx) {
    const grz_fixed to_left = slope.left.x - slope_corner(slope, mover->body).x;
    vec by = {clamp32(dx, min32(to_left, 0), max32(to_left + slope_width(slope), 0)), 0};
    const int64_t gap = slope_gap(slope, aabb_shift(mover->body, by));
    const vec toward = toward_slope(slope);
    const int64_t drop = floor_div(gap, slope_width(slope));
    /* Only a polygon that was filled in by hand, and is not convex, can pass this limit. */
    by.y = toward.y * (grz_fixed)max64(-2 * MAX_EXTENT, min64(drop, 2 * MAX_EXTENT));
    return grzi_advance(mover, by, by.y * toward.y > 0);
}

/* Follows a curve for one step. A chord would cut into it, so the body goes as on a stair: out to
 * the height that it needs, across, and back onto the curve. */
static mover_stop follow_curve(box_mover *mover, const mover_stop *slope, grz_fixed dx) {
    const level_collider *curve = &slope->collider;
    const vec toward = toward_slope(slope->contact.slope);
    const vec away = vec_negate(toward);
    const vec direction = {dx < 0 ? -1 : 1, 0};
    /* Uphill it ends where the body's front is at the top, and downhill under its last unit. */
    const grz_fixed to_end =
        vec_dot(slope->contact.slope.normal, direction) < 0
            ? -length_past(grzi_collider_side(curve, toward), mover->body, vec_negate(direction))
            : length_past(curve->box, mover->body, direction) - 1;
    const vec step = axis_times(direction, clamp32(to_end, 0, min32(dx * direction.x, CURVE_STEP)));

    const grz_fixed rise = max32(0, grzi_box_clearance(curve, aabb_shift(mover->body, step), away));
    const grz_fixed from = mover->body.min.x;
    const mover_stop overhead = grzi_advance(mover, axis_times(away, rise), false);
    const mover_stop ahead = grzi_advance(mover, step, false);
    grzi_advance(mover, axis_times(away, min32(0, grzi_box_clearance(curve, mover->body, away))),
                 false);
    return overhead.contact.face != FACE_NONE && mover->body.min.x == from ? overhead : ahead;
}

static mover_stop follow_slope(box_mover *mover, const mover_stop *slope, grz_fixed dx) {
    hit_slope(mover, slope);
    return collider_is_round(&slope->collider) ? follow_curve(mover, slope, dx)
                                               : follow_line(mover, slope->contact.slope, dx);
}

/* Takes a slope that lies across the path as far toward `goal` as it leads, and then any steeper
 * one that cuts across that. Returns false if the body is blocked. */
static bool climb_slope(box_mover *mover, mover_stop stop, grz_fixed goal) {
    const vec toward = toward_slope(stop.contact.slope);
    const grz_fixed start = mover->body.min.x;
    for (int32_t stalls = 0; stalls < MAX_IDLE_SLOPES;) {
        const grz_fixed from = mover->body.min.x;
        stop = follow_slope(mover, &stop, goal - from);
        if (stop.contact.face == FACE_NONE) {
            return mover->body.min.x != start;
        }
        if (!face_is_slope(stop.contact.face) ||
            !vec_equal(toward_slope(stop.contact.slope), toward)) {
            break;
        }
        if (mover->body.min.x == goal) {
            return true;
        }
        stalls = mover->body.min.x == from ? stalls + 1 : 0;
    }
    if (stop.contact.face != FACE_WALL) {
        block_side(mover, vec_negate(toward));
    }
    return false;
}

/* Goes flat by `dx`, but takes a slope that rises into the path toward `goal`. Returns false if the
 * body is blocked. */
static bool walk_flat(box_mover *mover, grz_fixed dx, grz_fixed goal, vec pressed) {
    const vec by = {dx, 0};
    const mover_stop stop = slide(mover, by, pressed);
    const bool going = stop.contact.face == FACE_NONE ||
                       (face_is_slope(stop.contact.face) && climb_slope(mover, stop, goal));
    if (!going) {
        block_side(mover, x_direction(by));
    }
    return going;
}

/* As much of `dx` as takes the body's back to the start of a column, `count` columns on. */
static grz_fixed to_column(const box_mover *mover, grz_fixed dx, int32_t count) {
    const tile_view *view = &mover->setup.view;
    if (!view->map) {
        return dx;
    }
    const grz_fixed back = dx > 0 ? mover->body.min.x : mover->body.max.x;
    const aabb column = cell_box(view, cell_at(view, (vec){back - (dx < 0), mover->body.max.y}));
    const grz_fixed more = (count - 1) * view->tile.x;
    return clamp32(dx, column.min.x - more - back, column.max.x + more - back);
}

/* The part of a flat move in which its first obstacle or descent lies, or else all of it. Each
 * slope of a long walk would search all the rest, so this looks ahead by doubling (an exponential
 * search). */
static grz_fixed flat_stretch(box_mover *mover, grz_fixed dx, bool grounded) {
    for (int32_t columns = FEW_TILES;; columns *= 2) {
        const grz_fixed part = to_column(mover, dx, columns);
        const grz_fixed flat = grounded ? grzi_to_next_descent(mover, part) : part;
        if (part == dx || flat != part || mover_is_blocked(mover, mover->body, (vec){flat, 0})) {
            return flat;
        }
    }
}

/* Takes the body over `dx` of flat ground, unless that would stop it or add to its touches. */
static bool leap_if_uneventful(box_mover *mover, grz_fixed dx, vec pressed) {
    const aabb start = mover->body;
    const int32_t listed = mover->touch_count;
    if (slide(mover, (vec){dx, 0}, pressed).contact.face == FACE_NONE &&
        mover->touch_count == listed) {
        return true;
    }
    mover->body = start;
    mover->touch_count = listed;
    return false;
}

/* As walk_flat, but touches are listed column by column. So that tiny tiles cost little, it leaps
 * over columns with nothing to list, twice as far each time (galloping). */
static bool walk_by_columns(box_mover *mover, grz_fixed dx, grz_fixed goal, vec pressed) {
    const vec end = {mover->body.min.x + dx, mover->body.min.y};
    const bool many = spans_many_tiles(mover, aabb_swept(mover->body, (vec){dx, 0}));
    bool going = true;
    int32_t leap = 1;
    while (going && mover->body.min.y == end.y && (end.x - mover->body.min.x) * sign64(dx) > 0) {
        const grz_fixed left = end.x - mover->body.min.x;
        const int32_t listed = mover->touch_count;
        if (!mover->setup.touches || (many && listed > mover->setup.touch_capacity)) {
            going = walk_flat(mover, left, goal, pressed); /* the order no longer shows */
        } else if (leap > 1) {
            leap = leap_if_uneventful(mover, to_column(mover, left, leap), pressed) ? 2 * leap : 1;
        } else {
            going = walk_flat(mover, to_column(mover, left, 1), goal, pressed);
            leap = many && mover->touch_count == listed ? 2 : 1;
        }
    }
    return going;
}

/* As walk_flat, for one stretch of a walk that keeps to the ground. */
static bool walk_ground(box_mover *mover, grz_fixed goal, vec pressed) {
    const vec from = mover->body.min;
    const vec direction = x_direction((vec){goal - from.x, 0});
    const mover_stop descent = grzi_descent_underfoot(mover, direction);
    if (descent.contact.face == FACE_NONE) {
        return walk_by_columns(mover, flat_stretch(mover, goal - from.x, true), goal, pressed);
    }
    follow_slope(mover, &descent, goal - from.x);
    if (mover->body.min.x != from.x) {
        return true;
    }
    /* The body's front has reached other ground, less than a unit ahead. Cross over to it. */
    const bool crossed = walk_flat(mover, direction.x, from.x + direction.x, pressed);
    follow_slope(mover, &descent, 0);
    return crossed;
}

void grzi_travel_across(box_mover *mover, grz_fixed goal, vec pressed, bool grounded) {
    for (bool going = true; going && mover->body.min.x != goal;) {
        going = grounded ? walk_ground(mover, goal, pressed)
                         : walk_flat(mover, flat_stretch(mover, goal - mover->body.min.x, false),
                                     goal, pressed);
    }
}

void grzi_travel(box_mover *mover, vec by, bool grounded) {
    const vec goal = vec_add(mover->body.min, by);
    const vec none = {0, 0};
    if (by.x == 0) {
        finish_y(mover, by.y, none);
        return;
    }
    if (by.y == 0 ||
        (grounded && grzi_descent_underfoot(mover, x_direction(by)).contact.face != FACE_NONE)) {
        grzi_travel_across(mover, goal.x, y_direction(by), grounded);
        return;
    }
    const mover_stop stop = grzi_advance(mover, by, true);
    const grz_fixed y_left = goal.y - mover->body.min.y;
    if (stop.contact.face == FACE_WALL) {
        block_side(mover, x_direction(by));
        finish_y(mover, y_left, x_direction(by));
    } else if (face_is_slope(stop.contact.face)) {
        hit_slope(mover, &stop);
        grzi_travel_across(mover, goal.x, toward_slope(stop.contact.slope), grounded);
        finish_y(mover, y_after_slope(mover, goal.y, y_left), none);
    } else if (stop.contact.face != FACE_NONE) {
        block_side(mover, y_direction(by));
        grzi_travel_across(mover, goal.x, y_direction(by), grounded);
    }
}
