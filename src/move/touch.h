/* The list of what a body touches in a move. These do nothing unless the caller asked for it. */
#ifndef GRAZE_SRC_MOVE_TOUCH_H
#define GRAZE_SRC_MOVE_TOUCH_H

#include "move/mover.h"

/* Lists a collider that the body, going in a direction, has hit. */
void grzi_record_touch(box_mover *mover, const level_collider *collider, const box_contact *contact,
                       vec direction);

/* Lists all that lay flush against one side of the body as it came along an axis from `start`. */
void grzi_record_flush(box_mover *mover, aabb start, vec direction);

/* Lists the triggers that the body overlaps before it moves. */
void grzi_record_first_triggers(box_mover *mover);

/* Lists those that it comes to in a move. */
void grzi_record_triggers(box_mover *mover, vec by);

#endif
