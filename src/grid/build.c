/* Building a grid, in three passes: copy the batch and count its items by size; plan the levels;
 * and counting-sort the items into slots. The plan's numbers are all part of the order of pairs. */
#include "grid/grid.h"

/* A batch while it is sorted into a grid. */
typedef struct grid_builder {
    grz_batch_kind kind;
    int32_t count;                     /* padded to MAX_LANES */
    grz_fixed *x, *y, *width, *height; /* one column serves as both sizes, unless they are boxes */
    uint32_t *layers;
    uint16_t *angle;
    /* For each item, -1 - extent until it is given a level. Then it is the sort key: its bucket
     * among those of all the levels, counted from 1. A dead item's key is always 0. */
    int32_t *keys;

    aabb bounds;
    grz_fixed max_extent;
    int32_t fitting[MAX_CELL_SHIFT + 1]; /* how many living items fit a cell of each shift */
} grid_builder;

#define WIDE_KERNEL
#define KERNEL_FILE "grid/build_kernel.h"
#include "simd/each_cpu.h"

/* Planning the levels */

enum {
    SPREAD_SAMPLES = 32,
    SAMPLE_GROUP = 8,
    SPARSE_CELL_SHIFT = FIXED_BITS + 4, /* small items get cells of up to 16 px, if far apart */
    FEW_ITEMS = 16                      /* so few are not worth a level */
};

/* The position of the first living item from `i` up to `end`. */
static bool sample_item(const grid_builder *builder, int32_t i, int32_t end, vec *at) {
    while (i < end && builder->keys[i] == 0) {
        i++;
    }
    if (i < end) {
        *at = (vec){builder->x[i], builder->y[i]};
    }
    return i < end;
}

/* About how many square units the bulk of the items is spread over, whatever the outliers.
 *
 * Among items scattered over a square, a quarter of the distances are under 0.3 of its side.
 * Outliers and distant clusters only add long distances, and hardly move that figure. */
static int64_t occupied_area(const grid_builder *builder, int32_t count) {
    /* The samples decide the order of pairs, so their range cannot follow the builder's padding. */
    const int32_t range = round_up(count, SAMPLE_GROUP);
    int32_t distances[32] = {0}; /* counted by their shift */
    int32_t samples = 0;
    vec last = {0, 0};
    for (int64_t part = 0; part < SPREAD_SAMPLES; part++) {
        vec at;
        if (sample_item(builder, (int32_t)(range * part / SPREAD_SAMPLES),
                        (int32_t)(range * (part + 1) / SPREAD_SAMPLES), &at)) {
            const int64_t distance = max64(abs64(at.x - last.x), abs64(at.y - last.y));
            distances[shift_to_hold(distance)] += samples > 0; /* the first has none before it */
            samples++;
            last = at;
        }
    }
    int32_t shift = 0;
    for (int32_t shorter = distances[0]; shorter < samples / 4;) {
        shorter += distances[++shift];
    }
    const int64_t side = INT64_C(4) << min32(shift, 28);
    const vec size = vec_sub(builder->bounds.max, builder->bounds.min);
    return min64(side, size.x) * min64(side, size.y);
}

/* Whether the items that fit `shift` should have a level apart from those that need up to `top`:
 * they are many, or they are far smaller. */
static bool deserves_level(const int32_t *fitting, int32_t shift, int32_t top) {
    const int32_t smaller = fitting[shift];
    return smaller > FEW_ITEMS && (smaller / 2 > fitting[top] - smaller || top - shift > 2);
}

static void add_level(grz_grid *grid, const grid_builder *builder, int32_t top,
                      int32_t cell_shift) {
    const int32_t first = grid->level_count ? grid->levels[grid->level_count - 1].end : 0;
    const int32_t end = builder->fitting[top];
    /* A bucket for each item, or as few as a quarter of that if the cells are about as few. */
    const int32_t most = min32(shift_to_hold(end - first), 26);
    const int32_t enough = shift_to_hold(cells_over(builder->bounds, cell_shift) * 7 / 8);
    grid->levels[grid->level_count++] = (grid_level){
        .cells = hash_over(builder->bounds, cell_shift, max32(clamp32(enough, most - 2, most), 0)),
        .first = first,
        .end = end,
        .max_extent = 1 << top};
}

