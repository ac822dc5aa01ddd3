/* A world as the obstacle_source of one of its bodies. */
#ifndef GRAZE_SRC_WORLD_SURROUNDINGS_H
#define GRAZE_SRC_WORLD_SURROUNDINGS_H

#include "slide/obstacle.h"
#include "world/state.h"

typedef struct world_surroundings {
    const grz_world *world;
    const world_body *mover;
    obstacle_view map; /* if the world has one */
    bool with_sensors;
    bool *met_motion; /* is set when the source gives an obstacle that moves */
} world_surroundings;

/* It gives the map, and then the bodies by slot, since the order of the contacts follows that. It
 * borrows `surroundings`. */
obstacle_source grzi_world_source(const world_surroundings *surroundings);

#endif
