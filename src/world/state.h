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

/* The index sorts bodies into groups by their layers, and each group into levels by size: see
 * index.h. When the other groups are all in use, a body of yet other layers goes in MIXED_GROUP.
 * One that can touch nothing is in EMPTY_GROUP, which is outside the index. */
enum { MIXED_GROUP = 31, GROUP_COUNT, EMPTY_GROUP = GROUP_COUNT, LEVEL_COUNT = 5 };

/* A body, but for the fields that steps and searches run through, which have their own arrays. */
typedef struct world_body {
    grz_body handle; /* kept after the body is removed, for its generation */
    uint64_t user;
    vec at;
    uint32_t layers, layer_mask;
    int32_t first_part; /* if it has parts, its hitbox is the box that bounds them */
    uint8_t part_count;
    bool alive, fast;
    bool solid : 1, one_way : 1, scenery : 1, disabled : 1;
    bool rotated : 1; /* `first_part` is then its hitbox as it was given, with its angles */

    /* What it has done since the last step, beside its travel: see tick.c. */
    bool carried : 1;     /* the solids that moved have had their effect on it */
    bool slid : 1;        /* it blocks, and has only slid, so it ran into nothing solid */
    uint8_t corner_count; /* of its path: see path.h */

    /* These follow from the above and the hitbox. */
    bool is_box;
    uint8_t level, group;

    /* A step looks only at the slots that are awake: see broad_phase.c. */
    bool awake;
    bool moves_quickly;    /* it is awake, and no move within its cell can pass a limit */
    uint8_t stale_records; /* how many of the slot's two records are out of date */
} world_body;

/* One of a body's parts, or a free place in the pool of them. */
typedef struct world_part {
    grz_shape shape;
    uint32_t layers, layer_mask; /* 0 for the body's */
    int32_t next;
    uint16_t angle, last_angle; /* of a rotated body: now, and at the last step */
} world_part;

/* Which parts of two bodies touch, a bit for each. */
typedef struct part_pair {
    uint32_t a, b;
} part_pair;

/* A slot's neighbours in a doubly linked list. */
typedef struct slot_link {
    int32_t next, previous;
} slot_link;

/* Who was in a slot at a step; zero for nobody. Events are told from this, so a body can change or
 * go while they are read, and its slot is free at once. */
typedef struct body_record {
    grz_body handle;
    uint64_t user;
    uint32_t layers;
    bool has_parts;
} body_record;

/* Two bodies that touch, as a number that orders them. The lower slot is in bits 32 to 63, and the
 * higher in bits 4 to 31. Bit 3 is KEY_CURRENT, which a step clears to make a key match no other.
 * Bits 0 to 2 are left for an event. */
typedef uint64_t pair_key;
#define END_KEY ((pair_key)INT64_MAX)
enum { END_KEYS = 2 };

/* A body and a tile that touch. They are ordered by slot, and then in reading order. */
typedef struct tile_pair {
    int32_t slot;
    uint32_t map_layers;
    grz_cell cell;
    uint32_t parts;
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
    uint32_t end_parts, swept_parts;
    impact hit;
} tile_touch;

/* The bodies of one group and one level. */
typedef struct index_shelf {
    int32_t first, count; /* of its list */
    vec reach;            /* none is wider or taller than this */
} index_shelf;

/* What decides who collides with whom. For a body, it covers those of its parts. */
typedef struct collision_filter {
    uint32_t layers, layer_mask;
    bool scenery;
} collision_filter;

typedef struct body_group {
    collision_filter filter; /* of each of its bodies; in MIXED_GROUP, it covers them all */
    int32_t count, awake_count;
    int32_t blocker_count;
    grz_fixed blocker_reach; /* none of those has been further from its bounds in this tick */
    uint32_t levels;         /* a bit for each shelf that is in use */
    index_shelf shelves[LEVEL_COUNT];
} body_group;

/* Which of the two sets of records and touches. */
enum { LAST_STEP, STEP_BEFORE };

/* A smaller world has no use for a grid, and no memory for one. */
enum { MIN_GRID_BODIES = 256 };

/* How much a world has room for, or needs. */
typedef struct world_room {
    int32_t bodies, pairs, parts;
} world_room;

