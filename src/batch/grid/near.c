/* Making the near map: see grid.h. */
#include "batch/grid/plan.h"

enum {
    NEAR_PAD = 8 * GRZ_ONE, /* enough for most bullets */
    NEAR_MIN_SHIFT = FIXED_BITS + 4,
    NEAR_MIN_SIZE = 1024,
    NEAR_CHEAP_ITEMS = 256 /* so few get a map however close they stand */
};

static const grid_level *fullest_level(const grz_grid *grid) {
    const grid_level *fullest = grid->levels;
    for (const grid_level *level = fullest; level < grid->levels + grid->level_count; level++) {
        fullest = level->end - level->first > fullest->end - fullest->first ? level : fullest;
    }
    return fullest;
}

/* About how many cells a level's items are listed in, if they are half as big as its biggest. */
static int64_t listings_of(const grid_level *level, int32_t shift, grz_fixed pad) {
    const int64_t extra = 2 * pad + (1 << shift);
    const int64_t each = (level->reach.x + extra) * (level->reach.y + extra) >> 2 * shift;
    return each * (level->end - level->first);
}

/* Whether a level's items can be listed at a fair cost, and none of them twice in one entry. */
static bool map_takes(const near_map *map, const grid_level *level) {
    const int32_t shift = map->cells.shift;
    return listings_of(level, shift, map->pad) <= map->cells.size &&
           lattice_holds(map->cells, (2 * (level->reach.x + map->pad) >> shift) + 2,
                         (2 * (level->reach.y + map->pad) >> shift) + 2);
}

/* Lists the items of the first `slots` slots, or fails for want of links. Link slot + 1 is that
 * item alone, so only a cell's second item and those after it use up a link. */
static bool list_items(const grz_grid *grid, const near_map *map, int32_t slots, uint16_t *heads,
                       near_link *links, int32_t link_count) {
    const lattice cells = map->cells;
    int32_t used = slots + 1;
    fill_bytes(heads, 0, ((size_t)cells.size + 1) * sizeof *heads);
    for (int32_t slot = 0; slot < slots; slot++) {
        const aabb near = aabb_grow(bounds_at(&grid->items, slot), map->pad);
        const vec from = cell_of(cells, near.min);
        const vec to = cell_of(cells, near.max);
        if ((to.x - from.x + 1) * (to.y - from.y + 1) > link_count - used) {
            return false;
        }
        links[slot + 1] = (near_link){(uint16_t)slot, 0};
        for (int32_t row = from.y; row <= to.y; row++) {
            for (int32_t column = from.x; column <= to.x; column++) {
                uint16_t *head = &heads[lattice_entry(cells, column, row)];
                const int32_t taken = *head != 0;
                links[used] = (near_link){(uint16_t)slot, *head};
                *head = (uint16_t)(slot + 1 + (-taken & (used - slot - 1)));
                used += taken;
            }
        }
    }
    return true;
}

void grzi_grid_map(grz_grid *grid, int64_t area, void *memory, size_t bytes) {
    const grid_level *fullest = fullest_level(grid);
    const int32_t shift =
        max32(shift_to_hold(max32(fullest->reach.x, fullest->reach.y)), NEAR_MIN_SHIFT);
    const grz_fixed pad = max32(NEAR_PAD, 1 << (shift - 3));
    const int64_t listings = listings_of(fullest, shift, pad);
    /* In a crowd the lists are long, and vectors on the sorted items do better. */
    const bool crowded = grid->living > NEAR_CHEAP_ITEMS && listings / 2 > area >> 2 * shift;
    if (crowded || grid->living >= UINT16_MAX) {
        return;
    }

    const int32_t size_shift =
        min32(shift_to_hold(max64(4 * listings, NEAR_MIN_SIZE)), bit_length(bytes / 3) - 1);
    near_map map = {.cells = lattice_over(aabb_grow(grid->bounds, pad), shift, size_shift),
                    .pad = pad};
    while (map.levels < grid->level_count && map_takes(&map, &grid->levels[map.levels])) {
        map.levels++;
    }
    uint16_t *heads = memory;
    const size_t head_count = (size_t)map.cells.size + 2;
    near_link *links = (near_link *)(heads + head_count);
    const size_t link_count = (bytes - head_count * sizeof *heads) / sizeof *links;
    if (map.levels > 0 && list_items(grid, &map, grid->levels[map.levels - 1].end, heads, links,
                                     (int32_t)min64((int64_t)link_count, UINT16_MAX))) {
        map.heads = heads;
        map.links = links;
        grid->near = map;
    }
}
