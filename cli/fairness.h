/* How well a hitbox agrees with the art. Where it lies on transparent pixels, players die to what
 * looks like a miss. */
#ifndef CLI_FAIRNESS_H
#define CLI_FAIRNESS_H

#include "text.h"

/* Both are shares, from 0 to 1. */
typedef struct fairness {
    double transparent; /* of the hitbox's area, or a segment's length, that is on no solid pixel */
    double covered;     /* of the solid pixels' area that is in the hitbox */
} fairness;

fairness fairness_of(const grz_shape *hitbox, const grz_mask *mask);

/* A whole percentage that is 0 or 100 only for none or all. */
int32_t percent(double share);

phrase fairness_phrase(fairness measured);

/* A shape as JSON, with the key "fairness". */
json_t *to_json_fair_shape(const grz_shape *shape, fairness measured);

#endif
