/* grz_separate: sorts a crowd into a grid, adds up the pushes of its pairs, and writes them back.
 * Until then all is by slot, where neighbours lie side by side in memory. */
#include <graze/crowd.h>

#include "batch/store.h"
#include "grid/push.h"
#include "grid/search.h"

enum { LEFT_OUT = -1 }; /* in place of a weight */

typedef struct separation {
    batch_view view;
    const grz_separate_options *options;
    batch_column weight;
    batch_column to_x, to_y; /* the positions, or the velocities */
    aabb limits;             /* of what may be written to those */
    settle_rule rule;

    const grz_grid *grid;
    item_pushes *pushes;
    grz_fixed *weights; /* NULL if all items are alike */
} separation;

COMPILE_ASSERT(an_item_fits_its_memory,
               sizeof(item_pushes) + 2 * sizeof(int32_t) <= GRZ_GRID_BYTES(1) - GRZ_GRID_BYTES(0));

/* Reading the call */

/* The greatest coordinate that is within the limits both alone and with the origin added. It is a
 * whole pixel, which every type of column holds exactly. */
static grz_fixed position_limit(grz_fixed origin) {
    return floor_pixel(MAX_POSITION - max32(origin, 0)) * GRZ_ONE;
}

static grz_status open_outputs(separation *call, const grz_batch *crowd) {
    const bool moves = call->options->as_moves;
    const grz_column *x = moves ? &crowd->velocity_x : &crowd->x;
    const grz_column *y = moves ? &crowd->velocity_y : &crowd->y;
    const vec origin = call->view.origin;
    call->limits = moves ? (aabb){{-MAX_EXTENT, -MAX_EXTENT}, {MAX_EXTENT, MAX_EXTENT}}
                         : (aabb){{-position_limit(-origin.x), -position_limit(-origin.y)},
                                  {position_limit(origin.x), position_limit(origin.y)}};
    return x->first && y->first && column_open(&call->to_x, x, crowd->format) &&
                   column_open(&call->to_y, y, crowd->format)
               ? GRZ_OK
               : GRZ_ERROR_COLUMN;
}

static grz_status open_options(separation *call, const grz_batch *crowd) {
    const grz_separate_options *options = call->options;
    const grz_status status = read_settle_rule(&call->rule, options->softness,
                                               crowd->format == GRZ_INTEGER ? FIXED_BITS : 0);
    if (status != GRZ_OK) {
        return status;
    }
    call->weight = column_of_one(GRZ_ONE);
    if (crowd->count == 0) {
        return GRZ_OK; /* it needs no arrays */
    }
    if (!layers_fit(&options->immovable) ||
        (column_is_given(&options->weight) &&
         !column_open(&call->weight, &options->weight, crowd->format))) {
        return GRZ_ERROR_COLUMN;
    }
    return open_outputs(call, crowd);
}

static grz_status read_weights(separation *call) {
    const grz_grid *grid = call->grid;
    const grz_column *immovable = &call->options->immovable;
    const uint32_t layers = call->options->layers ? call->options->layers : UINT32_MAX;
    for (int32_t slot = 0; slot < grid->living; slot++) {
        const int32_t index = grid->index[slot];
        if (!(layers_at(&grid->items, slot) & layers)) {
            call->weights[slot] = LEFT_OUT;
        } else if (column_is_given(immovable) && layers_value(immovable, index)) {
            call->weights[slot] = IMMOVABLE;
        } else {
            const grz_fixed weight = column_value(&call->weight, index);
            if (weight < 0) {
                return check_size(weight, FIXED_HUGE);
            }
            call->weights[slot] = max32(weight, 1);
        }
    }
    return GRZ_OK;
}

/* Adding up the pushes */

/* Most pairs are of equal weight, and are set aside to take the quicker way together. */
static void push_by_weights(const separation *call, const pair_block *pairs,
                            parting_block *partings) {
    int32_t firsts[BLOCK_ITEMS];
    int32_t seconds[BLOCK_ITEMS];
    int32_t even = 0;
    for (int32_t i = 0; i < pairs->count; i++) {
        const int32_t a = firsts[even] = pairs->firsts[i];
        const int32_t b = seconds[even] = pairs->seconds[i];
        const vec parting = {partings->x[i], partings->y[i]};
        const grz_fixed first = call->weights[a];
        const grz_fixed second = call->weights[b];
        if (first == second && first > 0) {
            partings->x[even] = parting.x;
            partings->y[even++] = parting.y;
        } else if (first != LEFT_OUT && second != LEFT_OUT) {
            grzi_push_by_weight(&call->pushes[a], &call->pushes[b], parting, first, second);
        }
    }
    grzi_push_evenly(call->pushes,
                     &(pair_block){.firsts = firsts, .seconds = seconds, .count = even}, partings);
}

