#include <snes/collision.h>

#include "edges.h"

/* Of a move back and a move forward, the shorter. Both are lengths, which may pass 32767. */
static s16 shorter_way(u16 back, u16 forward) {
    return (s16)(back <= forward ? 0U - back : forward);
}

u8 collidePoint(s16 x, s16 y, const Rect *r) {
    return x >= r->x && x < RIGHT(r) && y >= r->y && y < BOTTOM(r);
}

u8 collideRectEx(const Rect *a, const Rect *b, s16 *dx, s16 *dy) {
    if (!collideRect(a, b)) {
        *dx = 0;
        *dy = 0;
        return 0;
    }
    *dx = shorter_way((u16)(a->x + a->width - b->x), (u16)(b->x + b->width - a->x));
    *dy = shorter_way((u16)(a->y + a->height - b->y), (u16)(b->y + b->height - a->y));
    return 1;
}

void rectInit(Rect *r, s16 x, s16 y, u16 width, u16 height) {
    rectSetPos(r, x, y);
    r->width = width;
    r->height = height;
}

void rectSetPos(Rect *r, s16 x, s16 y) {
    r->x = x;
    r->y = y;
}

void rectGetCenter(const Rect *r, s16 *x, s16 *y) {
    *x = (s16)(r->x + (r->width >> 1));
    *y = (s16)(r->y + (r->height >> 1));
}

u8 rectContains(const Rect *inner, const Rect *outer) {
    return inner->x >= outer->x && RIGHT(inner) <= RIGHT(outer) && inner->y >= outer->y &&
           BOTTOM(inner) <= BOTTOM(outer);
}
