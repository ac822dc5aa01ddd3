/* The three queries of a grid. */
#include "batch/grid/cells.h"
#include "batch/grid/narrow.h"

enum { ROW_COST = 12 };

/* The largest probe that the near map answers for. */
static grz_fixed max_mapped_extent(const grid_search *search) {
    return 2 * (search->grid->near.pad - search->query.graze);
}

/* Reports the pairs that the near map lists at each probe's entry. Most lists have no item or one,
 * at random, so they are walked side by side: all their first links, then all their second. */
static void follow_lists(grid_search *search, const int32_t *entries, int32_t count) {
    const near_map map = search->grid->near;
    uint32_t walkers[RUN_LENGTH]; /* a link in the high half, and its probe in the low */
    size_t walking = 0;
    for (int32_t i = 0; i < count; i++) {
        const uint32_t head = map.heads[entries[i]];
        walkers[walking] = head << 16 | (uint32_t)i;
        walking += head != 0;
    }
    search->exact = false;
    size_t waiting = 0;
    while (walking > 0) {
        const size_t steps = walking;
        walking = 0;
        for (size_t i = 0; i < steps; i++) {
            const uint32_t probe = walkers[i] & UINT16_MAX;
            const near_link link = map.links[walkers[i] >> 16];
            search->slots[waiting + i] = link.slot;
            search->probed[waiting + i] = (int32_t)probe;
            walkers[walking] = (uint32_t)link.next << 16 | probe;
            walking += link.next != 0;
        }
        waiting += steps;
        if (walking == 0 || waiting + walking > CANDIDATE_ROOM) {
            grzi_grid_settle(search, (int32_t)waiting);
            waiting = 0;
        }
    }
}

#include "batch/grid/search_kernel.h"
#ifdef HAVE_AVX2
#include "simd/begin_avx2.h"

#include "batch/grid/search_kernel.h"

#include "simd/end_avx2.h"
#endif

/* Checks what all the queries take. Their slices share out `count` things. */
static grz_status open_search(grid_search *search, const grz_grid *grid, const grz_query *query,
                              int32_t count, const void *results, int32_t capacity) {
    search->grid = grid;
    search->shape = NULL;
    search->first_probe = 0;
    search->capacity = capacity;
    search->total = 0;
    return first_error(read_query(&search->query, query, count), check_buffer(results, capacity));
}

static bool lower_index(const void *a, const void *b) {
    return ((const grz_hit *)a)->index < ((const grz_hit *)b)->index;
}

int32_t grz_grid_hits(const grz_grid *grid, const grz_shape *shape, const grz_query *query,
                      grz_hit *hits, int32_t capacity) {
    grid_search search;
    grz_status status = grid ? grzi_shape_usable(shape) : GRZ_ERROR_NULL;
    if (status == GRZ_OK) {
        status = open_search(&search, grid, query, grid->count, hits, capacity);
    }
    if (status != GRZ_OK || shape_is_empty(shape)) {
        return status;
    }
    search.shape = shape;
    search.hits = (ranking){hits, sizeof *hits, capacity, lower_index, 0};
    const aabb window = aabb_grow(shape_bounds(shape), search.query.graze);
    const int32_t waiting = BEST_KERNEL(search_levels)(&search, 0, 0, grid->level_count, window, 0);
    grzi_grid_settle(&search, waiting);
    return grzi_ranking_finish(&search.hits);
}

int32_t grz_grid_against(const grz_grid *grid, const grz_batch *others, const grz_query *query,
                         grz_pair *pairs, int32_t capacity) {
    batch_view view;
    grid_search search;
    grz_status status = grid ? grzi_view_open(&view, others) : GRZ_ERROR_NULL;
    if (status == GRZ_OK) {
        /* The order within a run is not by index, so slices must not cut one. */
        const int32_t runs = (int32_t)ceil_div(view.count, RUN_LENGTH);
        status = open_search(&search, grid, query, runs, pairs, capacity);
    }
    if (status != GRZ_OK || grid->living == 0) {
        return status;
    }
    item_run run;
    const item_columns probes = {view.kind, others->shape, run.x,      run.y,
                                 run.width, run.height,    run.layers, run.angle};
    search.probes = &probes;
    search.pairs = pairs;
    for (int32_t i = search.query.first; i < search.query.end; i++) {
        search.first_probe = i * RUN_LENGTH;
        const int32_t count = min32(RUN_LENGTH, view.count - search.first_probe);
        grzi_view_run(&view, search.first_probe, count, &run);
        BEST_KERNEL(search_run)(&search, &run, count);
    }
    return (int32_t)min64(search.total, INT32_MAX);
}

int32_t grz_grid_pairs(const grz_grid *grid, const grz_query *query, grz_pair *pairs,
                       int32_t capacity) {
    grid_search search;
    const grz_status status =
        grid ? open_search(&search, grid, query, grid->living, pairs, capacity) : GRZ_ERROR_NULL;
    if (status != GRZ_OK) {
        return status;
    }
    search.probes = &grid->items;
    search.pairs = pairs;
    BEST_KERNEL(search_pairs)(&search);
    return (int32_t)min64(search.total, INT32_MAX);
}
