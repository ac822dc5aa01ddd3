/* The list of what a body touches in a move. These do nothing unless the caller asked for it. */
#ifndef GRAZE_SRC_MOVE_TOUCH_H
#define GRAZE_SRC_MOVE_TOUCH_H

#include "move/mover.h"

/* Lists a collider that the body, going in a direction, hits on the given face. */
void grzi_record_touch(box_mover *mover, const level_collider *collider, collider_face face,
                       vec direction);

/* Lists all that lay flush against one side of the body as it came along an axis from `start`. */
void grzi_record_flush(box_mover *mover, aabb start, vec direction);

/* Lists the triggers that the body overlaps at any time of a move. */
void grzi_record_triggers(box_mover *mover, vec by);

#endif
