/* A moving box against a collider, by the slab test.
 *
 * The two overlap only while they overlap on x, on y, and across the line of each sloping edge.
 * Each of those holds for one interval of the move, and the contact is where the last begins. This
 * is SAT with time. Circles and capsules have no such axes, and go to round_cast.c.
 *
 * Touching is free, whatever the shape. */
#ifndef GRAZE_SRC_MOVE_BOX_CAST_H
#define GRAZE_SRC_MOVE_BOX_CAST_H

#include "move/contact.h"

/* Where a moving box first hits a collider. One that it already overlaps is not hit. */
box_contact grzi_box_cast(const level_collider *collider, aabb body, vec by);

/* Whether any point of a collider lies inside a box. */
bool grzi_box_overlaps(const level_collider *collider, aabb body);

/* How far a box must go along an axis, given as a vector of length 1, to be past a collider that
 * lies on that line. It is negative if the box is past already. */
grz_fixed grzi_box_clearance(const level_collider *collider, aabb body, vec direction);

#endif
