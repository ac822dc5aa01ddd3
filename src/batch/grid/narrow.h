/* The narrow phase. A search gathers candidates with no branch on what it finds; each time their
 * buffer fills, they get the exact test together and the survivors are reported. */
#ifndef GRAZE_SRC_GRID_NARROW_H
#define GRAZE_SRC_GRID_NARROW_H

#include "base/ranking.h"
#include "batch/grid/grid.h"
#include "batch/query.h"
#include "simd/simd.h"

enum { CANDIDATE_ROOM = 2 * RUN_LENGTH };

typedef struct grid_search {
    const grz_grid *grid;
    batch_query query;

    /* What is asked about: one shape, with a ranking for its hits... */
    const grz_shape *shape;
    ranking hits;

    /* ...or probes, which are the grid's own items or a run of another batch. */
    const item_columns *probes;
    int32_t first_probe; /* the index of the run's first item */
    bool exact;          /* the candidates are known to hit */
    grz_pair *pairs;
    int32_t capacity;
    int64_t total;

    int32_t slots[CANDIDATE_ROOM + MAX_LANES];
    int32_t probed[CANDIDATE_ROOM + MAX_LANES]; /* each candidate's probe */
} grid_search;

/* Tests and reports the first `count` candidates. */
void grzi_grid_settle(grid_search *search, int32_t count);

/* Between boxes, with no graze, a search by bounds can be the exact test. */
static inline bool bounds_decide(const grid_search *search) {
    return search->grid->items.kind == GRZ_BOXES && search->probes->kind == GRZ_BOXES &&
           search->query.graze == 0;
}

/* What to grow a probe's bounds by. Boxes must share area, so theirs shrink by a unit. */
static inline grz_fixed probe_margin(const grid_search *search) {
    return bounds_decide(search) ? -1 : search->query.graze;
}

#endif
