/* The arena's rules, which the desktop game and the SNES ROM share. This is C89 that cc65 builds.
 */
#ifndef ARENA_H
#define ARENA_H

#include <snes/collision.h>

enum {
    ARENA_X = 64, /* the map's corner on the screen */
    ARENA_Y = 56,
    ARENA_COLUMNS = 16,
    ARENA_ROWS = 14,
    ARENA_SIZE = 8, /* of a tile, the player and an enemy */
    ARENA_SPEED = 2,
    ARENA_ENEMIES = 4
};

/* In BGR555. */
enum { ARENA_WHITE = 0x7FFF, ARENA_RED = 0x001F, ARENA_GREEN = 0x03E0, ARENA_GREY = 0x5294 };

typedef struct Arena {
    Rect player;
    u8 flags; /* bit N is set while the player overlaps enemy N */
} Arena;

/* 1 is a wall. The same array is drawn and collided with. */
extern const u8 arena_map[ARENA_ROWS * ARENA_COLUMNS];
extern const Rect arena_enemies[ARENA_ENEMIES];

void arena_start(Arena *arena);

/* Plays one frame. The D-pad is -1, 0 or 1 on each axis. */
void arena_update(Arena *arena, s16 pad_x, s16 pad_y);

#endif
