/* A body in the middle of a move, and the questions that it asks of the level about it. */
#ifndef GRAZE_SRC_WALKER_H
#define GRAZE_SRC_WALKER_H

#include "tiles/move.h"
#include "tiles/scan.h"

typedef struct walker {
    move_setup setup;
    aabb body;
    uint32_t blocked;
    int32_t touch_count;
    /* Moving solids take their turns in order. Those below this index have arrived and are in the
     * way; the rest are not yet anywhere. Before any of that, `rewound` puts all at their start. */
    int32_t solids_arrived;
    bool rewound;
} walker;

/* The first thing in a body's way. */
typedef struct walk_stop {
    part_contact contact; /* FACE_NONE if the way is clear */
    level_part part;
} walk_stop;

/* The vector of length 1 along the x or the y of a move. */
static inline vec way_x(vec by) {
    return (vec){sign64(by.x), 0};
}

static inline vec way_y(vec by) {
    return (vec){0, sign64(by.y)};
}

static inline vec way_times(vec way, grz_fixed length) {
    return (vec){way.x * length, way.y * length};
}

static inline uint32_t way_side(vec way) {
    return way.x < 0 ? GRZ_LEFT : way.x > 0 ? GRZ_RIGHT : way.y < 0 ? GRZ_UP : GRZ_DOWN;
}

static inline level_part solid_part(const solid_box *solid, int32_t index, bool rewound) {
    return (level_part){.box = rewound ? aabb_shift(solid->box, vec_negate(solid->by)) : solid->box,
                        .cell.kind = solid->one_way ? GRZ_TILE_ONE_WAY : GRZ_TILE_SOLID,
                        .source = index};
}

static inline solid_box walker_solid(const walker *w, int32_t index) {
    return w->setup.solids.get(w->setup.solids.items, index);
}

/* Whether a part can stop this body. */
static inline bool walker_heeds(const walker *w, const level_part *part) {
    return !part->shape && (kind_is_solid(part->cell.kind) ||
                            (part->cell.kind == GRZ_TILE_ONE_WAY && !w->setup.drop_through));
}

/* walker.c: questions. */

/* Visits the parts of the map and the solids along a box's way. */
void grzi_walker_scan(walker *w, aabb box, vec by, part_visitor *visit, void *job);

walk_stop grzi_walker_look(walker *w, aabb box, vec by);

/* How far a box must go one way to be past all that it overlaps now; 0 if it is free. */
grz_fixed grzi_walker_depth(walker *w, aabb box, vec way);

static inline bool walker_fits(walker *w, aabb box) {
    return grzi_walker_depth(w, box, (vec){0, -1}) == 0;
}

/* touch.c: the list of touches. These do nothing unless the caller asked for that list. */

/* Lists a part that the body, going one way, meets on the given face. */
void grzi_note_touch(walker *w, const level_part *part, part_face face, vec way);

/* Lists all that lay flush against one side of the body as it came along an axis from `start`. */
void grzi_note_flush(walker *w, aabb start, vec way);

/* Lists the triggers that the body overlaps at any time of a move. */
void grzi_note_triggers(walker *w, vec by);

/* travel.c: rules 2 to 5. */

/* Moves the body as far as it can go, and adds to `blocked`. */
void grzi_travel(walker *w, vec by);

/* As grzi_travel, with the options that are only for a body's own move. */
void grzi_travel_own(walker *w, vec by);

/* solids.c: carrying and pushing. */

/* Brings the moving solids from their start to their end. Returns false on a crush. */
bool grzi_run_solids(walker *w);

#endif