/* The arrays, which lie in one block. */
typedef struct world_arrays {
    world_room room;
    int32_t bucket_bits;

    world_body *bodies;
    grz_shape *hitboxes;
    world_part *parts;
    aabb *bounds;
    vec *travels;     /* how far each has come since the last step */
    uint32_t *taken;  /* a bit for each slot that holds a body, or is worn out */
    uint32_t *on_map; /* a bit for each body that can have events with tiles */
    int32_t *awake;   /* the slots that are awake, in any order */
    int32_t *buckets;
    /* Each has a spare at NO_SLOT, so that a list's ends need no test. */
    slot_link *bucket_links, *shelf_links;

    body_record *records[2];
    touch_list touches[2];
    part_pair *pair_parts; /* for each pair of the last step in which a body has parts */
    swept_event *swept_events;
    event_code *other_events;

    /* Scratch, which no call leaves anything in. */
    int32_t *numbers; /* NUMBERS_PER_BODY for each body */
    void *grid;       /* GRZ_GRID_BYTES(room.bodies), or nothing below MIN_GRID_BODIES */
    grz_pair *pairs;
    pair_key *spare_keys;
    grz_cell *cells;
    tile_touch *tiles;
} world_arrays;

enum { NUMBERS_PER_BODY = 5 };

typedef struct world_block {
    void *memory;
    size_t bytes;
} world_block;

/* How many bodies there are of each sort. */
typedef struct body_counts {
    int32_t solid;         /* or one-way */
    int32_t fast, not_box; /* of those in the index */
} body_counts;

/* The places that parts take in their array. The free ones are a list. */
typedef struct part_pool {
    int32_t used, ever_used, first_free;
} part_pool;

/* The game's list of masks, and a hash table from a mask to its place there: see masks.c. */
typedef struct mask_list {
    const grz_mask *const *masks;
    int32_t count;
    int32_t *table; /* in `block` */
    uint32_t table_size;
    world_block block;
} mask_list;

enum { TABLE_ENTRIES_PER_MASK = 2 };

/* With an entry to spare, to align the table. */
static inline size_t mask_table_bytes(int32_t count) {
    return (TABLE_ENTRIES_PER_MASK * (size_t)count + 1) * sizeof(int32_t);
}

struct grz_world {
    world_arrays arrays;
    int32_t slot_count;  /* of those that have ever held a body */
    int32_t search_from; /* no word of `taken` before this one has a free slot */
    int32_t awake_count;
    int32_t swept_count, other_count;
    int32_t plain_count; /* so many of the other events come before any that may name a tile or a
                            part */
    body_counts counts;
    part_pool pool;
    bool omit_stay;
    bool tick_marked;   /* some body has marks that the next step clears: see tick.c */
    bool records_stale; /* some slot has stale_records */
    bool records_kept;  /* by the last step, so they stand for those of the step before too */

    const grz_tilemap *map;
    uint32_t map_layers;
    mask_list masks;

    grz_allocator allocator; /* zero for a fixed block */
    world_block own_block, array_block;

