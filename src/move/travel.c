#include "move/travel.h"

#include "move/touch.h"

static void shift_body(box_mover *mover, vec by) {
    grzi_record_triggers(mover, by);
    mover->body = aabb_shift(mover->body, by);
}

/* The whole numbers on either side of length * time: the same one twice if it is whole. */
typedef struct rounded_both_ways {
    grz_fixed before, after;
} rounded_both_ways;

static rounded_both_ways round_both_ways(grz_fixed length, move_time time) {
    const int64_t size = (int64_t)grzi_uint128_divide(abs_product(length, time.numerator),
                                                      (uint64_t)time.denominator);
    const bool whole = compare_products(size, time.denominator, abs64(length), time.numerator) == 0;
    return (rounded_both_ways){(grz_fixed)size * sign64(length),
                               (grz_fixed)(size + !whole) * sign64(length)};
}

/* The move to a contact, in whole units. Boxes lie on whole units, so among them any rounding is
 * free; next to a slope it takes the first that is. */
static vec round_to_contact(box_mover *mover, vec by, move_time time, bool y_ahead) {
    const rounded_both_ways x = round_both_ways(by.x, time);
    const rounded_both_ways y = round_both_ways(by.y, time);
    if (x.before == x.after && y.before == y.after) {
        return (vec){x.before, y.before};
    }
    const grz_fixed xs[] = {x.before, x.after};
    const grz_fixed ys[] = {y_ahead ? y.after : y.before, y_ahead ? y.before : y.after};
    for (int32_t i = 0; i < 4; i++) {
        const vec travel = {xs[i / 2], ys[i % 2]};
        if (mover_fits(mover, aabb_shift(mover->body, travel))) {
            return travel;
        }
    }
    /* Between two steep slopes, all four can be inside one or the other. */
    for (int32_t direction = -1; direction <= 1; direction += 2) {
        vec travel = {x.before, y.before};
        travel.y += direction *
                    grzi_mover_depth(mover, aabb_shift(mover->body, travel), (vec){0, direction});
        if (grzi_mover_cast(mover, mover->body, travel).contact.face == FACE_NONE) {
            return travel;
        }
    }
    return (vec){0, 0};
}

/* Goes along a line up to the first contact. Where y must be rounded, it tries `y_ahead` first. */
static mover_stop move_to_contact(box_mover *mover, vec by, bool y_ahead) {
    const mover_stop stop = grzi_mover_cast(mover, mover->body, by);
    const bool clear = stop.contact.face == FACE_NONE;
    shift_body(mover, clear ? by : round_to_contact(mover, by, stop.contact.time, y_ahead));
    return stop;
}

static void block_side(box_mover *mover, vec direction) {
    mover->blocked |= side_toward(direction);
    grzi_record_flush(mover, mover->body, direction);
}

