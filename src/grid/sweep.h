/* The first of a grid's items that a mover hits. */
#ifndef GRAZE_SRC_GRID_SWEEP_H
#define GRAZE_SRC_GRID_SWEEP_H

#include "geometry/motion.h"
#include "grid/filter.h"

/* The earliest hit so far. Of those that tie, the one with the lowest index counts. */
typedef struct first_hit {
    int32_t time; /* past TIME_END if there is none */
    int32_t slot;
} first_hit;

static inline first_hit no_first_hit(void) {
    return (first_hit){TIME_END + 1, -1};
}

/* Which of two hits comes first is a toss-up, so nothing branches on it. */
static inline void keep_first_hit(first_hit *first, const grz_grid *grid, int32_t time,
                                  int32_t slot) {
    const int32_t wins_a_tie = grid->index[slot] < grid->index[max32(first->slot, 0)];
    const int32_t earlier = (time - first->time - wins_a_tie) >> 31;
    *first = (first_hit){min32(time, first->time), (int32_t)select_if(earlier, slot, first->slot)};
}

/* The bounds of as much of a path as can hold a hit that is reported at `time` or before. */
aabb grzi_bounds_until(const motion *move, int32_t time);

/* Sweeps a mover against the item in a slot, and keeps the hit if it comes first. */
void grzi_grid_sweep_slot(first_hit *first, const grz_grid *grid, const motion *move,
                          const item_filter *filter, int32_t slot);

/* Follows the path of a mover that is not empty only as far as its first hit. */
first_hit grzi_grid_first_hit(const grz_grid *grid, const motion *move, const item_filter *filter);

#endif
