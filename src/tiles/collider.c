#include "tiles/collider.h"

/* The times between which a box and a part overlap, narrowed by one pair of sides after another. */
typedef struct overlap_span {
    move_time enter, leave;
    uint32_t entered; /* the sides that the box crosses at `enter` */
} overlap_span;

enum { ENTERED_X = 1, ENTERED_Y = 2, ENTERED_SLOPE = 4 };

/* Takes in a side that the box is clear of by `gap` and nears by `speed` over the whole move.
 * Returns false if it stays clear. */
static bool narrow_span(overlap_span *span, int64_t gap, int64_t speed, uint32_t side) {
    if (gap >= 0) {
        if (speed <= gap) {
            return false;
        }
        const move_time time = {gap, speed};
        const int32_t order = compare_times(time, span->enter);
        if (order >= 0) {
            span->entered = order > 0 ? side : span->entered | side;
            span->enter = time;
        }
    } else if (speed < gap) {
        const move_time time = {-gap, -speed};
        span->leave = compare_times(time, span->leave) < 0 ? time : span->leave;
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
    overlap_span span = {{0, 1}, {1, 1}, 0};
    const bool meets = narrow_span(&span, box.min.x - body.max.x, by.x, ENTERED_X) &&
                       narrow_span(&span, body.min.x - box.max.x, -by.x, ENTERED_X) &&
                       narrow_span(&span, box.min.y - body.max.y, by.y, ENTERED_Y) &&
                       narrow_span(&span, body.min.y - box.max.y, -by.y, ENTERED_Y) &&
                       (!collider_is_slope(collider) ||
                        narrow_span(&span, slope_gap(collider, body), -vec_dot(collider->slant, by),
                                    ENTERED_SLOPE)) &&
                       compare_times(span.enter, span.leave) < 0;
    const bool lands = by.y > 0 && (span.entered & ENTERED_Y);
    const bool blocks = meets && (collider->cell.kind != GRZ_TILE_ONE_WAY || lands);
    return (box_contact){blocks ? face_entered(span.entered) : FACE_NONE, span.enter};
}

grz_fixed grzi_box_clearance(const level_collider *collider, aabb body, vec direction) {
    const vec lengths = direction.x + direction.y > 0 ? vec_sub(collider->box.max, body.min)
                                                      : vec_sub(collider->box.min, body.max);
    const int64_t past_box = vec_dot(lengths, direction);
    const int64_t speed = vec_dot(collider->slant, direction);
    return (grz_fixed)(speed > 0 ? min64(past_box, ceil_div(-slope_gap(collider, body), speed))
                                 : past_box);
}

static void add_slope_corner(grz_shape *polygon, vec corner) {
    const int32_t count = polygon->count;
    if (count == 0 || (!vec_equal(corner, polygon->points[count - 1]) &&
                       !vec_equal(corner, polygon->points[0]))) {
        polygon->points[polygon->count++] = corner;
    }
}

void grzi_collider_shape(grz_shape *out, const level_collider *collider) {
    const aabb box = collider->box;
    if (collider->shape) {
        *out = *collider->shape;
        shift_shape(out, collider->anchor);
    } else if (collider_is_slope(collider)) {
        const bool is_floor = collider->slant.y < 0;
        const vec left = collider->anchor;
        const vec right = {box.max.x, left.y + (is_floor ? collider->slant.x : -collider->slant.x)};
        set_kind(out, GRZ_POLYGON, 0, 0);
        add_slope_corner(out, is_floor ? left : box.min);
        add_slope_corner(out, is_floor ? right : (vec){box.max.x, box.min.y});
        add_slope_corner(out, is_floor ? box.max : right);
        add_slope_corner(out, is_floor ? (vec){box.min.x, box.max.y} : left);
    } else {
        set_box(out, box);
    }
}
