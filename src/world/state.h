/* What a world is made of. */
#ifndef GRAZE_SRC_WORLD_STATE_H
#define GRAZE_SRC_WORLD_STATE_H

#include <graze/grid.h>
#include <graze/world.h>

#include "geometry/motion.h"
#include "pair/pair.h"
#include "tiles/traverse.h"

/* A handle is a generational index. From its top bits down it has a tag, a generation and a slot.
 *
 * The generation counts the bodies that the slot has held, from 1. A slot that has had its last
 * generation is never used again, so the count cannot wrap. A restore must set the counts back,
 * or a replay would give other handles; the tag, a hash of the body as it was added, keeps a
 * handle of the abandoned future from fitting a different body of the new one. */
enum {
    SLOT_BITS = 20,
    GENERATION_BITS = 28,
    TAG_BITS = 16,
    LAST_GENERATION = (1 << GENERATION_BITS) - 1,
    NO_SLOT = -1
};

/* A body's level is the power of two of its cell in the index. Its group is how the step sorts it:
 * one that ignores its own layers goes by the lowest of them, from 0 to 31. */
enum { FINEST_LEVEL = FIXED_BITS + 6, LEVEL_COUNT = 25 };
enum { MIXED_GROUP = 32, EMPTY_GROUP, GROUP_COUNT };

/* A body, but for the parts that steps and searches run through, which have arrays of their own. */
typedef struct world_body {
    grz_body handle; /* kept after the body is removed, for its generation */
    uint64_t user;
    vec at;
    uint32_t layers, layer_mask;
    bool alive, fast, solid;

    /* These follow from the above and the hitbox. */
    bool is_box;
    uint8_t level, group;
} world_body;

/* A body's neighbours in its bucket of the index. */
typedef struct bucket_link {
    int32_t next, previous;
} bucket_link;

/* Who was in a slot at a step; zero for nobody. Events are told from this, so a body can change or
 * go while they are read, and its slot is free at once. */
typedef struct body_record {
    grz_body handle;
    uint64_t user;
    uint32_t layers;
} body_record;

/* Two bodies that touch, as a number that orders them. The lower slot is in bits 32 to 63, and the
 * higher in bits 4 to 31. Bit 3 is KEY_CURRENT, which a step clears to make a key match no other.
 * Bits 0 to 2 are left for an event. */
typedef uint64_t pair_key;
enum { END_KEYS = 2 };

/* A body and a tile that touch. They are ordered by slot, and then in reading order. */
typedef struct tile_pair {
    int32_t slot;
    uint32_t map_layers;
    grz_cell cell;
} tile_pair;

/* All that touched at one step. */
typedef struct touch_list {
    pair_key *pairs; /* with room for END_KEYS more, to mark the end */
    tile_pair *tiles;
    int32_t pair_count, tile_count;
} touch_list;

/* An event is a pair_key with its kind in the low bits. For a tile it has EVENT_OF_TILE too and,
 * instead of a second slot, a place in a touch_list: for an exit, that of the step before. */
typedef uint64_t event_code;
enum { EVENT_KIND = 3, EVENT_OF_TILE = 4, KEY_CURRENT = 8, KEY_SLOT_SHIFT = 4 };

typedef struct swept_event {
    impact hit; /* its normal points toward the lower slot */
    event_code code;
} swept_event;

/* A tile that a body may touch in this step. */
typedef struct tile_touch {
    int32_t slot;
    grz_cell cell;
    bool at_end;   /* they overlap now */
    bool swept;    /* a sweep hit it, at `hit` */
    bool at_start; /* they overlapped before that sweep */
    impact hit;
} tile_touch;

typedef struct body_group {
    int32_t first, count;        /* in `members` */
    uint32_t layers, layer_mask; /* of all its bodies together */
} body_group;

/* Which of the two sets of records and touches. */
enum { LAST_STEP, STEP_BEFORE };

/* The arrays, which lie in one block. */
typedef struct world_arrays {
    int32_t body_capacity, pair_capacity;
    uint32_t bucket_mask;

    world_body *bodies;
    grz_shape *hitboxes;
    aabb *bounds;
    bucket_link *links; /* with a spare at NO_SLOT, so that a list's ends need no test */
    vec *travels;       /* how far each has come since the last step */
    uint32_t *taken;    /* a bit for each slot that holds a body, or is worn out */
    int32_t *buckets;
    int32_t *members; /* the slots of each group in turn */

    body_record *records[2];
    touch_list touches[2];
    swept_event *swept_events;
    event_code *other_events;

    /* Scratch, which no call leaves anything in. */
    grz_fixed *x, *y, *width, *height;
    int32_t *numbers; /* two for each body */
    void *grid;       /* GRZ_GRID_BYTES(body_capacity) */
    grz_pair *pairs, *spare_pairs;
    grz_cell *cells;
    tile_touch *tiles;
} world_arrays;

