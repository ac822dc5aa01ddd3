/* The way of a free body: its straight line, then what is left of x and of y.
 *
 * Contacts are found at exact fractions of a move, and the body only ever goes where such a search
 * has found the way clear. That is why no speed takes it through a wall. */
#include "tiles/walker.h"

static void shift_body(walker *w, vec by) {
    grzi_note_triggers(w, by);
    w->body = aabb_shift(w->body, by);
}

/* The whole numbers on either side of length * time: the same one twice if it is whole. */
typedef struct bracket {
    grz_fixed before, after;
} bracket;

static bracket bracket_of(grz_fixed length, move_time time) {
    const int64_t size =
        (int64_t)grzi_wide_divide(wide_product(length, time.over), (uint64_t)time.under);
    const bool whole = compare_products(size, time.under, abs64(length), time.over) == 0;
    return (bracket){(grz_fixed)size * sign64(length), (grz_fixed)(size + !whole) * sign64(length)};
}

/* The move to a contact, in whole units. Boxes lie on whole units, so among them any rounding is
 * free; next to a slope it takes the first that is. */
static vec round_to_contact(walker *w, vec by, move_time time, bool y_ahead) {
    const bracket x = bracket_of(by.x, time);
    const bracket y = bracket_of(by.y, time);
    if (x.before == x.after && y.before == y.after) {
        return (vec){x.before, y.before};
    }
    for (int32_t i = 0; i < 4; i++) {
        const vec travel = {i < 2 ? x.before : x.after,
                            (i % 2 == 0) == y_ahead ? y.after : y.before};
        if (walker_fits(w, aabb_shift(w->body, travel))) {
            return travel;
        }
    }
    /* Between two steep slopes, all four can be inside one or the other. */
    for (int32_t way = -1; way <= 1; way += 2) {
        vec travel = {x.before, y.before};
        travel.y += way * grzi_walker_depth(w, aabb_shift(w->body, travel), (vec){0, way});
        if (grzi_walker_look(w, w->body, travel).contact.face == FACE_NONE) {
            return travel;
        }
    }
    return (vec){0, 0};
}

/* Goes along a line up to the first contact. Where y must be rounded, it tries `y_ahead` first. */
static walk_stop glide(walker *w, vec by, bool y_ahead) {
    const walk_stop stop = grzi_walker_look(w, w->body, by);
    const bool clear = stop.contact.face == FACE_NONE;
    shift_body(w, clear ? by : round_to_contact(w, by, stop.contact.time, y_ahead));
    return stop;
}

static void block_side(walker *w, vec way) {
    w->blocked |= way_side(way);
    grzi_note_flush(w, w->body, way);
}

/* Goes along one axis, sliding on whatever lies on the side `pressed`, if that is not zero. */
static walk_stop slide(walker *w, vec by, vec pressed) {
    const aabb start = w->body;
    const walk_stop stop = glide(w, by, false);
    if (!vec_is_zero(pressed)) {
        grzi_note_flush(w, start, pressed);
    }
    return stop;
}

static void finish_y(walker *w, grz_fixed dy, vec pressed) {
    const vec by = {0, dy};
    if (dy != 0 && slide(w, by, pressed).contact.face != FACE_NONE) {
        block_side(w, way_y(by));
    }
}

/* The way from a body to a slope's face: down to a floor, up to a ceiling. */
static vec way_to_slope(const level_part *slope) {
    return vec_negate(way_y(slope->slant));
}

static void meet_slope(walker *w, const level_part *slope) {
    w->blocked |= way_side(way_to_slope(slope));
    grzi_note_touch(w, slope, FACE_SLOPE, way_to_slope(slope));
}

/* Follows a slope's line for `dx`, or to its end. The body ends as near to the line as whole units
 * allow, which at the end is exactly on it: that is why it never catches on the next tile. */
static walk_stop follow_slope(walker *w, const level_part *slope, grz_fixed dx) {
    const grz_fixed corner = slope_corner(slope, w->body).x;
    vec by = {clamp32(dx, slope->box.min.x - corner, slope->box.max.x - corner), 0};
    const int64_t gap = slope_gap(slope, aabb_shift(w->body, by));
    const vec toward = way_to_slope(slope);
    by.y = toward.y * (grz_fixed)floor_div(gap, slope->box.max.x - slope->box.min.x);
    meet_slope(w, slope);
    return glide(w, by, by.y * toward.y > 0);
}

typedef struct descent_job {
    aabb body;
    vec way;
    level_part slope;
} descent_job;

static bool find_descent(tile_scan *scan, const level_part *part) {
    descent_job *job = scan->job;
    if (part->slant.y >= 0 || vec_dot(part->slant, job->way) <= 0) {
        return true;
    }
    /* The body's hindmost unit must be over the slope, and less than a unit above its line. */
    const grz_fixed heel = job->way.x > 0 ? job->body.min.x : job->body.max.x - 1;
    const int64_t gap = slope_gap(part, job->body);
    if (heel < part->box.min.x || heel >= part->box.max.x || gap < 0 || gap >= -part->slant.y) {
        return true;
    }
    job->slope = *part;
    return false;
}

/* Whether the body stands on a floor slope that falls away in the direction of `way`. */
static bool on_descent(walker *w, vec way, level_part *slope) {
    descent_job job = {.body = w->body, .way = way};
    const aabb sole = {{w->body.min.x, w->body.max.y}, w->body.max};
    grzi_walker_scan(w, sole, (vec){0, 0}, find_descent, &job);
    *slope = job.slope;
    return part_is_slope(slope);
}

