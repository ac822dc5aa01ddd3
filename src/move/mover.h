/* A body in the middle of a move, and the questions that it asks of the level about it. */
#ifndef GRAZE_SRC_MOVE_MOVER_H
#define GRAZE_SRC_MOVE_MOVER_H

#include "move/move.h"
#include "tiles/traverse.h"

typedef struct box_mover {
    move_setup setup;
    aabb body;
    uint32_t blocked;
    int32_t touch_count;
    /* Moving solids take their turns in order. Those below this index have arrived and are in the
     * way; the rest are not yet anywhere. Before any of that, `rewound` puts all at their start. */
    int32_t solids_arrived;
    bool rewound;
} box_mover;

/* The first thing in a body's way. */
typedef struct mover_stop {
    box_contact contact; /* FACE_NONE if the way is clear */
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

/* Whether a part can stop this body. */
static inline bool mover_collides_with(const box_mover *mover, const level_collider *collider) {
    return !collider->shape &&
           (kind_is_solid(collider->cell.kind) ||
            (collider->cell.kind == GRZ_TILE_ONE_WAY && !mover->setup.drop_through));
}

/* walker.c: questions. */

/* Visits the parts of the map and the solids along a box's way. */
void grzi_mover_traverse(box_mover *mover, aabb box, vec by, collider_visitor *visit,
                         void *context);

mover_stop grzi_mover_cast(box_mover *mover, aabb box, vec by);

/* How far a box must go one way to be past all that it overlaps now; 0 if it is free. */
grz_fixed grzi_mover_depth(box_mover *mover, aabb box, vec direction);

static inline bool mover_fits(box_mover *mover, aabb box) {
    return grzi_mover_depth(mover, box, (vec){0, -1}) == 0;
}

/* touch.c: the list of touches. These do nothing unless the caller asked for that list. */

/* Lists a part that the body, going one way, meets on the given face. */
void grzi_record_touch(box_mover *mover, const level_collider *collider, collider_face face,
                       vec direction);

/* Lists all that lay flush against one side of the body as it came along an axis from `start`. */
void grzi_record_flush(box_mover *mover, aabb start, vec direction);

/* Lists the triggers that the body overlaps at any time of a move. */
void grzi_record_triggers(box_mover *mover, vec by);

/* travel.c: rules 2 to 5. */

/* Moves the body as far as it can go, and adds to `blocked`. */
void grzi_travel(box_mover *mover, vec by);

/* As grzi_travel, with the options that are only for a body's own move. */
void grzi_travel_own(box_mover *mover, vec by);

/* solids.c: carrying and pushing. */

/* Brings the moving solids from their start to their end. Returns false on a crush. */
bool grzi_apply_solids(box_mover *mover);

#endif