    uint32_t groups_used; /* a bit for each that has a body */
    body_group groups[GROUP_COUNT];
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

static inline body_record record_of(const world_body *body) {
    return body->alive ? (body_record){body->handle, body->user, body->layers, body->part_count > 0}
                       : (body_record){.handle = GRZ_NO_BODY};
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

/* The words in a bitmap of slots, with one to spare. */
static inline size_t bitmap_words(int32_t slots) {
    return (size_t)slots / 32 + 1;
}

static inline void set_slot_bit(uint32_t *bitmap, int32_t slot, bool value) {
    const uint32_t bit = UINT32_C(1) << slot % 32;
    bitmap[slot / 32] = value ? bitmap[slot / 32] | bit : bitmap[slot / 32] & ~bit;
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

static inline bool body_blocks(const world_body *body) {
    return body->solid || body->one_way;
}

static inline bool filters_collide(collision_filter a, collision_filter b) {
    return (a.layers & b.layer_mask) && (b.layers & a.layer_mask) && !(a.scenery && b.scenery);
}

/* Has the next step look at a slot. */
static inline void wake_slot(grz_world *world, int32_t slot) {
    world_body *body = &world->arrays.bodies[slot];
    if (!body->awake) {
        body->awake = true;
        world->arrays.awake[world->awake_count++] = slot;
        if (body->group != EMPTY_GROUP) {
            world->groups[body->group].awake_count++;
        }
    }
}

static inline grz_pair ordered_pair(int32_t a, int32_t b) {
    return (grz_pair){min32(a, b), max32(a, b)};
}

static inline bool pair_is_asleep(const world_arrays *arrays, grz_pair pair) {
    return !arrays->bodies[pair.a].awake && !arrays->bodies[pair.b].awake;
}

/* A vector's length on its longer axis. */
static inline grz_fixed major_length(vec value) {
    return (grz_fixed)max64(abs64(value.x), abs64(value.y));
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

static inline void add_swept_event(grz_world *world, const impact *hit, event_code code) {
    DEBUG_ASSERT(world->swept_count < world->arrays.room.pairs);
    world->arrays.swept_events[world->swept_count++] = (swept_event){*hit, code};
}

/* Whether bodies that the broad phase pairs are sure to touch, so that no narrow phase is needed.
 */
static inline bool bounds_decide(const grz_world *world) {
    return world->counts.fast == 0 && world->counts.not_box == 0;
}

static inline bool same_cell(const grz_cell *a, const grz_cell *b) {
    return a->column == b->column && a->row == b->row;
}

static inline bool cell_before(const grz_cell *a, const grz_cell *b) {
    return a->row != b->row ? a->row < b->row : a->column < b->column;
}

static inline bool tile_pair_before(const tile_pair *a, const tile_pair *b) {
    return a->slot != b->slot ? a->slot < b->slot : cell_before(&a->cell, &b->cell);
}

/* memory.c: makes room, or changes nothing. Scratch is lost, and the arrays may move. */
grz_status grzi_world_reserve(grz_world *world, world_room needed);

/* memory.c: trades a block for a larger one, without its contents, if the allocator has one. */
void grzi_world_enlarge(grz_world *world, world_block *block, size_t bytes);

/* body.c: whether a checked hitbox may lie at a position. */
grz_status grzi_world_check_place(const grz_shape *hitbox, vec at);

/* body.c: whether a body may have this checked hitbox, where it is and where it was. */
grz_status grzi_world_check_hitbox(const grz_world *world, int32_t slot, const grz_shape *hitbox);

/* body.c: how many slots the world needs if it is to add `count` bodies. */
int32_t grzi_world_slots_needed(const grz_world *world, int32_t count);

/* body.c: fills in what follows from a slot's fields, then counts, indexes and wakes its body. */
void grzi_world_attach(grz_world *world, int32_t slot);

/* body.c: undoes that, ahead of a change. */
void grzi_world_detach(grz_world *world, int32_t slot);

/* move.c: grz_world_move_by, in units. */
grz_status grzi_world_shift(grz_world *world, int32_t slot, vec by);

/* masks.c: a mask's first place in the world's list, or -1. */
int32_t grzi_world_mask_place(const grz_world *world, const grz_mask *mask);

/* broad_phase.c: fills `pairs` with the bodies that may touch, each pair's lower slot first.
 * Returns how many there are, which may be more than there is room for, or an error. With `exact`,
 * it is slower, and takes only those that meet. */
int32_t grzi_world_find_pairs(grz_world *world, bool exact);

/* crowds.c: begins that list with the pairs among some groups, and returns as the above does.
 * `partners` has a bit for each group that a group collides with. With `pool`, or if MIXED_GROUP is
 * among them, bodies that ignore each other can share a grid. If too many of those are close, the
 * answer is TOO_MIXED. */
enum { TOO_MIXED = INT32_MIN };
int32_t grzi_world_pair_crowds(const grz_world *world, uint32_t groups, const uint32_t *partners,
                               bool pool);

/* sort.c: makes the first `count` of `pairs` the last step's list of pairs, in order. */
void grzi_world_sort_pairs(grz_world *world, int32_t count);

/* narrow_phase.c: whether two bodies overlap now or, if one is fast, hit since the last step. */
bool grzi_world_pair_meets(const grz_world *world, grz_pair pair);

/* narrow_phase.c: takes the pairs that do not touch out of the sorted list, and adds the swept
 * events. */
void grzi_world_test_pairs(grz_world *world);

/* tiles.c: sets a slot's bit of `on_map`. */
void grzi_world_mark_on_map(grz_world *world, int32_t slot);

/* tiles.c: fills `tiles` in order, as far as `capacity`, and returns as the above does. */
int32_t grzi_world_find_tiles(grz_world *world, int32_t capacity);

#ifdef GRZ_DEBUG
/* validate.c: asserts that the arrays agree with each other. */
void grzi_world_validate(const grz_world *world);
#endif

#endif
