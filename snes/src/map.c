/* The maps' part of graze.c, and the two OpenSNES calls that are made from it. */
#define GRZI_MAPS
#include <snes/graze.c> /* NOLINT(bugprone-suspicious-include) */

/* The OpenSNES calls are not told a map's height, so for them it has no bottom. */
static const TileMap *bottomless(TileMap *map, const u8 *tiles, u16 columns, u8 tile_size) {
    map->tiles = tiles;
    map->columns = columns;
    map->rows = 0xFFFF;
    map->tile_size = tile_size;
    return map;
}

u8 collideTileEx(s16 x, s16 y, const u8 *map, u16 width, u8 size) {
    TileMap view;
    return collideMap(x, y, bottomless(&view, map, width, size));
}

u8 collideRectTile(const Rect *r, const u8 *map, u16 width) {
    TileMap view;
    return collideRectMap(r, bottomless(&view, map, width, 8));
}
