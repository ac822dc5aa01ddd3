/* Stands in for OpenSNES's types. */
#ifndef STAND_IN_TYPES_H
#define STAND_IN_TYPES_H

typedef unsigned char u8;
typedef signed short s16;
typedef unsigned short u16;
typedef unsigned long u32;

#endif
