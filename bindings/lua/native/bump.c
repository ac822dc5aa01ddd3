/* Graze's answers in the terms of bump.lua. Sweeps and rays decide what is hit, and on which face.
 * Their times are up to 1/32,768 early, so a time is read again from where that face lies. */
#include <stdlib.h>

#include "native.h"

static double least(double a, double b) {
    return a < b ? a : b;
}

static double magnitude(double value) {
    return value < 0 ? -value : value;
}

/* The move between two places, each as Graze rounds it. */
static grz_status move_between(grz_vec from, double x, double y, grz_vec *move) {
    grz_shape goal;
    const grz_status status = grz_point(&goal, x, y);
    if (status == GRZ_OK) {
        const grz_vec to = grz_position(&goal);
        *move = (grz_vec){to.x - from.x, to.y - from.y};
    }
    return status;
}

/* Puts a mover flush with the face that a normal names. At a corner, that is the upright face. */
static grzl_collision at_face(grz_rect mover, grz_vec move, grz_rect other, grz_vec normal) {
    grzl_collision c = {0};
    if (normal.x != 0 && move.x != 0) {
        c.normal.x = move.x > 0 ? -1 : 1;
        c.touch.x = move.x > 0 ? other.x - mover.width : other.x + other.width;
        c.time = (c.touch.x - mover.x) / move.x;
        c.touch.y = mover.y + move.y * c.time;
    } else {
        c.normal.y = move.y > 0 ? -1 : 1;
        c.touch.y = move.y > 0 ? other.y - mover.height : other.y + other.height;
        c.time = (c.touch.y - mover.y) / move.y;
        c.touch.x = mover.x + move.x * c.time;
    }
    return c;
}

/* A box that starts inside another backs out along its own path: it is swept from far enough
 * behind. With no move, or no room for that, it takes the minimum translation. */
static grzl_collision back_out(const grz_shape *box, grz_vec move, const grz_shape *other) {
    const grz_rect bounds = grz_bounds(box);
    grz_shape behind = *box;
    grz_vec back = {0, 0};
    grz_vec step = move;
    while ((move.x != 0 || move.y != 0) && grz_overlap(&behind, other) &&
           grz_shift(&behind, -step.x, -step.y) == GRZ_OK) {
        step = back = (grz_vec){back.x + step.x, back.y + step.y};
    }
    grz_impact impact;
    if (!grz_overlap(&behind, other) &&
        grz_sweep(&behind, back.x, back.y, other, NULL, &impact) == GRZ_OK) {
        return at_face(bounds, move, grz_bounds(other), impact.normal);
    }
    grz_contact contact;
    grz_measure(box, other, &contact);
    return (grzl_collision){.normal = contact.normal,
                            .touch = {bounds.x + contact.push.x, bounds.y + contact.push.y}};
}

static double depth(double a, double a_size, double b, double b_size) {
    return least(a_size, least(a + a_size - b, b + b_size - a));
}

static grzl_collision describe(const grz_shape *box, grz_vec move, const grz_shape *other,
                               const grz_impact *impact) {
    const grz_rect a = grz_bounds(box);
    const grz_rect b = grz_bounds(other);
    const bool overlaps = impact->time == 0 && grz_overlap(box, other);
    grzl_collision c = overlaps ? back_out(box, move, other) : at_face(a, move, b, impact->normal);
    if (overlaps) {
        c.time = -depth(a.x, a.width, b.x, b.width) * depth(a.y, a.height, b.y, b.height);
    }
    const grz_vec apart = {a.x - b.x + (a.width - b.width) / 2,
                           a.y - b.y + (a.height - b.height) / 2};
    c.square_distance = apart.x * apart.x + apart.y * apart.y;
    c.overlaps = overlaps;
    c.index = impact->index;
    return c;
}

int32_t grzl_detect(const grz_shape *box, double goal_x, double goal_y, const grz_shape *other,
                    grzl_collision *collision) {
    grz_vec move;
    grz_impact impact;
    grz_status status = move_between(grz_position(box), goal_x, goal_y, &move);
    if (status == GRZ_OK) {
        status = grz_sweep(box, move.x, move.y, other, NULL, &impact);
    }
    if (status != GRZ_OK || !impact.hit) {
        return status;
    }
    *collision = describe(box, move, other, &impact);
    return 1;
}

