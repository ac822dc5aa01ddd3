/* Every collision of a tick, and what comes of it. Start reading here to see Graze at work. */
#ifndef SHMUP_COLLIDE_H
#define SHMUP_COLLIDE_H

#include "world.h"

enum { CELL_SIZE = 8 };

void collide(world *w, grz_fixed growth, findings *found);

/* The grid of the ship's shots, which lasts until the next call; or NULL. */
const grz_grid *grid_of_shots(const grz_batch *shots);

#endif