typedef struct world_block {
    void *memory;
    size_t bytes;
} world_block;

/* How many bodies there are of each sort. */
typedef struct body_counts {
    int32_t fast, solid;
    int32_t levels[LEVEL_COUNT];
    int32_t groups[GROUP_COUNT];
} body_counts;

struct grz_world {
    world_arrays arrays;
    int32_t slot_count;  /* of those that have ever held a body */
    int32_t search_from; /* no word of `taken` before this one has a free slot */
    int32_t swept_count, other_count;
    body_counts counts;
    body_group groups[GROUP_COUNT];
    bool grid_decides; /* every pair that the grid finds among these groups touches */

    /* While bodies only move, a step can keep the groups and the records that it has. */
    bool groups_current, records_current;
    bool records_kept; /* by the last step, so they stand for those of the step before too */

    const grz_tilemap *map;
    uint32_t map_layers;
    const grz_mask *const *masks;
    int32_t mask_count;

    grz_allocator allocator; /* zero for a fixed block */
    world_block own_block, array_block;
};

static inline int32_t handle_slot(grz_body handle) {
    return (int32_t)(handle & (GRZ_MAX_BODIES - 1));
}

static inline int32_t handle_generation(grz_body handle) {
    return (int32_t)(handle >> SLOT_BITS & LAST_GENERATION);
}

/* A multiplicative hash. Changing either argument alone always changes the result. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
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

static inline size_t taken_words(int32_t slots) {
    return (size_t)slots / 32 + 1;
}

static inline bool bounds_in_range(aabb box) {
    return min32(box.min.x, box.min.y) >= -MAX_POSITION &&
           max32(box.max.x, box.max.y) <= MAX_POSITION;
}

static inline aabb hitbox_bounds(const grz_shape *hitbox, vec at) {
    return hitbox->kind == GRZ_NOTHING ? (aabb){at, at} : aabb_shift(shape_bounds(hitbox), at);
}

static inline bool layers_collide(const world_body *a, const world_body *b) {
    return ((a->layers & b->layer_mask) != 0) & ((b->layers & a->layer_mask) != 0);
}

/* Where a body was at the last step. */
static inline vec body_start(const grz_world *world, int32_t slot) {
    return vec_sub(world->arrays.bodies[slot].at, world->arrays.travels[slot]);
}

static inline bool body_collides_with_map(const grz_world *world, const world_body *body) {
    return world->map && (body->layer_mask & world->map_layers);
}

static inline pair_key pair_key_of(grz_pair slots) {
    return join_halves((uint32_t)slots.a, (uint32_t)slots.b << KEY_SLOT_SHIFT | KEY_CURRENT);
}

static inline grz_pair pair_key_slots(pair_key key) {
    return (grz_pair){(int32_t)(key >> 32), (int32_t)((uint32_t)key >> KEY_SLOT_SHIFT)};
}

static inline bool cell_before(const grz_cell *a, const grz_cell *b) {
    return a->row != b->row ? a->row < b->row : a->column < b->column;
}

static inline bool tile_pair_before(const tile_pair *a, const tile_pair *b) {
    return a->slot != b->slot ? a->slot < b->slot : cell_before(&a->cell, &b->cell);
}

/* memory.c: makes room, or changes nothing. Scratch is lost, and the arrays may move. */
grz_status grzi_world_reserve(grz_world *world, int32_t bodies, int32_t pairs);

/* body.c: whether a checked hitbox may lie at a position. */
grz_status grzi_world_check_place(const grz_shape *hitbox, vec at);

/* body.c: a body's shape with its (0, 0) at `at`. */
void grzi_world_shape(grz_shape *out, const grz_world *world, int32_t slot, vec at);

/* body.c: fills in what follows from a living body's fields, then counts and indexes it. */
void grzi_world_attach(grz_world *world, int32_t slot);

/* move.c: grz_world_move_by, in units. */
grz_status grzi_world_shift(grz_world *world, int32_t slot, vec by);

/* broad_phase.c: fills `pairs` with the bodies that may touch, each pair's lower slot first.
 * Returns how many there are, which may be more than there is room for, or an error. */
int32_t grzi_world_find_pairs(grz_world *world);

/* tiles.c: fills `tiles` in order, as far as `capacity`, and returns as the above does. */
int32_t grzi_world_find_tiles(grz_world *world, int32_t capacity);

#ifdef GRZ_DEBUG
/* validate.c: asserts that the arrays agree with each other. */
void grzi_world_validate(const grz_world *world);
#endif

#endif
