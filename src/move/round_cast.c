/* The Minkowski difference of a box and a capsule has up to six straight faces, joined by arcs of
 * the circles at the capsule's ends. It is convex, so a ray that comes in by a straight face has
 * met nothing before, and any other comes in by the first circle that it meets. */
#include "move/round_cast.h"

static const box_contact no_round_contact = {FACE_NONE, {1, 1}, {{0, 0}, {0, 0}}};

/* The centre of one of a capsule's two circles. A circle has the same one twice. */
static vec end_centre(const level_collider *collider, int32_t end) {
    return vec_add(collider->anchor, collider->shape->points[end ? collider->shape->count - 1 : 0]);
}

static NEVER_INLINE int64_t ceil_sqrt(uint128 value) {
    const uint64_t root = grzi_uint128_sqrt(value);
    return (int64_t)root + uint128_less(uint128_multiply(root, root), value);
}

/* A straight face, as a box sees it. */
typedef struct straight_face {
    vec normal;
    int64_t gap;       /* times the length of the normal */
    int64_t low, high; /* the box lies over the face while vec_cross(normal, move) is in these */
} straight_face;

static NEVER_INLINE straight_face upright_or_level_face(const level_collider *collider, aabb body,
                                                        vec direction) {
    const vec normal = vec_negate(direction);
    const aabb side = grzi_collider_side(collider, direction);
    const int64_t one_end = vec_cross(normal, vec_sub(side.min, body.max));
    const int64_t other_end = vec_cross(normal, vec_sub(side.max, body.min));
    return (straight_face){normal, -length_past(side, body, normal), min64(one_end, other_end),
                           max64(one_end, other_end)};
}

/* The capsule's thickness is a square root. Gaps are whole numbers, so to round it up changes no
 * test of overlap, and with a long normal it moves the face by about a millionth of a unit. */
static straight_face sloping_face(const level_collider *collider, aabb body, slope_line core) {
    const grz_fixed scale = MAX_EXTENT / max32((grz_fixed)abs64(core.normal.x), slope_width(core));
    core.normal = (vec){core.normal.x * scale, core.normal.y * scale};
    const int64_t radius = collider->shape->radius;
    const int64_t thickness =
        ceil_sqrt(abs_product(radius * radius, vec_dot(core.normal, core.normal)));
    const vec corner = slope_corner(core, body);
    const int64_t one_end = vec_cross(core.normal, vec_sub(end_centre(collider, 0), corner));
    const int64_t other_end = vec_cross(core.normal, vec_sub(end_centre(collider, 1), corner));
    return (straight_face){core.normal, slope_gap(core, body) - thickness,
                           min64(one_end, other_end), max64(one_end, other_end)};
}

/* `doubt` is how much nearer than its gap says the face may be. */
static bool hits_straight_face(straight_face face, vec by, int64_t doubt, move_time *time) {
    const int64_t speed = -vec_dot(face.normal, by);
    const int64_t along = vec_cross(face.normal, by);
    *time = (move_time){face.gap, speed};
    return face.gap >= 0 && speed > face.gap &&
           compare_products(along, face.gap + (along > 0 ? doubt : 0), face.low, speed) >= 0 &&
           compare_products(along, face.gap + (along < 0 ? doubt : 0), face.high, speed) <= 0;
}

/* A ray from a point outside a circle about (0, 0), by the quadratic formula. */
static NEVER_INLINE bool hits_circle(vec from, vec by, int64_t radius, move_time *time) {
    const int64_t a = vec_dot(by, by);
    const int64_t b = -vec_dot(from, by);
    const int64_t c = vec_dot(from, from) - radius * radius;
    const bool nearest_at_end = b >= a;
    if (b <= 0 || (nearest_at_end ? a - 2 * b + c >= 0 : compare_products(b, b, a, c) <= 0)) {
        return false;
    }
    *time = (move_time){b - ceil_sqrt(uint128_sub(abs_product(b, b), abs_product(a, c))), a};
    return true;
}

static box_contact cast_at_circles(const level_collider *collider, aabb body, vec by) {
    box_contact first = no_round_contact;
    for (int32_t i = 0; i < (collider->shape->count > 1 ? 8 : 4); i++) {
        const vec quadrant = {i & 1 ? 1 : -1, i & 2 ? 1 : -1};
        const vec corner = slope_corner((slope_line){.normal = quadrant}, body);
        const vec from = vec_sub(corner, end_centre(collider, i / 4));
        move_time time;
        if (hits_circle(from, by, collider->shape->radius, &time) &&
            compare_times(time, first.time) < 0) {
            /* Rounding must not leave the normal level or upright. */
            const vec at = {from.x + grzi_length_at(by.x, time),
                            from.y + grzi_length_at(by.y, time)};
            first = (box_contact){.face = FACE_SLOPE, .time = time};
            first.slope.normal = (vec){quadrant.x * max32(1, quadrant.x * at.x),
                                       quadrant.y * max32(1, quadrant.y * at.y)};
        }
    }
    return first;
}

box_contact grzi_round_cast(const level_collider *collider, aabb body, vec by) {
    if (!cuts_into(collider->box, aabb_swept(body, by)) || grzi_round_overlaps(collider, body)) {
        return no_round_contact;
    }
    move_time time;
    if (by.x != 0 &&
        hits_straight_face(upright_or_level_face(collider, body, x_direction(by)), by, 0, &time)) {
        return (box_contact){.face = FACE_WALL, .time = time};
    }
    if (by.y != 0 &&
        hits_straight_face(upright_or_level_face(collider, body, y_direction(by)), by, 0, &time)) {
        return (box_contact){.face = FACE_FLAT, .time = time};
    }
    slope_line cores[GRZ_MAX_CORNERS];
    for (int32_t i = grzi_collider_slopes(collider, cores) - 1; i >= 0; i--) {
        if (hits_straight_face(sloping_face(collider, body, cores[i]), by, 1, &time)) {
            return (box_contact){FACE_SLOPE, time, cores[i]};
        }
    }
    return cast_at_circles(collider, body, by);
}

bool grzi_round_overlaps(const level_collider *collider, aabb body) {
    const int64_t radius = collider->shape->radius;
    const aabb core = aabb_grow(collider->box, -collider->shape->radius);
    if (aabb_gap_squared(core, body) >= radius * radius) {
        return false;
    }
    slope_line cores[GRZ_MAX_CORNERS];
    const int32_t count = grzi_collider_slopes(collider, cores);
    bool crosses_core = aabb_touch(core, body);
    for (int32_t i = 0; i < count; i++) {
        if (slope_gap(cores[i], body) >= 0) {
            const straight_face face = sloping_face(collider, body, cores[i]);
            if (face.low <= 0 && face.high >= 0) {
                return face.gap < 0;
            }
            crosses_core = false;
        }
    }
    const vec a = end_centre(collider, 0);
    const vec b = end_centre(collider, 1);
    return count == 0 || crosses_core || aabb_gap_squared((aabb){a, a}, body) < radius * radius ||
           aabb_gap_squared((aabb){b, b}, body) < radius * radius;
}

/* Casts back from beyond the collider's bounds. */
grz_fixed grzi_round_clearance(const level_collider *collider, aabb body, vec direction) {
    const grz_fixed past = length_past(collider->box, body, direction);
    const grz_fixed across = past + length_past(collider->box, body, vec_negate(direction));
    const box_contact contact = grzi_round_cast(
        collider, aabb_shift(body, axis_times(direction, past)), axis_times(direction, -across));
    return contact.face == FACE_NONE ? 0 : past - grzi_length_at(across, contact.time);
}
