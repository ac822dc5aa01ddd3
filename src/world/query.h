/* A world as a compound. */
#ifndef GRAZE_SRC_WORLD_QUERY_H
#define GRAZE_SRC_WORLD_QUERY_H

#include "geometry/compound.h"
#include "world/index.h"

static inline body_filter filter_of_query(const grz_world_query *query) {
    return (body_filter){query && query->layers ? query->layers : UINT32_MAX,
                         query ? query->ignore : GRZ_NO_BODY};
}

/* The bodies that pass a filter, as they lie now, and the tiles. */
typedef struct world_obstacles {
    const grz_world *world;
    body_filter filter;
    tile_view *view; /* NULL to leave the map out */
    bool blocking;   /* as in grz_world_query */
    bool skip_one_way;
    /* Visit the bodies by slot, for a cast whose ties must not depend on the index. */
    bool in_order;
} world_obstacles;

/* It borrows `obstacles`. A child's index is its body's slot. */
compound grzi_world_compound(const world_obstacles *obstacles);

#endif
