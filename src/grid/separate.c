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
    int32_t firmness;

    const grz_grid *grid;
    item_pushes *pushes;
    grz_fixed *weights; /* NULL if all items are alike */
} separation;

COMPILE_ASSERT(an_item_fits_its_memory,
               sizeof(item_pushes) + 2 * sizeof(int32_t) <= GRZ_GRID_BYTES(1) - GRZ_GRID_BYTES(0));

/* Reading the call */

static grz_status open_outputs(separation *call, const grz_batch *crowd) {
    const bool moves = call->options->as_moves;
    const grz_column *x = moves ? &crowd->velocity_x : &crowd->x;
    const grz_column *y = moves ? &crowd->velocity_y : &crowd->y;
    return x->first && y->first && column_open(&call->to_x, x, crowd->format) &&
                   column_open(&call->to_y, y, crowd->format)
               ? GRZ_OK
               : GRZ_ERROR_COLUMN;
}

static grz_status open_options(separation *call, const grz_batch *crowd) {
    const grz_separate_options *options = call->options;
    const int64_t softness = scale_double(options->softness, FRACTION_BITS, FRACTION_BITS + 1);
    if (softness < 0 || softness > WHOLE_SHARE) {
        return is_nan(options->softness) ? GRZ_ERROR_NAN : GRZ_ERROR_OPTION;
    }
    call->firmness = WHOLE_SHARE - (int32_t)softness;
    call->weight = column_of_one(GRZ_ONE);
    if (crowd->count == 0) {
        return GRZ_OK; /* it needs no arrays */
    }
    /* A column of flags is checked as a batch's layers are. */
    grz_batch flagged = *crowd;
    batch_view unused;
    flagged.layers = options->immovable;
    if (grzi_view_open(&unused, &flagged) != GRZ_OK ||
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

ALWAYS_INLINE void push_pairs_of(const separation *call, grz_batch_kind kind,
                                 const grz_fixed *weights, const int32_t *firsts,
                                 const int32_t *seconds, int32_t count) {
    item_columns items = call->grid->items;
    items.kind = kind;
    const int32_t *index = call->grid->index;
    item_pushes *pushes = call->pushes;
    for (int32_t i = 0; i < count; i++) {
        const int32_t a = firsts[i];
        const int32_t b = seconds[i];
        const vec apart = vec_sub(item_at(&items, a).at, item_at(&items, b).at);
        parting part;
        if (kind == GRZ_BOXES
                ? !part_boxes(&part, bounds_at(&items, a), bounds_at(&items, b), index[a], index[b])
                : !part_circles(&part, apart, items.width[a] + items.width[b], index[a],
                                index[b])) {
            continue;
        }
        if (!weights || (weights[a] == weights[b] && weights[a] > 0)) {
            const vec push = push_of(part, WHOLE_SHARE / 2);
            add_push(&pushes[a], push);
            add_push(&pushes[b], vec_negate(push));
        } else if (weights[a] != LEFT_OUT && weights[b] != LEFT_OUT) {
            add_push(&pushes[a], push_of(part, share_of(weights[a], weights[b])));
            add_push(&pushes[b], vec_negate(push_of(part, share_of(weights[b], weights[a]))));
        }
    }
}

static void push_pairs(void *context, const int32_t *firsts, const int32_t *seconds,
                       int32_t count) {
    const separation *call = context;
    if (call->view.kind == GRZ_BOXES) {
        push_pairs_of(call, GRZ_BOXES, call->weights, firsts, seconds, count);
    } else {
        push_pairs_of(call, GRZ_CIRCLES, call->weights, firsts, seconds, count);
    }
}

/* Writing them back */

/* Keeps a column's coordinate within the limits, both alone and with the origin added. */
static grz_fixed keep_in_limits(grz_fixed value, grz_fixed origin) {
    return clamp32(value, -MAX_POSITION - min32(origin, 0), MAX_POSITION - max32(origin, 0));
}

/* Returns whether the item changed. */
static bool settle_item(const separation *call, int32_t slot) {
    const item_pushes *pushes = &call->pushes[slot];
    const int32_t index = call->grid->index[slot];
    const bool moves = call->options->as_moves;
    const vec origin = call->view.origin;
    const vec before =
        moves ? (vec){column_value(&call->to_x, index), column_value(&call->to_y, index)}
              : vec_sub(item_at(&call->grid->items, slot).at, origin);
    const vec wish = moves ? before : (vec){0, 0};
    if (!in_range(wish.x, MAX_EXTENT) || !in_range(wish.y, MAX_EXTENT)) {
        return false;
    }
    const int32_t gain = push_gain(pushes, call->firmness);
    const int32_t step_bits = call->to_x.type == COLUMN_INTEGER ? FIXED_BITS : 0;
    const vec move = {settle_axis(&pushes->x, gain, wish.x, step_bits),
                      settle_axis(&pushes->y, gain, wish.y, step_bits)};
    const vec after = moves ? (vec){clamp32(move.x, -MAX_EXTENT, MAX_EXTENT),
                                    clamp32(move.y, -MAX_EXTENT, MAX_EXTENT)}
                            : (vec){keep_in_limits(before.x + move.x, origin.x),
                                    keep_in_limits(before.y + move.y, origin.y)};
    if (vec_equal(after, before)) {
        return false;
    }
    store_as((uint8_t *)column_at(&call->to_x, index), call->to_x.type, after.x);
    store_as((uint8_t *)column_at(&call->to_y, index), call->to_y.type, after.y);
    return true;
}

static int32_t settle_items(const separation *call) {
    int32_t changed = 0;
    for (int32_t slot = 0; slot < call->grid->living; slot++) {
        changed += call->pushes[slot].count > 0 && settle_item(call, slot);
    }
    return changed;
}

int32_t grz_separate(const grz_batch *crowd, const grz_separate_options *options, void *memory,
                     size_t bytes) {
    static const grz_separate_options defaults = {.as_moves = false};
    separation call = {.options = options ? options : &defaults};
    grz_status status = memory ? grzi_view_open(&call.view, crowd) : GRZ_ERROR_NULL;
    if (status == GRZ_OK) {
        status = crowd->kind == GRZ_SHAPES ? GRZ_ERROR_SHAPE : open_options(&call, crowd);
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
    call.pushes = align_up((uint8_t *)memory + grid_bytes, sizeof(int64_t));
    fill_bytes(call.pushes, 0, (size_t)grid->living * sizeof *call.pushes);
    int32_t *slots = (int32_t *)(call.pushes + grid->living);
    const int32_t padded = round_up(grid->living, MAX_LANES) + MAX_LANES;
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
