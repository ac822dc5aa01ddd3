/* The broad phase of many against many: a hierarchical spatial hash, built by counting sort.
 *
 * Each item is filed once, in the cell of its centre, so a search looks half an item's size past
 * its window. To keep that margin small, items of very different sizes go on different levels,
 * each with cells to suit. The items are sorted by level and bucket; an item's place in that order
 * is its slot. Cells side by side have their slots side by side, which vectors then run along.
 *
 * A tree or a sweep and prune pays when few things move. Bullets all move in every tick, and a
 * counting sort builds this from nothing in a few passes.
 *
 * The order of pairs follows from the cells that are chosen and from how they are searched. Games
 * replay by that order, so it may depend on the items and the options alone: never on the CPU, the
 * width of a vector, or how much memory was given. Constants that are part of it say so.
 *
 * block.c reads a batch, build.c makes the levels, and cell_lists.c adds a short cut for small
 * items. search.c finds what overlaps, for many probes at once; nearest.c and path.c serve one
 * shape at a time. */
#ifndef GRAZE_SRC_GRID_H
#define GRAZE_SRC_GRID_H

#include <graze/grid.h>

#include "batch/view.h"
#include "simd/simd.h"

/* Cells are 2^shift units wide: from one pixel, to the width of the largest rotating shape. */
enum { MIN_CELL_SHIFT = FIXED_BITS, MAX_CELL_SHIFT = 24 };
enum { MAX_LEVELS = MAX_CELL_SHIFT - MIN_CELL_SHIFT + 1 };

/* The endless plane of cells, wound row by row round a table of buckets. Distant cells may share a
 * bucket, which costs a few failed tests; in return there is no field to guess, and none to fall
 * off. Unlike a scrambling hash, it keeps a row's cells side by side. */
typedef struct spatial_hash {
    int32_t shift;
    int32_t stride; /* buckets from one row to the next */
    int32_t size;   /* buckets in the table: a power of two */
} spatial_hash;

typedef struct grid_level {
    spatial_hash cells;
    const int32_t *starts; /* the first slot of each bucket, and then `end` */
    int32_t first, end;    /* slots */
    grz_fixed max_extent;  /* wider or taller items belong to a later level */
    uint32_t layers;       /* all that its items have between them */
    vec reach;             /* how far an item sticks out from its centre, at most */
} grid_level;

/* Where the forms of items with extras are: in a grid by slot, or still in a batch's columns. */
typedef struct form_store {
    shape_source source;
    const item_form *forms;
    const extra_columns *columns; /* if there are no `forms` */
    int32_t first;                /* the index there of the block's first item */
} form_store;

/* Items field by field, as in batch_item: the grid's own by slot, or a block of another batch. */
typedef struct item_columns {
    grz_batch_kind kind;
    const grz_shape *shape;
    const grz_fixed *x, *y, *width, *height;
    const uint32_t *layers; /* NULL if every item has them all */
    const uint16_t *angle;
    const form_store *extras; /* NULL if they have none */
} item_columns;

/* A block of a batch, as the grid reads it. An item that can hit nothing, being dead, bad or a box
 * with no area, has layers of 0. So have those that pad the block to MAX_LANES. */
typedef struct grid_block {
    item_columns items;
    int32_t first, count;
    grz_fixed max_extent;
    form_store extras;
    VECTOR_ALIGNED item_block copy;
} grid_block;

/* Each cell's list of the items that come within `pad` of it: see cell_lists.c.
 *
 * A list is a word, 0 if it is empty. Its low half is its first item's slot + 1. Its high half is
 * the index in `links` of the rest of the list; links[0] is the empty list. */
typedef struct cell_lists {
    int32_t levels; /* it covers this many, from the smallest items up; 0 if there are no lists */
    spatial_hash cells;
    grz_fixed pad;
    const int32_t *heads; /* a list for each bucket, and then an empty one */
    const int32_t *links;
    const four_ints *items; /* x, y, width and height, by slot + 1 */
} cell_lists;

struct grz_grid {
    int32_t count;  /* in the batch */
    int32_t living; /* slots in use */
    aabb bounds;
    grz_fixed max_extent; /* of any item */
    item_columns items;   /* padded, so a vector can be loaded at any slot up to `living` */
    const int32_t *index; /* each slot's item in the batch */
    grz_shape shape;
    form_store extras;
    cell_lists lists;
    int32_t level_count;
    grid_level levels[MAX_LEVELS];
};

/* Reads `count` items from `first` on, up to a block. Valid items in plain arrays of 24.8 are used
 * where they lie. */
void grzi_grid_read_block(grid_block *out, const batch_view *view, int32_t first, int32_t count);

/* Builds a grid with no cell lists, in GRZ_GRID_BYTES of memory, for pairs of its own items. */
const grz_grid *grzi_grid_build_plain(const batch_view *view, void *memory);

/* Gives a sorted grid its cell lists, if they would pay and fit in `bytes`. The bulk of the items
 * is spread over `area` square units. */
void grzi_grid_list_cells(grz_grid *grid, int64_t area, void *memory, size_t bytes);

#ifdef GRZ_DEBUG
/* Asserts all that this file says of a built grid. */
void grzi_grid_validate(const grz_grid *grid);
#endif

/* The shift of the least power of two that is at least `value`. */
static inline int32_t shift_to_hold(int64_t value) {
    return bit_length((uint64_t)max64(value, 1) - 1);
}

static inline int64_t cells_over(aabb bounds, int32_t shift) {
    const vec size = vec_sub(bounds.max, bounds.min);
    return (int64_t)((size.x >> shift) + 1) * ((size.y >> shift) + 1);
}

