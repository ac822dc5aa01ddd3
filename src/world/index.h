/* The index that queries use: a hierarchical spatial hash with a linked list for each bucket, which
 * is updated as each body moves.
 *
 * It is a loose grid. A body is in one cell alone: the one that holds its top-left corner, on the
 * finest level whose cells are larger than it is. Most moves therefore change nothing here, and a
 * search looks one more cell up and to the left. */
#ifndef GRAZE_SRC_WORLD_INDEX_H
#define GRAZE_SRC_WORLD_INDEX_H

#include "world/state.h"

typedef struct body_filter {
    uint32_t layer_mask;
    grz_body ignore;
} body_filter;

typedef struct world_search {
    aabb box;
    vec by; /* the box moves this far */
    body_filter filter;
    void (*visit)(void *context, const grz_world *world, int32_t slot);
    void *context;
} world_search;

static inline uint8_t index_level(aabb bounds) {
    const grz_fixed size = max32(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
    return (uint8_t)max32(FINEST_LEVEL, bit_length((uint64_t)size));
}

/* Rows are scattered by Fibonacci hashing. Neighbours in a row get neighbouring buckets, so that a
 * search reads few cache lines. */
static inline int32_t *index_bucket(const world_arrays *arrays, int32_t level, vec cell) {
    const uint32_t row = ((uint32_t)cell.y * LEVEL_COUNT + (uint32_t)level) * 0x9e3779b1U >> 11;
    return &arrays->buckets[(row + (uint32_t)cell.x) & arrays->bucket_mask];
}

static inline vec index_cell(aabb bounds, int32_t level) {
    return (vec){bounds.min.x >> level, bounds.min.y >> level};
}

static inline int32_t *bucket_of_body(const world_arrays *arrays, int32_t slot) {
    const int32_t level = arrays->bodies[slot].level;
    return index_bucket(arrays, level, index_cell(arrays->bounds[slot], level));
}

static inline bool same_index_cell(vec a, vec b, int32_t level) {
    const int32_t differing_bits = (a.x ^ b.x) | (a.y ^ b.y);
    return differing_bits >> level == 0;
}

void grzi_index_clear(world_arrays *arrays);
void grzi_index_link(world_arrays *arrays, int32_t slot);
void grzi_index_unlink(world_arrays *arrays, int32_t slot);

/* Visits each body whose bounds the moving box touches, and a few more, once and in no fixed
 * order. */
void grzi_index_search(const grz_world *world, const world_search *search);

#endif
