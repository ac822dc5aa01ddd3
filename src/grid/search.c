/* The three queries of a grid. */
#include "grid/cells.h"
#include "grid/narrow.h"
#include "grid/run.h"

enum {
    ROW_COST = 12,  /* starting on a row of cells costs about as much as this many more entries */
    FEW_SLOTS = 48, /* a level this small is quicker to test in full */
    MAX_BLOCK_ROWS = 6 /* a probe that looks into more would hold up its group */
};

#ifdef __GNUC__
#define RARELY(condition) __builtin_expect(condition, 0)
#else
#define RARELY(condition) (condition)
#endif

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

/* The largest probe that the near map answers for. */
static grz_fixed max_mapped_extent(const grid_search *search) {
    return 2 * (search->grid->lists.pad - search->query.graze);
}

/* The exact tests have no narrow phase to count their work. */
static void count_tested(const grid_search *search, int64_t items) {
    count_candidates(&search->query, search->test == TEST_BOUNDS ? 0 : items);
}

/* Up to a run of probes that are searched for together. */
typedef struct probe_group {
    int32_t first, count; /* in the probes' columns */
    int32_t active_count;
    int32_t active[BLOCK_ITEMS]; /* a mask */
    int32_t names[BLOCK_ITEMS];  /* what the finds call each: see vector_test */
    /* The block of cells that each looks into, by the entry of its top-left corner. */
    int32_t corners[BLOCK_ITEMS], columns[BLOCK_ITEMS], rows[BLOCK_ITEMS];
} probe_group;

/* For each probe of a group, up to MAX_LANES slots to test it against. */
typedef struct row_spans {
    int32_t first[BLOCK_ITEMS];
    int32_t bits[BLOCK_ITEMS]; /* the span's length, until it is tested */
} row_spans;

/* Probes on their way down lists of the near map. */
typedef struct list_cursors {
    int32_t x[BLOCK_ITEMS + MAX_LANES], y[BLOCK_ITEMS + MAX_LANES];
    int32_t width[BLOCK_ITEMS + MAX_LANES], height[BLOCK_ITEMS + MAX_LANES];
    int32_t probe[BLOCK_ITEMS + MAX_LANES];
    int32_t list[BLOCK_ITEMS + MAX_LANES];
} list_cursors;

#include "grid/scan_kernel.h"

#include "grid/rows_kernel.h"

#include "grid/against_kernel.h"
#include "grid/pairs_kernel.h"
#ifdef HAVE_AVX2
#include "simd/begin_avx2.h"

#include "grid/scan_kernel.h"

#include "grid/rows_kernel.h"

#include "grid/against_kernel.h"
#include "grid/pairs_kernel.h"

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

/* Pairs are found a run at a time, in passes over it, so slices share out whole runs. */
static int32_t blocks_in(int32_t count) {
    return (int32_t)ceil_div(count, BLOCK_ITEMS);
}

static bool lower_index(const void *a, const void *b) {
    return ((const grz_hit *)a)->index < ((const grz_hit *)b)->index;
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
    const vec size = vec_sub(bounds.max, bounds.min);
    const item_columns probe = {.kind = GRZ_BOXES,
                                .x = &bounds.min.x,
                                .y = &bounds.min.y,
                                .width = &size.x,
                                .height = &size.y};
    search.probes = &probe;
    search.test = TEST_BOUNDS;
    int32_t buffered = 0;
    for (int32_t i = 0; i < grid->level_count; i++) {
        buffered = BEST_KERNEL(scan_level)(&search, buffered, &grid->levels[i], 0, 0);
    }
    grzi_grid_narrow(&search, buffered);
    return grzi_top_k_finish(&search.hits);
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
        grzi_grid_read_block(&block, &view, i * BLOCK_ITEMS);
        search.first_probe = block.first;
        search.test = choose_test(&search, block.max_extent);
        BEST_KERNEL(search_block)(&search, &block);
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
