#include <snes/graze.h>

#include "edges.h"

static u8 shift_of(u8 tile_size) {
    if (tile_size == 32) {
        return 5;
    }
    return tile_size == 16 ? 4 : 3;
}

/* The OpenSNES calls are not told a map's height, so for them it has no bottom. */
static const TileMap *bottomless(TileMap *map, const u8 *tiles, u16 columns, u8 tile_size) {
    map->tiles = tiles;
    map->columns = columns;
    map->rows = 0xFFFF;
    map->tile_size = tile_size;
    return map;
}

u8 collideMap(s16 x, s16 y, const TileMap *map) {
    u8 shift = shift_of(map->tile_size);
    u16 column = (u16)((u16)x >> shift);
    u16 row = (u16)((u16)y >> shift);
    if (x < 0 || y < 0 || column >= map->columns || row >= map->rows) {
        return 1;
    }
    return map->tiles[row * map->columns + column];
}

u8 collideRectMap(const Rect *r, const TileMap *map) {
    u8 shift = shift_of(map->tile_size);
    u16 left = (u16)((u16)r->x >> shift);
    u16 right = (u16)((u16)(r->x + r->width - 1) >> shift);
    u16 row = (u16)((u16)r->y >> shift);
    u16 bottom = (u16)((u16)(r->y + r->height - 1) >> shift);
    if (!HAS_AREA(r)) {
        return 0;
    }
    if (r->x < 0 || r->y < 0 || right >= map->columns || bottom >= map->rows) {
        return 1;
    }
    for (; row <= bottom; ++row) {
        unsigned start = (unsigned)row * map->columns;
        u16 column;
        for (column = left; column <= right; ++column) {
            if (map->tiles[start + column] != 0) {
                return 1;
            }
        }
    }
    return 0;
}

u8 collideTileEx(s16 x, s16 y, const u8 *map, u16 width, u8 size) {
    TileMap view;
    return collideMap(x, y, bottomless(&view, map, width, size));
}

u8 collideRectTile(const Rect *r, const u8 *map, u16 width) {
    TileMap view;
    return collideRectMap(r, bottomless(&view, map, width, 8));
}

/* Moves a rectangle if it is free where it would land, and says whether it did. */
static u8 try_step(Rect *r, s16 dx, s16 dy, const TileMap *map) {
    Rect moved;
    rectInit(&moved, (s16)(r->x + dx), (s16)(r->y + dy), r->width, r->height);
    if (collideRectMap(&moved, map)) {
        return 0;
    }
    rectSetPos(r, moved.x, moved.y);
    return 1;
}

u8 rectStep(Rect *r, s16 dx, s16 dy, const TileMap *map) {
    u8 blocked = 0;
    if (try_step(r, dx, dy, map)) {
        return 0;
    }
    if (dx != 0 && !try_step(r, dx, 0, map)) {
        blocked |= STEP_BLOCKED_X;
    }
    if (dy != 0 && !try_step(r, 0, dy, map)) {
        blocked |= STEP_BLOCKED_Y;
    }
    return blocked;
}
