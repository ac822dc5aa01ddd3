/* A block of swept shots against a grid. */
#ifndef GRAZE_SRC_GRID_SHOTS_H
#define GRAZE_SRC_GRID_SHOTS_H

#include "batch/moves.h"
#include "batch/query.h"
#include "grid/sweep.h"

/* Shots where they start. One that is dead or bad, or has a bad move, has layers of 0. */
typedef struct shot_block {
    grid_block shots;
    grz_fixed dx[BLOCK_ITEMS], dy[BLOCK_ITEMS];
    int32_t times[BLOCK_ITEMS], slots[BLOCK_ITEMS]; /* of each one's first_hit */
} shot_block;

static inline first_hit hit_of_shot(const shot_block *block, int32_t i) {
    return (first_hit){block->times[i], block->slots[i]};
}

/* Reads up to a block of shots, none of which has hit anything yet. */
void grzi_read_shots(shot_block *out, const batch_view *view, const batch_moves *moves,
                     int32_t first, int32_t count);

/* Finds the item that each shot hits first. */
void grzi_grid_sweep_shots(shot_block *block, const grz_grid *grid, const batch_query *query);

/* Lists the shots that have hit an item, or with `all`, every living one. Returns how many. */
int32_t grzi_pending_shots(int32_t out[BLOCK_ITEMS], const shot_block *block, bool all);

/* A shot as a mover, which borrows `shape`. The margin is its graze distance. */
static inline motion shot_motion(grz_shape *shape, const shot_block *block, int32_t i,
                                 const batch_query *query) {
    const grz_fixed margin = graze_with(query, shape_at(shape, &block->shots.items, i));
    return (motion){.mover = shape, .by = {block->dx[i], block->dy[i]}, .margin = margin};
}

#endif
