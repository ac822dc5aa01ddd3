/* A caller's array of obstacles as an obstacle_source. */
#ifndef GRAZE_SRC_SLIDE_LIST_H
#define GRAZE_SRC_SLIDE_LIST_H

#include "slide/obstacle.h"

typedef struct obstacle_list {
    const grz_obstacle *obstacles;
    int32_t count;
} obstacle_list;

/* Each search checks every obstacle, near or far. The source borrows the list. */
obstacle_source grzi_list_source(const obstacle_list *list);

/* A direction of any finite length, or zero for (0, 0). */
grz_status grzi_read_direction(unit_vec *out, grz_vec direction);

#endif
