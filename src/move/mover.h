/* A body in the middle of a move, and the questions that it asks of the level about it. */
#ifndef GRAZE_SRC_MOVE_MOVER_H
#define GRAZE_SRC_MOVE_MOVER_H

#include "move/box_cast.h"
#include "move/setup.h"
#include "tiles/traverse.h"

/* Across so few tiles, a plain search costs less than one that takes care to follow the path. */
enum { FEW_TILES = 16 };

/* Where the moving solids are. Under way, only the mover's `pushers` are anywhere. */
typedef enum solids_phase { SOLIDS_AT_START, SOLIDS_UNDER_WAY, SOLIDS_AT_END } solids_phase;

typedef struct box_mover {
    move_setup setup;
    aabb body;
    aabb given; /* the body before anything moved it */
    uint32_t blocked;
    int32_t touch_count;
    solids_phase phase;
    int32_t pushers[4]; /* the solid that last pushed on each side, or -1; it is at its end */
} box_mover;

/* The first thing in a body's path. */
typedef struct mover_stop {
    box_contact contact; /* FACE_NONE if the path is clear */
    level_collider collider;
} mover_stop;

/* Below 0 if `a` counts before `b`: by time, and then by rule 3. */
static inline int32_t compare_contacts(const box_contact *a, const box_contact *b) {
    const int32_t order = compare_times(a->time, b->time);
    return order != 0 ? order : (int32_t)a->face - (int32_t)b->face;
}

static inline uint32_t side_toward(vec direction) {
    return direction.x < 0   ? GRZ_LEFT
           : direction.x > 0 ? GRZ_RIGHT
           : direction.y < 0 ? GRZ_UP
                             : GRZ_DOWN;
}

static inline level_collider solid_collider(const solid_box *solid, int32_t index, bool at_start) {
    return (level_collider){.box = at_start ? aabb_shift(solid->box, vec_negate(solid->by))
                                            : solid->box,
                            .cell = {.kind = solid->one_way ? GRZ_TILE_ONE_WAY : GRZ_TILE_SOLID},
                            .source = index};
}

/* One of the solids. If it began within its slack of the body, it began flush against it. */
solid_box grzi_mover_solid(const box_mover *mover, int32_t index);

/* Of solids that a body meets at one instant, the one that rises most counts first, and then the
 * one that has more of its width. The other keys are there so that the order of a list never
 * decides. */
enum { SOLID_KEYS = 8 };

typedef struct solid_rank {
    int32_t keys[SOLID_KEYS];
} solid_rank;

/* `box` is where the solid is as they meet. */
static inline solid_rank rank_solid(const solid_box *solid, aabb box, aabb body) {
    const grz_fixed shared = min32(box.max.x, body.max.x) - max32(box.min.x, body.min.x);
    return (solid_rank){{solid->by.y, -shared, solid->one_way, box.min.x, box.min.y, box.max.x,
                         box.max.y, solid->by.x}};
}

bool grzi_ranks_before(const solid_rank *a, const solid_rank *b);

/* Whether a collider can stop this body. */
static inline bool mover_collides_with(const box_mover *mover, const level_collider *collider) {
    return kind_is_solid(collider->cell.kind) ||
           (collider->cell.kind == GRZ_TILE_ONE_WAY && !mover->setup.drop_through);
}

/* Whether a box spans more than a few tiles. */
static inline bool spans_many_tiles(const box_mover *mover, aabb box) {
    const tile_view *view = &mover->setup.view;
    return view->map && (box.max.x - box.min.x > FEW_TILES * view->tile.x ||
                         box.max.y - box.min.y > FEW_TILES * view->tile.y);
}

/* The side of a box that faces along an axis, as a box with no thickness. */
static inline aabb side_of(aabb box, vec direction) {
    return (aabb){
        {direction.x > 0 ? box.max.x : box.min.x, direction.y > 0 ? box.max.y : box.min.y},
        {direction.x < 0 ? box.min.x : box.max.x, direction.y < 0 ? box.min.y : box.max.y}};
}

/* Visits the colliders of the map and the solids along a box's path. */
void grzi_mover_traverse(box_mover *mover, aabb box, vec by, collider_visitor *visit,
                         void *context);

/* The same, in the same order, but it may leave out those that the box overlaps already, and visit
 * the outside of the map twice. */
void grzi_mover_traverse_ahead(box_mover *mover, aabb box, vec by, collider_visitor *visit,
                               void *context);

/* The first collider that a moving box hits. A tip counts as a slope if it is only a joint, and
 * otherwise as flat. */
mover_stop grzi_mover_cast(box_mover *mover, aabb box, vec by);

static inline bool mover_is_blocked(box_mover *mover, aabb box, vec by) {
    return grzi_mover_cast(mover, box, by).contact.face != FACE_NONE;
}

/* How far a box must go in a direction to be past all that it overlaps now; 0 if it is free. */
grz_fixed grzi_mover_depth(box_mover *mover, aabb box, vec direction);

static inline bool mover_fits(box_mover *mover, aabb box) {
    return grzi_mover_depth(mover, box, (vec){0, -1}) == 0;
}

/* Whether the body, which is free, would be in nothing that it may not enter once shifted. */
bool grzi_mover_fits_after(box_mover *mover, vec by);

#endif
