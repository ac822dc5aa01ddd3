/* The integer names that SNES code uses. C89 has no <stdint.h>. */
#ifndef SNES_TYPES_H
#define SNES_TYPES_H

#include <limits.h>

typedef signed char s8;
typedef unsigned char u8;
typedef short s16;
typedef unsigned short u16;

#if INT_MAX > 32767
typedef int s32;
typedef unsigned int u32;
#else
typedef long s32;
typedef unsigned long u32;
#endif

#endif
