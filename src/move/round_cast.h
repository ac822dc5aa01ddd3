/* What box_cast.h asks of a collider, for circles and capsules. */
#ifndef GRAZE_SRC_MOVE_ROUND_CAST_H
#define GRAZE_SRC_MOVE_ROUND_CAST_H

#include "move/contact.h"

/* Whether it hits is exact. The time on a curve is a square root, which is rounded down. */
box_contact grzi_round_cast(const level_collider *collider, aabb body, vec by);

bool grzi_round_overlaps(const level_collider *collider, aabb body);

grz_fixed grzi_round_clearance(const level_collider *collider, aabb body, vec direction);

#endif
