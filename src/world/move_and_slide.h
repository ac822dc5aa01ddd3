/* Move and slide for a world's bodies. One slider can serve many of them in turn. */
#ifndef GRAZE_SRC_WORLD_MOVE_AND_SLIDE_H
#define GRAZE_SRC_WORLD_MOVE_AND_SLIDE_H

#include "slide/slide.h"
#include "world/surroundings.h"

typedef struct world_slider {
    grz_world *world;
    world_surroundings surroundings;
    bool met_motion;
    grz_slide_contact *contacts; /* NULL to list none */
    slider body;
} world_slider;

/* Checks the world's map and a caller's options, which may be NULL. */
grz_status grzi_world_slider_open(world_slider *out, grz_world *world,
                                  const grz_slide_options *options);

/* The convex shape that a body slides as, where it lies. */
grz_status grzi_world_sliding_shape(grz_shape *out, const grz_world *world, int32_t slot);

/* Moves a living body, or changes nothing. */
grz_status grzi_world_slider_move(world_slider *moving, int32_t slot, vec move);

#endif
