/* The calls that a game makes most. A ROM takes either this file or its twin, hot.s. */
#include <snes/graze.h>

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

u8 collideRectBullets(const Rect *r, const Bullets *bullets, u8 *hits, u8 capacity) {
    register const Point *at = bullets->first;
    s16 right = RIGHT(r);
    s16 bottom = BOTTOM(r);
    u8 found = 0;
    u8 i;
    if (!HAS_AREA(r) || !HAS_AREA(bullets)) {
        return 0;
    }
    for (i = 0; i != bullets->count; ++i) {
        if (i != 0) {
            at = (const Point *)((const u8 *)at + bullets->stride);
        }
        if (at->x < right && (s16)(at->x + bullets->width) > r->x && at->y < bottom &&
            (s16)(at->y + bullets->height) > r->y) {
            if (found < capacity) {
                hits[found] = i;
            }
            ++found;
        }
    }
    return found;
}
