/* Most shots go a few cells in a tick. The bounds of those paths are searched for a block at a
 * time, with vectors: round shots in the cell lists, if there are any, and others on the levels. A
 * longer shot follows its own path, and stops at its first hit. */
#include "grid/shots.h"

#include "batch/circle_cast.h"
#include "grid/shot_lists.h"

typedef struct shot_search {
    shot_block *block;
    const grz_grid *grid;
    item_filter filter;
    const batch_query *query;
} shot_search;

enum { RAYS_AT_ONCE = 128 };

/* Round shots against circles, each of which is a ray against the sum of their radii. */
typedef struct circle_rays {
    grz_fixed x[RAYS_AT_ONCE], y[RAYS_AT_ONCE], reach[RAYS_AT_ONCE];
} circle_rays;

enum { NO_TIME = TIME_END + 2 }; /* later even than no_first_hit, so it is never kept */

#define WIDE_KERNEL
#define KERNEL_FILE "grid/shots_kernel.h"
#include "simd/each_cpu.h"

/* A shot is long if it passes more than this many of the smallest cells on an axis. */
enum { SHORT_SHOT_CELLS = 3 };

void grzi_read_shots(shot_block *out, const batch_view *view, const batch_moves *moves,
                     int32_t first, int32_t count) {
    grzi_grid_read_block(&out->shots, view, first, count);

    /* The motion columns are read as the positions of points. */
    static const grz_batch no_layers = {0};
    const batch_view points = {.count = view->count,
                               .kind = GRZ_CIRCLES,
                               .x = moves->x,
                               .y = moves->y,
                               .width = column_of_one(0),
                               .height = column_of_one(0),
                               .origin = moves->is_previous ? view->origin : (vec){0, 0},
                               .batch = &no_layers};
    grid_block values;
    grzi_grid_read_block(&values, &points, first, count);
    WIDEST_KERNEL(start_shots)(out, &values, moves);
}

int32_t grzi_pending_shots(int32_t out[BLOCK_ITEMS], const shot_block *block, bool all) {
    return WIDEST_KERNEL(pending_shots)(out, block, all);
}

static inline void set_hit(shot_block *block, int32_t i, first_hit hit) {
    block->times[i] = hit.time;
    block->slots[i] = hit.slot;
}

static void sweep_shapes(void *context, const int32_t *slots, const int32_t *shots, int32_t count) {
    const shot_search *search = context;
    for (int32_t i = 0; i < count; i++) {
        first_hit first = hit_of_shot(search->block, shots[i]);
        grz_shape shape;
        const motion move = shot_motion(&shape, search->block, shots[i], search->query);
        if ((first.slot < 0 || aabb_touch(grzi_bounds_until(&move, first.time),
                                          bounds_at(&search->grid->items, slots[i]))) &&
            admit_slot(&search->filter, search->grid, slots[i])) {
            grzi_grid_sweep_slot(&first, search->grid, &move, &search->filter, slots[i]);
            set_hit(search->block, shots[i], first);
        }
    }
}

/* Nothing branches on which pairs touch at the start or hit later, since no CPU could guess. The
 * roots and divisions have a short loop to themselves, in which a CPU overlaps several. */
static void sweep_some_circles(const shot_search *search, const int32_t *slots,
                               const int32_t *shots, int32_t count) {
    shot_block *block = search->block;
    VECTOR_ALIGNED circle_rays rays;
    VECTOR_ALIGNED int32_t times[RAYS_AT_ONCE];
    int32_t later[RAYS_AT_ONCE];
    const int32_t apart = WIDEST_KERNEL(aim_rays)(&rays, times, later, search, slots, shots, count);
    int32_t reached = 0;
    for (int32_t k = 0; k < apart; k++) {
        const int32_t i = later[reached] = later[k];
        reached += ray_reaches_circle((vec){block->dx[shots[i]], block->dy[shots[i]]},
                                      (vec){rays.x[i], rays.y[i]}, rays.reach[i]);
    }
    for (int32_t k = 0; k < reached; k++) {
        const int32_t i = later[k];
        times[i] = ray_circle_time((vec){block->dx[shots[i]], block->dy[shots[i]]},
                                   (vec){rays.x[i], rays.y[i]}, rays.reach[i]);
    }
    for (int32_t i = 0; i < count; i++) {
        first_hit first = hit_of_shot(block, shots[i]);
        keep_first_hit(&first, search->grid, times[i], slots[i]);
        set_hit(block, shots[i], first);
    }
}

static void sweep_circles(void *context, const int32_t *slots, const int32_t *shots,
                          int32_t count) {
    const shot_search *search = context;
    for (int32_t i = 0; i < count; i += RAYS_AT_ONCE) {
        sweep_some_circles(search, slots + i, shots + i, min32(count - i, RAYS_AT_ONCE));
    }
    if (search->filter.stats) {
        search->filter.stats->candidates += count;
    }
}

void grzi_grid_sweep_shots(shot_block *block, const grz_grid *grid, const batch_query *query) {
    if (grid->living == 0) {
        return;
    }
    shot_search search = {
        block, grid, {query->layers, NULL, 0, query->stats, query->item_graze}, query};
    grid_block paths;
    item_block *boxes = &paths.copy;
    paths.items = (item_columns){GRZ_BOXES,     NULL,          boxes->x, boxes->y, boxes->width,
                                 boxes->height, boxes->layers, NULL,     NULL};
    paths.count = block->shots.count;
    int32_t long_shots[BLOCK_ITEMS + MAX_LANES];
    const int32_t long_count = WIDEST_KERNEL(bound_paths)(
        &paths, long_shots, block, query->graze, SHORT_SHOT_CELLS << grid->levels[0].cells.shift);
    const bool circles = grid->items.kind == GRZ_CIRCLES && block->shots.items.kind == GRZ_CIRCLES;
    const grz_fixed listed_extent =
        circles && grid->lists.levels > 0
            ? grzi_visit_listed(&grid->lists, block, &paths, query->graze, sweep_circles, &search)
            : -1;
    grzi_grid_visit_near(grid, &paths, query->layers, listed_extent,
                         circles ? sweep_circles : sweep_shapes, &search);
    for (int32_t i = 0; i < long_count; i++) {
        grz_shape shape;
        const motion move = shot_motion(&shape, block, long_shots[i], query);
        if (!shape_is_empty(&shape)) {
            set_hit(block, long_shots[i], grzi_grid_first_hit(grid, &move, &search.filter));
        }
    }
}
