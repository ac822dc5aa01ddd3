/* Sweeps and rays through a grid. */
#include "grid/sweep.h"

#include "batch/circle_cast.h"
#include "batch/query.h"
#include "grid/path.h"

/* How early a time may be: see <graze/sweep.h>. */
enum { TIME_TOLERANCE = TIME_END >> 15 };

/* The first hit */

static aabb bounds_between(const motion *move, int32_t from, int32_t to) {
    const aabb start = aabb_grow(shape_bounds(move->mover), move->margin + PATH_SLACK);
    return aabb_union(aabb_shift(start, travel_until(move->by, from)),
                      aabb_shift(start, travel_until(move->by, to)));
}

static int32_t latest_time(int32_t time) {
    return min32(time + TIME_TOLERANCE, TIME_END);
}

aabb grzi_bounds_until(const motion *move, int32_t time) {
    return bounds_between(move, 0, latest_time(time));
}

void grzi_grid_sweep_slot(first_hit *first, const grz_grid *grid, const motion *move,
                          const item_filter *filter, int32_t slot) {
    const grz_shape *mover = move->mover;
    if (grid->items.kind == GRZ_CIRCLES && mover->count == 1 && !move->ignore_leaving) {
        const batch_item circle = item_at(&grid->items, slot);
        const vec centre = vec_sub(circle.at, mover->points[0]);
        const int64_t radius = circle.size.x + mover->radius + move->margin;
        if (ray_reaches_circle(move->by, centre, radius)) {
            keep_first_hit(first, grid, ray_circle_time(move->by, centre, radius), slot);
        }
        return;
    }
    grz_shape item;
    const grz_fixed graze = shape_at(&item, &grid->items, slot);
    motion widened = *move;
    widened.margin = min32(move->margin + (filter->grazes_hit ? graze : 0), MAX_RADIUS);
    int32_t time;
    if (time_of_hit(&widened, &item, &time)) {
        keep_first_hit(first, grid, time, slot);
    }
}

typedef struct first_search {
    const grz_grid *grid;
    const motion *move;
    const item_filter *filter;
    grid_path path;
    int32_t from, to; /* the times of the segment that is being searched */
    first_hit first;
} first_search;

static void try_for_first(void *context, int32_t slot) {
    first_search *search = context;
    if (slot == search->first.slot || !admit_slot(search->filter, search->grid, slot)) {
        return;
    }
    grzi_grid_sweep_slot(&search->first, search->grid, search->move, search->filter, slot);
    if (latest_time(search->first.time) < search->to) {
        search->to = max32(latest_time(search->first.time), search->from);
        search->path.bounds = bounds_between(search->move, search->from, search->to);
    }
}

/* The path is searched in segments that double in length, so a near hit costs little, and a miss
 * hardly more than one traversal. Each hit cuts its segment short. */
first_hit grzi_grid_first_hit(const grz_grid *grid, const motion *move, const item_filter *filter) {
    first_search search = {grid, move, filter, grzi_grid_path(move), 0, 0, no_first_hit()};
    if (grid->living == 0) {
        return search.first;
    }
    const aabb start = shape_bounds(move->mover);
    const int64_t first_length = max32(max32(start.max.x - start.min.x, start.max.y - start.min.y),
                                       2 << grid->levels[0].cells.shift);
    const int64_t length = max64(max64(abs64(move->by.x), abs64(move->by.y)), first_length);
    for (int64_t span = first_length * TIME_END / length;
         search.to < latest_time(search.first.time); span *= 2) {
        search.from = search.to;
        search.to = (int32_t)min64(search.from + span, latest_time(search.first.time));
        search.path.bounds = bounds_between(move, search.from, search.to);
        grzi_grid_traverse(grid, &search.path, filter->layers, try_for_first, &search);
    }
    return search.first;
}

/* The grid as a compound, which the first stop is made clear of */

typedef struct grid_sweep {
    const grz_grid *grid;
    item_filter filter;
    motion move;
    hit_list hits;
} grid_sweep;

typedef struct item_children {
    const grid_sweep *sweep;
    const child_query *query;
} item_children;

static void visit_item(void *context, int32_t slot) {
    const item_children *search = context;
    const grz_grid *grid = search->sweep->grid;
    if (admit_slot(&search->sweep->filter, grid, slot)) {
        grz_shape item;
        shape_at(&item, &grid->items, slot);
        grzi_shape_children(&item, grid->index[slot], search->query);
    }
}

static void find_in_grid(const void *sweep, const child_query *query) {
    item_children search = {sweep, query};
    const grid_path region = {.bounds = query->region};
    grzi_grid_traverse(search.sweep->grid, &region, search.sweep->filter.layers, visit_item,
                       &search);
}

/* The calls */

static void list_impact(grid_sweep *sweep, int32_t slot) {
    grz_shape item;
    impact hit;
    grz_impact result;
    shape_at(&item, &sweep->grid->items, slot);
    if (grzi_sweep(&sweep->move, &item, &hit)) {
        grzi_hit_list_add(&sweep->hits, &hit, sweep->grid->index[slot], &result);
    }
}

static void list_if_admitted(void *context, int32_t slot) {
    grid_sweep *sweep = context;
    if (admit_slot(&sweep->filter, sweep->grid, slot)) {
        list_impact(sweep, slot);
    }
}

int32_t grz_grid_sweep(const grz_grid *grid, const grz_shape *mover, double dx, double dy,
                       const grz_grid_query *query, grz_impact *impacts, int32_t capacity) {
    const grz_sweep_options options = {.ignore_leaving = query && query->ignore_leaving};
    grid_sweep sweep = {.grid = grid};
    grz_impact miss;
    grz_status status = grzi_motion_read(&sweep.move, mover, dx, dy, &options, &miss);
    status = first_error(status, grid ? read_item_filter(&sweep.filter, query) : GRZ_ERROR_NULL);
    status = first_error(status, check_buffer(impacts, capacity));
    if (impacts && capacity > 0) {
        impacts[0] = miss;
    }
    if (status != GRZ_OK || shape_is_empty(mover)) {
        return status;
    }

    start_hit_list(&sweep.hits, &sweep.move,
                   (top_k){impacts, sizeof *impacts, capacity, grzi_impact_before, 0}, 0);
    if (query && query->first_only) {
        const first_hit first = grzi_grid_first_hit(grid, &sweep.move, &sweep.filter);
        if (first.slot < 0 || capacity == 0) {
            return first.slot >= 0;
        }
        list_impact(&sweep, first.slot);
    } else {
        const grid_path path = grzi_grid_path(&sweep.move);
        grzi_grid_traverse(grid, &path, sweep.filter.layers, list_if_admitted, &sweep);
    }
    return grzi_hit_list_finish(&sweep.hits, &(compound){find_in_grid, &sweep, 0}, grid->count > 1);
}

int32_t grz_grid_ray(const grz_grid *grid, double x, double y, double dx, double dy,
                     const grz_grid_query *query, grz_impact *impacts, int32_t capacity) {
    /* A refused start leaves the shape as nothing, which still writes the miss. */
    grz_shape start = {0};
    const grz_status status = grz_point(&start, x, y);
    const int32_t total = grz_grid_sweep(grid, &start, dx, dy, query, impacts, capacity);
    return status == GRZ_OK ? total : status;
}
