/* The calls that a game makes most. A ROM takes either this file or its twin, hot.s. */
#define GRZI_BULLETS
#include <snes/graze.c> /* NOLINT(bugprone-suspicious-include) */

#include "edges.h"

u8 collideRect(const Rect *a, const Rect *b) {
    return a->x < RIGHT(b) && RIGHT(a) > b->x && a->y < BOTTOM(b) && BOTTOM(a) > b->y;
}

u8 collideTile(s16 x, s16 y, const u8 *map, u16 width) {
    u16 column = (u16)x >> 3;
    if (x < 0 || y < 0 || column >= width) {
        return 1;
    }
    return map[((u16)y >> 3) * width + column];
}
