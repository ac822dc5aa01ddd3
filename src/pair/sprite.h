/* A frame's hitboxes, as the layers above take them. */
#ifndef GRAZE_SRC_PAIR_SPRITE_H
#define GRAZE_SRC_PAIR_SPRITE_H

#include <graze/sprite.h>

#include "geometry/shape.h"

/* A walk over a frame's hitboxes of one name, each as it lies in the world. */
typedef struct hitbox_walk {
    const grz_frame *frame;
    const grz_pose *pose;
    const char *name; /* NULL for all */
    grz_status status;
    int32_t index, end; /* the hitbox that the walk has come to, and where it stops */
    grz_shape placed;
} hitbox_walk;

void grzi_start_hitbox_walk(hitbox_walk *out, const grz_frame *frame, const grz_pose *pose,
                            const char *name);

/* Returns false when there are no more, or when the status is an error. */
bool grzi_next_hitbox(hitbox_walk *walk);

#endif
