/* The calls of graze.h. In PVSnesLib or OpenSNES, compile this file with the game.
 *
 * The kits' compilers get some valid C wrong, so this file keeps to four rules:
 * - No 32-bit arithmetic: OpenSNES compares only the low halves.
 * - Positions are compared as unsigned: OpenSNES misorders signed values over 32767 apart.
 * - No !(a && b): PVSnesLib takes the wrong branch when a is false and || follows.
 * - Static functions have a prefix: OpenSNES links them with the game's own names. */
#include "graze.h"

/* Graze's own library asks for one part at a time, so that a ROM links only what it calls. */
#if !defined(GRZI_CIRCLES) && !defined(GRZI_MAPS) && !defined(GRZI_BULLETS)
#define GRZI_CIRCLES
#define GRZI_MAPS
#define GRZI_BULLETS
#endif

/* A position in offset binary: unsigned, with the same order and the same distances. */
#define GRZI_BIASED(position) ((u16)((u16)(position) ^ 0x8000U))

#ifdef GRZI_CIRCLES

/* How far a value lies outside the range from `start` to `start + size`. */
static u16 grzi_gap(u16 value, u16 start, u16 size) {
    if (value < start) {
        return (u16)(start - value);
    }
    value = (u16)(value - start);
    return value > size ? (u16)(value - size) : 0;
}

/* Long multiplication in base 256, which gives both halves of a 32-bit square. */
static void grzi_square(u16 value, u16 *high, u16 *low) {
    u16 top = (u16)(value >> 8);
    u16 bottom = (u16)(value & 255);
    u16 units = (u16)(bottom * bottom);
    u16 middle = (u16)(top * bottom + (units >> 9)); /* in 512s, as top * bottom counts twice */
    *high = (u16)(top * top + (middle >> 7));
    *low = (u16)(middle << 9 | (units & 511));
}

/* Whether dx * dx <= reach * reach - dy * dy, for a dy of at most `reach`. */
static u8 grzi_in_long_reach(u16 dx, u16 dy, u16 reach) {
    u16 room_high;
    u16 room_low;
    u16 high;
    u16 low;
    grzi_square(reach, &room_high, &room_low);
    grzi_square(dy, &high, &low);
    if (room_low < low) {
        --room_high;
    }
    room_high = (u16)(room_high - high);
    room_low = (u16)(room_low - low);
    grzi_square(dx, &high, &low);
    if (high == room_high) {
        return low <= room_low;
    }
    return high < room_high;
}

/* Most misses are settled before the multiplications, which are slow on the console. */
static u8 grzi_in_reach(u16 dx, u16 dy, u16 reach) {
    if (dx > reach || dy > reach) {
        return 0;
    }
    if (reach > 255) {
        return grzi_in_long_reach(dx, dy, reach);
    }
    return dx * dx <= (reach + dy) * (reach - dy);
}

u8 collideCircle(const Circle *a, const Circle *b) {
    return grzi_in_reach(grzi_gap(GRZI_BIASED(a->x), GRZI_BIASED(b->x), 0),
                         grzi_gap(GRZI_BIASED(a->y), GRZI_BIASED(b->y), 0),
                         (u16)(a->radius + b->radius));
}

u8 collideCircleRect(const Circle *c, const Rect *r) {
    if (r->width == 0 || r->height == 0) {
        return 0;
    }
    return grzi_in_reach(grzi_gap(GRZI_BIASED(c->x), GRZI_BIASED(r->x), r->width),
                         grzi_gap(GRZI_BIASED(c->y), GRZI_BIASED(r->y), r->height), c->radius);
}

#endif
#ifdef GRZI_MAPS

static u8 grzi_shift_of(u8 tile_size) {
    if (tile_size == 32) {
        return 5;
    }
    return tile_size == 16 ? 4 : 3;
}

u8 collideMap(s16 x, s16 y, const TileMap *map) {
    u8 shift = grzi_shift_of(map->tile_size);
    u16 column = (u16)((u16)x >> shift);
    u16 row = (u16)((u16)y >> shift);
    if (x < 0 || y < 0 || column >= map->columns || row >= map->rows) {
        return 1;
    }
    return map->tiles[row * map->columns + column];
}

u8 collideRectMap(const Rect *r, const TileMap *map) {
    u8 shift = grzi_shift_of(map->tile_size);
    u16 left = (u16)((u16)r->x >> shift);
    u16 right = (u16)((u16)(r->x + r->width - 1) >> shift);
    u16 row = (u16)((u16)r->y >> shift);
    u16 bottom = (u16)((u16)(r->y + r->height - 1) >> shift);
    if (r->width == 0 || r->height == 0) {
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

/* Moves a rectangle if it is free where it would land, and says whether it did. */
static u8 grzi_try_step(Rect *r, s16 dx, s16 dy, const TileMap *map) {
    Rect moved;
    moved.x = (s16)(r->x + dx);
    moved.y = (s16)(r->y + dy);
    moved.width = r->width;
    moved.height = r->height;
    if (collideRectMap(&moved, map)) {
        return 0;
    }
    r->x = moved.x;
    r->y = moved.y;
    return 1;
}

u8 rectStep(Rect *r, s16 dx, s16 dy, const TileMap *map) {
    u8 blocked = 0;
    if (grzi_try_step(r, dx, dy, map)) {
        return 0;
    }
    if (dx != 0 && !grzi_try_step(r, dx, 0, map)) {
        blocked |= STEP_BLOCKED_X;
    }
    if (dy != 0 && !grzi_try_step(r, 0, dy, map)) {
        blocked |= STEP_BLOCKED_Y;
    }
    return blocked;
}

#endif
#ifdef GRZI_BULLETS

u8 collideRectBullets(const Rect *r, const Bullets *bullets, u8 *hits, u8 capacity) {
    register const Point *at = bullets->first;
    u16 left = GRZI_BIASED(r->x);
    u16 top = GRZI_BIASED(r->y);
    u16 right = (u16)(left + r->width);
    u16 bottom = (u16)(top + r->height);
    u16 width = bullets->width;
    u16 height = bullets->height;
    u8 count = bullets->count;
    u8 stride = bullets->stride;
    u8 found = 0;
    u8 i;
    if (left == right || top == bottom || width == 0 || height == 0) {
        return 0;
    }
    for (i = 0; i != count; ++i) {
        u16 start;
        if (i != 0) {
            at = (const Point *)((const u8 *)at + stride);
        }
        start = GRZI_BIASED(at->x);
        if (start >= right || (u16)(start + width) <= left) {
            continue;
        }
        start = GRZI_BIASED(at->y);
        if (start >= bottom || (u16)(start + height) <= top) {
            continue;
        }
        if (found < capacity) {
            hits[found] = i;
        }
        ++found;
    }
    return found;
}

#endif
