/* Rewinding, done as rollback is: restore a snapshot, and play the logged input forward from it.
 * That works because Graze gives the same answers every time and keeps no state of its own. */
#ifndef SHMUP_HISTORY_H
#define SHMUP_HISTORY_H

#include "world.h"

/* Steps the world, and remembers how. A world at tick 0 starts a new history. */
void history_step(world *w, input in, findings *found);

/* Goes back by this many ticks, or as far as the history reaches: about six seconds. */
void history_rewind(world *w, int32_t ticks, findings *found);

#endif