static int by_time_and_distance(const void *first, const void *second) {
    const grzl_collision *a = first;
    const grzl_collision *b = second;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    if (a->square_distance != b->square_distance) {
        return a->square_distance < b->square_distance ? -1 : 1;
    }
    return a->index - b->index;
}

int32_t grzl_project(const grz_world *world, grz_body ignore, const grz_shape *box, double goal_x,
                     double goal_y, grz_world_hit *hits, grzl_collision *collisions,
                     int32_t capacity) {
    grz_vec move;
    const grz_status status = move_between(grz_position(box), goal_x, goal_y, &move);
    if (status != GRZ_OK) {
        return status;
    }
    const grz_world_query query = {.ignore = ignore};
    const int32_t count = grz_world_sweep(world, box, move.x, move.y, &query, hits, capacity);
    if (count <= 0 || count > capacity) {
        return count;
    }
    for (int32_t i = 0; i < count; i++) {
        grz_body_info other;
        grz_world_get(world, hits[i].body, &other);
        collisions[i] = describe(box, move, &other.shape, &hits[i].impact);
        collisions[i].body = hits[i].body;
    }
    qsort(collisions, (size_t)count, sizeof *collisions, by_time_and_distance);
    return count;
}

/* Where the line comes into a box, by a ray from one whole time to another, which may be earlier.
 * If the ray starts in the box, that is its start, with no normal. */
static int32_t come_in(const grz_shape *box, grz_vec at, grz_vec move, double from, double to,
                       grzl_collision *entry) {
    const grz_vec start = {at.x + move.x * from, at.y + move.y * from};
    const grz_vec ray = {move.x * (to - from), move.y * (to - from)};
    grz_impact impact;
    grz_shape dot;
    const grz_status status = grz_ray(start.x, start.y, ray.x, ray.y, box, 1, &impact);
    if (status != GRZ_OK || !impact.hit) {
        return status;
    }
    grz_circle(&dot, start.x, start.y, 0);
    *entry = (grzl_collision){.time = from};
    if (!grz_overlap(&dot, box)) {
        const double sign = to > from ? 1 : -1;
        *entry = at_face((grz_rect){at.x, at.y, 0, 0}, (grz_vec){move.x * sign, move.y * sign},
                         grz_bounds(box), impact.normal);
        entry->time *= sign;
    }
    return 1;
}

/* The nearest whole number of moves that is `time` or more, up to `most`. */
static double whole_time(double time, double most) {
    const double kept = least(most, -least(most, -time));
    const double whole = (double)(int32_t)kept;
    return whole < kept ? whole + 1 : whole;
}

int32_t grzl_cross(const grz_shape *box, double x1, double y1, double x2, double y2, double from,
                   double to, grzl_crossing *crossing) {
    grz_vec at;
    grz_vec move;
    grz_status status = move_between((grz_vec){0, 0}, x1, y1, &at);
    if (status == GRZ_OK) {
        status = from <= to ? move_between(at, x2, y2, &move) : GRZ_ERROR_OPTION;
    }
    if (status != GRZ_OK) {
        return status;
    }
    const grz_rect b = grz_bounds(box);
    if ((move.x == 0 && (at.x == b.x || at.x == b.x + b.width)) ||
        (move.y == 0 && (at.y == b.y || at.y == b.y + b.height))) {
        return 0;
    }
    /* A ray has a longest length, and an endless line is cut to it. */
    const double longer = -least(-1.0 / GRZ_ONE, least(-magnitude(move.x), -magnitude(move.y)));
    const double most = -least(-1, -(double)(int32_t)(GRZ_MAX_EXTENT / 2.0 / longer));
    const double first = -whole_time(-from, most);
    const double last = whole_time(to, most);
    grzl_collision in = {0};
    grzl_collision out = {0};
    int32_t hit = come_in(box, at, move, first, last, &in);
    if (hit == 1) {
        hit = come_in(box, at, move, last, first, &out);
    }
    if (hit != 1 || in.time > to || out.time < from) {
        return hit < 0 ? hit : 0;
    }
    *crossing = (grzl_crossing){.enter = from, .leave = to};
    if (in.time > from && in.time > first) {
        crossing->enter = in.time;
        crossing->enter_normal = in.normal;
    }
    if (out.time < to && out.time < last) {
        crossing->leave = out.time;
        crossing->leave_normal = out.normal;
    }
    return 1;
}
