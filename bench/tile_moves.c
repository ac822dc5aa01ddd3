/* Many boxes that wander through a tile map, and turn back at its walls. */
#include <stdlib.h>

#include <graze/graze.h>

#include "bench.h"
#include "random.h"

enum { BODIES = 10000, MAP_TILES = 256, TILE = 16, BODY = 12, SPEED = 3, SOLID_PERCENT = 20 };

typedef struct plain_body {
    float x, y, width, height, dx, dy;
} plain_body;

/* The same bodies twice, for each peer to move in its own form. */
typedef struct move_scene {
    uint8_t cells[MAP_TILES * MAP_TILES];
    grz_fixed x[BODIES], y[BODIES], dx[BODIES], dy[BODIES];
    uint8_t blocked[BODIES];
    plain_body plain[BODIES];
    uint8_t plain_blocked[BODIES];
    grz_fixed start_x[BODIES], start_y[BODIES];
} move_scene;

static void move_scene_graze(void *state) {
    move_scene *c = state;
    const grz_tilemap map = {.cells = c->cells,
                             .columns = MAP_TILES,
                             .rows = MAP_TILES,
                             .tile_width = TILE,
                             .tile_height = TILE};
    const grz_batch bodies = {.count = BODIES,
                              .kind = GRZ_BOXES,
                              .format = GRZ_FIXED_24_8,
                              .x = GRZ_ARRAY(c->x),
                              .y = GRZ_ARRAY(c->y),
                              .width = GRZ_SAME(BODY),
                              .height = GRZ_SAME(BODY),
                              .velocity_x = GRZ_ARRAY(c->dx),
                              .velocity_y = GRZ_ARRAY(c->dy)};
    if (grz_move_batch(&bodies, &map, NULL, c->blocked) != GRZ_OK) {
        abort();
    }
}

static bool plain_solid(const move_scene *c, int32_t column, int32_t row) {
    return (uint32_t)column >= MAP_TILES || (uint32_t)row >= MAP_TILES ||
           c->cells[row * MAP_TILES + column];
}

/* No body gets a whole tile outside the map, so this needs no floorf. */
static int32_t plain_tile(float position) {
    return (int32_t)(position * (1.0F / TILE) + 1) - 1;
}

/* Sweeps one axis over each line of tiles that the front enters, and stops flush at a solid one. */
static inline bool plain_sweep(const move_scene *c, float *at, float size, float by, float across,
                               float breadth, bool vertical) {
    const float unit = 1.0F / GRZ_ONE;
    const float front = by > 0 ? *at + size - unit : *at;
    const int32_t step = by > 0 ? 1 : -1;
    const int32_t last = plain_tile(front + by);
    for (int32_t line = plain_tile(front); line != last;) {
        line += step;
        for (int32_t i = plain_tile(across); i <= plain_tile(across + breadth - unit); i++) {
            if (vertical ? plain_solid(c, i, line) : plain_solid(c, line, i)) {
                *at = by > 0 ? (float)(line * TILE) - size : (float)((line + 1) * TILE);
                return true;
            }
        }
    }
    *at += by;
    return false;
}

static void move_scene_plain(void *state) {
    move_scene *c = state;
    for (int32_t i = 0; i < BODIES; i++) {
        plain_body *b = &c->plain[i];
        uint8_t blocked = 0;
        if (plain_sweep(c, &b->x, b->width, b->dx, b->y, b->height, false)) {
            blocked |= b->dx > 0 ? GRZ_RIGHT : GRZ_LEFT;
        }
        if (plain_sweep(c, &b->y, b->height, b->dy, b->x, b->width, true)) {
            blocked |= b->dy > 0 ? GRZ_DOWN : GRZ_UP;
        }
        c->plain_blocked[i] = blocked;
    }
}

/* Takes the bodies one tick on, and puts both forms at the start of the next. */
static void move_scene_advance(void *state) {
    move_scene *c = state;
    for (int32_t i = 0; i < BODIES; i++) {
        c->x[i] = c->start_x[i];
        c->y[i] = c->start_y[i];
    }
    move_scene_graze(c);
    for (int32_t i = 0; i < BODIES; i++) {
        c->start_x[i] = c->x[i];
        c->start_y[i] = c->y[i];
        c->dx[i] *= c->blocked[i] & (GRZ_LEFT | GRZ_RIGHT) ? -1 : 1;
        c->dy[i] *= c->blocked[i] & (GRZ_UP | GRZ_DOWN) ? -1 : 1;
        c->plain[i] = (plain_body){(float)c->x[i] / GRZ_ONE,  (float)c->y[i] / GRZ_ONE, BODY, BODY,
                                   (float)c->dx[i] / GRZ_ONE, (float)c->dy[i] / GRZ_ONE};
    }
}

static void move_scene_start(move_scene *c) {
    rng r = {3};
    for (int32_t i = 0; i < MAP_TILES * MAP_TILES; i++) {
        c->cells[i] = random_chance(&r, SOLID_PERCENT);
    }
    for (int32_t i = 0; i < BODIES; i++) {
        int32_t cell;
        do {
            cell = random_int(&r, 0, MAP_TILES * MAP_TILES - 1);
        } while (c->cells[cell]);
        const int32_t room = (TILE - BODY) * GRZ_ONE;
        c->start_x[i] = cell % MAP_TILES * TILE * GRZ_ONE + random_int(&r, 0, room);
        c->start_y[i] = cell / MAP_TILES * TILE * GRZ_ONE + random_int(&r, 0, room);
        c->dx[i] = random_int(&r, -SPEED * GRZ_ONE, SPEED * GRZ_ONE);
        c->dy[i] = random_int(&r, -SPEED * GRZ_ONE, SPEED * GRZ_ONE);
    }
    /* Until the bodies have spread from the middles of their tiles. */
    for (int32_t tick = 0; tick < 100; tick++) {
        move_scene_advance(c);
    }
}

void bench_tile_moves(bench *b) {
    if (!bench_wants(b, "move-10k")) {
        return;
    }
    move_scene *c = bench_allocate(1, sizeof *c);
    move_scene_start(c);
    const workload work = {
        .name = "move-10k",
        .state = c,
        .move = move_scene_advance,
        .targets = {[PEER_PLAIN] = 3},
        .contenders = {{PEER_GRAZE, c, move_scene_graze, NULL},
                       {PEER_PLAIN, c, move_scene_plain, NULL}},
    };
    bench_run(b, &work);
    free(c);
}
