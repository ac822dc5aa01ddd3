#include "history.h"

enum { SNAPSHOTS = 24, INTERVAL = 16, LOG_TICKS = SNAPSHOTS * INTERVAL };

static world snapshots[SNAPSHOTS];
static input inputs[LOG_TICKS];
static int32_t oldest; /* the tick of the oldest snapshot that has not been written over */

static world *snapshot_before(int32_t tick) {
    return &snapshots[tick / INTERVAL % SNAPSHOTS];
}

void history_step(world *w, input in, findings *found) {
    if (w->tick % INTERVAL == 0) {
        *snapshot_before(w->tick) = *w;
        oldest = w->tick ? clamp(w->tick - LOG_TICKS + INTERVAL, oldest, w->tick) : 0;
    }
    inputs[w->tick % LOG_TICKS] = in;
    world_step(w, in, found);
}

void history_rewind(world *w, int32_t ticks, findings *found) {
    if (w->tick == 0) { /* the history is still that of the game before */
        return;
    }
    const int32_t target = clamp(w->tick - ticks, oldest, w->tick);
    *w = *snapshot_before(target);
    found->killer = NULL;
    while (w->tick < target) {
        world_step(w, inputs[w->tick % LOG_TICKS], found);
    }
}
