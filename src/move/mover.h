/* A body in the middle of a move, and the questions that it asks of the level about it. */
#ifndef GRAZE_SRC_MOVE_MOVER_H
#define GRAZE_SRC_MOVE_MOVER_H

#include "move/box_cast.h"
#include "move/setup.h"
#include "tiles/traverse.h"

typedef struct box_mover {
    move_setup setup;
    aabb body;
    uint32_t blocked;
    int32_t touch_count;
    /* Moving solids take their turns in order. Those below this index have arrived and can block;
     * the rest are not yet anywhere. Before any of that, `rewound` puts all at their start. */
    int32_t solids_arrived;
    bool rewound;
} box_mover;

/* The first thing in a body's path. */
typedef struct mover_stop {
    box_contact contact; /* FACE_NONE if the path is clear */
    level_collider collider;
} mover_stop;

/* The vector of length 1 along the x or the y of a move. */
static inline vec x_direction(vec by) {
    return (vec){sign64(by.x), 0};
}

static inline vec y_direction(vec by) {
    return (vec){0, sign64(by.y)};
}

static inline vec axis_times(vec direction, grz_fixed length) {
    return (vec){direction.x * length, direction.y * length};
}

static inline uint32_t side_toward(vec direction) {
    return direction.x < 0   ? GRZ_LEFT
           : direction.x > 0 ? GRZ_RIGHT
           : direction.y < 0 ? GRZ_UP
                             : GRZ_DOWN;
}

static inline level_collider solid_collider(const solid_box *solid, int32_t index, bool rewound) {
    return (level_collider){.box = rewound ? aabb_shift(solid->box, vec_negate(solid->by))
                                           : solid->box,
                            .cell = {.kind = solid->one_way ? GRZ_TILE_ONE_WAY : GRZ_TILE_SOLID},
                            .source = index};
}

static inline solid_box mover_solid(const box_mover *mover, int32_t index) {
    return mover->setup.solids.get(mover->setup.solids.items, index);
}

/* Whether a collider can stop this body. */
static inline bool mover_collides_with(const box_mover *mover, const level_collider *collider) {
    return !collider->shape &&
           (kind_is_solid(collider->cell.kind) ||
            (collider->cell.kind == GRZ_TILE_ONE_WAY && !mover->setup.drop_through));
}

/* Visits the colliders of the map and the solids along a box's path. */
void grzi_mover_traverse(box_mover *mover, aabb box, vec by, collider_visitor *visit,
                         void *context);

/* The first collider that a moving box hits. */
mover_stop grzi_mover_cast(box_mover *mover, aabb box, vec by);

/* How far a box must go in a direction to be past all that it overlaps now; 0 if it is free. */
grz_fixed grzi_mover_depth(box_mover *mover, aabb box, vec direction);

static inline bool mover_fits(box_mover *mover, aabb box) {
    return grzi_mover_depth(mover, box, (vec){0, -1}) == 0;
}

#endif
