/* The collision interface of OpenSNES: rectangles and tiles in whole pixels.
 *
 * Edges compare as signed 16-bit values, so keep x + width and y + height at or below 32767.
 * Tests return 1 or 0. Nothing here checks its pointers. */
#ifndef SNES_COLLISION_H
#define SNES_COLLISION_H

#include <snes/types.h>

typedef struct Rect {
    s16 x, y; /* the top-left corner */
    u16 width, height;
} Rect;

/* Whether two rectangles overlap; touching edges do not. Unlike a box on the desktop, a rectangle
 * with no area hits one that it lies strictly inside. */
u8 collideRect(const Rect *a, const Rect *b);

/* Whether a point is in a rectangle. The left and top edges are inside, the other two outside. */
u8 collidePoint(s16 x, s16 y, const Rect *r);

/* As collideRect. Each axis also gets the shorter distance to add to `a` to leave `b`: negative on
 * a tie, and zero on a miss. */
u8 collideRectEx(const Rect *a, const Rect *b, s16 *dx, s16 *dy);

/* The byte of the 8 px tile at a point, in a map `width` tiles wide; 1 left of, right of or above
 * the map. The caller keeps y above the map's bottom, or uses collideMap from <snes/graze.h>. */
u8 collideTile(s16 x, s16 y, const u8 *map, u16 width);

/* As collideTile, for tiles of 8, 16 or 32 px. Any other size means 8. */
u8 collideTileEx(s16 x, s16 y, const u8 *map, u16 width, u8 size);

/* Whether collideTile is not 0 anywhere in a rectangle. */
u8 collideRectTile(const Rect *r, const u8 *map, u16 width);

void rectInit(Rect *r, s16 x, s16 y, u16 width, u16 height);
void rectSetPos(Rect *r, s16 x, s16 y);

/* The corner plus half the size, rounded down. */
void rectGetCenter(const Rect *r, s16 *x, s16 *y);

/* Whether `inner` lies wholly in `outer`. Shared edges count as inside. */
u8 rectContains(const Rect *inner, const Rect *outer);

#if defined(__CC65__) && defined(GRZ_SNES_ASM)
/* cc65 takes longer to pass four arguments than the look-up takes, so three of them go by the
 * processor's own stack. Each is evaluated once, calls may nest, and the function is still there
 * for those who take its address. */
u8 grzi_pushed_tile(const u8 *map);
#define GRZI_PUSH(value) (__AX__ = (value), __asm__("phx"), __asm__("pha"))
#define collideTile(x, y, map, width)                                                              \
    (GRZI_PUSH((s16)(x)), GRZI_PUSH((s16)(y)), GRZI_PUSH((u16)(width)), grzi_pushed_tile(map))
#endif

#endif