/* A table is filled most evenly by rows as long as the items' own. The stride stays near the
 * table's square root all the same, and odd, so that no shape of field piles up on few buckets. */
static inline spatial_hash hash_over(aabb bounds, int32_t shift, int32_t size_shift) {
    const int32_t columns = ((bounds.max.x - bounds.min.x) >> shift) + 2;
    const int32_t root = 1 << size_shift / 2;
    return (spatial_hash){shift, clamp32(columns, root / 2, root * 2) | 1, 1 << size_shift};
}

static inline int32_t bucket_of(spatial_hash cells, int32_t column, int32_t row) {
    const uint32_t bucket = (uint32_t)row * (uint32_t)cells.stride + (uint32_t)column;
    return (int32_t)(bucket & (uint32_t)(cells.size - 1));
}

static inline vec cell_of(spatial_hash cells, vec point) {
    return (vec){point.x >> cells.shift, point.y >> cells.shift};
}

/* Whether the cells of a window of this size each have a bucket of their own. */
static inline bool buckets_are_distinct(spatial_hash cells, int32_t columns, int32_t rows) {
    return columns <= cells.stride && (int64_t)rows * cells.stride <= cells.size;
}

/* Without the layers and the angle, which few callers need. */
static inline batch_item item_at(const item_columns *items, int32_t i) {
    return (batch_item){.at = {items->x[i], items->y[i]},
                        .size = {items->width[i], items->height[i]}};
}

static inline uint32_t layers_at(const item_columns *items, int32_t i) {
    return items->layers ? items->layers[i] : UINT32_MAX;
}

static inline aabb bounds_at(const item_columns *items, int32_t i) {
    const batch_item item = item_at(items, i);
    return item_bounds(items->kind, &item);
}

static inline vec centre_at(const item_columns *items, int32_t i) {
    const aabb box = bounds_at(items, i);
    return (vec){(box.min.x + box.max.x) >> 1, (box.min.y + box.max.y) >> 1};
}

/* Returns the item's own graze distance. */
static inline grz_fixed shape_at(grz_shape *out, const item_columns *items, int32_t i) {
    batch_item item = item_at(items, i);
    item.angle = items->kind == GRZ_SHAPES ? items->angle[i] : 0;
    const form_store *store = items->extras;
    if (!store) {
        grzi_item_shape(out, items->kind, items->shape, &item);
        return 0;
    }
    if (!store->forms) {
        return grzi_extras_shape(out, store->columns, store->first + i, item.at, item.angle);
    }
    grzi_form_shape(out, &store->source, &store->forms[i], item.at, item.angle);
    return store->forms[i].graze;
}

/* Whether two points that lie `apart` are no farther than `reach` from each other. A difference of
 * squares saves a product. */
static inline bool is_within(vec apart, int64_t reach) {
    return (reach - apart.x) * (reach + apart.x) >= (int64_t)apart.y * apart.y;
}

/* A circle or a box: all that lies within `radius` of a core. */
typedef struct rounded_box {
    aabb core;
    grz_fixed radius;
} rounded_box;

/* For a rotated shape, it is the circle that holds it. */
ALWAYS_INLINE rounded_box rounded_at(const item_columns *items, int32_t i) {
    const batch_item item = item_at(items, i);
    return items->kind == GRZ_BOXES ? (rounded_box){item_bounds(GRZ_BOXES, &item), 0}
                                    : (rounded_box){{item.at, item.at}, item.size.x};
}

/* The first and last cells of a level that can hold the centre of an item which touches a box. */
static inline aabb cells_near(const grid_level *level, aabb box) {
    return (aabb){cell_of(level->cells, vec_sub(box.min, level->reach)),
                  cell_of(level->cells, vec_add(box.max, level->reach))};
}

/* cells_near, less those that lie beyond all the grid's items. There may be none left. */
static inline aabb cells_within(const grz_grid *grid, const grid_level *level, aabb box) {
    const aabb cells = cells_near(level, box);
    const vec first = cell_of(level->cells, grid->bounds.min);
    const vec last = cell_of(level->cells, grid->bounds.max);
    return (aabb){{max32(cells.min.x, first.x), max32(cells.min.y, first.y)},
                  {min32(cells.max.x, last.x), min32(cells.max.y, last.y)}};
}

/* The slots from `first` up to `end`. */
typedef struct slot_span {
    int32_t first, end;
} slot_span;

/* The slots in the buckets of a row's columns `from` to `to`, each once, among them those of
 * distant cells that share the buckets. The second span is empty unless the row wraps round the
 * table. */
static inline void row_slots(slot_span out[2], const grid_level *level, int32_t row, int32_t from,
                             int32_t to) {
    const int32_t size = level->cells.size;
    const int32_t bucket = bucket_of(level->cells, from, row);
    const int32_t past = bucket + clamp32(to - from + 1, 0, size);
    out[0] = (slot_span){level->starts[bucket], level->starts[min32(past, size)]};
    out[1] = (slot_span){level->first, level->starts[max32(past - size, 0)]};
}

/* To save a vector, a value may be tagged with a place in a block, which takes its low bits. */
enum { PLACE_BITS = 8 };
COMPILE_ASSERT(a_tag_holds_any_place, BLOCK_ITEMS == 1 << PLACE_BITS);

/* Whether a kernel has sixteen lanes. Then v_pick and v_gather are single instructions, and a short
 * loop makes so few rounds that the CPU mispredicts much of it. */
#define HAS_WIDE_LANES (LANES >= 16)

/* An item in each lane. */
#define item_lanes KERNEL(items)

#define WIDE_KERNEL
#define KERNEL_FILE "grid/items_kernel.h"
#include "simd/each_cpu.h"

#endif
