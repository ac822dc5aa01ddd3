/* The sweep layer: a mover of any kind against a shape, a compound, or several of them. Sweeps of
 * arrays, lasers, maps and worlds all come through here.
 *
 * A mask moves as its spans of solid pixels, each of them a box. */
#ifndef GRAZE_SRC_PAIR_SWEEP_H
#define GRAZE_SRC_PAIR_SWEEP_H

#include "base/top_k.h"
#include "geometry/compound.h"

/* Answers a child query for a shape of any kind. Each child gets `index` as its id. */
void grzi_shape_children(const grz_shape *shape, int32_t index, const child_query *query);

/* A shape of any kind as a compound, which borrows it. */
compound grzi_shape_compound(const grz_shape *shape);

typedef struct shape_array {
    const grz_shape *shapes;
    int32_t count;
} shape_array;

/* An array of shapes as a compound, which borrows it. */
compound grzi_array_compound(const shape_array *array);

/* These write their results only on a hit. */
bool grzi_sweep(const motion *move, const grz_shape *obstacle, impact *out);
bool grzi_sweep_compound(const motion *move, const compound *obstacle, impact *out, child_id *id);

/* The answer of grzi_sweep and its time alone, which cost less. The mover is convex. */
bool grzi_sweep_time(const motion *move, const grz_shape *obstacle, int32_t *time);

/* A mask's stop is at first clear only for the span that hit. Call this before reporting it, to
 * back off until every span is clear. It does nothing for a convex mover. */
void grzi_settle_mask(const motion *move, const compound *obstacle, impact *hit);

/* The hits of one sweep against several obstacles, as they go into the caller's buffer. */
typedef struct hit_list {
    const motion *move;
    top_k results;        /* of the caller's type, in the order of grzi_impact_before */
    size_t impact_offset; /* of the grz_impact in that type */
    impact first;         /* this and its index are set by the first hit */
    int32_t first_index;
} hit_list;

static inline void start_hit_list(hit_list *list, const motion *move, top_k results,
                                  size_t impact_offset) {
    list->move = move;
    list->results = results;
    list->impact_offset = impact_offset;
}

/* The order of grz_impacts: by time, then by index. */
bool grzi_impact_before(const void *a, const void *b);

/* Fills in the grz_impact of `result`, and adds a copy of that to the list. */
void grzi_hit_list_add(hit_list *list, const impact *hit, int32_t index, void *result);

/* Sorts the results and returns their total. The first stop is the one that a game takes, so it is
 * made clear of `all` the obstacles, if there are `several`, or of the one. */
int32_t grzi_hit_list_finish(hit_list *list, const compound *all, bool several);

#endif
