/* What the OpenSNES interface lacks: circles, maps that know their size, Step and bullets.
 *
 * These follow the desktop library's rules: a circle hits what it only touches, and a rectangle
 * with no area hits nothing. Keep x + width and y + height at or below 32767. Tests return 1 or 0,
 * and nothing checks its pointers.
 *
 * This file and graze.c need nothing else of Graze in PVSnesLib or OpenSNES. */
#ifndef SNES_GRAZE_H
#define SNES_GRAZE_H

#if defined(__TINYC__) && defined(__65816__)
/* PVSnesLib, which has no rectangle of its own. */
#include <snes/snestypes.h>

typedef struct Rect {
    s16 x, y; /* the top-left corner */
    u16 width, height;
} Rect;
#else
/* OpenSNES's, or Graze's own. */
#include <snes/collision.h>
#endif

typedef struct Point {
    s16 x, y;
} Point;

typedef struct Circle {
    s16 x, y;   /* the centre */
    u16 radius; /* at most 32767; a circle of radius 0 is a point */
} Circle;

/* A view of the game's own array, with its top-left corner at (0, 0). A tile of 0 is free; any
 * other is solid, and so is the outside. */
typedef struct TileMap {
    const u8 *tiles; /* row after row */
    u16 columns, rows;
    u8 tile_size; /* 8, 16 or 32 px; any other size means 8 */
} TileMap;

/* A view of the game's own array of bullets, which are boxes of one size. */
typedef struct Bullets {
    const Point *first; /* the top-left corner of the first bullet */
    u8 stride;          /* bytes from one bullet to the next: at least sizeof(Point) */
    u8 count;
    u16 width, height;
} Bullets;

/* The axes that a step was refused. */
enum { STEP_BLOCKED_X = 1, STEP_BLOCKED_Y = 2 };

u8 collideCircle(const Circle *a, const Circle *b);
u8 collideCircleRect(const Circle *c, const Rect *r);

/* The byte of the tile at a point; 1 outside the map, on any side. */
u8 collideMap(s16 x, s16 y, const TileMap *map);

/* Whether collideMap is not 0 anywhere in a rectangle. */
u8 collideRectMap(const Rect *r, const TileMap *map);

/* Takes the whole step if the rectangle is free there. Otherwise it takes x alone if that is free,
 * and then y alone, so it slides along walls. Only where it lands is tested: keep steps shorter
 * than a tile. Returns STEP_BLOCKED_ bits. */
u8 rectStep(Rect *r, s16 dx, s16 dy, const TileMap *map);

/* Returns how many bullets overlap a rectangle. `hits` gets the first `capacity` of their indexes,
 * in rising order. */
u8 collideRectBullets(const Rect *r, const Bullets *bullets, u8 *hits, u8 capacity);

/* Private from here on. */

/* An integer that is too short gives its field a width of 0, which is an error. The kits' compilers
 * name the field in their message, and would not name an array. */
struct grzi_integer_sizes {
    unsigned s16_must_have_16_bits : sizeof(s16) / 2;
    unsigned u16_must_have_16_bits : sizeof(u16) / 2;
    unsigned u32_must_have_32_bits : sizeof(u32) / 4;
};

#endif
