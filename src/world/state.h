/* What a world is made of. */
#ifndef GRAZE_SRC_WORLD_STATE_H
#define GRAZE_SRC_WORLD_STATE_H

#include <graze/grid.h>
#include <graze/world.h>

#include "pair/pair.h"
#include "tiles/scan.h"

/* A handle is, from its top bits down, a mark, a generation and a slot.
 *
 * The generation counts the bodies that the slot has held, from 1. A slot that has had its last
 * generation is never used again, so the count cannot wrap. A restore must turn the counts back,
 * or a replay would give other handles; the mark, a hash of the body as it was added, keeps a
 * handle of the abandoned future from fitting a different body of the new one. */
enum {
    SLOT_BITS = 20,
    GENERATION_BITS = 28,
    MARK_BITS = 16,
    LAST_GENERATION = (1 << GENERATION_BITS) - 1,
    NO_SLOT = -1,
    TILE_SLOT = 1 << SLOT_BITS /* stands for a tile, and sorts after every body */
};

/* A body's level is the power of two of its cell in the index. Its group is how the step sorts it:
 * one that ignores its own layers goes by the lowest of them, from 0 to 31. */
enum { FINEST_LEVEL = FIXED_BITS + 5, LEVEL_COUNT = 25 };
enum { MIXED_GROUP = 32, EMPTY_GROUP, GROUP_COUNT };

/* All of a body but its hitbox, which a move and most steps have no need to read. */
typedef struct world_body {
    grz_body handle; /* kept after the body is removed, for its generation */
    uint64_t user;
    vec at, from; /* where it is, and where it was at the last step */
    uint32_t layers, layer_mask;
    bool alive, fast, solid;

    /* These follow from the above and the hitbox. */
    bool is_box;
    uint8_t level, group;
    aabb bounds;
    int32_t next, previous; /* in its bucket of the index */
} world_body;

typedef struct pair_side {
    grz_body handle;
    uint64_t user;
} pair_side;

/* Two things that touched at a step, the lower slot first. It holds all that their exit reports,
 * so a removed body's slot is free at once. */
typedef struct touching_pair {
    uint64_t slots; /* the lower in the top half, so that it orders touches */
    uint32_t low_layers, high_layers;
    pair_side low;
    union {
        pair_side body;
        grz_cell cell;
    } high;
} touching_pair;

/* An event is its kind in the low bits, under the place of its touch: for an exit in
 * `old_touches`, and otherwise in `touches`. */
typedef uint32_t event_code;
enum { EVENT_KIND_BITS = 2 };

typedef struct swept_event {
    impact hit; /* its normal points toward the lower slot */
    event_code code;
} swept_event;

/* A tile that a body touches in this step. */
typedef struct tile_touch {
    grz_cell cell;
    bool at_end;   /* they overlap now */
    bool swept;    /* a sweep met it, at `hit` */
    bool at_start; /* they overlapped before that sweep */
    impact hit;
} tile_touch;

/* The arrays, which lie in one block. */
typedef struct world_arrays {
    int32_t body_room, pair_room;
    uint32_t bucket_mask;

    world_body *bodies;
    grz_shape *hitboxes;
    uint32_t *taken; /* a bit for each slot that holds a body, or is worn out */
    int32_t *buckets;
    touching_pair *touches, *old_touches; /* each in order */
    swept_event *swept_events;
    event_code *other_events;

    /* Scratch, which no call leaves anything in. */
    grz_fixed *x, *y, *width, *height;
    int32_t *slots;
    int32_t *starts;
    void *grid; /* GRZ_GRID_BYTES(body_room) */
    grz_pair *pairs, *spare_pairs;
    grz_cell *cells;
    tile_touch *tiles;
} world_arrays;

typedef struct world_block {
    void *memory;
    size_t bytes;
} world_block;

/* How many bodies there are of each sort. */
typedef struct world_census {
    int32_t fast, solid;
    int32_t levels[LEVEL_COUNT];
    int32_t groups[GROUP_COUNT];
} world_census;

struct grz_world {
    world_arrays arrays;
    int32_t slot_count;  /* of those that have ever held a body */
    int32_t search_from; /* no word of `taken` before this one has a free slot */
    int32_t touch_count, old_touch_count;
    int32_t swept_count, other_count;
    world_census census;

    const grz_tilemap *map;
    uint32_t map_layers;
    const grz_mask *const *masks;
    int32_t mask_count;

    grz_allocator allocator; /* zero for a fixed block */
    world_block own_block, array_block;
};

static inline int32_t handle_slot(grz_body handle) {
    return (int32_t)(handle & (TILE_SLOT - 1));
}

static inline int32_t handle_generation(grz_body handle) {
    return (int32_t)(handle >> SLOT_BITS & LAST_GENERATION);
}

/* Changing either argument alone always changes the result. */
static inline uint64_t stir(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

static inline uint64_t join_halves(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

static inline uint64_t vec_word(vec value) {
    return join_halves((uint32_t)value.y, (uint32_t)value.x);
}

static inline grz_status check_handle(const grz_world *world, grz_body handle) {
    if (!world) {
        return GRZ_ERROR_NULL;
    }
    const int32_t slot = handle_slot(handle);
    const world_body *bodies = world->arrays.bodies;
    return slot < world->slot_count && bodies[slot].handle == handle && bodies[slot].alive
               ? GRZ_OK
               : GRZ_ERROR_STALE;
}

static inline bool bodies_meet(const world_body *a, const world_body *b) {
    return (a->layers & b->layer_mask) && (b->layers & a->layer_mask);
}

static inline vec body_travel(const world_body *body) {
    return vec_sub(body->at, body->from);
}

static inline bool body_meets_map(const grz_world *world, const world_body *body) {
    return world->map && (body->layer_mask & world->map_layers);
}

static inline bool touches_tile(const touching_pair *pair) {
    return (uint32_t)pair->slots == TILE_SLOT;
}

static inline bool cell_before(const grz_cell *a, const grz_cell *b) {
    return a->row != b->row ? a->row < b->row : a->column < b->column;
}

static inline bool touching_pair_before(const touching_pair *a, const touching_pair *b) {
    return a->slots != b->slots ? a->slots < b->slots
                                : touches_tile(a) && cell_before(&a->high.cell, &b->high.cell);
}

/* memory.c: makes room, or changes nothing. Scratch is lost, and the arrays may move. */
grz_status grzi_world_reserve(grz_world *world, int32_t bodies, int32_t pairs);

/* body.c: whether a usable hitbox may lie at a position. */
grz_status grzi_world_check_place(const grz_shape *hitbox, vec at);

/* body.c: a body's shape with its (0, 0) at `at`. */
void grzi_world_shape(grz_shape *out, const grz_world *world, int32_t slot, vec at);

/* body.c: fills in what follows from a living body's fields, then counts and indexes it. */
void grzi_world_enlist(grz_world *world, int32_t slot);

/* body.c: grz_world_move_by, in units. */
grz_status grzi_world_shift(grz_world *world, int32_t slot, vec by);

/* near.c: fills `pairs` with the bodies that may touch, each pair's lower slot first. Returns how
 * many there are, which may be more than there is room for, or an error. */
int32_t grzi_world_near_bodies(grz_world *world);

/* tiles.c: fills `tiles`, and adds to the `count` in `pairs` one for each, whose `b` is TILE_SLOT
 * plus its place in `tiles`. Returns as grzi_world_near_bodies does. */
int32_t grzi_world_near_tiles(grz_world *world, int32_t count);

#endif
