/* The early-out of a batch's slide. Most of a crowd is in the open, and most of the rest is against
 * whole tiles. Those get the engine's answer without it, and the others are left pending. */
#ifndef GRAZE_SRC_SLIDE_CROWD_H
#define GRAZE_SRC_SLIDE_CROWD_H

#include "slide/scene.h"
#include "slide/whole_tiles.h"

typedef struct crowd_block {
    /* The caller fills in these three. */
    int32_t count;
    item_block items, moves;

    grz_fixed end_x[BLOCK_ITEMS], end_y[BLOCK_ITEMS];
    uint8_t outcomes[BLOCK_ITEMS];
    uint32_t pending[BLOCK_ITEMS / 32]; /* a bit for each body that has no end yet */

    /* Private. */
    grz_batch_kind kind;
    grz_fixed margin;  /* a walker is not in the open with a floor this near */
    int32_t main_map;  /* the index of the first map that the early-out can read, or -1 */
    move_setup setup;  /* of that map */
    early_out_map map; /* likewise */
    whole_tiles tiles;
    grz_fixed left[BLOCK_ITEMS], top[BLOCK_ITEMS], width[BLOCK_ITEMS], height[BLOCK_ITEMS];
    body_block boxes; /* those bounds */
} crowd_block;

/* Checks the scene's obstacles. `footing` is the most that any body's may be. */
grz_status grzi_crowd_open(crowd_block *crowd, const slide_scene *scene, grz_batch_kind kind,
                           grz_fixed footing);

void grzi_crowd_early_out(crowd_block *crowd, const slide_scene *scene);

#endif
