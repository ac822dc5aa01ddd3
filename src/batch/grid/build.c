/* Building a grid: read the batch, plan the levels, and counting-sort the items into slots. */
#include "batch/grid/cells.h"
#include "batch/grid/plan.h"

#include "batch/grid/build_kernel.h"
#ifdef HAVE_AVX2
#include "simd/begin_avx2.h"

#include "batch/grid/build_kernel.h"

#include "simd/end_avx2.h"
#endif

enum {
    GRID_ALIGNMENT = 32,
    GRID_HEADER_BYTES = 2048, /* for the grid and its alignment, whatever a pointer's size */
    GRID_MAX_COUNT = 1 << 30  /* keeps slots and entries well inside an int32_t */
};

typedef char grid_header_fits[sizeof(grz_grid) + GRID_ALIGNMENT <= GRID_HEADER_BYTES ? 1 : -1];

/* What is left of the caller's memory. An item takes 26 bytes of columns, under 8 of entries and
 * 26 of draft, so GRZ_GRID_BYTES never runs out. */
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
static void read_draft(grid_draft *draft, const batch_view *view, grid_space space) {
    const int32_t runs = (view->count + RUN_LENGTH - 1) / RUN_LENGTH;
    const size_t bytes = (size_t)runs * (sizeof(item_run) + RUN_LENGTH * sizeof *draft->keys);
    space.next += space.left - bytes;
    draft->kind = view->kind;
    draft->count = (view->count + MAX_LANES - 1) / MAX_LANES * MAX_LANES;
    draft->runs = take_space(&space, runs, sizeof(item_run));
    draft->keys = take_space(&space, draft->count, sizeof *draft->keys);
    for (int32_t first = 0; first < view->count; first += RUN_LENGTH) {
        grzi_view_run(view, first, min32(RUN_LENGTH, view->count - first),
                      &draft->runs[first / RUN_LENGTH]);
    }
    BEST_KERNEL(survey_draft)(draft);
}

/* Turns the draft's keys into slots, and gives each level its starts. */
static void assign_slots(grz_grid *grid, const grid_draft *draft, grid_space *space) {
    int32_t *ends = (int32_t *)space->next;
    int32_t entries = 1;
    for (grid_level *level = grid->levels; level < grid->levels + grid->level_count; level++) {
        BEST_KERNEL(file_level)(draft, level, entries);
        level->starts = ends + entries - 1; /* an entry starts where the one before it ends */
        entries += level->cells.size;
    }
    fill_bytes(take_space(space, entries, sizeof *ends), 0, (size_t)entries * sizeof *ends);

    int32_t *keys = draft->keys;
    const int32_t count = draft->count;
    for (int32_t i = 0; i < count; i++) {
        ends[keys[i]]++;
    }
    for (int32_t entry = 1, slot = 0; entry < entries; entry++) {
        const int32_t items = ends[entry];
        ends[entry] = slot;
        slot += items;
    }
    ends[0] = grid->living; /* the dead go after the living */
    for (int32_t i = 0; i < count; i++) {
        keys[i] = ends[keys[i]]++;
    }
    ends[0] = 0;
}

/* Copies one field of the runs, given by its place in the first, into a column by slot. */
ALWAYS_INLINE void *sort_field(const grid_draft *draft, grid_space *space, const void *field,
                               size_t size) {
    const int32_t count = draft->count;
    uint8_t *column = take_space(space, count + MAX_LANES, size);
    for (int32_t first = 0; first < count; first += RUN_LENGTH) {
        const uint8_t *from =
            (const uint8_t *)field + (size_t)first / RUN_LENGTH * sizeof(item_run);
        const int32_t *slots = draft->keys + first;
        for (int32_t i = 0; i < min32(RUN_LENGTH, count - first); i++) {
            copy_bytes(column + (size_t)slots[i] * size, from + (size_t)i * size, size);
        }
    }
    fill_bytes(column + (size_t)count * size, 0, MAX_LANES * size);
    return column;
}

static void sort_items(grz_grid *grid, const grid_draft *draft, grid_space *space) {
    const item_run *run = draft->runs;
    item_columns *items = &grid->items;
    items->x = sort_field(draft, space, run->x, sizeof *run->x);
    items->y = sort_field(draft, space, run->y, sizeof *run->y);
    items->width = items->height = sort_field(draft, space, run->width, sizeof *run->width);
    items->layers = sort_field(draft, space, run->layers, sizeof *run->layers);
    if (items->kind == GRZ_BOXES) {
        items->height = sort_field(draft, space, run->height, sizeof *run->height);
    } else if (items->kind == GRZ_SHAPES) {
        items->angle = sort_field(draft, space, run->angle, sizeof *run->angle);
    }
    const int32_t count = draft->count;
    int32_t *index = take_space(space, count, sizeof *index);
    for (int32_t i = 0; i < count; i++) {
        index[draft->keys[i]] = i;
    }
    grid->index = index;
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
    grid_draft draft;
    read_draft(&draft, &view, space);
    *grid = (grz_grid){.count = view.count,
                       .living = draft.fitting[MAX_CELL_SHIFT],
                       .items = {.kind = view.kind, .shape = &grid->shape}};
    if (grid->living > 0) {
        if (view.kind == GRZ_SHAPES) {
            grid->shape = *batch->shape;
        }
        grid->bounds = draft.bounds;
        const int64_t area = grzi_grid_area(&draft);
        grzi_grid_plan(grid, &draft, cell_size, area);
        assign_slots(grid, &draft, &space);
        sort_items(grid, &draft, &space);
        grzi_grid_map(grid, area, space.next, space.left);
    }
    *out = grid;
    return GRZ_OK;
}