/* Sets the cells, slots and max_extent of each level. `cell_size` is 0 if it is to be chosen. */
static void plan_levels(grz_grid *grid, const grid_builder *builder, grz_fixed cell_size,
                        int64_t area) {
    const int32_t *fitting = builder->fitting;
    int32_t lowest =
        clamp32(shift_to_hold(area / grid->living) / 2, MIN_CELL_SHIFT, SPARSE_CELL_SHIFT);
    int32_t placed = 0;
    if (cell_size > 0) {
        /* The caller's cells also take items that overhang them, up to twice their width. */
        const int32_t shift = max32(shift_to_hold(cell_size), MIN_CELL_SHIFT);
        placed = fitting[shift + 1];
        if (placed > 0) {
            add_level(grid, builder, shift + 1, shift);
        }
        lowest = shift + 2;
    }

    /* From the largest items down, mark the shifts at which a level begins. */
    uint32_t tops = 0;
    int32_t top = 0;
    for (int32_t shift = MAX_CELL_SHIFT; shift >= lowest; shift--) {
        const bool occupied = fitting[shift] > (shift > lowest ? fitting[shift - 1] : placed);
        if (occupied && (top == 0 || deserves_level(fitting, shift, top))) {
            top = shift;
            tops |= 1U << shift;
        }
    }
    for (; tops; tops &= tops - 1) {
        add_level(grid, builder, lowest_bit(tops), lowest_bit(tops));
    }
}

/* Sorting, in the caller's memory */

enum {
    GRID_ALIGNMENT = 32,
    BUILDER_ITEM_BYTES = 24,
    STORES_AHEAD = 16, /* stores wait in line for the cache, so their places are fetched early */
    GRID_MAX_COUNT = 1 << 30, /* keeps slots and buckets well inside an int32_t */

    /* The cell lists are sized to the bytes that are left, so that number is part of the order of
     * pairs. To keep it deterministic, the struct is charged at a fixed size, and each
     * array of slots at a fixed padding. The first charge pays for any wider padding, and for
     * aligning those arrays to wider vectors. */
    CHARGED_HEADER_BYTES = 2048,
    CHARGED_PADDING = 8,
    VECTOR_BYTES = MAX_LANES * 4,
    UNCHARGED_PADDING_BYTES = 2 * (MAX_LANES - CHARGED_PADDING) * 4,
    MAX_SLOT_ARRAYS = 6
};

COMPILE_ASSERT(the_header_covers_what_is_not_charged,
               sizeof(grz_grid) + 2 * GRID_ALIGNMENT +
                       MAX_SLOT_ARRAYS *
                           (UNCHARGED_PADDING_BYTES + VECTOR_BYTES - GRID_ALIGNMENT) <=
                   CHARGED_HEADER_BYTES);

/* A bump allocator over the caller's memory. An item takes 24 bytes of columns, under 8 of buckets
 * and 24 in the builder or in its form, so GRZ_GRID_BYTES never runs out. The cell lists must make
 * do with what is left. */
typedef struct grid_space {
    uint8_t *next;
    size_t left;
} grid_space;

static size_t aligned_size(size_t bytes) {
    return (bytes + GRID_ALIGNMENT - 1) / GRID_ALIGNMENT * GRID_ALIGNMENT;
}

static void *take_space(grid_space *space, int32_t count, size_t size) {
    const size_t bytes = aligned_size((size_t)count * size);
    DEBUG_ASSERT(bytes <= space->left);
    space->next += bytes;
    space->left -= bytes;
    return space->next - bytes;
}

/* The length of an array of `count` slots, in which a vector can be loaded at any up to `count`. */
static int32_t padded_slots(int32_t count) {
    return round_up(count, MAX_LANES) + MAX_LANES;
}

static int32_t *take_slots(grid_space *space, int32_t count) {
    space->next = align_up(space->next, VECTOR_BYTES);
    int32_t *slots = take_space(space, count + CHARGED_PADDING, sizeof *slots);
    space->next += UNCHARGED_PADDING_BYTES;
    DEBUG_ASSERT((uint8_t *)(slots + padded_slots(count)) <= space->next);
    return slots;
}

