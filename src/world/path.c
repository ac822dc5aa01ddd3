#include "world/path.h"

#include "base/root.h"

/* In units. A corner that strays by less than the first is only rounding, and one that strays by
 * more than the second is not cut. */
enum { SLIGHT_CORNER = 2, TRUE_CORNER = GRZ_ONE };

static int64_t distance_between(vec a, vec b) {
    const vec by = vec_sub(b, a);
    return (int64_t)fixed_sqrt(vec_dot(by, by), 0);
}

/* How far a corner is from the segment between its neighbours. */
static int64_t stray_of(const vec *corner) {
    const vec chord = vec_sub(corner[1], corner[-1]);
    const vec arm = vec_sub(corner[0], corner[-1]);
    const int64_t along = vec_dot(arm, chord);
    return along <= 0 ? distance_between(corner[-1], corner[0])
           : along >= vec_dot(chord, chord)
               ? distance_between(corner[0], corner[1])
               : abs64(vec_cross(arm, chord)) / distance_between(corner[-1], corner[1]);
}

/* Takes out the corner that matters least, until the rest fit (after Visvalingam and Whyatt). If
 * that would cut a true corner, the path loses its start instead: better to miss what the body
 * passed than to hit what it did not. */
static void simplify_path(body_path *path, int32_t room) {
    while (path->count > 2) {
        int32_t dropped = 0;
        int64_t least = INT64_MAX;
        for (int32_t i = 1; i < path->count - 1; i++) {
            const int64_t stray = stray_of(&path->points[i]);
            dropped = stray < least ? i : dropped;
            least = min64(least, stray);
        }
        if (least >= SLIGHT_CORNER && path->count - 2 <= room) {
            return;
        }
        path->count--;
        for (int32_t i = least > TRUE_CORNER && !path->keeps_start ? 0 : dropped; i < path->count;
             i++) {
            path->points[i] = path->points[i + 1];
        }
    }
}

/* A path with a leg that is too long to sweep counts as straight. */
void grzi_path_read(body_path *out, const grz_world *world, int32_t slot) {
    const world_body *body = &world->arrays.bodies[slot];
    bool sweepable = true;
    out->points[0] = body_start(world, slot);
    for (int32_t i = 0; i <= body->corner_count; i++) {
        out->points[i + 1] =
            i < body->corner_count ? *path_corner(&world->arrays.hitboxes[slot], i) : body->at;
        sweepable &= major_length(vec_sub(out->points[i + 1], out->points[i])) <= MAX_EXTENT;
    }
    out->count = sweepable ? body->corner_count + 2 : 2;
    out->points[out->count - 1] = body->at;
    out->keeps_start = body_blocks(body);
}

void grzi_path_extend(body_path *path, vec to) {
    if (!vec_equal(to, path->points[path->count - 1])) {
        path->points[path->count++] = to;
        simplify_path(path, MAX_PATH_CORNERS);
    }
}

void grzi_path_write(body_path *path, grz_world *world, int32_t slot) {
    world_body *body = &world->arrays.bodies[slot];
    grz_shape *hitbox = &world->arrays.hitboxes[slot];
    simplify_path(path, corner_room(hitbox));
    const vec start = path->points[0];
    const bool can_start = major_length(vec_sub(body->at, start)) <= MAX_EXTENT &&
                           major_length(start) <= MAX_POSITION &&
                           bounds_in_range(hitbox_bounds(hitbox, start));
    world->arrays.travels[slot] = can_start ? vec_sub(body->at, start) : (vec){0, 0};
    body->corner_count = (uint8_t)(can_start ? path->count - 2 : 0);
    for (int32_t i = 0; i < body->corner_count; i++) {
        *path_corner(hitbox, i) = path->points[i + 1];
    }
}

static vec point_on_leg(body_leg leg, int32_t time) {
    const int64_t part = (int64_t)(time - leg.start) * TIME_END / max32(leg.end - leg.start, 1);
    return vec_add(leg.from, travel_until(leg.by, (int32_t)part));
}

body_leg grzi_body_leg(const grz_world *world, int32_t slot, int32_t start, int32_t latest) {
    body_path path;
    grzi_path_read(&path, world, slot);
    const vec *last = &path.points[path.count - 1];
    int64_t length = 1; /* so that it is never 0 */
    for (const vec *point = path.points; point < last; point++) {
        length += distance_between(point[0], point[1]);
    }
    body_leg whole = {.end = 0};
    int64_t gone = 0;
    for (const vec *point = path.points; point < last && whole.end <= start; point++) {
        gone += distance_between(point[0], point[1]);
        whole = (body_leg){point[0], vec_sub(point[1], point[0]), whole.end,
                           point + 1 == last ? TIME_END : (int32_t)(gone * TIME_END / length)};
    }
    const int32_t end = min32(whole.end, latest);
    const vec from = point_on_leg(whole, start);
    return (body_leg){from, vec_sub(point_on_leg(whole, end), from), start, end};
}
