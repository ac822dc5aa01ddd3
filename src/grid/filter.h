/* Which items a grz_grid_query asks about. */
#ifndef GRAZE_SRC_GRID_FILTER_H
#define GRAZE_SRC_GRID_FILTER_H

#include "grid/grid.h"

typedef struct item_filter {
    uint32_t layers; /* never 0 */
    const int32_t *ignore;
    int32_t ignore_count;
    grz_stats *stats;
    bool grazes_hit; /* a sweep stops at each item's own graze distance */
} item_filter;

/* Checks a caller's options, which may be NULL. */
static inline grz_status read_item_filter(item_filter *out, const grz_grid_query *query) {
    *out = query ? (item_filter){query->layers, query->ignore, query->ignore_count, query->stats,
                                 false}
                 : (item_filter){0};
    out->layers = out->layers ? out->layers : UINT32_MAX;
    return check_buffer(out->ignore, out->ignore_count);
}

/* Whether a slot is to get the exact test. If so, it is counted. */
static inline bool admit_slot(const item_filter *filter, const grz_grid *grid, int32_t slot) {
    bool wanted = layers_at(&grid->items, slot) & filter->layers;
    for (int32_t i = 0; wanted && i < filter->ignore_count; i++) {
        wanted = filter->ignore[i] != grid->index[slot];
    }
    if (filter->stats) {
        filter->stats->candidates += wanted;
    }
    return wanted;
}

#endif
