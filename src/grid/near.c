/* Making the near map: see grid.h. */
#include "grid/plan.h"

enum {
    NEAR_PAD = 8 * GRZ_ONE, /* enough for most bullets */
    NEAR_MIN_SHIFT = FIXED_BITS + 4,
    NEAR_MIN_SIZE = 1024,
    NEAR_MAX_LINKS = 65535, /* and slots: each must fit half a word */
    NEAR_CHEAP_ITEMS = 256, /* so few are worth a try however close they stand */
    NEAR_LONG_LIST = 8      /* from this mean length on, vectors along the slots do better */
};

static const grid_level *fullest_level(const grz_grid *grid) {
    const grid_level *fullest = grid->levels;
    for (const grid_level *level = fullest; level < grid->levels + grid->level_count; level++) {
        fullest = level->end - level->first > fullest->end - fullest->first ? level : fullest;
    }
    return fullest;
}

/* About how many cells a level's items are listed in, if they are 3/4 as big as its biggest. */
static int64_t listings_of(const grid_level *level, int32_t shift, grz_fixed pad) {
    const int64_t extra = 2 * pad + (1 << shift);
    const int64_t area = (level->reach.x * 3 / 2 + extra) * (level->reach.y * 3 / 2 + extra);
    return (area >> 2 * shift) * (level->end - level->first);
}

/* A map with cells of 2^shift, over as many levels as `bytes` of lists should hold. */
static cell_lists plan_map(const grz_grid *grid, int32_t shift, size_t bytes) {
    cell_lists map = {.pad = max32(NEAR_PAD, 1 << (shift - 3))};
    const int64_t affordable = min64((int64_t)(bytes / 6), 48 * grid->living + NEAR_MIN_SIZE);
    int64_t listings = 0;
    int32_t levels = 0;
    for (; levels < grid->level_count; levels++) {
        const int64_t more = listings_of(&grid->levels[levels], shift, map.pad);
        if (listings + more > affordable) {
            break;
        }
        listings += more;
    }
    const aabb bounds = aabb_grow(grid->bounds, map.pad);
    const int64_t buckets = max64(min64(2 * listings, cells_over(bounds, shift)), NEAR_MIN_SIZE);
    map.cells = hash_over(bounds, shift, min32(shift_to_hold(buckets), bit_length(bytes / 12)));

    /* An item that lay in one entry twice would be found twice. */
    for (const grid_level *level = grid->levels; map.levels < levels; level++, map.levels++) {
        if (!buckets_are_distinct(map.cells, (2 * (level->reach.x + map.pad) >> shift) + 2,
                                  (2 * (level->reach.y + map.pad) >> shift) + 2)) {
            break;
        }
    }
    return map;
}

/* Lists the first `slots` items. Fails if the links run out, or if the lists are long. */
static bool list_items(const grz_grid *grid, const cell_lists *map, int32_t slots, uint32_t *heads,
                       uint32_t *links, uint32_t link_count) {
    const spatial_hash cells = map->cells;
    const item_columns items = grid->items;
    const grz_fixed pad = map->pad;
    uint32_t used = 1;
    uint32_t listed = 0;
    fill_bytes(heads, 0, ((size_t)cells.size + 1) * sizeof *heads);
    links[0] = 0;
    for (int32_t slot = 0; slot < slots; slot++) {
        const aabb lists = aabb_grow(bounds_at(&items, slot), pad);
        const vec from = cell_of(cells, lists.min);
        const vec to = cell_of(cells, lists.max);
        const uint32_t count = (uint32_t)((to.x - from.x + 1) * (to.y - from.y + 1));
        if (count > link_count - used) {
            return false;
        }
        listed += count;
        for (int32_t row = from.y; row <= to.y; row++) {
            for (int32_t column = from.x; column <= to.x; column++) {
                uint32_t *head = &heads[bucket_of(cells, column, row)];
                const uint32_t taken = *head != 0;
                links[used] = *head;
                *head = (uint32_t)(slot + 1) | ((0 - taken) & used) << 16;
                used += taken;
            }
        }
    }
    return listed / NEAR_LONG_LIST < listed - used + 1;
}

void grzi_grid_map(grz_grid *grid, int64_t area, void *memory, size_t bytes) {
    const grid_level *fullest = fullest_level(grid);
    const int32_t shift =
        max32(shift_to_hold(max32(fullest->reach.x, fullest->reach.y)), NEAR_MIN_SHIFT);
    const bool crowded = listings_of(fullest, shift, NEAR_PAD) / 2 > area >> 2 * shift;
    if ((crowded && grid->living > NEAR_CHEAP_ITEMS) || grid->living >= NEAR_MAX_LINKS) {
        return;
    }
    four_ints *items = memory;
    uint32_t *heads = (uint32_t *)(items + grid->living + 1);
    bytes -= ((size_t)grid->living + 1) * sizeof *items;

    /* Coarser cells are worth it if they let the map take every level. */
    cell_lists map = plan_map(grid, shift, bytes);
    for (int32_t coarser = 1; coarser <= 2 && map.levels < grid->level_count; coarser++) {
        const cell_lists other = plan_map(grid, shift + coarser, bytes);
        map = other.levels == grid->level_count ? other : map;
    }
    const int32_t slots = map.levels > 0 ? grid->levels[map.levels - 1].end : 0;
    uint32_t *links = heads + map.cells.size + 1;
    const int64_t link_count = (int64_t)(bytes / sizeof *links) - map.cells.size - 1;
    if (slots == 0 ||
        !list_items(grid, &map, slots, heads, links, (uint32_t)min64(link_count, NEAR_MAX_LINKS))) {
        return;
    }
    items[0] = (four_ints){{0}};
    for (int32_t slot = 0; slot < slots; slot++) {
        const batch_item item = item_at(&grid->items, slot);
        items[slot + 1] = (four_ints){{item.at.x, item.at.y, item.size.x, item.size.y}};
    }
    map.items = items;
    map.heads = (const int32_t *)heads;
    map.links = (const int32_t *)links;
    grid->lists = map;
}
