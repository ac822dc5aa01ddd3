/* Written by graze bake. To change it, change its source files and bake again. */
#ifndef BAKED_hero_sprite_H
#define BAKED_hero_sprite_H

#include <graze/graze.h>

#ifdef __cplusplus
extern "C" {
#endif

extern const grz_sprite ship_sprite;
extern const grz_sprite hero_sprite;

#ifdef __cplusplus
}
#endif

#endif
