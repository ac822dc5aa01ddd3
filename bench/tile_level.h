/* The level of the tile workloads, and the mover that a game would write for it. */
#ifndef BENCH_TILE_LEVEL_H
#define BENCH_TILE_LEVEL_H

#include <graze/tilemap.h>

#include "plain_ray.h"

enum { MAP_TILES = 256, TILE_SHIFT = 4, TILE = 1 << TILE_SHIFT, BODY = 12, SPEED = 3 };

typedef struct tile_level {
    uint8_t cells[MAP_TILES][MAP_TILES];
    grz_tilemap map;
} tile_level;

/* Solid tiles at random, inside a wall that saves the plain code from checking its indices. */
static inline void scatter_tiles(tile_level *level, rng *r, int32_t percent) {
    for (int32_t y = 0; y < MAP_TILES; y++) {
        for (int32_t x = 0; x < MAP_TILES; x++) {
            level->cells[y][x] =
                random_chance(r, percent) || LESSER(x, y) == 0 || GREATER(x, y) == MAP_TILES - 1;
        }
    }
    level->map = (grz_tilemap){.cells = level->cells,
                               .columns = MAP_TILES,
                               .rows = MAP_TILES,
                               .tile_width = TILE,
                               .tile_height = TILE};
}

static inline int32_t first_tile(float position) {
    return (int32_t)position >> TILE_SHIFT;
}

static inline int32_t last_tile(float position) {
    return first_tile(position + (BODY - 0.001F));
}

/* A body lies on at most two columns and two rows. */
static inline bool in_wall(const tile_level *level, float x, float y) {
    const uint8_t *top = level->cells[first_tile(y)];
    const uint8_t *bottom = level->cells[last_tile(y)];
    return top[first_tile(x)] | top[last_tile(x)] | bottom[first_tile(x)] | bottom[last_tile(x)];
}

/* Where a body that has gone into a wall lies flush with it. */
static inline float flush(float position, float by) {
    return (float)((first_tile(position) << TILE_SHIFT) + (by > 0 ? TILE - BODY : TILE));
}

/* Moves on x and then on y, so it answers differently from Graze at corners, and tunnels if a move
 * is longer than the body. */
static inline float2 plain_move(const tile_level *level, float2 at, float2 by) {
    at.x += by.x;
    if (in_wall(level, at.x, at.y)) {
        at.x = flush(at.x, by.x);
    }
    at.y += by.y;
    if (in_wall(level, at.x, at.y)) {
        at.y = flush(at.y, by.y);
    }
    return at;
}

#endif