static void push_pairs(void *context, const int32_t *firsts, const int32_t *seconds,
                       int32_t count) {
    const separation *call = context;
    for (int32_t i = 0; i < count; i += BLOCK_ITEMS) {
        const pair_block pairs = {&call->grid->items, call->grid->index, firsts + i, seconds + i,
                                  min32(count - i, BLOCK_ITEMS)};
        parting_block partings;
        grzi_part_pairs(&partings, &pairs);
        if (call->weights) {
            push_by_weights(call, &pairs, &partings);
        } else {
            grzi_push_evenly(call->pushes, &pairs, &partings);
        }
    }
}

/* Writing them back */

typedef struct change_list {
    int32_t index[BLOCK_ITEMS + MAX_LANES];
    grz_fixed x[BLOCK_ITEMS + MAX_LANES], y[BLOCK_ITEMS + MAX_LANES];
    int32_t count;
    bool fit_floats; /* a float holds each value exactly */
} change_list;

#define WIDE_KERNEL
#define KERNEL_FILE "grid/separate_kernel.h"
#include "simd/each_cpu.h"

ALWAYS_INLINE int64_t load_stored(const uint8_t *at, column_type type) {
    return type == COLUMN_DOUBLE ? load_int64(at)
           : has_two_bytes(type) ? load_int16(at)
                                 : load_int32(at);
}

/* Returns whether the value changed. Far from zero, a float may be too coarse for a small push. */
ALWAYS_INLINE bool replace_value(const batch_column *column, int32_t index, grz_fixed value) {
    uint8_t *at = (uint8_t *)column_at(column, index);
    const int64_t before = load_stored(at, column->type);
    store_as(at, column->type, value);
    return before != load_stored(at, column->type);
}

/* Returns how many items changed. */
static int32_t write_changes(const separation *call, const change_list *changes) {
    const batch_column x = call->to_x;
    const batch_column y = call->to_y;
    int32_t changed = 0;
    for (int32_t i = 0, count = changes->count; i < count; i++) {
        const bool across = replace_value(&x, changes->index[i], changes->x[i]);
        const bool down = replace_value(&y, changes->index[i], changes->y[i]);
        changed += across || down;
    }
    return changed;
}

static int32_t settle_items(const separation *call) {
    const bool floats = call->to_x.type == COLUMN_FLOAT && call->to_y.type == COLUMN_FLOAT;
    int32_t changed = 0;
    for (int32_t first = 0; first < call->grid->living; first += BLOCK_ITEMS) {
        VECTOR_ALIGNED change_list changes;
        const int32_t count = min32(call->grid->living - first, BLOCK_ITEMS);
        WIDEST_KERNEL(settle_slots)(&changes, call, first, count);
        changed += floats && changes.fit_floats ? WIDEST_KERNEL(write_floats)(call, &changes)
                                                : write_changes(call, &changes);
    }
    return changed;
}

size_t grz_separate_bytes(int32_t count) {
    const size_t grid_bytes = grz_grid_bytes(count, NULL);
    return grid_bytes <= SIZE_MAX / 2 ? 2 * grid_bytes : 0;
}

int32_t grz_separate(const grz_batch *crowd, const grz_separate_options *options, void *memory,
                     size_t bytes) {
    static const grz_separate_options defaults = {.as_moves = false};
    separation call = {.options = options ? options : &defaults};
    grz_status status = memory ? grzi_view_open(&call.view, crowd) : GRZ_ERROR_NULL;
    if (status == GRZ_OK) {
        status = has_extras(crowd)           ? GRZ_ERROR_EXTRAS
                 : crowd->kind == GRZ_SHAPES ? GRZ_ERROR_SHAPE
                                             : open_options(&call, crowd);
    }
    if (status != GRZ_OK) {
        return status;
    }
    const size_t grid_bytes = grz_grid_bytes(crowd->count, NULL);
    if (grid_bytes == 0 || bytes / 2 < grid_bytes) {
        return GRZ_ERROR_MEMORY;
    }
    const grz_grid *grid = call.grid = grzi_grid_build_plain(&call.view, memory);

    /* The grid has the first half of the memory, and the pushes, slots and weights the second. */
    const int32_t padded = round_up(grid->living, MAX_LANES) + MAX_LANES;
    call.pushes = align_up((uint8_t *)memory + grid_bytes, sizeof(int32_t));
    fill_bytes(call.pushes, 0, (size_t)padded * sizeof *call.pushes);
    int32_t *slots = (int32_t *)(call.pushes + padded);
    for (int32_t slot = 0; slot < padded; slot++) {
        slots[slot] = slot;
    }
    if (column_is_given(&call.options->weight) || column_is_given(&call.options->immovable) ||
        call.options->layers) {
        call.weights = slots + padded;
        status = read_weights(&call);
    }
    if (status != GRZ_OK) {
        return status;
    }
    grzi_grid_visit_pairs(grid, slots, push_pairs, &call);
    return settle_items(&call);
}
