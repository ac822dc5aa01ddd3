/* Stands in for PVSnesLib's types. It has no Rect, and no <snes/types.h> or <snes/collision.h>. */
#ifndef STAND_IN_TYPES_H
#define STAND_IN_TYPES_H

typedef unsigned char u8;
typedef unsigned char bool;
typedef signed short s16;
typedef unsigned short u16;
typedef unsigned long long u32;

#endif
