/* The three overlap queries of a grid. Each looks for the neighbours of its probes: the grid's own
 * items, a block of another batch, or the bounds of one shape.
 *
 * The kernels append what they find to a buffer, with no branch, and flush it when it is full.
 * Boxes against boxes and small circles against circles are tested exactly in the vectors. All else
 * is found by its bounds, and goes through the narrow phase here. */
#include "grid/search.h"

#include "base/top_k.h"
#include "grid/path.h"

/* These choose how a probe is searched for, so they are part of the order of pairs. */
enum {
    ROW_COST = 12,  /* starting on a row of cells costs about as much as this many more buckets */
    FEW_SLOTS = 48, /* a level this small is quicker to test in full */
    MAX_WINDOW_ROWS = 6, /* a probe that looks into more would hold up its group */
    SHORT_SPAN = 8       /* up to this many slots are tested with no loop */
};

enum {
    LONG_SPAN = 32, /* from this many slots on, a span is worth a call to the widest kernel */
    FEW_HITS = 16
};

/* What vectors test. The first two are exact, and find the indices of pairs that overlap. The last
 * finds candidates for the narrow phase: a slot, and the place of a probe in its columns. */
typedef enum vector_test { TEST_BOXES, TEST_CIRCLES, TEST_BOUNDS } vector_test;

typedef struct grid_search {
    const grz_grid *grid;
    batch_query query;

    const item_columns *probes;
    int32_t first_probe; /* the index of a block's first item */
    vector_test test;

    const grz_shape *shape; /* with a shape, results go to `hits`; without, to `pairs` */
    top_k hits;
    grz_pair *pairs;
    int32_t capacity;
    int64_t total;
    find_visitor *visit; /* if not NULL, it gets the finds instead */
    void *context;

    int32_t found[MOST_FINDS + MAX_LANES];
    int32_t found_by[MOST_FINDS + MAX_LANES];
} grid_search;

/* The narrow phase */

ALWAYS_INLINE bool items_overlap(const item_columns *items, int32_t slot,
                                 const item_columns *probes, int32_t probe,
                                 const batch_query *query) {
    grz_fixed graze = query->graze;
    if (items->kind == GRZ_SHAPES || probes->kind == GRZ_SHAPES) {
        grz_shape a;
        grz_shape b;
        graze = graze_with(query, shape_at(&a, items, slot) + shape_at(&b, probes, probe));
        return graze > 0 ? grzi_within(&a, &b, graze) : grzi_overlap(&a, &b);
    }
    if (items->kind == GRZ_CIRCLES && probes->kind == GRZ_CIRCLES) {
        const batch_item a = item_at(items, slot);
        const batch_item b = item_at(probes, probe);
        return is_within(vec_sub(a.at, b.at), a.size.x + b.size.x + graze);
    }
    const rounded_box a = rounded_at(items, slot);
    const rounded_box b = rounded_at(probes, probe);
    const int64_t limit = a.radius + b.radius + graze;
    return items->kind == GRZ_BOXES && probes->kind == GRZ_BOXES && graze == 0
               ? aabb_overlap(a.core, b.core)
               : aabb_gap_squared(a.core, b.core) <= limit * limit;
}

ALWAYS_INLINE int32_t narrow_pairs_of(grid_search *search, int32_t count, item_columns items,
                                      item_columns probes) {
    const int32_t first_probe = search->first_probe;
    const batch_query query = search->query;
    const int32_t *index = search->grid->index;
    const bool own = search->probes == &search->grid->items;
    int32_t kept = 0;
    int32_t tested = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t slot = search->found[i];
        const int32_t probe = search->found_by[i];
        if (layers_at(&items, slot) & query.layers && layers_at(&probes, probe) & query.layers) {
            search->found[kept] = index[slot];
            search->found_by[kept] = own ? index[probe] : first_probe + probe;
            kept += items_overlap(&items, slot, &probes, probe, &query);
            tested++;
        }
    }
    count_candidates(&query, tested);
    return kept;
}

ALWAYS_INLINE item_columns plain_circles(const item_columns *of) {
    return (item_columns){GRZ_CIRCLES, NULL, of->x, of->y, of->width, of->width, NULL, NULL, NULL};
}

/* Circles that are too large for TEST_CIRCLES get a loop with nothing else to decide. */
static int32_t narrow_pairs(grid_search *search, int32_t count) {
    const item_columns items = search->grid->items;
    const item_columns probes = *search->probes;
    if (items.kind == GRZ_CIRCLES && probes.kind == GRZ_CIRCLES && !items.layers &&
        !probes.layers) {
        return narrow_pairs_of(search, count, plain_circles(&items), plain_circles(&probes));
    }
    return narrow_pairs_of(search, count, items, probes);
}

