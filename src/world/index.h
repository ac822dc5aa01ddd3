/* The index that steps and queries search: a hierarchical spatial hash with a linked list for each
 * bucket, which is updated as each body moves.
 *
 * Bodies with the same layers and layer_mask are a group, and each group has cells of its own. A
 * search for walls therefore reads no bullets, and groups that exclude each other are never paired.
 * A group's bodies are on shelves by size, and each shelf has cells to suit.
 *
 * It is a loose grid. A body is in one cell alone: the one that holds its top-left corner. Most
 * moves therefore change nothing here, and a search looks up and to the left by the size of the
 * shelf's largest body.
 *
 * The order of the lists and the numbers of the groups depend on the world's past, which a snapshot
 * does not hold, so no result may depend on them. */
#ifndef GRAZE_SRC_WORLD_INDEX_H
#define GRAZE_SRC_WORLD_INDEX_H

#include "world/state.h"

typedef struct body_filter {
    uint32_t layer_mask; /* a body with parts may pass though none of them is on these layers */
    grz_body ignore;
} body_filter;

typedef struct world_search {
    aabb box;
    vec by; /* the box moves this far */
    body_filter filter;
    void (*visit)(void *context, const grz_world *world, int32_t slot);
    void *context;

    /* The rest are optional. */
    const grz_shape *shape; /* what the box bounds; a long one then costs by its own area */
    grz_fixed margin;       /* around them; at most MAX_EXTENT if there is a shape or a move */
    const aabb *region;     /* only bodies that touch this are wanted */
    uint32_t skipped_groups;
    /* A time of the move, which the visitor may lower. Bodies that could only be hit later are left
     * out, and the rest come roughly in the order of their times. */
    const int32_t *until;
} world_search;

/* Cells are 64 px on the first level, and four times as wide on each next one. */
enum { FINEST_SHIFT = FIXED_BITS + 6, SHIFT_PER_LEVEL = 2 };

static inline int32_t level_shift(int32_t level) {
    return FINEST_SHIFT + SHIFT_PER_LEVEL * level;
}

/* The first level whose cells are as large as these bounds, or the last. */
static inline uint8_t index_level(aabb bounds) {
    const grz_fixed size = max32(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
    uint8_t level = 0;
    while (level < LEVEL_COUNT - 1 && size > 1 << level_shift(level)) {
        level++;
    }
    return level;
}

/* Rows are scattered by Fibonacci hashing. Neighbours in a row get neighbouring buckets, so that a
 * search reads few cache lines. */
static inline int32_t *index_bucket(const world_arrays *arrays, int32_t group, int32_t level,
                                    vec cell) {
    const uint32_t shelf = (uint32_t)(group * LEVEL_COUNT + level);
    const uint32_t row = (uint32_t)cell.y * 0x9e3779b1U + shelf * 0x6a09e667U;
    const int32_t spare_bits = 32 - arrays->bucket_bits;
    return &arrays->buckets[(row + ((uint32_t)cell.x << spare_bits)) >> spare_bits];
}

static inline int32_t *bucket_of_body(const world_arrays *arrays, int32_t slot) {
    const world_body *body = &arrays->bodies[slot];
    const vec corner = arrays->bounds[slot].min;
    const int32_t shift = level_shift(body->level);
    return index_bucket(arrays, body->group, body->level,
                        (vec){corner.x >> shift, corner.y >> shift});
}

/* Whether two points are in one cell on every level. */
static inline bool same_index_cell(vec a, vec b) {
    const int32_t differing_bits = (a.x ^ b.x) | (a.y ^ b.y);
    return differing_bits >> FINEST_SHIFT == 0;
}

static inline aabb index_cell_box(int32_t level, vec cell) {
    const int32_t size = 1 << level_shift(level);
    const vec corner = {cell.x * size, cell.y * size};
    return (aabb){corner, {corner.x + size - 1, corner.y + size - 1}};
}

/* A point as one word, so that one subtraction compares both of its axes. The halves are biased to
 * be unsigned, so the low one borrows from the high only if its own difference is negative. */
#define BOTH_SIGNS UINT64_C(0x8000000080000000)

static inline uint64_t biased_word(vec point) {
    return vec_word(point) ^ BOTH_SIGNS;
}

/* The bounds that a search takes from a list, as limits on the biased words of their corners. */
typedef struct bounds_window {
    uint64_t least_min, most_min, least_max;
} bounds_window;

/* Those that touch a box, and have their top-left corners in `corners`. */
static inline bounds_window bounds_window_of(aabb box, aabb corners) {
    const vec most_min = {min32(corners.max.x, box.max.x), min32(corners.max.y, box.max.y)};
    return (bounds_window){biased_word(corners.min), biased_word(most_min), biased_word(box.min)};
}

/* The answer cannot be predicted, so the test has no branch. */
static inline bool window_takes(const bounds_window *window, const aabb *bounds) {
    const uint64_t min = biased_word(bounds->min);
    const uint64_t max = biased_word(bounds->max);
    return !(((min - window->least_min) | (window->most_min - min) | (max - window->least_max)) &
             BOTH_SIGNS);
}

static inline void link_slot(slot_link *links, int32_t *first, int32_t slot) {
    links[slot] = (slot_link){*first, NO_SLOT};
    links[*first].previous = slot;
    *first = slot;
}

static inline void unlink_slot(slot_link *links, int32_t *first, int32_t slot) {
    const slot_link link = links[slot];
    *first = *first == slot ? link.next : *first;
    links[link.previous].next = link.next;
    links[link.next].previous = link.previous;
}

/* Empties the buckets. */
void grzi_index_clear(world_arrays *arrays);

/* Gives a body that is awake its group and its level. */
void grzi_index_add(grz_world *world, int32_t slot, collision_filter filter);

/* Puts a body in EMPTY_GROUP. */
void grzi_index_remove(grz_world *world, int32_t slot);

/* search.c: visits each body whose bounds the moving box touches, and a few more, once and in no
 * fixed order. It leaves out those that can touch nothing: the empty and the disabled. */
void grzi_index_search(const grz_world *world, const world_search *search);

#endif
