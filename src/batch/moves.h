/* How the items of a batch came to where they are. */
#ifndef GRAZE_SRC_BATCH_MOVES_H
#define GRAZE_SRC_BATCH_MOVES_H

#include "batch/view.h"

typedef struct batch_moves {
    batch_column x, y;
    bool is_given;
    bool is_previous; /* the columns are positions; otherwise they are velocities */
} batch_moves;

/* Of a batch that grzi_view_open has accepted. One that says nothing of moves stood still. */
static inline grz_status open_moves(batch_moves *out, const grz_batch *batch) {
    const bool previous =
        column_is_given(&batch->previous_x) || column_is_given(&batch->previous_y);
    const bool velocity =
        column_is_given(&batch->velocity_x) || column_is_given(&batch->velocity_y);
    *out = (batch_moves){column_of_one(0), column_of_one(0), previous || velocity, previous};
    if (!out->is_given || batch->count == 0) {
        return GRZ_OK;
    }
    const bool fit =
        column_open(&out->x, previous ? &batch->previous_x : &batch->velocity_x, batch->format) &&
        column_open(&out->y, previous ? &batch->previous_y : &batch->velocity_y, batch->format);
    return previous && velocity ? GRZ_ERROR_OPTION : fit ? GRZ_OK : GRZ_ERROR_COLUMN;
}

/* The move of a valid item that has come to `at`, with the origin added. */
ALWAYS_INLINE grz_status read_item_move(vec *out, const batch_view *view, const batch_moves *moves,
                                        int32_t index, vec at) {
    *out = (vec){column_value(&moves->x, index), column_value(&moves->y, index)};
    if (out->x == FIXED_NAN || out->y == FIXED_NAN) {
        return GRZ_ERROR_NAN;
    }
    if (moves->is_previous) {
        *out = vec_sub(vec_sub(at, view->origin), *out);
    }
    return in_range(out->x, MAX_EXTENT) && in_range(out->y, MAX_EXTENT) ? GRZ_OK : GRZ_ERROR_MOVE;
}

#endif
