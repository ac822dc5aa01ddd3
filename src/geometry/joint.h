/* A joint: a point where a mover touches several children of a compound at once, and at least one
 * of them by a sharp corner.
 *
 * Seen from that point, each child's Minkowski difference is a wedge of directions, and the surface
 * is the outline of their union. An edge that another wedge covers is buried, and is no part of it.
 * This is what ghost vertices tell a chain of segments, worked out from the neighbours instead. */
#ifndef GRAZE_SRC_GEOMETRY_JOINT_H
#define GRAZE_SRC_GEOMETRY_JOINT_H

#include "geometry/compound.h"

/* The directions clockwise from one edge to another: half a turn on a face, and none on a bare
 * segment. */
typedef struct joint_wedge {
    vec from, to;
    child_id id;
} joint_wedge;

enum { MAX_JOINT_WEDGES = 16 }; /* that differ */

typedef struct compound_joint {
    vec travel;      /* that brings the mover to it */
    int32_t touched; /* children */
    bool round;      /* touching counts, so there is no room between two wedges that abut */
    bool bare;       /* the mover is a bare point */
    bool sunk;       /* the mover is inside a child */
    bool partial;    /* a child is not among the wedges: it is curved there, or one too many */
    int32_t count;
    joint_wedge wedges[MAX_JOINT_WEDGES];
} compound_joint;

static inline bool moves_a_bare_point(const motion *move) {
    const grz_shape *mover = move->mover;
    return mover->count <= 2 && (mover->radius | move->margin) == 0 &&
           vec_equal(mover->points[0], mover->points[mover->count - 1]);
}

static inline void start_joint(compound_joint *joint, vec travel) {
    joint->travel = travel;
    joint->touched = joint->count = 0;
    joint->round = joint->bare = joint->sunk = joint->partial = false;
}

/* Adds the children that a convex mover with no margin touches there. */
void grzi_joint_gather(compound_joint *joint, const motion *move, const compound *obstacle);

/* Whether children close in on it from two sides, and leave two ways out. */
bool grzi_joint_is_pinch(const compound_joint *joint);

/* Whether a bare point that rests in a pinch would pass between the children, to the far side.
 *
 * Its side is the gap of half a turn or more. A path that comes up any narrower gap has children
 * ahead or on both sides, so it is a hit and stops short. */
bool grzi_joint_is_crossed(const compound_joint *joint, vec by);

/* Gives a hit there the normal that it would have if the children were one piece, and the id of the
 * child that has that face. A hit that has such a normal already stays as it is. */
void grzi_joint_correct(const compound_joint *joint, vec by, impact *hit, child_id *id);

#endif
