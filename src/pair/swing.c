/* The sweep of a shape that rotates, by interval bisection.
 *
 * For a stretch of time, the mover is held at the angle that it has halfway through, and is grown
 * by the furthest that rotation can take any of its points from there. That shape holds the true
 * one all along, and it only translates, so the exact cast can sweep it. If it misses, the stretch
 * is clear. If not, each half is tried, the earlier first, until the growth is negligible.
 *
 * Conservative advancement would crawl where the pivot moves along a wall, and this does not. */
#include "geometry/arc.h"
#include "geometry/contact.h"
#include "geometry/place.h"
#include "geometry/polygon.h"
#include "pair/sweep.h"

typedef struct swing_path {
    grz_shape mover; /* with the pivot at (0, 0), and a box as a polygon */
    vec pivot, by;
    int32_t angle;
    int64_t reach;
    /* Covers the rounding of corners and of angles, both here and where a game places the shape. */
    grz_fixed slack;
} swing_path;

static grz_status read_swing(swing_path *out, const grz_shape *mover, const grz_swing *swing) {
    enum { ROUNDED_UNITS = 4, ROUNDED_STEPS = 2 };
    grz_status status = swing ? grzi_shape_check_limits(mover) : GRZ_ERROR_NULL;
    if (status != GRZ_OK || mover->kind == GRZ_MASK) {
        return first_error(status, GRZ_ERROR_NEEDS_CONVEX);
    }
    out->angle = arc_steps(swing->angle);
    status = read_position(&out->pivot, swing->pivot.x, swing->pivot.y);
    status = first_error(status, read_move(&out->by, swing->dx, swing->dy));
    status = first_error(status, is_nan(swing->angle) ? GRZ_ERROR_NAN : GRZ_OK);
    if (status != GRZ_OK) {
        return status;
    }
    out->mover = *mover;
    if (mover->kind == GRZ_BOX) {
        set_kind(&out->mover, GRZ_POLYGON, 4, 0);
        box_corners(out->mover.points, shape_box(mover));
    }
    shift_shape(&out->mover, vec_negate(out->pivot));
    int64_t furthest = 0;
    bool in_reach = true;
    for (int32_t i = 0; i < out->mover.count; i++) {
        const vec arm = out->mover.points[i];
        furthest = max64(furthest, vec_dot(arm, arm));
        in_reach = in_reach && in_range(arm.x, MAX_EXTENT) && in_range(arm.y, MAX_EXTENT);
    }
    out->reach = (int64_t)fixed_sqrt(furthest, 0) + 1;
    out->slack = (grz_fixed)(ROUNDED_UNITS + arc_length(out->reach, ROUNDED_STEPS));
    return in_reach && in_range(out->angle, WHOLE_TURN) ? GRZ_OK : GRZ_ERROR_SWING;
}

static uint16_t angle_at(const swing_path *path, int32_t time) {
    return (uint16_t)round_shift((int64_t)path->angle * time, TIME_BITS);
}

/* Rounding can dent a thin polygon, or flatten it. A flat one must still hit, as a segment. */
static void mend_polygon(grz_shape *shape) {
    vec first = shape->points[0];
    vec last = first;
    for (int32_t i = 1; i < shape->count; i++) {
        const vec point = shape->points[i];
        first = reading_order(point) < reading_order(first) ? point : first;
        last = reading_order(point) > reading_order(last) ? point : last;
    }
    grzi_restore_convexity(shape);
    if (shape_is_empty(shape)) {
        set_kind(shape, GRZ_CAPSULE, 2, 0);
        shape->points[0] = first;
        shape->points[1] = last;
    }
}

/* The translation that stands for a stretch of the swing. It borrows `held`. */
static motion hold_mover(grz_shape *held, const swing_path *path, int32_t from, int32_t length,
                         grz_fixed drift) {
    const unit_vec rotation = grzi_direction(angle_at(path, from + length / 2));
    const vec start = travel_until(path->by, from);
    *held = path->mover;
    for (int32_t i = 0; i < held->count; i++) {
        held->points[i] =
            vec_add(vec_rotate(held->points[i], rotation), vec_add(path->pivot, start));
    }
    if (held->kind == GRZ_POLYGON) {
        mend_polygon(held);
    }
    return (motion){held, vec_sub(travel_until(path->by, from + length), start),
                    drift + path->slack, false};
}

/* Stretches are powers of two long and begin at multiples of their length, so the next one follows
 * from the last, and the search needs no stack. */
