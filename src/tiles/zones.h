/* The short cut of Move. Most moves are short and among whole tiles, and those need no search. */
#ifndef GRAZE_SRC_ZONES_H
#define GRAZE_SRC_ZONES_H

#include "tiles/move.h"

typedef struct short_cut {
    vec travel;
    uint32_t blocked;
    bool taken; /* if not, the move needs the search after all */
} short_cut;

short_cut grzi_move_by_zones(const move_setup *setup, vec at, vec size, vec by);

#endif
