/* Round shots in motion against a grid's cell lists. */
#ifndef GRAZE_SRC_GRID_SHOT_LISTS_H
#define GRAZE_SRC_GRID_SHOT_LISTS_H

#include "grid/search.h"
#include "grid/shots.h"

/* Visits each listed circle that a shot comes within `margin` of, and few others. It may visit one
 * more than once. `paths` holds the shots' bounds. Only those up to a certain extent are searched
 * for, which it returns. */
grz_fixed grzi_visit_listed(const cell_lists *lists, const shot_block *block,
                            const grid_block *paths, grz_fixed margin, find_visitor *visit,
                            void *context);

#endif