static bool swing_at(const swing_path *path, const grz_shape *obstacle, impact *out) {
    const int64_t half_arc = ceil_div(arc_length(path->reach, abs64(path->angle)), 2);
    int32_t length = TIME_END;
    for (int32_t from = 0; from < TIME_END;) {
        const grz_fixed drift = (grz_fixed)ceil_div(half_arc * length, TIME_END);
        grz_shape held;
        int32_t time;
        const motion move = hold_mover(&held, path, from, length, drift);
        if (move.margin <= MAX_RADIUS && !grzi_sweep_time(&move, obstacle, &time)) {
            from += length;
            length = from & -from;
        } else if (2 * drift > path->slack) {
            length /= 2;
        } else {
            grzi_sweep(&move, obstacle, out);
            out->time = from + (int32_t)((int64_t)out->time * length >> TIME_BITS);
            out->travel = travel_until(path->by, out->time);
            return true;
        }
    }
    return false;
}

/* Whatever its angle, the mover stays in a ring around the pivot. Bisection is slowest where it
 * skims an obstacle all the way round, and such an obstacle lies in the ring's hole or outside it.
 * The ring is widened by all that swing_at may take for a hit. */
static grz_fixed ring_margin(const swing_path *path) {
    return path->slack + path->slack / 2 + 2;
}

static bool outside_ring(const swing_path *path, const grz_shape *obstacle) {
    grz_shape disc;
    set_circle(&disc, path->pivot, (grz_fixed)path->reach + path->mover.radius + ring_margin(path));
    const motion move = {&disc, path->by, 0, false};
    int32_t time;
    return !aabb_touch(motion_bounds(&move), shape_bounds(obstacle)) ||
           (disc.radius <= MAX_RADIUS && !grzi_sweep_time(&move, obstacle, &time));
}

static bool inside_ring(const swing_path *path, const grz_shape *obstacle) {
    grz_shape pivot;
    minkowski diff;
    int64_t gap;
    set_circle(&pivot, (vec){0, 0}, 0);
    grzi_minkowski_difference(&diff, &pivot, &path->mover);
    grzi_min_translation(&diff, &gap);
    const int64_t hole = (gap >> FINE_BITS) - 1 - ring_margin(path) - obstacle->radius;

    vec corners[4];
    const bool is_rectangle = obstacle->kind == GRZ_BOX || obstacle->kind == GRZ_MASK;
    box_corners(corners, shape_bounds(obstacle));
    bool inside = hole > 0;
    for (int32_t i = 0; inside && i < (is_rectangle ? 4 : obstacle->count); i++) {
        const vec first = vec_sub(is_rectangle ? corners[i] : obstacle->points[i], path->pivot);
        const vec last = vec_sub(first, path->by);
        inside = max64(vec_dot(first, first), vec_dot(last, last)) < hole * hole;
    }
    return inside;
}

static bool swing_nears(const swing_path *path, const grz_shape *obstacle) {
    return !shape_is_empty(obstacle) && !outside_ring(path, obstacle) &&
           !inside_ring(path, obstacle);
}

/* Its stop is the grz_position of the mover as grz_place would rotate it. */
static void report_swing(grz_impact *out, const swing_path *path, const grz_shape *mover,
                         const impact *at, int32_t index) {
    grz_shape rotated = *mover;
    shift_shape(&rotated, vec_negate(path->pivot));
    grzi_shape_rotate(&rotated, angle_at(path, at->time));
    shift_shape(&rotated, path->pivot);
    if (index < 0) {
        grzi_miss_report(out, &rotated, &path->by);
    } else {
        grzi_impact_report(out, &(motion){.mover = &rotated}, at, index);
    }
}

int32_t grz_swing_all(const grz_shape *mover, const grz_swing *swing, const grz_shape *obstacles,
                      int32_t count, grz_impact *impacts, int32_t capacity) {
    swing_path path;
    grz_status status = read_swing(&path, mover, swing);
    status = first_error(status, check_buffer(obstacles, count));
    status = first_error(status, check_buffer(impacts, capacity));
    for (int32_t i = 0; status == GRZ_OK && i < count; i++) {
        status = grzi_shape_check_limits(&obstacles[i]);
    }
    if (status != GRZ_OK) {
        if (impacts && capacity > 0) {
            grzi_miss_report(impacts, mover, NULL);
        }
        return status;
    }
    top_k hits = {impacts, sizeof *impacts, capacity, grzi_impact_before, 0};
    for (int32_t i = 0; i < count && !shape_is_empty(mover); i++) {
        impact hit;
        grz_impact result;
        if (swing_nears(&path, &obstacles[i]) && swing_at(&path, &obstacles[i], &hit)) {
            report_swing(&result, &path, mover, &hit, i);
            grzi_top_k_add(&hits, &result);
        }
    }
    if (hits.total == 0 && capacity > 0) {
        report_swing(impacts, &path, mover, &(impact){.time = TIME_END}, -1);
    }
    return grzi_top_k_finish(&hits);
}
