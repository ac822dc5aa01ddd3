#include <snes/graze.h>

#include "edges.h"

/* How far a value lies outside the range from `low` to `high`. */
static u16 gap(s16 value, s16 low, s16 high) {
    if (value < low) {
        return (u16)((u16)low - (u16)value);
    }
    return value > high ? (u16)((u16)value - (u16)high) : 0;
}

/* Most misses are settled before the multiplications, which are slow on the console. */
static u8 in_reach(u16 dx, u16 dy, u16 reach) {
    if (dx > reach || dy > reach) {
        return 0;
    }
    return (u32)dx * dx <= (u32)reach * reach - (u32)dy * dy;
}

u8 collideCircle(const Circle *a, const Circle *b) {
    return in_reach(gap(a->x, b->x, b->x), gap(a->y, b->y, b->y), (u16)(a->radius + b->radius));
}

u8 collideCircleRect(const Circle *c, const Rect *r) {
    return HAS_AREA(r) &&
           in_reach(gap(c->x, r->x, RIGHT(r)), gap(c->y, r->y, BOTTOM(r)), c->radius);
}
