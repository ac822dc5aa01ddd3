/* Most shots go a few cells in a tick. The bounds of those paths are searched for a block at a
 * time, with vectors. A longer shot follows its own path, and stops at its first hit. */
#include "grid/shots.h"

#include "batch/circle_cast.h"
#include "grid/search.h"

#define KERNEL_FILE "grid/shots_kernel.h"
#include "simd/each_cpu.h"

/* A shot is long if it passes more than this many of the smallest cells on an axis. */
enum { SHORT_SHOT_CELLS = 3 };

void grzi_read_shots(shot_block *out, const batch_view *view, const batch_moves *moves,
                     int32_t first, int32_t count, uint32_t layers) {
    grzi_grid_copy_block(&out->shots, view, first, count);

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
    item_block values;
    grzi_view_block(&points, first, count, &values);
    BEST_KERNEL(start_shots)(out, &values, moves, layers);
    for (int32_t i = 0; i < count; i++) {
        out->hits[i] = no_first_hit();
    }
}

typedef struct shot_search {
    shot_block *block;
    const grz_grid *grid;
    item_filter filter;
    grz_fixed margin;
} shot_search;

static void sweep_shapes(void *context, const int32_t *slots, const int32_t *shots, int32_t count) {
    const shot_search *search = context;
    for (int32_t i = 0; i < count; i++) {
        first_hit *first = &search->block->hits[shots[i]];
        grz_shape shape;
        const motion move = shot_motion(&shape, search->block, shots[i], search->margin);
        if ((first->slot < 0 || aabb_touch(grzi_bounds_until(&move, first->time),
                                           bounds_at(&search->grid->items, slots[i]))) &&
            admit_slot(&search->filter, search->grid, slots[i])) {
            grzi_grid_sweep_slot(first, search->grid, &move, &search->filter, slots[i]);
        }
    }
}

/* Circles against circles, in two passes: which pairs hit, and then when. */
static void sweep_circles(void *context, const int32_t *slots, const int32_t *shots,
                          int32_t count) {
    const shot_search *search = context;
    const item_columns items = search->grid->items;
    shot_block *block = search->block;
    const item_block *from = &block->shots.copy;
    const grz_fixed margin = search->margin;
    const uint32_t layers = search->filter.layers;
    int32_t hits[MOST_FINDS];
    int32_t hit_count = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t slot = slots[i];
        const int32_t shot = shots[i];
        const vec centre = {items.x[slot] - from->x[shot], items.y[slot] - from->y[shot]};
        const bool reaches = ray_reaches_circle((vec){block->dx[shot], block->dy[shot]}, centre,
                                                items.width[slot] + from->width[shot] + margin);
        hits[hit_count] = i;
        hit_count += layers_at(&items, slot) & layers ? reaches : 0;
    }
    for (int32_t i = 0; i < hit_count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): it was written */
        const int32_t slot = slots[hits[i]];
        const int32_t shot = shots[hits[i]];
        const vec centre = {items.x[slot] - from->x[shot], items.y[slot] - from->y[shot]};
        const int32_t time = ray_circle_time((vec){block->dx[shot], block->dy[shot]}, centre,
                                             items.width[slot] + from->width[shot] + margin);
        keep_first_hit(&block->hits[shot], search->grid, time, slot);
    }
    if (search->filter.stats) {
        search->filter.stats->candidates += count;
    }
}

void grzi_grid_sweep_shots(shot_block *block, const grz_grid *grid, const batch_query *query) {
    if (grid->living == 0) {
        return;
    }
    shot_search search = {block, grid, {query->layers, NULL, 0, query->stats, true}, query->graze};
    grid_block paths;
    item_block *boxes = &paths.copy;
    paths.items = (item_columns){GRZ_BOXES,     NULL,          boxes->x, boxes->y, boxes->width,
                                 boxes->height, boxes->layers, NULL,     NULL};
    paths.count = block->shots.count;
    int32_t long_shots[BLOCK_ITEMS + MAX_LANES];
    const int32_t long_count = BEST_KERNEL(bound_paths)(
        boxes, long_shots, block, query->graze, SHORT_SHOT_CELLS << grid->levels[0].cells.shift);
    const bool circles = grid->items.kind == GRZ_CIRCLES && block->shots.items.kind == GRZ_CIRCLES;
    grzi_grid_visit_near(grid, &paths, query->layers, circles ? sweep_circles : sweep_shapes,
                         &search);
    for (int32_t i = 0; i < long_count; i++) {
        grz_shape shape;
        const motion move = shot_motion(&shape, block, long_shots[i], query->graze);
        if (!shape_is_empty(&shape)) {
            block->hits[long_shots[i]] = grzi_grid_first_hit(grid, &move, &search.filter);
        }
    }
}
