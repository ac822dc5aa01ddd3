#include "arena.h"

/* clang-format off */
const u8 arena_map[ARENA_ROWS * ARENA_COLUMNS] = {
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1,
    1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1,
    1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1,
    1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1,
    1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1,
    1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 1,
    1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1,
    1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1,
    1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1,
    1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1,
    1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1,
    1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
};
/* clang-format on */

const Rect arena_enemies[ARENA_ENEMIES] = {
    {80, 72, ARENA_SIZE, ARENA_SIZE},
    {168, 72, ARENA_SIZE, ARENA_SIZE},
    {80, 144, ARENA_SIZE, ARENA_SIZE},
    {168, 144, ARENA_SIZE, ARENA_SIZE},
};

static u8 is_wall(int x, int y) {
    return collideTile((s16)(x - ARENA_X), (s16)(y - ARENA_Y), arena_map, ARENA_COLUMNS);
}

/* Moves the player if it is free where it would land, and says whether it did. It is no larger
 * than a tile, so its corners are on every tile that it covers. */
static u8 try_move(Rect *player, int dx, int dy) {
    int left = player->x + dx;
    int top = player->y + dy;
    int right = left + ARENA_SIZE - 1;
    int bottom = top + ARENA_SIZE - 1;
    if (is_wall(left, top) || is_wall(right, top) || is_wall(left, bottom) ||
        is_wall(right, bottom)) {
        return 0;
    }
    rectSetPos(player, (s16)left, (s16)top);
    return 1;
}

void arena_start(Arena *arena) {
    rectInit(&arena->player, 120, 112, ARENA_SIZE, ARENA_SIZE);
    arena->flags = 0;
}

void arena_update(Arena *arena, s16 pad_x, s16 pad_y) {
    int dx = pad_x * ARENA_SPEED;
    int dy = pad_y * ARENA_SPEED;
    u8 i;

    /* If the whole step is blocked, each axis is tried alone, which slides along a wall. */
    if (!try_move(&arena->player, dx, dy)) {
        try_move(&arena->player, dx, 0);
        try_move(&arena->player, 0, dy);
    }

    arena->flags = 0;
    for (i = 0; i != ARENA_ENEMIES; ++i) {
        if (collideRect(&arena->player, &arena_enemies[i])) {
            arena->flags |= (u8)(1 << i);
        }
    }
}