/* Most shapes have a few hits, which insertion sorts quicker than a heap. They are kept from the
 * last to the first, which is a heap too, should more come. */
static void keep_hit(top_k *list, grz_hit hit) {
    if (list->total >= min32(list->capacity, FEW_HITS)) {
        grzi_top_k_add(list, &hit);
        return;
    }
    grz_hit *hits = list->items;
    int32_t at = list->total++;
    for (; at > 0 && hits[at - 1].index < hit.index; at--) {
        hits[at] = hits[at - 1];
    }
    hits[at] = hit;
}

static int32_t finish_hits(top_k *list) {
    if (list->total > min32(list->capacity, FEW_HITS)) {
        return grzi_top_k_finish(list);
    }
    grz_hit *hits = list->items;
    for (int32_t first = 0, last = list->total - 1; first < last; first++, last--) {
        const grz_hit later = hits[first];
        hits[first] = hits[last];
        hits[last] = later;
    }
    return list->total;
}

ALWAYS_INLINE bool slot_hits_shape(const grid_search *search, int32_t slot, grz_hit_kind *kind) {
    const item_columns *items = &search->grid->items;
    const grz_shape *shape = search->shape;
    if (items->kind == GRZ_CIRCLES && shape->count == 1) {
        const vec apart = vec_sub(item_at(items, slot).at, shape->points[0]);
        const grz_fixed reach = items->width[slot] + shape->radius;
        *kind = is_within(apart, reach) ? GRZ_HIT : GRZ_GRAZE;
        return is_within(apart, reach + search->query.graze);
    }
    grz_shape item;
    const grz_fixed graze = graze_with(&search->query, shape_at(&item, items, slot));
    return hit_or_graze(&item, shape, graze, kind);
}

static void narrow_hit(void *context, int32_t slot) {
    grid_search *search = context;
    const grz_grid *grid = search->grid;
    const batch_query *query = &search->query;
    grz_hit hit = {grid->index[slot], GRZ_HIT};
    if (hit.index < query->first || hit.index >= query->end ||
        !(layers_at(&grid->items, slot) & query->layers)) {
        return;
    }
    count_candidates(query, 1);
    if (slot_hits_shape(search, slot, &hit.kind)) {
        keep_hit(&search->hits, hit);
    }
}

/* Gives the first `count` candidates the exact test. With a shape, it keeps the hits and returns 0.
 * Otherwise it leaves the indices of the pairs that overlap, in order, and returns how many. */
static int32_t narrow_phase(grid_search *search, int32_t count) {
    if (search->shape) {
        for (int32_t i = 0; i < count; i++) {
            narrow_hit(search, search->found[i]);
        }
        return 0;
    }
    return narrow_pairs(search, count);
}

/* What the kernels share */

/* Calls an inline function with the test as a constant, which makes a copy of it for each. */
#define WITH_TEST(test, function, ...)                                                             \
    ((test) == TEST_BOXES     ? function(TEST_BOXES, __VA_ARGS__)                                  \
     : (test) == TEST_CIRCLES ? function(TEST_CIRCLES, __VA_ARGS__)                                \
                              : function(TEST_BOUNDS, __VA_ARGS__))

/* What the inner loops read, in a local that they can keep in registers. */
typedef struct search_inputs {
    vector_test test;
    item_columns items, probes;
    const int32_t *index;
    grz_fixed graze;
} search_inputs;

ALWAYS_INLINE search_inputs inputs_of(vector_test test, const grid_search *search) {
    search_inputs in = {test, search->grid->items, *search->probes, search->grid->index,
                        search->query.graze};
    if (test != TEST_BOUNDS) {
        in.items.kind = in.probes.kind = test == TEST_BOXES ? GRZ_BOXES : GRZ_CIRCLES;
    }
    return in;
}

static vector_test choose_test(const grid_search *search, grz_fixed probe_extent) {
    const grz_grid *grid = search->grid;
    const grz_batch_kind kind = grid->items.kind;
    if (kind != search->probes->kind ||
        (grid->items.layers && search->query.layers != UINT32_MAX)) {
        return TEST_BOUNDS;
    }
    /* v_length_squared is exact up to INT16_MAX. */
    const grz_fixed farthest = (grid->max_extent + probe_extent) / 2 + search->query.graze;
    return kind == GRZ_BOXES && search->query.graze == 0 ? TEST_BOXES
           : kind == GRZ_CIRCLES && farthest < INT16_MAX ? TEST_CIRCLES
                                                         : TEST_BOUNDS;
}

/* The largest probe that the cell lists answer for. */
static grz_fixed max_listed_extent(const grid_search *search) {
    return 2 * (search->grid->lists.pad - search->query.graze);
}

/* The exact tests have no narrow phase to count their work. */
static void count_tested(const grid_search *search, int64_t items) {
    count_candidates(&search->query, search->test == TEST_BOUNDS ? 0 : items);
}

