#include "move/box_cast.h"

#include "move/round_cast.h"

/* The times between which a box and a collider overlap, clipped by one side after another. */
typedef struct time_interval {
    move_time enter, leave;
    uint32_t entered; /* the sides that the box crosses at `enter` */
    slope_line slope; /* the sloping one among them */
} time_interval;

enum { ENTERED_X = 1, ENTERED_Y = 2, ENTERED_SLOPE = 4 };

/* Takes in a side that the box is clear of by `gap` and nears by `speed` over the whole move.
 * Returns false if it stays clear. */
static bool clip_interval(time_interval *interval, int64_t gap, int64_t speed, uint32_t side) {
    if (gap >= 0) {
        if (speed <= gap) {
            return false;
        }
        const move_time time = {gap, speed};
        const int32_t order = compare_times(time, interval->enter);
        if (order >= 0) {
            interval->entered = order > 0 ? side : interval->entered | side;
            interval->enter = time;
        }
    } else if (speed < gap) {
        const move_time time = {-gap, -speed};
        interval->leave = compare_times(time, interval->leave) < 0 ? time : interval->leave;
    }
    return true;
}

static bool is_gentler(slope_line a, slope_line b) {
    return abs64(a.normal.x) * slope_width(b) < abs64(b.normal.x) * slope_width(a);
}

/* At the corner between two slopes, the gentler is the one that leads on uphill. */
static bool clip_by_slope(time_interval *interval, slope_line slope, aabb body, vec by) {
    const time_interval before = *interval;
    interval->entered &= ~(uint32_t)ENTERED_SLOPE;
    const bool overlaps =
        clip_interval(interval, slope_gap(slope, body), -vec_dot(slope.normal, by), ENTERED_SLOPE);
    if (!(interval->entered & ENTERED_SLOPE)) {
        interval->entered = before.entered;
    } else if (!(before.entered & ENTERED_SLOPE) || is_gentler(slope, before.slope) ||
               compare_times(before.enter, interval->enter) < 0) {
        interval->slope = slope;
    }
    return overlaps;
}

static collider_face face_entered(uint32_t sides) {
    switch (sides) {
    case ENTERED_X:
        return FACE_WALL;
    case ENTERED_Y:
        return FACE_FLAT;
    case ENTERED_Y | ENTERED_SLOPE:
        return FACE_TIP;
    case ENTERED_SLOPE:
        return FACE_SLOPE;
    case ENTERED_X | ENTERED_SLOPE:
        return FACE_SLOPE_END;
    case ENTERED_X | ENTERED_Y:
        return FACE_CORNER;
    default:
        return FACE_NONE;
    }
}

static box_contact slab_cast(const level_collider *collider, aabb body, vec by) {
    const aabb box = collider->box;
    time_interval interval = {.enter = {0, 1}, .leave = {1, 1}};
    bool overlaps = clip_interval(&interval, box.min.x - body.max.x, by.x, ENTERED_X) &&
                    clip_interval(&interval, body.min.x - box.max.x, -by.x, ENTERED_X) &&
                    clip_interval(&interval, box.min.y - body.max.y, by.y, ENTERED_Y) &&
                    clip_interval(&interval, body.min.y - box.max.y, -by.y, ENTERED_Y);
    slope_line slopes[GRZ_MAX_CORNERS];
    const int32_t count = overlaps ? grzi_collider_slopes(collider, slopes) : 0;
    for (int32_t i = 0; overlaps && i < count; i++) {
        overlaps = clip_by_slope(&interval, slopes[i], body, by);
    }
    overlaps = overlaps && compare_times(interval.enter, interval.leave) < 0;
    return (box_contact){overlaps ? face_entered(interval.entered) : FACE_NONE, interval.enter,
                         interval.slope};
}

box_contact grzi_box_cast(const level_collider *collider, aabb body, vec by) {
    box_contact contact = collider_is_round(collider) ? grzi_round_cast(collider, body, by)
                                                      : slab_cast(collider, body, by);
    const bool from_above = face_is_slope(contact.face) ? contact.slope.normal.y < 0
                                                        : contact.face != FACE_WALL && by.y > 0;
    if (collider->cell.kind == GRZ_TILE_ONE_WAY && !from_above) {
        contact.face = FACE_NONE;
    }
    return contact;
}

bool grzi_box_overlaps(const level_collider *collider, aabb body) {
    if (!cuts_into(collider->box, body) || aabb_is_empty(body)) {
        return false;
    }
    if (collider_is_round(collider)) {
        return grzi_round_overlaps(collider, body);
    }
    slope_line slopes[GRZ_MAX_CORNERS];
    for (int32_t i = grzi_collider_slopes(collider, slopes) - 1; i >= 0; i--) {
        if (slope_gap(slopes[i], body) >= 0) {
            return false;
        }
    }
    return true;
}

grz_fixed grzi_box_clearance(const level_collider *collider, aabb body, vec direction) {
    if (collider_is_round(collider)) {
        return grzi_round_clearance(collider, body, direction);
    }
    int64_t length = length_past(collider->box, body, direction);
    slope_line slopes[GRZ_MAX_CORNERS];
    for (int32_t i = grzi_collider_slopes(collider, slopes) - 1; i >= 0; i--) {
        const int64_t speed = vec_dot(slopes[i].normal, direction);
        if (speed > 0) {
            length = min64(length, ceil_div(-slope_gap(slopes[i], body), speed));
        }
    }
    return (grz_fixed)max64(length, -FIXED_HUGE);
}
