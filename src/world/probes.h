/* Many searches of the index at once, each for the bodies that touch a small box.
 *
 * To follow one bucket's list is to wait for each link in turn, and then to mispredict its end. So
 * a batch takes one step along each of its lists in every round. The loads of a round do not wait
 * for each other, and nothing in it branches. */
#ifndef GRAZE_SRC_WORLD_PROBES_H
#define GRAZE_SRC_WORLD_PROBES_H

#include "world/index.h"

enum { BATCH_PROBES = 128 };

/* A search of one cell, on behalf of the body in `owner`. */
typedef struct cell_probe {
    bounds_window window;
    int32_t owner;
    uint8_t group, level;
} cell_probe;

/* A body in the list that a probe follows. */
typedef struct probed_slot {
    int32_t probe, slot;
} probed_slot;

typedef struct probe_batch {
    const grz_world *world;
    void (*visit)(void *context, int32_t owner, int32_t slot);
    void *context;

    int32_t count; /* 0 at the start */
    cell_probe probes[BATCH_PROBES];
    probed_slot cursors[BATCH_PROBES];
} probe_batch;

/* Has the batch visit, now or later, each body of a group whose bounds touch a box. */
void grzi_probes_add(probe_batch *batch, int32_t owner, int32_t group, aabb box);

/* Makes the visits that are still to come. */
void grzi_probes_flush(probe_batch *batch);

#endif
