/* A query's options once they have been checked, and the exact test of one item. */
#ifndef GRAZE_SRC_BATCH_QUERY_H
#define GRAZE_SRC_BATCH_QUERY_H

#include <graze/batch.h>

#include "pair/pair.h"
#include "pair/sweep.h"

typedef struct batch_query {
    grz_fixed graze;    /* 0 if grazes are not asked for */
    uint32_t layers;    /* never 0 */
    int32_t first, end; /* the slice: from `first` up to, but not including, `end` */
    bool item_graze;
    grz_stats *stats;
} batch_query;

/* Checks a caller's options, which may be NULL, and takes their slice of `count` things. */
static inline grz_status read_query(batch_query *out, const grz_query *query, int32_t count) {
    *out = (batch_query){0, UINT32_MAX, 0, count, false, NULL};
    if (!query) {
        return GRZ_OK;
    }
    if (query->slice != 0 || query->slice_count != 0) {
        if (query->slice < 0 || query->slice >= query->slice_count) {
            return GRZ_ERROR_OPTION;
        }
        out->first = (int32_t)((int64_t)count * query->slice / query->slice_count);
        out->end = (int32_t)((int64_t)count * (query->slice + 1) / query->slice_count);
    }
    out->layers = query->layers ? query->layers : UINT32_MAX;
    out->item_graze = query->item_graze;
    out->stats = query->stats;
    return read_size(&out->graze, query->graze, MAX_RADIUS);
}

/* The graze distance for items that have `own` of their own, as far as the exact tests go. */
static inline grz_fixed graze_with(const batch_query *query, grz_fixed own) {
    return query->item_graze ? min32(query->graze + own, MAX_RADIUS) : query->graze;
}

static inline void count_candidates(const batch_query *query, int64_t candidates) {
    if (query->stats) {
        query->stats->candidates += candidates;
    }
}

/* aabb_touch as one branch, not four that cannot be predicted: an OR is negative if any term is. */
static inline bool bounds_touch(aabb a, aabb b) {
    return ((b.max.x - a.min.x) | (a.max.x - b.min.x) | (b.max.y - a.min.y) |
            (a.max.y - b.min.y)) >= 0;
}

/* Whether an item hits or grazes a shape, and if so which. */
static inline bool hit_or_graze(const grz_shape *item, const grz_shape *shape, grz_fixed graze,
                                grz_hit_kind *kind) {
    if (graze > 0 && !grzi_within(item, shape, graze)) {
        return false;
    }
    *kind = grzi_overlap(item, shape) ? GRZ_HIT : GRZ_GRAZE;
    return graze > 0 || *kind == GRZ_HIT;
}

/* grzi_sweep_time for a mover of any kind. */
static inline bool time_of_hit(const motion *move, const grz_shape *obstacle, int32_t *time) {
    if (LIKELY(move->mover->kind != GRZ_MASK)) {
        return grzi_sweep_time(move, obstacle, time);
    }
    impact hit;
    const bool found = grzi_sweep(move, obstacle, &hit);
    *time = found ? hit.time : TIME_END;
    return found;
}

#endif
