/* The search for the floor under a body. Turned to face a wall, it finds the piece to report. */
#ifndef GRAZE_SRC_SLIDE_FLOOR_H
#define GRAZE_SRC_SLIDE_FLOOR_H

#include "slide/touch.h"

/* How far down to look for what a walker stands on. A unit away from a steep ledge is many above,
 * and a cast of a few units cannot follow a slanted `up`. */
static inline grz_fixed floor_depth(const slide_rules *rules) {
    const bool deep = rules->step_up || rules->snap_down || (rules->up.x && rules->up.y);
    return rules->footing + (deep ? 2 * STEEPEST_LEDGE : 0);
}

/* A fall to a floor, times TIME_END, is less than this if a walker stands on it. */
static inline int64_t footing_limit(const slide_rules *rules) {
    return (int64_t)rules->footing * TIME_END - floor_depth(rules);
}

/* Where a floor that is such a fall away is judged from. Another piece may stop the walker a unit
 * or two sooner, so that is no lower than need be. */
static inline vec footing_stop(const slide_rules *rules, vec at, int64_t fall) {
    return vec_add(at, units_along(rules->up, -max64(0, (fall >> TIME_BITS) - SEAM_LIP)));
}

/* What a walker stands on. Of several floors, it is the one nearest its middle, and a still one
 * before a moving one. */
bool grzi_find_floor(slide_scene *scene, vec at, surface_hit *out);

/* Where several pieces make one flat surface, makes a hit name the one nearest the body's middle.
 * Only reports use this, so it never changes where a body goes. */
void grzi_middle_of_surface(slide_scene *scene, surface_hit *hit);

#endif
