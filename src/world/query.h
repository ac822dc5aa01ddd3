/* A world as a compound. */
#ifndef GRAZE_SRC_WORLD_QUERY_H
#define GRAZE_SRC_WORLD_QUERY_H

#include "geometry/compound.h"
#include "world/index.h"

/* The bodies that pass a filter, as they lie now, and the tiles. */
typedef struct world_obstacles {
    const grz_world *world;
    body_filter filter;
    tile_view *view; /* NULL to leave the map out */
    bool skip_one_way;
} world_obstacles;

/* It borrows `obstacles`. A child's index is its body's slot. */
compound grzi_world_compound(const world_obstacles *obstacles);

#endif
