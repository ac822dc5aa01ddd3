/* Building a grid: read the batch, plan the levels, and counting-sort the items into slots. */
#include "grid/cells.h"
#include "grid/plan.h"
#include "grid/run.h"

#include "grid/build_kernel.h"
#ifdef HAVE_AVX2
#include "simd/begin_avx2.h"

#include "grid/build_kernel.h"

#include "simd/end_avx2.h"
#endif

enum {
    GRID_ALIGNMENT = 32,
    BUILDER_ITEM_BYTES = 24,
    GRID_HEADER_BYTES = 2048, /* for the grid and its alignment, whatever a pointer's size */
    GRID_MAX_COUNT = 1 << 30  /* keeps slots and entries well inside an int32_t */
};

typedef char grid_header_fits[sizeof(grz_grid) + GRID_ALIGNMENT <= GRID_HEADER_BYTES ? 1 : -1];

/* What is left of the caller's memory. An item takes 24 bytes of columns, under 8 of entries and
 * 24 of draft, so GRZ_GRID_BYTES never runs out. */
typedef struct grid_space {
    uint8_t *next;
    size_t left;
} grid_space;

static size_t aligned_size(size_t bytes) {
    return (bytes + GRID_ALIGNMENT - 1) / GRID_ALIGNMENT * GRID_ALIGNMENT;
}

static void *take_space(grid_space *space, int32_t count, size_t size) {
    const size_t bytes = aligned_size((size_t)count * size);
    space->next += bytes;
    space->left -= bytes;
    return space->next - bytes;
}

/* The draft lies at the end of the space, where the near map may later overwrite it. */
static grid_builder blank_builder(const batch_view *view, grid_space space) {
    const int32_t count = (view->count + MAX_LANES - 1) / MAX_LANES * MAX_LANES;
    grid_builder builder = {.kind = view->kind, .count = count};
    space.next += space.left - aligned_size((size_t)count * BUILDER_ITEM_BYTES);
    builder.keys = take_space(&space, count, sizeof *builder.keys);
    builder.x = take_space(&space, count, sizeof *builder.x);
    builder.y = take_space(&space, count, sizeof *builder.y);
    builder.width = builder.height = take_space(&space, count, sizeof *builder.width);
    if (column_is_given(&view->batch->layers)) {
        builder.layers = take_space(&space, count, sizeof *builder.layers);
    }
    if (view->kind == GRZ_BOXES) {
        builder.height = take_space(&space, count, sizeof *builder.height);
    } else if (view->kind == GRZ_SHAPES) {
        builder.angle = take_space(&space, count, sizeof *builder.angle);
    }
    return builder;
}

/* Gives each level its starts, and returns the item that each slot holds. */
static int32_t *sort_by_bucket(grz_grid *grid, const grid_builder *builder, grid_space *space) {
    const int32_t count = builder->count;
    int32_t *index = take_space(space, count + MAX_LANES, sizeof *index);
    int32_t *ends = (int32_t *)space->next;
    int32_t buckets = 1;
    for (grid_level *level = grid->levels; level < grid->levels + grid->level_count; level++) {
        BEST_KERNEL(assign_buckets)(builder, level, buckets);
        level->starts = ends + buckets - 1; /* an entry starts where the one before it ends */
        buckets += level->cells.size;
    }
    fill_bytes(take_space(space, buckets, sizeof *ends), 0, (size_t)buckets * sizeof *ends);

    const int32_t *keys = builder->keys;
    for (int32_t i = 0; i < count; i++) {
        ends[keys[i]]++;
    }
    for (int32_t bucket = 1, slot = 0; bucket < buckets; bucket++) {
        const int32_t items = ends[bucket];
        ends[bucket] = slot;
        slot += items;
    }
    ends[0] = grid->living; /* the dead go after the living */
    for (int32_t i = 0; i < count; i++) {
        index[ends[keys[i]]++] = i;
    }
    ends[0] = 0;
    fill_bytes(index + count, 0, MAX_LANES * sizeof *index);
    return index;
}

static const void *sort_column(const grz_grid *grid, const void *column, grid_space *space) {
    const int32_t count = (grid->living + 2 * MAX_LANES - 1) / MAX_LANES * MAX_LANES;
    int32_t *sorted = take_space(space, count, sizeof *sorted);
    BEST_KERNEL(gather_column)(sorted, column, grid->index, count);
    return sorted;
}

static void sort_items(grz_grid *grid, const grid_builder *builder, grid_space *space) {
    item_columns *items = &grid->items;
    grid->index = sort_by_bucket(grid, builder, space);
    items->x = sort_column(grid, builder->x, space);
    items->y = sort_column(grid, builder->y, space);
    items->width = sort_column(grid, builder->width, space);
    items->height =
        items->kind == GRZ_BOXES ? sort_column(grid, builder->height, space) : items->width;
    items->layers = builder->layers ? sort_column(grid, builder->layers, space) : NULL;
    if (builder->angle) {
        uint16_t *angles = take_space(space, grid->living, sizeof *angles);
        for (int32_t slot = 0; slot < grid->living; slot++) {
            angles[slot] = builder->angle[grid->index[slot]];
        }
        items->angle = angles;
    }
}

static grz_status read_cell_size(grz_fixed *out, const grz_grid_options *options) {
    return read_size(out, options ? options->cell_size : 0, MAX_EXTENT);
}

size_t grz_grid_bytes(int32_t count, const grz_grid_options *options) {
    grz_fixed cell_size;
    const bool fits = count >= 0 && count <= GRID_MAX_COUNT &&
                      (size_t)count <= (SIZE_MAX - GRZ_GRID_BYTES(0)) / 64;
    return fits && read_cell_size(&cell_size, options) == GRZ_OK ? GRZ_GRID_BYTES(count) : 0;
}

grz_status grz_grid_build(const grz_grid **out, const grz_batch *batch,
                          const grz_grid_options *options, void *memory, size_t bytes) {
    batch_view view;
    grz_fixed cell_size;
    grz_status status = out && memory ? grzi_view_open(&view, batch) : GRZ_ERROR_NULL;
    status = first_error(status, read_cell_size(&cell_size, options));
    if (status != GRZ_OK) {
        return status;
    }
    const size_t needed = grz_grid_bytes(view.count, options);
    if (needed == 0 || bytes < needed) {
        return GRZ_ERROR_MEMORY;
    }

    grz_grid *grid = align_up(memory, GRID_ALIGNMENT);
    grid_space space = {(uint8_t *)grid + GRID_HEADER_BYTES - GRID_ALIGNMENT,
                        needed - GRID_HEADER_BYTES};
    grid_builder builder = blank_builder(&view, space);
    BEST_KERNEL(read_items)(&builder, &view);
    *grid = (grz_grid){.count = view.count,
                       .living = builder.fitting[MAX_CELL_SHIFT],
                       .items = {.kind = view.kind, .shape = &grid->shape}};
    if (grid->living > 0) {
        if (view.kind == GRZ_SHAPES) {
            grid->shape = *batch->shape;
        }
        grid->bounds = builder.bounds;
        grid->max_extent = builder.max_extent;
        const int64_t area = grzi_grid_area(&builder);
        grzi_grid_plan(grid, &builder, cell_size, area);
        sort_items(grid, &builder, &space);
        grzi_grid_map(grid, area, space.next, space.left);
    }
    *out = grid;
    return GRZ_OK;
}
