/* Collide and slide. */
#ifndef GRAZE_SRC_SLIDE_TRAVEL_H
#define GRAZE_SRC_SLIDE_TRAVEL_H

#include "slide/slider.h"

enum {
    MAX_STALLS = 6,
    CREEP = 2,                     /* units: a move so short may be nothing but rounding */
    STAIRCASE_CREEP = GRZ_ONE / 16 /* or nothing but the error of a normal fitted to pixels */
};

/* What a move has met on its way. */
typedef struct slide_course {
    /* The surfaces that it has hit since it last got anywhere. */
    int32_t count;
    unit_vec normals[MAX_STALLS], facets[MAX_STALLS];
    bool cornered; /* they left it no way on */

    unit_vec wall;       /* the last one's normal, or zero */
    bool floor, ceiling; /* it has hit one */
    bool staircase;      /* it has hit pixels that draw a slope */
    grz_fixed roughness; /* of the last floor, along `up` */
    vec velocity;        /* the move, projected onto each wall */
} slide_course;

/* Takes a free body by a move, along all that it hits. */
void grzi_slide_along(slider *body, vec move, slide_course *course);

#endif
