/* Written by graze bake. To change it, change its source files and bake again. */
#ifndef BAKED_cave_levels_H
#define BAKED_cave_levels_H

#include <graze/graze.h>

#ifdef __cplusplus
extern "C" {
#endif

extern const grz_levels cave_levels;

#ifdef __cplusplus
}
#endif

#endif
