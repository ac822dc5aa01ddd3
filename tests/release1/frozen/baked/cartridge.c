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

static const Rect hero_shape[] = {
    {0, 1, 7, 7}
};

static const Rect hero_shape_2[] = {
    {1, 1, 7, 7}
};

static const Rect hero_shape_3[] = {
    {1, 2, 8, 8}
};

const Rect *const hero_bounds[3] = {
    hero_shape,
    hero_shape_2,
    hero_shape_3,
};

const Point hero_pivots[3] = {
    {3, 8},
    {3, 8},
    {3, 8},
};

const u16 hero_milliseconds[3] = {
    100, 80, 250,
};

static const Rect hero_shape_4[] = {
    {1, 1, 5, 7}
};

static const Rect hero_shape_5[] = {
    {2, 1, 5, 6}
};

const Rect *const hero_hitbox_body[3] = {
    hero_shape_4,
    hero_shape_5,
    hero_shape_5,
};

static const Circle hero_shape_6[] = {
    {4, 2, 2}
};

const Circle *const hero_hitbox_head[3] = {
    0,
    hero_shape_6,
    hero_shape_6,
};

static const u8 room_tiles[] = {
    1, 1, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 1, 0, 1, 0, 0,
    0, 1, 1, 0, 0, 0, 0, 1,
    1, 1, 1, 1, 0, 1, 1, 1,
};

const TileMap room_map = {
    room_tiles, 8, 4, 8
};
