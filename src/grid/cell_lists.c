/* Cell lists: a short cut for a stream of small items against a sparse grid, such as shots against
 * enemies.
 *
 * The levels file an item in one cell, so a probe must look in several. Here each item is listed in
 * every cell that it comes within `pad` of, so a probe no larger than the pad finds all that it can
 * hit by one look-up at its centre. cell_lists_kernel.h does that. Whether a grid gets lists, and
 * how large, is part of the order of pairs, as is each number in this file. */
#include "grid/grid.h"

enum {
    LIST_PAD = 8 * GRZ_ONE, /* enough for most bullets */
    MIN_LIST_CELL_SHIFT = FIXED_BITS + 4,
    MIN_LIST_BUCKETS = 1024,
    MAX_LINKS = 65535,   /* and slots, since a list has 16 bits for each */
    CHEAP_TO_LIST = 256, /* so few are worth a try however close they stand */
    LONG_LIST = 8        /* from this mean length on, vectors along the slots do better */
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

/* Lists for cells of 2^shift, over as many levels as `bytes` should hold. A listing takes about 6
 * bytes, and the table of heads gets at most two thirds of them all. */
static cell_lists plan_lists(const grz_grid *grid, int32_t shift, size_t bytes) {
    cell_lists lists = {.pad = max32(LIST_PAD, 1 << (shift - 3))};
    const int64_t affordable = min64((int64_t)(bytes / 6), 48 * grid->living + MIN_LIST_BUCKETS);
    int64_t listings = 0;
    int32_t levels = 0;
    for (; levels < grid->level_count; levels++) {
        const int64_t more = listings_of(&grid->levels[levels], shift, lists.pad);
        if (listings + more > affordable) {
            break;
        }
        listings += more;
    }
    const aabb bounds = aabb_grow(grid->bounds, lists.pad);
    const int64_t buckets = max64(min64(2 * listings, cells_over(bounds, shift)), MIN_LIST_BUCKETS);
    lists.cells = hash_over(bounds, shift, min32(shift_to_hold(buckets), bit_length(bytes / 12)));

    /* An item that lay in one bucket twice would be found twice. */
    for (const grid_level *level = grid->levels; lists.levels < levels; level++, lists.levels++) {
        if (!buckets_are_distinct(lists.cells, (2 * (level->reach.x + lists.pad) >> shift) + 2,
                                  (2 * (level->reach.y + lists.pad) >> shift) + 2)) {
            break;
        }
    }
    return lists;
}

/* An item's cells are listed a patch of 4 by 4 at a time. */
enum { PATCH_SHIFT = 2, PATCH_SIDE = 1 << PATCH_SHIFT, PATCH_CELLS = PATCH_SIDE * PATCH_SIDE };

enum { WINDOW_COUNT = 64 };

/* The cells that some items are to be listed in, by the bucket of each one's top-left corner. */
typedef struct cell_windows {
    int32_t corners[WINDOW_COUNT], columns[WINDOW_COUNT], rows[WINDOW_COUNT];
} cell_windows;

/* Loops over an item's few cells would mostly be mispredicted. So vectors note which slot is to go
 * in which bucket, and one long loop then links those listings. */
typedef struct list_builder {
    uint32_t *heads, *links;
    uint32_t used; /* of the links */
    int32_t buckets[BLOCK_ITEMS + 2 * PATCH_CELLS], slots[BLOCK_ITEMS + 2 * PATCH_CELLS];
} list_builder;

/* Links the listings that were noted. Returns how many notes are left: none. */
static NEVER_INLINE int32_t link_notes(list_builder *builder, int32_t count) {
    uint32_t *heads = builder->heads;
    uint32_t *links = builder->links;
    uint32_t used = builder->used;
    for (int32_t i = 0; i < count; i++) {
        uint32_t *head = &heads[builder->buckets[i]];
        /* The old list moves to a link, unless it is empty. Nothing branches on that. */
        const uint32_t list = *head;
        const uint32_t needs_link = list != 0;
        links[used] = list;
        *head = (used & (0 - needs_link)) << 16 | (uint32_t)builder->slots[i];
        used += needs_link;
    }
    builder->used = used;
    return 0;
}

#define WIDE_KERNEL
#define KERNEL_FILE "grid/listing_kernel.h"
#include "simd/each_cpu.h"

/* Lists the first `slots` items. Fails if the links run out, or if the lists are long. */
static bool list_items(const grz_grid *grid, const cell_lists *lists, int32_t slots,
                       uint32_t *heads, uint32_t *links, uint32_t link_count) {
    list_builder builder;
    builder.heads = heads;
    builder.links = links;
    builder.used = 1;
    fill_bytes(heads, 0, ((size_t)lists->cells.size + 1) * sizeof *heads);
    links[0] = 0;
    const uint32_t listed = WIDEST_KERNEL(list_slots)(&builder, grid, lists, slots, link_count);
    /* Each listing took a link, but for the first of each list. */
    return listed > 0 && listed < LONG_LIST * (listed - (builder.used - 1));
}

void grzi_grid_list_cells(grz_grid *grid, int64_t area, void *memory, size_t bytes) {
    const grid_level *fullest = fullest_level(grid);
    const int32_t shift =
        max32(shift_to_hold(max32(fullest->reach.x, fullest->reach.y)), MIN_LIST_CELL_SHIFT);
    const bool crowded = listings_of(fullest, shift, LIST_PAD) / 2 > area >> 2 * shift;
    const size_t item_bytes = ((size_t)grid->living + 1) * sizeof(four_ints);
    if ((crowded && grid->living > CHEAP_TO_LIST) || grid->living >= MAX_LINKS ||
        item_bytes >= bytes) {
        return;
    }
    four_ints *items = memory;
    uint32_t *heads = (uint32_t *)(items + grid->living + 1);
    bytes -= item_bytes;

    /* Coarser cells are worth it if they let the lists take every level. */
    cell_lists lists = plan_lists(grid, shift, bytes);
    for (int32_t coarser = 1; coarser <= 2 && lists.levels < grid->level_count; coarser++) {
        const cell_lists other = plan_lists(grid, shift + coarser, bytes);
        lists = other.levels == grid->level_count ? other : lists;
    }
    const int32_t slots = lists.levels > 0 ? grid->levels[lists.levels - 1].end : 0;
    uint32_t *links = heads + lists.cells.size + 1;
    const int64_t link_count = (int64_t)(bytes / sizeof *links) - lists.cells.size - 1;
    if (slots == 0 ||
        !list_items(grid, &lists, slots, heads, links, (uint32_t)min64(link_count, MAX_LINKS))) {
        return;
    }
    items[0] = (four_ints){{0}};
    for (int32_t slot = 0; slot < slots; slot++) {
        const batch_item item = item_at(&grid->items, slot);
        items[slot + 1] = (four_ints){{item.at.x, item.at.y, item.size.x, item.size.y}};
    }
    lists.items = items;
    lists.heads = (const int32_t *)heads;
    lists.links = (const int32_t *)links;
    grid->lists = lists;
}
