/* The quick test of rotated.h, for an item that has a shape and a scale of its own. */
#ifndef GRAZE_SRC_BATCH_SCALED_H
#define GRAZE_SRC_BATCH_SCALED_H

#include "batch/rotated.h"

/* For a circle that comes within `graze` of the item's bounding circle. `graze` is the query's and
 * the item's own together. */
hit_class grzi_scaled_classify(const shape_entry *entry, const batch_item *item, vec scale,
                               const grz_shape *circle, grz_fixed graze);

#endif
