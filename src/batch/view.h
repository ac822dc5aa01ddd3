/* A batch once it has been checked, and its items in 24.8 units. */
#ifndef GRAZE_SRC_BATCH_VIEW_H
#define GRAZE_SRC_BATCH_VIEW_H

#include <graze/batch.h>

#include "batch/column.h"
#include "geometry/shape.h"

typedef struct batch_view {
    int32_t count;
    grz_batch_kind kind;
    batch_column x, y;
    batch_column width, height; /* see batch_item's size */
    grz_fixed max_size;
    vec origin;
    const grz_batch *batch; /* for the layers, the shape and the angles */
} batch_view;

typedef struct batch_item {
    vec at; /* with the origin added */
    /* A box's width and height. For the other kinds both are one radius about `at`: a circle's
     * own, or one that holds the batch's shape at every angle. */
    vec size;
    uint32_t layers; /* all bits if the batch has no layers; 0 if the item is dead or bad */
    uint16_t angle;
} batch_item;

enum { RUN_LENGTH = 256 };

/* Items in a row, field by field, ready for vectors. One that is dead or bad has layers of 0, and
 * the other fields of it are 0 too. So are the items that pad the run to a multiple of 8. */
typedef struct item_run {
    grz_fixed x[RUN_LENGTH], y[RUN_LENGTH];
    grz_fixed width[RUN_LENGTH], height[RUN_LENGTH];
    uint32_t layers[RUN_LENGTH];
    uint16_t angle[RUN_LENGTH]; /* written for GRZ_SHAPES alone */
} item_run;

/* Checks all of a batch but its items and its motion. The view borrows the batch. */
grz_status grzi_view_open(batch_view *out, const grz_batch *batch);

/* Reads an item and says what is wrong with it. Nothing is wrong with a dead one. */
grz_status grzi_view_item(const batch_view *view, int32_t index, batch_item *out);

/* Reads `count` items, at most RUN_LENGTH, from `first` on. */
void grzi_view_run(const batch_view *view, int32_t first, int32_t count, item_run *out);

/* A living item's shape. `turned` is the batch's shape, which GRZ_SHAPES alone needs. */
void grzi_item_shape(grz_shape *out, grz_batch_kind kind, const grz_shape *turned,
                     const batch_item *item);

/* A rectangle that holds a living item. */
static inline aabb item_bounds(grz_batch_kind kind, const batch_item *item) {
    return (aabb){kind == GRZ_BOXES ? item->at : vec_sub(item->at, item->size),
                  vec_add(item->at, item->size)};
}

#endif
