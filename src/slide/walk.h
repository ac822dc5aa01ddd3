/* What only a walker does: it steps up kerbs, and keeps to the ground. */
#ifndef GRAZE_SRC_SLIDE_WALK_H
#define GRAZE_SRC_SLIDE_WALK_H

#include "slide/slider.h"

/* Takes a walker that has run into a wall up and over it, by at most the fine length `across`.
 * Returns false, and leaves it, if it stands on no floor or the wall is no kerb. */
bool grzi_step_up(slider *body, int64_t across);

/* The cast that finds any floor that grzi_snap_down may take. */
static inline vec snap_cast(const slide_rules *rules, grz_fixed step, int64_t across) {
    /* The tangent of the steepest floor is less than one over its cosine. */
    const int64_t steepest = abs64(across) / FINE_ONE * UNIT / rules->floor_cosine;
    return units_along(rules->up, -min64(step + steepest + 1, MAX_EXTENT));
}

/* Puts a walker down on a floor that is at most `step` below it, or as much further as a slope
 * falls over the fine length `across` that it came. The slope is that floor's, or that of the one
 * that it `left`. Returns false, and leaves it, if there is none. */
bool grzi_snap_down(slider *body, grz_fixed step, int64_t across, unit_vec left);

#endif
