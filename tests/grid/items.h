/* A batch's items, read from its columns by the documented rules and with none of the library. */
#ifndef TESTS_GRID_ITEMS_H
#define TESTS_GRID_ITEMS_H

#include <graze/graze.h>

/* A dead or bad item is all zero: it has no shape and no layers. */
typedef struct item {
    grz_fixed_vec min, max;
    uint32_t layers;
    grz_shape shape;
} item;

item item_of(grz_shape shape, uint32_t layers);

/* The shape of a batch of GRZ_SHAPES must be a box or a capsule. */
item item_read(const grz_batch *batch, int32_t index);

#endif
