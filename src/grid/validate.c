/* The grid's invariants, checked after each build when GRZ_DEBUG is defined. */
#include "grid/grid.h"

#ifdef GRZ_DEBUG

/* The item is on the level that suits its size, and a search that looks `reach` around finds it. */
static void validate_item(const grz_grid *grid, const grid_level *level, int32_t slot) {
    const aabb bounds = bounds_at(&grid->items, slot);
    const vec centre = centre_at(&grid->items, slot);
    const grz_fixed extent = max32(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
    const aabb reach = {vec_sub(centre, level->reach), vec_add(centre, level->reach)};
    DEBUG_ASSERT(grid->index[slot] >= 0 && grid->index[slot] < grid->count);
    DEBUG_ASSERT(layers_at(&grid->items, slot) != 0);
    DEBUG_ASSERT((layers_at(&grid->items, slot) & ~level->layers) == 0);
    DEBUG_ASSERT(extent <= level->max_extent && extent <= grid->max_extent);
    DEBUG_ASSERT(level == grid->levels || extent > level[-1].max_extent);
    DEBUG_ASSERT(aabb_contains(reach, bounds));
    DEBUG_ASSERT(aabb_contains(grid->bounds, bounds));
}

/* The buckets share out the level's slots. Each holds the items of its cells, by rising index. */
static void validate_level(const grz_grid *grid, const grid_level *level) {
    const spatial_hash cells = level->cells;
    DEBUG_ASSERT(cells.size > 0 && (cells.size & (cells.size - 1)) == 0 && cells.stride % 2 == 1);
    DEBUG_ASSERT(level->starts[0] == level->first && level->starts[cells.size] == level->end);
    for (int32_t bucket = 0; bucket < cells.size; bucket++) {
        const int32_t first = level->starts[bucket];
        const int32_t end = level->starts[bucket + 1];
        DEBUG_ASSERT(first <= end && end <= level->end);
        for (int32_t slot = first; slot < end; slot++) {
            const vec cell = cell_of(cells, centre_at(&grid->items, slot));
            DEBUG_ASSERT(bucket_of(cells, cell.x, cell.y) == bucket);
            DEBUG_ASSERT(slot == first || grid->index[slot - 1] < grid->index[slot]);
            validate_item(grid, level, slot);
        }
    }
}

/* Each list goes by falling slot, so it ends and holds nothing twice. */
static int32_t times_listed(const cell_lists *lists, int32_t bucket, int32_t slot) {
    int32_t times = 0;
    int32_t previous = INT32_MAX;
    for (uint32_t list = (uint32_t)lists->heads[bucket]; list != 0;
         list = (uint32_t)lists->links[list >> 16]) {
        const int32_t listed = (int32_t)(list & UINT16_MAX) - 1;
        DEBUG_ASSERT(listed >= 0 && listed < previous);
        times += listed == slot;
        previous = listed;
    }
    return times;
}

/* Each item of the listed levels is in the list of every cell within the pad of it. */
static void validate_lists(const grz_grid *grid) {
    const cell_lists *lists = &grid->lists;
    DEBUG_ASSERT(lists->levels <= grid->level_count);
    DEBUG_ASSERT(lists->heads[lists->cells.size] == 0 && lists->links[0] == 0);
    for (int32_t slot = 0; slot < grid->levels[lists->levels - 1].end; slot++) {
        const batch_item item = item_at(&grid->items, slot);
        const int32_t *copy = lists->items[slot + 1].values;
        DEBUG_ASSERT(vec_equal((vec){copy[0], copy[1]}, item.at));
        DEBUG_ASSERT(vec_equal((vec){copy[2], copy[3]}, item.size));

        const aabb padded = aabb_grow(bounds_at(&grid->items, slot), lists->pad);
        const vec from = cell_of(lists->cells, padded.min);
        const vec to = cell_of(lists->cells, padded.max);
        for (int32_t row = from.y; row <= to.y; row++) {
            for (int32_t column = from.x; column <= to.x; column++) {
                DEBUG_ASSERT(times_listed(lists, bucket_of(lists->cells, column, row), slot) == 1);
            }
        }
    }
}

void grzi_grid_validate(const grz_grid *grid) {
    DEBUG_ASSERT(grid->living <= grid->count && grid->level_count <= MAX_LEVELS);
    int32_t slots = 0;
    for (const grid_level *level = grid->levels; level < grid->levels + grid->level_count;
         level++) {
        DEBUG_ASSERT(level->first == slots && level->end > slots);
        validate_level(grid, level);
        slots = level->end;
    }
    DEBUG_ASSERT(slots == grid->living);
    if (grid->lists.levels > 0) {
        validate_lists(grid);
    }
}

#endif