/* As much of `dx` as takes the body's back to the next column, where a descent may begin. */
static grz_fixed to_next_column(const walker *w, grz_fixed dx) {
    const tile_view *view = &w->setup.view;
    const grz_fixed back = dx > 0 ? w->body.min.x : w->body.max.x;
    const aabb column = cell_box(view, cell_at(view, (vec){back - (dx < 0), w->body.max.y}));
    return clamp32(dx, column.min.x - back, column.max.x - back);
}

/* Goes level by `dx`, but takes a slope that rises into the way as far toward `goal` as that leads.
 * Returns false if the body is blocked. */
static bool walk_level(walker *w, grz_fixed dx, grz_fixed goal, vec pressed) {
    const vec by = {dx, 0};
    walk_stop stop = slide(w, by, pressed);
    if (face_is_slope(stop.contact.face)) {
        const level_part slope = stop.part;
        stop = follow_slope(w, &slope, goal - w->body.min.x);
        if (stop.contact.face != FACE_NONE && stop.contact.face != FACE_WALL) {
            block_side(w, vec_negate(way_to_slope(&slope)));
        }
    }
    if (stop.contact.face != FACE_NONE) {
        block_side(w, way_x(by));
    }
    return stop.contact.face == FACE_NONE;
}

/* As walk_level, for one stretch of a walk that keeps to the ground. */
static bool walk_ground(walker *w, grz_fixed goal, vec pressed) {
    const vec from = w->body.min;
    const vec way = way_x((vec){goal - from.x, 0});
    level_part descent;
    if (!on_descent(w, way, &descent)) {
        return walk_level(w, to_next_column(w, goal - from.x), goal, pressed);
    }
    follow_slope(w, &descent, goal - from.x);
    if (w->body.min.x != from.x) {
        return true;
    }
    /* The body's front has reached other ground, less than a unit ahead. Cross over to it. */
    const bool crossed = walk_level(w, way.x, from.x + way.x, pressed);
    follow_slope(w, &descent, 0);
    return crossed;
}

/* Goes to `goal` on x, over and under the slopes on the way, and if `hug` down them too. */
static void finish_x(walker *w, grz_fixed goal, vec pressed, bool hug) {
    for (bool going = true; going && w->body.min.x != goal;) {
        going = hug ? walk_ground(w, goal, pressed)
                    : walk_level(w, goal - w->body.min.x, goal, pressed);
    }
}

/* What is left of `dy` after a slope has lifted or lowered the body: never more than `left`, and
 * never past the height `goal`. */
static grz_fixed y_after_slope(const walker *w, grz_fixed goal, grz_fixed left) {
    return clamp32(goal - w->body.min.y, min32(left, 0), max32(left, 0));
}

static void travel_line(walker *w, vec by, bool hug) {
    const vec goal = vec_add(w->body.min, by);
    const vec none = {0, 0};
    level_part descent;
    if (by.x == 0) {
        finish_y(w, by.y, none);
        return;
    }
    if (by.y == 0 || (hug && on_descent(w, way_x(by), &descent))) {
        finish_x(w, goal.x, way_y(by), hug);
        return;
    }
    const walk_stop stop = glide(w, by, true);
    const grz_fixed y_left = goal.y - w->body.min.y;
    if (stop.contact.face == FACE_WALL) {
        block_side(w, way_x(by));
        finish_y(w, y_left, way_x(by));
    } else if (face_is_slope(stop.contact.face)) {
        meet_slope(w, &stop.part);
        finish_x(w, goal.x, way_to_slope(&stop.part), hug);
        finish_y(w, y_after_slope(w, goal.y, y_left), none);
    } else if (stop.contact.face != FACE_NONE) {
        block_side(w, way_y(by));
        finish_x(w, goal.x, way_y(by), hug);
    }
}

void grzi_travel(walker *w, vec by) {
    travel_line(w, by, false);
}

/* The least shift `aside` after which the body can go on its `way`; past the tolerance if none. */
static grz_fixed nudge_length(walker *w, vec way, vec aside) {
    const grz_fixed too_far = w->setup.nudge + 1;
    for (grz_fixed length = 0; length < too_far;) {
        const vec shift = way_times(aside, length);
        const aabb shifted = aabb_shift(w->body, shift);
        const walk_stop stop = grzi_walker_look(w, shifted, way);
        if (stop.contact.face == FACE_NONE) {
            return grzi_walker_look(w, w->body, shift).contact.face == FACE_NONE ? length : too_far;
        }
        if (face_is_slope(stop.contact.face)) {
            break;
        }
        length += grzi_part_clearance(&stop.part, aabb_shift(shifted, way), aside);
    }
    return too_far;
}

/* If the body was blocked with `left` to go along one axis, tries to get it around the corner.
 * `drift` is its move on the other axis. */
static void nudge_around(walker *w, vec left, grz_fixed drift) {
    const vec way = {sign64(left.x), sign64(left.y)};
    if (vec_is_zero(way) || !(w->blocked & w->setup.nudge_sides & way_side(way))) {
        return;
    }
    const vec across = {way.x == 0, way.y == 0};
    const grz_fixed too_far = w->setup.nudge + 1;
    const grz_fixed back = drift > 0 ? too_far : nudge_length(w, way, vec_negate(across));
    const grz_fixed forth = drift < 0 ? too_far : nudge_length(w, way, across);
    if (min32(back, forth) < too_far) {
        shift_body(w, way_times(across, back <= forth ? -back : forth));
        w->blocked &= ~way_side(way);
        grzi_travel(w, left);
    }
}

void grzi_travel_own(walker *w, vec by) {
    const vec goal = vec_add(w->body.min, by);
    travel_line(w, by, w->setup.stay_grounded && w->setup.view.map && by.y >= 0);
    if (w->setup.nudge > 0) {
        nudge_around(w, (vec){goal.x - w->body.min.x, 0}, by.y);
        nudge_around(w, (vec){0, y_after_slope(w, goal.y, by.y)}, by.x);
    }
}
