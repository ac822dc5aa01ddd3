/* What move and slide keeps from one step to the next. */
#ifndef GRAZE_SRC_WORLD_TICK_H
#define GRAZE_SRC_WORLD_TICK_H

#include "world/rotation.h"

/* Whether a body has anything for the next step to clear, beside its travel. */
static inline bool body_has_marks(const grz_world *world, const world_body *body) {
    return body->carried || body->slid || body->corner_count > 0 ||
           body_angle(world, body) != body_last_angle(world, body);
}

/* No point of a body has been further than this from where it is now by its rotation alone. */
grz_fixed grzi_tick_arc(const grz_world *world, int32_t slot);

/* Call it after a change to a body's marks or, if it blocks, to its travel. */
void grzi_tick_note(grz_world *world, int32_t slot);

/* For a body whose travel is set to zero: it has come by no path, and has not rotated. */
void grzi_tick_forget_motion(grz_world *world, int32_t slot);

/* Clears all the marks. */
void grzi_tick_end(grz_world *world);

#endif
