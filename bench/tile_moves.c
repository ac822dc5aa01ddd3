/* Many boxes, in float arrays, that wander through a tile map and turn back at its walls. */
#include <stdlib.h>
#include <string.h>

#include <graze/move.h>

#include "tile_level.h"

enum { BODIES = 10000, SOLID_PERCENT = 20 };

typedef struct move_scene {
    tile_level level;
    float x[BODIES], y[BODIES], dx[BODIES], dy[BODIES];
    uint8_t blocked[BODIES];
    float start_x[BODIES], start_y[BODIES];
} move_scene;

static void move_graze(void *state) {
    move_scene *s = state;
    const grz_batch bodies = {.count = BODIES,
                              .kind = GRZ_BOXES,
                              .x = GRZ_ARRAY(s->x),
                              .y = GRZ_ARRAY(s->y),
                              .width = GRZ_SAME(BODY),
                              .height = GRZ_SAME(BODY),
                              .velocity_x = GRZ_ARRAY(s->dx),
                              .velocity_y = GRZ_ARRAY(s->dy)};
    if (grz_move_batch(&bodies, &s->level.map, NULL, s->blocked) != GRZ_OK) {
        abort();
    }
}

static void move_plain(void *state) {
    move_scene *s = state;
    for (int32_t i = 0; i < BODIES; i++) {
        const float2 from = {s->x[i], s->y[i]};
        const float2 by = {s->dx[i], s->dy[i]};
        const float2 to = plain_move(&s->level, from, by);
        s->x[i] = to.x;
        s->y[i] = to.y;
        s->blocked[i] = (uint8_t)((to.x != from.x + by.x) | (to.y != from.y + by.y) << 1);
    }
}

/* Takes the bodies one tick on by Graze's rules, whoever moved them last. */
static void advance(void *state) {
    move_scene *s = state;
    memcpy(s->x, s->start_x, sizeof s->x);
    memcpy(s->y, s->start_y, sizeof s->y);
    move_graze(s);
    memcpy(s->start_x, s->x, sizeof s->x);
    memcpy(s->start_y, s->y, sizeof s->y);
    for (int32_t i = 0; i < BODIES; i++) {
        s->dx[i] = s->blocked[i] & (GRZ_LEFT | GRZ_RIGHT) ? -s->dx[i] : s->dx[i];
        s->dy[i] = s->blocked[i] & (GRZ_UP | GRZ_DOWN) ? -s->dy[i] : s->dy[i];
    }
}

static void start_bodies(move_scene *s) {
    rng r = {3};
    scatter_tiles(&s->level, &r, SOLID_PERCENT);
    for (int32_t i = 0; i < BODIES; i++) {
        do {
            s->start_x[i] = (float)random_pixels(&r, TILE, (MAP_TILES - 2) * TILE);
            s->start_y[i] = (float)random_pixels(&r, TILE, (MAP_TILES - 2) * TILE);
        } while (in_wall(&s->level, s->start_x[i], s->start_y[i]));
        s->dx[i] = (float)random_pixels(&r, -SPEED, SPEED);
        s->dy[i] = (float)random_pixels(&r, -SPEED, SPEED);
    }
}

void bench_tile_moves(bench *b) {
    if (!bench_wants(b, "move-10k")) {
        return;
    }
    move_scene *s = bench_allocate(1, sizeof *s);
    start_bodies(s);
    bench_run(b, &(workload){.name = "move-10k",
                             .state = s,
                             .move = advance,
                             .contenders = {{PEER_GRAZE, s, move_graze, NULL},
                                            {PEER_PLAIN, s, move_plain, NULL}}});
    free(s);
}
