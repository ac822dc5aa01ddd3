#include "move/descent.h"

typedef struct descent_search {
    const box_mover *mover;
    vec direction;
    grz_fixed heel; /* the x of the body's back */
    mover_stop found;
    grz_fixed length; /* to the nearest start of a descent */
} descent_search;

static descent_search start_descent_search(const box_mover *mover, vec direction) {
    return (descent_search){.mover = mover,
                            .direction = direction,
                            .heel = direction.x > 0 ? mover->body.min.x : mover->body.max.x,
                            .found = {.contact = {.face = FACE_NONE}}};
}

static aabb heel_point(const descent_search *search) {
    const vec heel = {search->heel, search->mover->body.max.y};
    return (aabb){heel, heel};
}

static bool falls_away(slope_line slope, vec direction) {
    return slope.normal.y < 0 && vec_dot(slope.normal, direction) > 0;
}

/* How far the heel has yet to go to the upper end of a slope that falls away. */
static grz_fixed to_slope_top(const descent_search *search, slope_line slope) {
    return search->direction.x > 0 ? slope.left.x - search->heel
                                   : search->heel - slope.left.x - slope_width(slope);
}

/* The same for a round shape, which falls away from the far end of its top. */
static grz_fixed to_round_top(const descent_search *search, const level_collider *collider) {
    return length_past(grzi_collider_side(collider, (vec){0, 1}), search->mover->body,
                       search->direction);
}

static box_contact round_descent(const descent_search *search, const level_collider *collider) {
    const aabb body = search->mover->body;
    box_contact contact = grzi_box_cast(collider, body, (vec){0, 1});
    if (to_round_top(search, collider) > 0 ||
        length_past(collider->box, body, search->direction) <= 1) {
        contact.face = FACE_NONE;
    } else if (contact.face == FACE_FLAT) {
        contact.face = FACE_SLOPE;
        contact.slope.normal = (vec){search->direction.x, -MAX_EXTENT};
    }
    return contact;
}

/* The body's hindmost unit must be over the slope, and less than a unit above its line. */
static box_contact straight_descent(const descent_search *search, const level_collider *collider) {
    slope_line slopes[GRZ_MAX_CORNERS];
    for (int32_t i = grzi_collider_slopes(collider, slopes) - 1; i >= 0; i--) {
        const grz_fixed along = -to_slope_top(search, slopes[i]);
        const int64_t gap = slope_gap(slopes[i], search->mover->body);
        const grz_fixed width = slope_width(slopes[i]);
        if (falls_away(slopes[i], search->direction) && along >= 0 && along < width && gap >= 0 &&
            gap < width) {
            return (box_contact){.face = FACE_SLOPE, .slope = slopes[i]};
        }
    }
    return (box_contact){.face = FACE_NONE};
}

static bool find_descent(traversal *path, const level_collider *collider) {
    descent_search *search = path->context;
    if (mover_collides_with(search->mover, collider)) {
        search->found.contact = collider_is_round(collider) ? round_descent(search, collider)
                                                            : straight_descent(search, collider);
        search->found.collider = *collider;
    }
    return search->found.contact.face == FACE_NONE;
}

mover_stop grzi_descent_underfoot(box_mover *mover, vec direction) {
    descent_search search = start_descent_search(mover, direction);
    grzi_mover_traverse(mover, heel_point(&search), (vec){0, 0}, find_descent, &search);
    return search.found;
}

static void keep_nearer_top(descent_search *search, grz_fixed length, grz_fixed y) {
    if (length > 0 && y == search->mover->body.max.y) {
        search->length = min32(search->length, length);
    }
}

static bool find_next_descent(traversal *path, const level_collider *collider) {
    descent_search *search = path->context;
    if (!mover_collides_with(search->mover, collider)) {
        return true;
    }
    if (collider_is_round(collider)) {
        keep_nearer_top(search, to_round_top(search, collider), collider->box.min.y);
        return true;
    }
    slope_line slopes[GRZ_MAX_CORNERS];
    for (int32_t i = grzi_collider_slopes(collider, slopes) - 1; i >= 0; i--) {
        if (falls_away(slopes[i], search->direction)) {
            keep_nearer_top(search, to_slope_top(search, slopes[i]),
                            slopes[i].left.y + min32(slopes[i].normal.x, 0));
        }
    }
    return true;
}

grz_fixed grzi_to_next_descent(box_mover *mover, grz_fixed dx) {
    const vec by = {dx, 0};
    descent_search search = start_descent_search(mover, x_direction(by));
    search.length = (grz_fixed)abs64(dx);
    grzi_mover_traverse(mover, heel_point(&search), by, find_next_descent, &search);
    return search.length * search.direction.x;
}