/* Up to a block of probes that are searched for together. */
typedef struct probe_group {
    int32_t active[BLOCK_ITEMS]; /* a mask */
    int32_t ids[BLOCK_ITEMS];    /* what the finds call each: see vector_test */
    /* The window of cells that each looks into, by the bucket of its top-left corner. */
    int32_t corners[BLOCK_ITEMS], columns[BLOCK_ITEMS], rows[BLOCK_ITEMS];
    int32_t first, count; /* in the probes' columns */
    int32_t active_count;
} probe_group;

/* A group's arrays are filled this far, since kernels of different widths read them. */
static int32_t padded_count(const probe_group *group) {
    return round_up(group->count, MAX_LANES);
}

/* Some of a group's probes, by their places in it. */
typedef struct place_list {
    int32_t count;
    int32_t places[BLOCK_ITEMS];
} place_list;

/* For each probe of a group, up to SHORT_SPAN slots to test it against. */
typedef struct row_spans {
    int32_t first[BLOCK_ITEMS];
    int32_t bits[BLOCK_ITEMS]; /* the span's length, until it is tested */
    int32_t total;             /* of the lengths */
} row_spans;

/* Places in cell lists, each with the probe that it looks for. They are kept packed, field by
 * field, so that a vector of them moves on at once. */
typedef struct list_cursors {
    int32_t x[BLOCK_ITEMS + MAX_LANES], y[BLOCK_ITEMS + MAX_LANES];
    int32_t width[BLOCK_ITEMS + MAX_LANES]; /* tagged with the probe's place */
    int32_t height[BLOCK_ITEMS + MAX_LANES];
    int32_t list[BLOCK_ITEMS + MAX_LANES]; /* what is left of the list */
} list_cursors;

#define WIDE_KERNEL
#define KERNEL_FILE "grid/probe_kernel.h"
#include "simd/each_cpu.h"

#define WIDE_KERNEL
#define KERNEL_FILE "grid/cell_lists_kernel.h"
#include "simd/each_cpu.h"

#define WIDE_KERNEL
#define KERNEL_FILE "grid/spans_kernel.h"
#include "simd/each_cpu.h"

#define KERNEL_FILE "grid/search_kernel.h"
#include "simd/each_cpu.h"

/* Searches the levels from `first_level` on. On those that have cell lists, only the probes that
 * are wider than `listed_extent` take part. */
static NEVER_INLINE void search_levels(grid_search *search, const grid_block *block,
                                       int32_t first_level, grz_fixed listed_extent) {
    const grz_grid *grid = search->grid;
    int32_t buffered = 0;
    for (int32_t i = first_level; i < grid->level_count; i++) {
        VECTOR_ALIGNED probe_group group;
        WIDEST_KERNEL(activate_probes)
        (search, block, i < grid->lists.levels ? listed_extent : -1, &group);
        if (grid->levels[i].layers & search->query.layers && group.active_count > 0) {
            buffered = BEST_KERNEL(search_group)(search, buffered, &grid->levels[i], &group);
        }
    }
    BEST_KERNEL(flush_found)(search, buffered);
}

/* Searches for what the lists leave, which have answered for probes up to `listed_extent`. */
static void search_unlisted(grid_search *search, const grid_block *block, grz_fixed listed_extent) {
    const grz_grid *grid = search->grid;
    const int32_t first_level = block->max_extent > listed_extent ? 0 : grid->lists.levels;
    if (first_level < grid->level_count) {
        search_levels(search, block, first_level, listed_extent);
    }
}

/* The queries */

/* Checks what all the queries take. Their slices share out `count` things. */
static grz_status open_search(grid_search *search, const grz_grid *grid, const grz_query *query,
                              int32_t count, const void *results, int32_t capacity) {
    search->grid = grid;
    search->shape = NULL;
    search->visit = NULL;
    search->first_probe = 0;
    search->capacity = capacity;
    search->total = 0;
    return first_error(read_query(&search->query, query, count), check_buffer(results, capacity));
}

/* Pairs are found a block at a time, in passes over it, so slices share out whole blocks. */
static int32_t blocks_in(int32_t count) {
    return (int32_t)ceil_div(count, BLOCK_ITEMS);
}

static bool lower_index(const void *a, const void *b) {
    return ((const grz_hit *)a)->index < ((const grz_hit *)b)->index;
}

/* Whether a shape could leave many cells of its bounds empty. */
static bool may_lie_aslant(const grz_grid *grid, const grz_shape *shape, aabb bounds) {
    const vec size = vec_sub(bounds.max, bounds.min);
    return (shape->kind == GRZ_CAPSULE || shape->kind == GRZ_POLYGON) && grid->living > 0 &&
           min32(size.x, size.y) >> grid->levels[0].cells.shift >= 2;
}

