/* Written by graze bake. To change it, change its source files and bake again. */
#ifndef BAKED_SNES_room_H
#define BAKED_SNES_room_H

#include <snes/graze.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { hero_frame_count = 3 };
extern const Rect *const hero_bounds[3];
extern const Point hero_pivots[3];
extern const u16 hero_milliseconds[3];
extern const Rect *const hero_hitbox_body[3];
extern const Circle *const hero_hitbox_head[3];
enum { hero_tag_idle_first = 0 };
enum { hero_tag_idle_last = 0 };
enum { hero_tag_back_first = 0 };
enum { hero_tag_back_last = 1 };
enum { hero_tag_walk_first = 0 };
enum { hero_tag_walk_last = 2 };
enum { hero_tag_land_first = 1 };
enum { hero_tag_land_last = 2 };
extern const TileMap room_map;

#ifdef __cplusplus
}
#endif

#endif
