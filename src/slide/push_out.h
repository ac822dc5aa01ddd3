/* Depenetration: the closest free position, among any number of pieces. */
#ifndef GRAZE_SRC_SLIDE_PUSH_OUT_H
#define GRAZE_SRC_SLIDE_PUSH_OUT_H

#include "slide/scene.h"

/* Leaves a free position as it is, and returns false if there is none within `limit`. If `move` is
 * not NULL, a body that rounding has sunk into a one-way surface is put back on it, unless that
 * move leads out anyway. */
bool grzi_push_body_out(slide_scene *scene, vec *at, grz_fixed limit, const vec *move);

#endif
