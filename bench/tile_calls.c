/* Single calls on a tile map: a ray, a move among whole tiles, and a walk over slopes. */
#include <stdlib.h>

#include <graze/move.h>

#include "calls.h"
#include "lengths.h"
#include "tile_level.h"

enum { RAY_LENGTH = 300 };

typedef enum hill_tile { AIR, ROCK, UPHILL, DOWNHILL, HILL_TILES } hill_tile;

typedef struct tile_scene {
    tile_level level;
    int32_t hill_rows[MAP_TILES + 1]; /* the ground's, at each line between columns */
    grz_move_options options;
    rng random;
    float2 from[CALLS], by[CALLS], rays[CALLS];
    float values[CALLS];
} tile_scene;

static void find_free_spots(void *state) {
    tile_scene *s = state;
    rng *r = &s->random;
    for (int32_t i = 0; i < CALLS; i++) {
        do {
            s->from[i].x = any_length(r, 400, 3600) + 1.0F / 32;
            s->from[i].y = any_length(r, 400, 3600) + 1.0F / 32;
        } while (in_wall(&s->level, s->from[i].x, s->from[i].y));
        s->by[i].x = any_length(r, -SPEED, SPEED);
        s->by[i].y = any_length(r, -SPEED, SPEED);
        s->rays[i] = any_ray(r, RAY_LENGTH);
    }
}

BENCH_INLINE float ray(const tile_scene *s, int32_t i) {
    grz_impact impact;
    grz_tilemap_ray(&s->level.map, s->from[i].x, s->from[i].y, s->rays[i].x, s->rays[i].y, &impact,
                    NULL);
    return (float)impact.time;
}

BENCH_INLINE float plain_ray(const tile_scene *s, int32_t i) {
    cell_walk walk = start_walk(s->from[i], s->rays[i], TILE);
    while (walk.entered < 1 && !s->level.cells[walk.row][walk.column]) {
        step_walk(&walk);
    }
    return LESSER(walk.entered, 1);
}

/* The value of a move tells where it ends. */
BENCH_INLINE float move(const tile_scene *s, int32_t i) {
    grz_rect body = {s->from[i].x, s->from[i].y, BODY, BODY};
    grz_moved moved;
    grz_move(&body, s->by[i].x, s->by[i].y, &s->level.map, &s->options, &moved);
    return (float)(body.x + 2 * body.y);
}

BENCH_INLINE float plain_flat(const tile_scene *s, int32_t i) {
    const float2 at = plain_move(&s->level, s->from[i], s->by[i]);
    return at.x + 2 * at.y;
}

/* A random walk of flats and 45 degree slopes. */
static void make_hills(tile_scene *s) {
    static const grz_tile tiles[HILL_TILES] = {[ROCK] = {.kind = GRZ_TILE_SOLID},
                                               [UPHILL] = {.kind = GRZ_TILE_FLOOR, .right = TILE},
                                               [DOWNHILL] = {.kind = GRZ_TILE_FLOOR, .left = TILE}};
    s->level.map.tiles = tiles;
    s->level.map.tile_count = HILL_TILES;
    s->options.stay_grounded = true;
    s->hill_rows[0] = MAP_TILES / 2;
    for (int32_t x = 0; x < MAP_TILES; x++) {
        const int32_t drop = random_int(&s->random, -1, 1);
        const int32_t top = s->hill_rows[x] + LESSER(drop, 0);
        const hill_tile surface = drop < 0 ? UPHILL : drop > 0 ? DOWNHILL : ROCK;
        s->hill_rows[x + 1] = s->hill_rows[x] + drop;
        for (int32_t y = 0; y < MAP_TILES; y++) {
            s->level.cells[y][x] = (uint8_t)(y < top ? AIR : y > top ? ROCK : surface);
        }
    }
}

/* The top of a body at x that stands on the highest ground at or below a row. */
static inline float standing_y(const tile_level *level, float x, int32_t from_row) {
    float ground = 1e9F;
    for (int32_t column = first_tile(x); column <= last_tile(x); column++) {
        int32_t row = from_row;
        while (level->cells[row][column] == AIR) {
            row++;
        }
        const uint8_t tile = level->cells[row][column];
        const float into = x - (float)(column * TILE);
        const float drop = tile == UPHILL ? TILE - BODY - into : tile == DOWNHILL ? into : 0;
        const float y = (float)(row * TILE) + GREATER(drop, 0);
        ground = LESSER(ground, y);
    }
    return ground - BODY;
}

static void stand_on_hills(void *state) {
    tile_scene *s = state;
    for (int32_t i = 0; i < CALLS; i++) {
        const float x = any_length(&s->random, 100, 3900);
        s->from[i] = (float2){x, standing_y(&s->level, x, s->hill_rows[first_tile(x)] - 3)};
        s->by[i] = (float2){any_length(&s->random, -SPEED, SPEED), 0.5F};
    }
}

/* It knows that the body is on the ground, and that there are no walls or ceilings. */
BENCH_INLINE float plain_slopes(const tile_scene *s, int32_t i) {
    const float x = s->from[i].x + s->by[i].x;
    return x + 2 * standing_y(&s->level, x, first_tile(s->from[i].y) - 1);
}

TICK_OF_CALLS(tile_scene, ray)
TICK_OF_CALLS(tile_scene, plain_ray)
TICK_OF_CALLS(tile_scene, move)
TICK_OF_CALLS(tile_scene, plain_flat)
TICK_OF_CALLS(tile_scene, plain_slopes)

typedef struct tile_workload {
    const char *name;
    int32_t percent_solid; /* 0 for the hills */
    void (*graze)(void *state), (*plain)(void *state);
    double tolerance, may_differ, target;
} tile_workload;

static const tile_workload tile_workloads[] = {
    {"tile-ray", 5, ray_tick, plain_ray_tick, 0.001, 0.002, 0.6},
    {"move-tiles", 20, move_tick, plain_flat_tick, 0.02, 0.02, 0.2},
    {"move-slopes", 0, move_tick, plain_slopes_tick, 0.02, 0.02, 0.2},
};

void bench_tile_calls(bench *b) {
    for (size_t i = 0; i < sizeof tile_workloads / sizeof tile_workloads[0]; i++) {
        const tile_workload *row = &tile_workloads[i];
        if (!bench_wants(b, row->name)) {
            continue;
        }
        tile_scene *s = bench_allocate(1, sizeof *s);
        s->random = (rng){5};
        scatter_tiles(&s->level, &s->random, row->percent_solid);
        if (row->percent_solid == 0) {
            make_hills(s);
        }
        bench_run(b, &(workload){.name = row->name,
                                 .state = s,
                                 .move = row->percent_solid ? find_free_spots : stand_on_hills,
                                 .repeats = CALLS,
                                 .values = s->values,
                                 .tolerance = row->tolerance,
                                 .may_differ = row->may_differ,
                                 .targets = {[PEER_PLAIN] = row->target},
                                 .contenders = {{PEER_GRAZE, s, row->graze, NULL},
                                                {PEER_PLAIN, s, row->plain, NULL}}});
        free(s);
    }
}
