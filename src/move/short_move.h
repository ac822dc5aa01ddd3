/* The short cut of Move. Most moves are short and among whole tiles, and those need no search. */
#ifndef GRAZE_SRC_MOVE_SHORT_MOVE_H
#define GRAZE_SRC_MOVE_SHORT_MOVE_H

#include "move/move.h"

typedef struct short_move {
    vec travel;
    uint32_t blocked;
    bool taken; /* if not, the move needs the search after all */
} short_move;

short_move grzi_short_move(const move_setup *setup, vec at, vec size, vec by);

#endif