/* Goes along one axis, sliding on whatever lies on the side `pressed`, if that is not zero. */
static mover_stop slide(box_mover *mover, vec by, vec pressed) {
    const aabb start = mover->body;
    const mover_stop stop = move_to_contact(mover, by, false);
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

/* The direction from a body to a slope's face: down to a floor, up to a ceiling. */
static vec toward_slope(const level_collider *slope) {
    return vec_negate(y_direction(slope->slant));
}

static void hit_slope(box_mover *mover, const level_collider *slope) {
    mover->blocked |= side_toward(toward_slope(slope));
    grzi_record_touch(mover, slope, FACE_SLOPE, toward_slope(slope));
}

/* Follows a slope's line for `dx`, or to its end. The body ends as near to the line as whole units
 * allow, which at the end is exactly on it: that is why it never catches on the next tile. */
static mover_stop follow_slope(box_mover *mover, const level_collider *slope, grz_fixed dx) {
    const grz_fixed corner = slope_corner(slope, mover->body).x;
    vec by = {clamp32(dx, slope->box.min.x - corner, slope->box.max.x - corner), 0};
    const int64_t gap = slope_gap(slope, aabb_shift(mover->body, by));
    const vec toward = toward_slope(slope);
    by.y = toward.y * (grz_fixed)floor_div(gap, slope->box.max.x - slope->box.min.x);
    hit_slope(mover, slope);
    return move_to_contact(mover, by, by.y * toward.y > 0);
}

typedef struct descent_context {
    aabb body;
    vec direction;
    level_collider slope;
} descent_context;

static bool find_descent(traversal *path, const level_collider *collider) {
    descent_context *context = path->context;
    if (collider->slant.y >= 0 || vec_dot(collider->slant, context->direction) <= 0) {
        return true;
    }
    /* The body's hindmost unit must be over the slope, and less than a unit above its line. */
    const grz_fixed heel = context->direction.x > 0 ? context->body.min.x : context->body.max.x - 1;
    const int64_t gap = slope_gap(collider, context->body);
    if (heel < collider->box.min.x || heel >= collider->box.max.x || gap < 0 ||
        gap >= -collider->slant.y) {
        return true;
    }
    context->slope = *collider;
    return false;
}

/* Whether the body stands on a floor slope that falls away in `direction`. */
static bool on_descent(box_mover *mover, vec direction, level_collider *slope) {
    descent_context context = {.body = mover->body, .direction = direction};
    const aabb sole = {{mover->body.min.x, mover->body.max.y}, mover->body.max};
    grzi_mover_traverse(mover, sole, (vec){0, 0}, find_descent, &context);
    *slope = context.slope;
    return collider_is_slope(slope);
}

/* As much of `dx` as takes the body's back to the next column, where a descent may begin. */
static grz_fixed to_next_column(const box_mover *mover, grz_fixed dx) {
    const tile_view *view = &mover->setup.view;
    const grz_fixed back = dx > 0 ? mover->body.min.x : mover->body.max.x;
    const aabb column = cell_box(view, cell_at(view, (vec){back - (dx < 0), mover->body.max.y}));
    return clamp32(dx, column.min.x - back, column.max.x - back);
}

/* Goes flat by `dx`, but takes a slope that rises into the path as far toward `goal` as that
 * leads. Returns false if the body is blocked. */
static bool walk_flat(box_mover *mover, grz_fixed dx, grz_fixed goal, vec pressed) {
    const vec by = {dx, 0};
    mover_stop stop = slide(mover, by, pressed);
    if (face_is_slope(stop.contact.face)) {
        const level_collider slope = stop.collider;
        stop = follow_slope(mover, &slope, goal - mover->body.min.x);
        if (stop.contact.face != FACE_NONE && stop.contact.face != FACE_WALL) {
            block_side(mover, vec_negate(toward_slope(&slope)));
        }
    }
    if (stop.contact.face != FACE_NONE) {
        block_side(mover, x_direction(by));
    }
    return stop.contact.face == FACE_NONE;
}

/* As walk_flat, for one stretch of a walk that keeps to the ground. */
static bool walk_ground(box_mover *mover, grz_fixed goal, vec pressed) {
    const vec from = mover->body.min;
    const vec direction = x_direction((vec){goal - from.x, 0});
    level_collider descent;
    if (!on_descent(mover, direction, &descent)) {
        return walk_flat(mover, to_next_column(mover, goal - from.x), goal, pressed);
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

/* Goes to `goal` on x, over and under the slopes, and with `stay_grounded` down them too. */
static void finish_x(box_mover *mover, grz_fixed goal, vec pressed, bool stay_grounded) {
    for (bool going = true; going && mover->body.min.x != goal;) {
        going = stay_grounded ? walk_ground(mover, goal, pressed)
                              : walk_flat(mover, goal - mover->body.min.x, goal, pressed);
    }
}

/* What is left of `dy` after a slope has lifted or lowered the body: never more than `left`, and
 * never past the height `goal`. */
static grz_fixed y_after_slope(const box_mover *mover, grz_fixed goal, grz_fixed left) {
    return clamp32(goal - mover->body.min.y, min32(left, 0), max32(left, 0));
}

static void travel_line(box_mover *mover, vec by, bool stay_grounded) {
    const vec goal = vec_add(mover->body.min, by);
    const vec none = {0, 0};
    level_collider descent;
    if (by.x == 0) {
        finish_y(mover, by.y, none);
        return;
    }
    if (by.y == 0 || (stay_grounded && on_descent(mover, x_direction(by), &descent))) {
        finish_x(mover, goal.x, y_direction(by), stay_grounded);
        return;
    }
    const mover_stop stop = move_to_contact(mover, by, true);
    const grz_fixed y_left = goal.y - mover->body.min.y;
    if (stop.contact.face == FACE_WALL) {
        block_side(mover, x_direction(by));
        finish_y(mover, y_left, x_direction(by));
    } else if (face_is_slope(stop.contact.face)) {
        hit_slope(mover, &stop.collider);
        finish_x(mover, goal.x, toward_slope(&stop.collider), stay_grounded);
        finish_y(mover, y_after_slope(mover, goal.y, y_left), none);
    } else if (stop.contact.face != FACE_NONE) {
        block_side(mover, y_direction(by));
        finish_x(mover, goal.x, y_direction(by), stay_grounded);
    }
}

void grzi_travel(box_mover *mover, vec by) {
    travel_line(mover, by, false);
}

/* The least shift `aside` after which the body can go on in its `direction`; past the tolerance if
 * none. */
static grz_fixed nudge_length(box_mover *mover, vec direction, vec aside) {
    const grz_fixed too_far = mover->setup.nudge + 1;
    for (grz_fixed length = 0; length < too_far;) {
        const vec shift = axis_times(aside, length);
        const aabb shifted = aabb_shift(mover->body, shift);
        const mover_stop stop = grzi_mover_cast(mover, shifted, direction);
        if (stop.contact.face == FACE_NONE) {
            return grzi_mover_cast(mover, mover->body, shift).contact.face == FACE_NONE ? length
                                                                                        : too_far;
        }
        if (face_is_slope(stop.contact.face)) {
            break;
        }
        length += grzi_box_clearance(&stop.collider, aabb_shift(shifted, direction), aside);
    }
    return too_far;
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
    const grz_fixed too_far = mover->setup.nudge + 1;
    const grz_fixed back = drift > 0 ? too_far : nudge_length(mover, direction, vec_negate(across));
    const grz_fixed forth = drift < 0 ? too_far : nudge_length(mover, direction, across);
    if (min32(back, forth) < too_far) {
        shift_body(mover, axis_times(across, back <= forth ? -back : forth));
        mover->blocked &= ~side_toward(direction);
        grzi_travel(mover, left);
    }
}

void grzi_travel_own(box_mover *mover, vec by) {
    const vec goal = vec_add(mover->body.min, by);
    travel_line(mover, by, mover->setup.stay_grounded && mover->setup.view.map && by.y >= 0);
    if (mover->setup.nudge > 0) {
        nudge_around(mover, (vec){goal.x - mover->body.min.x, 0}, by.y);
        nudge_around(mover, (vec){0, y_after_slope(mover, goal.y, by.y)}, by.x);
    }
}
