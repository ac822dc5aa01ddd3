#include "move/box_cast.h"

/* The times between which a box and a collider overlap, clipped by one side after another. */
typedef struct time_interval {
    move_time enter, leave;
    uint32_t entered; /* the sides that the box crosses at `enter` */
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

static collider_face face_entered(uint32_t sides) {
    switch (sides) {
    case ENTERED_X:
        return FACE_WALL;
    case ENTERED_Y:
    case ENTERED_Y | ENTERED_SLOPE:
        return FACE_FLAT;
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

box_contact grzi_box_cast(const level_collider *collider, aabb body, vec by) {
    const aabb box = collider->box;
    time_interval interval = {{0, 1}, {1, 1}, 0};
    const bool overlaps = clip_interval(&interval, box.min.x - body.max.x, by.x, ENTERED_X) &&
                          clip_interval(&interval, body.min.x - box.max.x, -by.x, ENTERED_X) &&
                          clip_interval(&interval, box.min.y - body.max.y, by.y, ENTERED_Y) &&
                          clip_interval(&interval, body.min.y - box.max.y, -by.y, ENTERED_Y) &&
                          (!collider_is_slope(collider) ||
                           clip_interval(&interval, slope_gap(collider, body),
                                         -vec_dot(collider->slant, by), ENTERED_SLOPE)) &&
                          compare_times(interval.enter, interval.leave) < 0;
    const bool lands = by.y > 0 && (interval.entered & ENTERED_Y);
    const bool blocks = overlaps && (collider->cell.kind != GRZ_TILE_ONE_WAY || lands);
    return (box_contact){blocks ? face_entered(interval.entered) : FACE_NONE, interval.enter};
}

grz_fixed grzi_box_clearance(const level_collider *collider, aabb body, vec direction) {
    DEBUG_ASSERT(abs64(direction.x) + abs64(direction.y) == 1);
    const vec lengths = direction.x + direction.y > 0 ? vec_sub(collider->box.max, body.min)
                                                      : vec_sub(collider->box.min, body.max);
    const int64_t past_box = vec_dot(lengths, direction);
    const int64_t speed = vec_dot(collider->slant, direction);
    return (grz_fixed)(speed > 0 ? min64(past_box, ceil_div(-slope_gap(collider, body), speed))
                                 : past_box);
}
