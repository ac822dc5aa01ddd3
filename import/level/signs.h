/* The names by which authors say that something is solid. */
#ifndef GRAZE_IMPORT_SIGNS_H
#define GRAZE_IMPORT_SIGNS_H

#include <stdbool.h>

/* The first two are strong: what they name is solid. The rest are weak, and solid_rule.c falls back
 * on them. */
typedef enum solid_sign {
    SIGN_SOLID,          /* "solid" */
    SIGN_COLLISION,      /* "Collision", "collides" */
    SIGN_NEAR_COLLISION, /* "Collision Layer 2" */
    SIGN_WALL,           /* "Walls", "big_obstacle" */
    SIGN_COUNT,
    NO_SIGN = SIGN_COUNT
} solid_sign;

solid_sign grzi_sign_of(const char *name);

/* Whether a property of this name is a weak sign when it is false, as "walkable" is. */
bool grzi_means_free(const char *name);

#endif
