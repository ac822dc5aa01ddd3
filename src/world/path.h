/* The path that a body has taken since the last step. It is a straight line, unless the body is
 * fast and has slid round something. The body goes along it at an even speed.
 *
 * The corners are kept in the points that the body's hitbox leaves unused, from the last one down.
 * They so need no memory, and a snapshot has room for them. */
#ifndef GRAZE_SRC_WORLD_PATH_H
#define GRAZE_SRC_WORLD_PATH_H

#include "world/state.h"

/* Two points are left for the box that bounds a body's parts. */
enum { MAX_PATH_CORNERS = GRZ_MAX_CORNERS - 2 };

static inline int32_t corner_room(const grz_shape *hitbox) {
    return min32(GRZ_MAX_CORNERS - hitbox->count, MAX_PATH_CORNERS);
}

static inline vec *path_corner(grz_shape *hitbox, int32_t index) {
    return &hitbox->points[GRZ_MAX_CORNERS - 1 - index];
}

/* A path with both of its ends. */
typedef struct body_path {
    int32_t count;
    vec points[MAX_PATH_CORNERS + 3]; /* one to spare, until it is simplified */
    bool keeps_start;                 /* the body carries others by its whole travel */
} body_path;

void grzi_path_read(body_path *out, const grz_world *world, int32_t slot);

void grzi_path_extend(body_path *path, vec to);

/* Gives a body that is at a path's end that path, simplified to fit its hitbox. */
void grzi_path_write(body_path *path, grz_world *world, int32_t slot);

/* A straight part of a path, and the times of its ends. */
typedef struct body_leg {
    vec from, by;
    int32_t start, end;
} body_leg;

body_leg grzi_body_leg(const grz_world *world, int32_t slot, int32_t start, int32_t latest);

/* The leg from one time until the next corner, or until `latest` if that is sooner. */
static inline body_leg leg_of_path(const grz_world *world, int32_t slot, int32_t start,
                                   int32_t latest) {
    return world->arrays.bodies[slot].corner_count == 0 && latest - start == TIME_END
               ? (body_leg){body_start(world, slot), world->arrays.travels[slot], 0, TIME_END}
               : grzi_body_leg(world, slot, start, latest);
}

/* A time of a sweep along a leg, as a time of the step. */
static inline int32_t time_on_leg(body_leg leg, int32_t time) {
    return leg.start + (int32_t)((int64_t)(leg.end - leg.start) * time >> TIME_BITS);
}

/* path_pairs.c: takes what grzi_world_find_pairs returned, finds the pairs of the bodies whose
 * paths have corners anew, and returns as that does. */
int32_t grzi_world_pair_paths(grz_world *world, int32_t total);

#endif
