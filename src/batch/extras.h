/* The extras of a batch: a shape, a scale and a graze distance for each item.
 *
 * Whatever its own kind, such a batch is GRZ_SHAPES to the rest of the core: each item is a circle
 * that holds its shape and its graze, so no broad phase needs to know more. The narrow phases then
 * ask for the item's form. */
#ifndef GRAZE_SRC_BATCH_EXTRAS_H
#define GRAZE_SRC_BATCH_EXTRAS_H

#include "batch/column.h"
#include "batch/shape_table.h"
#include "geometry/place.h"

enum {
    MAX_ITEM_REACH = 2 * MAX_EXTENT, /* the most that a grid's largest cells can hold */
    SCALE_SLACK = 4                  /* units: the rounding of a scaled, rotated corner */
};

/* All of an item but its position and angle. It has one size on every target, as what a grid
 * stores must. */
typedef struct item_form {
    /* A box's width and height. For GRZ_CIRCLES x is the radius, and for GRZ_SHAPES the index. */
    vec base;
    vec scale;
    grz_fixed graze;
} item_form;

/* Where a batch's items get the shapes that their forms choose and scale. */
typedef struct shape_source {
    grz_batch_kind kind; /* the batch's own */
    const grz_shape_table *table;
    const grz_shape *shape; /* for GRZ_SHAPES with no table */
} shape_source;

typedef struct extra_columns {
    shape_source source;
    batch_column width, height; /* as in a view; for GRZ_SHAPES, the greatest reach */
    batch_column scale_x, scale_y, graze;
    const grz_batch_extras *given;
    grz_format format;
} extra_columns;

/* Zeroed extras are none. */
static inline bool has_extras(const grz_batch *batch) {
    const grz_batch_extras *extras = batch->extras;
    return extras && (extras->shapes || column_is_given(&extras->shape_index) ||
                      column_is_given(&extras->scale_x) || column_is_given(&extras->scale_y) ||
                      column_is_given(&extras->graze));
}

/* Sets all but `width` and `height`, for a batch that has extras. */
grz_status grzi_extras_open(extra_columns *out, const grz_batch *batch);

/* Reads the form of an item that has this angle, and says what is wrong with it. `reach` gets a
 * radius about its position that holds it and its graze. */
grz_status grzi_read_form(item_form *out, grz_fixed *reach, const extra_columns *extras,
                          int32_t index, uint16_t angle);

/* A valid item's shape. */
void grzi_form_shape(grz_shape *out, const shape_source *source, const item_form *form, vec at,
                     uint16_t angle);

/* The same from the columns. Returns the item's graze distance. */
grz_fixed grzi_extras_shape(grz_shape *out, const extra_columns *extras, int32_t index, vec at,
                            uint16_t angle);

#endif