/* The builder lies at the end of the space, where the cell lists may later overwrite it. */
static grid_builder blank_builder(const batch_view *view, grid_space space) {
    const int32_t count = round_up(view->count, MAX_LANES);
    grid_builder builder = {.kind = view->kind, .count = count};
    space.next += space.left - (size_t)count * BUILDER_ITEM_BYTES - VECTOR_BYTES;
    space.next = align_up(space.next, VECTOR_BYTES);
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

/* Counting sort: count the items of each bucket, add the counts up to find where each bucket
 * ends, and deal the items out. Gives each level its starts, and returns the item that each slot
 * holds. */
static int32_t *sort_by_bucket(grz_grid *grid, const grid_builder *builder, grid_space *space) {
    const int32_t count = builder->count;
    int32_t *index = take_slots(space, grid->count);
    int32_t *ends = (int32_t *)space->next;
    int32_t buckets = 1;
    for (grid_level *level = grid->levels; level < grid->levels + grid->level_count; level++) {
        WIDEST_KERNEL(assign_buckets)(builder, level, buckets);
        level->starts = ends + buckets - 1; /* a bucket starts where the one before it ends */
        buckets += level->cells.size;
    }
    fill_bytes(take_space(space, buckets, sizeof *ends), 0, (size_t)buckets * sizeof *ends);

    /* Each pass leaps about in one array only, which then stays in the cache. The places borrow the
     * room of the sorted columns. */
    const int32_t *keys = builder->keys;
    int32_t *places = align_up(space->next, VECTOR_BYTES);
    DEBUG_ASSERT(places + count <= keys);
    for (int32_t i = count - 1; i >= 0; i--) {
        places[i] = ++ends[keys[i]]; /* how far before the end of its bucket */
    }
    WIDEST_KERNEL(add_up)(ends + 1, buckets - 1);
    ends[0] = count; /* the dead go after the living */
    WIDEST_KERNEL(find_slots)(places, ends, keys, count);
    for (int32_t i = 0; i < count; i++) {
        prefetch_bytes(index + places[min32(i + STORES_AHEAD, count - 1)]);
        index[places[i]] = i;
    }
    ends[0] = 0;
    fill_bytes(index + count, 0, MAX_LANES * sizeof *index);
    return index;
}

static const void *sort_column(const grz_grid *grid, const void *column, grid_space *space) {
    int32_t *sorted = take_slots(space, grid->living);
    WIDEST_KERNEL(gather_column)(sorted, column, grid->index, padded_slots(grid->living));
    return sorted;
}

static uint32_t layers_among(const item_columns *items, int32_t first, int32_t end) {
    if (!items->layers) {
        return UINT32_MAX;
    }
    uint32_t layers = 0;
    for (int32_t slot = first; slot < end; slot++) {
        layers |= items->layers[slot];
    }
    return layers;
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
    for (grid_level *level = grid->levels; level < grid->levels + grid->level_count; level++) {
        level->layers = layers_among(items, level->first, level->end);
    }
    if (builder->angle) {
        uint16_t *angles = take_space(space, grid->living, sizeof *angles);
        for (int32_t slot = 0; slot < grid->living; slot++) {
            angles[slot] = builder->angle[grid->index[slot]];
        }
        items->angle = angles;
    }
}

COMPILE_ASSERT(a_form_fits_in_the_builder, sizeof(item_form) <= BUILDER_ITEM_BYTES);

/* The forms take the room of the builder, which is done with. */
static void sort_forms(grz_grid *grid, const extra_columns *extras, grid_space *space) {
    item_form *forms = take_space(space, grid->living, sizeof *forms);
    for (int32_t slot = 0; slot < grid->living; slot++) {
        grz_fixed reach;
        grzi_read_form(&forms[slot], &reach, extras, grid->index[slot], grid->items.angle[slot]);
    }
    grid->extras = (form_store){.source = extras->source, .forms = forms};
    grid->extras.source.shape = &grid->shape;
    grid->items.extras = &grid->extras;
}

static const grz_grid *build_grid(const batch_view *view, grz_fixed cell_size, bool with_lists,
                                  void *memory) {
    const size_t needed = GRZ_GRID_BYTES(view->count);
    grz_grid *grid = align_up(memory, GRID_ALIGNMENT);
    grid_space space = {(uint8_t *)grid + aligned_size(sizeof *grid),
                        needed - CHARGED_HEADER_BYTES};
    grid_builder builder = blank_builder(view, space);
    WIDEST_KERNEL(read_items)(&builder, view);
    *grid = (grz_grid){.count = view->count,
                       .living = builder.fitting[MAX_CELL_SHIFT],
                       .items = {.kind = view->kind, .shape = &grid->shape}};
    if (grid->living > 0) {
        if (view->batch->kind == GRZ_SHAPES && view->batch->shape) {
            grid->shape = *view->batch->shape;
        }
        grid->bounds = builder.bounds;
        grid->max_extent = builder.max_extent;
        const int64_t area = occupied_area(&builder, view->count);
        plan_levels(grid, &builder, cell_size, area);
        sort_items(grid, &builder, &space);
        DEBUG_ASSERT(space.next <= (uint8_t *)builder.keys);
        if (view->has_extras) {
            sort_forms(grid, &view->extras, &space);
        }
        DEBUG_ASSERT(space.next + space.left <= (uint8_t *)memory + needed);
        if (with_lists) {
            grzi_grid_list_cells(grid, area, space.next, space.left);
        }
    }
    DEBUG_ONLY(grzi_grid_validate(grid));
    return grid;
}

const grz_grid *grzi_grid_build_plain(const batch_view *view, void *memory) {
    return build_grid(view, 0, false, memory);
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

    *out = build_grid(&view, cell_size, true, memory);
    return GRZ_OK;
}