static void search_bounds(grid_search *search, aabb bounds) {
    const grz_grid *grid = search->grid;
    const vec size = vec_sub(bounds.max, bounds.min);
    const item_columns probe = {.kind = GRZ_BOXES,
                                .x = &bounds.min.x,
                                .y = &bounds.min.y,
                                .width = &size.x,
                                .height = &size.y};
    search->probes = &probe;
    search->test = TEST_BOUNDS;
    int32_t buffered = 0;
    for (const grid_level *level = grid->levels; level < grid->levels + grid->level_count;
         level++) {
        if (level->layers & search->query.layers) {
            buffered = BEST_KERNEL(search_level)(search, buffered, level, 0, 0);
        }
    }
    narrow_phase(search, buffered);
    search->probes = NULL;
}

int32_t grz_grid_hits(const grz_grid *grid, const grz_shape *shape, const grz_query *query,
                      grz_hit *hits, int32_t capacity) {
    grid_search search;
    grz_status status = grid ? grzi_shape_check_limits(shape) : GRZ_ERROR_NULL;
    if (status == GRZ_OK) {
        status = open_search(&search, grid, query, grid->count, hits, capacity);
    }
    if (status != GRZ_OK || shape_is_empty(shape)) {
        return status;
    }
    search.shape = shape;
    search.hits = (top_k){hits, sizeof *hits, capacity, lower_index, 0};
    const aabb bounds = shape_bounds(shape);
    if (may_lie_aslant(grid, shape, bounds)) {
        const grid_path path =
            grzi_grid_path(&(motion){.mover = shape, .margin = search.query.graze});
        grzi_grid_traverse(grid, &path, search.query.layers, narrow_hit, &search);
    } else {
        search_bounds(&search, bounds);
    }
    return finish_hits(&search.hits);
}

int32_t grz_grid_against(const grz_grid *grid, const grz_batch *others, const grz_query *query,
                         grz_pair *pairs, int32_t capacity) {
    batch_view view;
    grid_search search;
    grz_status status = grid ? grzi_view_open(&view, others) : GRZ_ERROR_NULL;
    if (status == GRZ_OK) {
        status = open_search(&search, grid, query, blocks_in(view.count), pairs, capacity);
    }
    if (status != GRZ_OK || grid->living == 0) {
        return status;
    }
    grid_block block;
    search.probes = &block.items;
    search.pairs = pairs;
    for (int32_t i = search.query.first; i < search.query.end; i++) {
        grzi_grid_read_block(&block, &view, i * BLOCK_ITEMS,
                             min32(BLOCK_ITEMS, view.count - i * BLOCK_ITEMS));
        search.first_probe = block.first;
        search.test = choose_test(&search, block.max_extent);
        if (grid->lists.levels > 0 && max_listed_extent(&search) >= 0) {
            WIDEST_KERNEL(search_lists)(&search, &block);
        }
        search_unlisted(&search, &block, max_listed_extent(&search));
    }
    return (int32_t)min64(search.total, INT32_MAX);
}

int32_t grz_grid_pairs(const grz_grid *grid, const grz_query *query, grz_pair *pairs,
                       int32_t capacity) {
    grid_search search;
    const grz_status status =
        grid ? open_search(&search, grid, query, blocks_in(grid->living), pairs, capacity)
             : GRZ_ERROR_NULL;
    if (status != GRZ_OK) {
        return status;
    }
    search.probes = &grid->items;
    search.pairs = pairs;
    search.test = choose_test(&search, grid->max_extent);
    BEST_KERNEL(search_pairs)(&search);
    return (int32_t)min64(search.total, INT32_MAX);
}

/* The same searches, for the rest of the core */

static void open_visit(grid_search *search, const grz_grid *grid, find_visitor *visit,
                       void *context) {
    open_search(search, grid, NULL, blocks_in(grid->living), NULL, 0);
    search->visit = visit;
    search->context = context;
}

void grzi_grid_visit_pairs(const grz_grid *grid, const int32_t *slots, find_visitor *visit,
                           void *context) {
    /* The exact tests report indices, so this copy's index of each slot is the slot itself. */
    grz_grid by_slot = *grid;
    by_slot.index = slots;
    grid_search search;
    open_visit(&search, &by_slot, visit, context);
    search.probes = &by_slot.items;
    search.test = choose_test(&search, grid->max_extent);
    BEST_KERNEL(search_pairs)(&search);
}

void grzi_grid_visit_near(const grz_grid *grid, const grid_block *probes, uint32_t layers,
                          grz_fixed listed_extent, find_visitor *visit, void *context) {
    grid_search search;
    open_visit(&search, grid, visit, context);
    search.query.layers = layers;
    search.probes = &probes->items;
    search.test = TEST_BOUNDS;
    search_unlisted(&search, probes, listed_extent);
}
