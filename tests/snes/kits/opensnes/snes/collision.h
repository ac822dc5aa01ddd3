/* Stands in for OpenSNES's collision calls: a Rect with no tag, and no const. */
#ifndef STAND_IN_COLLISION_H
#define STAND_IN_COLLISION_H

#include <snes/types.h>

typedef struct {
    s16 x, y;
    u16 width, height;
} Rect;

u8 collideRect(Rect *a, Rect *b);
u8 collideTile(s16 x, s16 y, u8 *map, u16 width);
u8 collideTileEx(s16 x, s16 y, u8 *map, u16 width, u8 size);
u8 collideRectTile(Rect *r, u8 *map, u16 width);
void rectInit(Rect *r, s16 x, s16 y, u16 width, u16 height);
void rectSetPos(Rect *r, s16 x, s16 y);

#endif
