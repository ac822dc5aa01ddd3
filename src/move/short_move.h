/* The short-move fast path. Most moves are short and among whole tiles, and those need no cast. */
#ifndef GRAZE_SRC_MOVE_SHORT_MOVE_H
#define GRAZE_SRC_MOVE_SHORT_MOVE_H

#include "move/setup.h"

typedef struct short_move {
    vec travel;
    uint32_t blocked;
    bool taken; /* if not, the move needs the general path */
} short_move;

short_move grzi_short_move(const move_setup *setup, vec at, vec size, vec by);

#endif
