/* A batch once it has been checked, and its items in 24.8 units. */
#ifndef GRAZE_SRC_BATCH_VIEW_H
#define GRAZE_SRC_BATCH_VIEW_H

#include <graze/batch.h>

#include "batch/extras.h"

typedef struct batch_view {
    int32_t count;
    grz_batch_kind kind; /* GRZ_SHAPES for any batch with extras */
    batch_column x, y;
    batch_column width, height; /* see batch_item's size */
    grz_fixed max_size;
    vec origin;
    const grz_batch *batch; /* for the layers, the shape and the angles */
    bool has_extras;
    extra_columns extras; /* set only if it has them */
} batch_view;

typedef struct batch_item {
    vec at; /* with the origin added */
    /* A box's width and height. For the other kinds both are one radius about `at`: a circle's
     * own, or one that holds the item's shape at every angle, and its own graze. */
    vec size;
    uint32_t layers; /* all bits if the batch has no layers; 0 if the item is dead or bad */
    uint16_t angle;
} batch_item;

/* A grid reports its pairs block by block, so this number is part of their order. */
enum { BLOCK_ITEMS = 256 };

/* A block of items as a struct of arrays, ready for vectors. One that is dead or bad has layers of
 * 0, and its other fields are 0 too. So are the items that pad the block to MAX_LANES. */
typedef struct item_block {
    grz_fixed x[BLOCK_ITEMS], y[BLOCK_ITEMS];
    grz_fixed width[BLOCK_ITEMS], height[BLOCK_ITEMS];
    uint32_t layers[BLOCK_ITEMS];
    uint16_t angle[BLOCK_ITEMS]; /* written for GRZ_SHAPES alone */
} item_block;

/* Checks all of a batch but its items and its motion. The view borrows the batch. */
grz_status grzi_view_open(batch_view *out, const grz_batch *batch);

/* Reads an item's angle, which is 0 unless the batch's own kind is GRZ_SHAPES. */
grz_status grzi_item_angle(const grz_batch *batch, int32_t index, uint16_t *out);

/* Whether a column's coordinate is within the limits, both alone and with the origin added. */
static inline bool is_in_limits(grz_fixed value, grz_fixed origin) {
    return in_range(value, MAX_POSITION) && in_range(value + origin, MAX_POSITION);
}

/* Reads all of an item but its angle, unless it is bad or has none of these layers. With extras,
 * its size is not known until its form is read. */
ALWAYS_INLINE bool read_item(const batch_view *view, int32_t index, uint32_t layers,
                             batch_item *out) {
    out->layers = layers_value(&view->batch->layers, index);
    if (!(out->layers & layers)) {
        return false;
    }
    const vec at = {column_value(&view->x, index), column_value(&view->y, index)};
    const grz_fixed width = column_value(&view->width, index);
    const grz_fixed height = view->kind == GRZ_BOXES ? column_value(&view->height, index) : width;
    if (!is_in_limits(at.x, view->origin.x) || !is_in_limits(at.y, view->origin.y) ||
        (uint32_t)width > (uint32_t)view->max_size || (uint32_t)height > (uint32_t)view->max_size) {
        return false;
    }
    out->at = vec_add(at, view->origin);
    out->size = (vec){width, height};
    out->angle = 0;
    return true;
}

/* The rest of read_item, which can wait until the item is known to be near. */
static inline bool read_item_angle(const batch_view *view, int32_t index, batch_item *item) {
    return view->kind != GRZ_SHAPES || grzi_item_angle(view->batch, index, &item->angle) == GRZ_OK;
}

/* The rest of read_item for a batch with extras. */
static inline grz_status read_item_form(const batch_view *view, int32_t index, batch_item *item,
                                        item_form *out) {
    grz_status status = grzi_item_angle(view->batch, index, &item->angle);
    status =
        first_error(status, grzi_read_form(out, &item->size.x, &view->extras, index, item->angle));
    item->size.y = item->size.x;
    return status;
}

/* Reads an item and says what is wrong with it. Nothing is wrong with a dead one. */
grz_status grzi_view_item(const batch_view *view, int32_t index, batch_item *out);

/* Reads `count` items from `first` on. */
void grzi_view_block(const batch_view *view, int32_t first, int32_t count, item_block *out);

/* A living item's shape, with no extras. GRZ_SHAPES alone needs `local_shape`, the batch's. */
void grzi_item_shape(grz_shape *out, grz_batch_kind kind, const grz_shape *local_shape,
                     const batch_item *item);

/* The shape of a living item of any batch. Returns its own graze distance. */
static inline grz_fixed view_shape(grz_shape *out, const batch_view *view, int32_t index,
                                   const batch_item *item) {
    if (view->has_extras) {
        return grzi_extras_shape(out, &view->extras, index, item->at, item->angle);
    }
    grzi_item_shape(out, view->kind, view->batch->shape, item);
    return 0;
}

/* A rectangle that holds a living item. */
static inline aabb item_bounds(grz_batch_kind kind, const batch_item *item) {
    return (aabb){kind == GRZ_BOXES ? item->at : vec_sub(item->at, item->size),
                  vec_add(item->at, item->size)};
}

#endif
