/* The index that queries use: a hashed grid of several levels, kept up as bodies move.
 *
 * A body is in one cell alone: the one that holds its top-left corner, on the finest level whose
 * cells are larger than it is. Most moves therefore change nothing here. */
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

static inline bool same_index_cell(vec a, vec b, int32_t level) {
    return ((a.x ^ b.x) | (a.y ^ b.y)) >> level == 0;
}

void grzi_index_clear(world_arrays *arrays);
void grzi_index_link(world_arrays *arrays, int32_t slot);
void grzi_index_unlink(world_arrays *arrays, int32_t slot);

/* Visits each body whose bounds the moving box touches, and a few more, once and in no fixed
 * order. */
void grzi_index_search(const grz_world *world, const world_search *search);

#endif
