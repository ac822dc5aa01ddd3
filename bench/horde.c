/* All the collision of a tick of the example game `horde`, in its worst state: ten thousand circles
 * are pressed round the hero and against diagonal walls, and a whole nova of shots is in the air.
 * Its budget is a tenth of a 60 Hz frame. */
#include <graze/graze.h>
#include <math.h>
#include <stdlib.h>

#include "bench.h"
#include "random.h"

enum { SIDE = 64, TILE = 16, MIDDLE = SIDE * TILE / 2, CREATURES = 1 + 10000, SHOTS = 400 };
enum { HERO = 1, ENEMY = 2, SIGHTS = 24, SETTLING_TICKS = 500 };

typedef struct creature {
    float x, y, radius, dx, dy;
    uint8_t layer;
    bool is_hero;
} creature;

typedef struct siege {
    uint8_t cells[SIDE][SIDE];
    grz_tilemap map;
    grz_shape hero;
    creature creatures[CREATURES];
    float shot_x[SHOTS], shot_y[SHOTS], shot_dx[SHOTS], shot_dy[SHOTS];
    grz_shot_hit hits[SHOTS];
    rng dice;
    uint8_t memory[GRZ_SEPARATE_BYTES(CREATURES)];
} siege;

/* By which of a cell's top (1), right (2), bottom (4) and left (8) are solid. */
static const grz_tile tiles[16] = {[15] = {.kind = GRZ_TILE_SOLID},
                                   [3] = {.kind = GRZ_TILE_CEILING, .right = TILE},
                                   [6] = {.kind = GRZ_TILE_FLOOR, .right = TILE},
                                   [9] = {.kind = GRZ_TILE_CEILING, .left = TILE},
                                   [12] = {.kind = GRZ_TILE_FLOOR, .left = TILE}};

/* A ring of four diagonal bars, with a pillar inside each. In tiles from the hero. */
static bool is_wall(double x, double y) {
    const double out = fabs(x) + fabs(y);
    return (out > 14 && out < 18 && fabs(fabs(x) - fabs(y)) < 8) ||
           fabs(fabs(x) - 4) + fabs(fabs(y) - 4) < 1;
}

static grz_batch crowd_of(const siege *s) {
    return (grz_batch){.count = CREATURES,
                       .x = GRZ_FIELD(s->creatures, x),
                       .y = GRZ_FIELD(s->creatures, y),
                       .radius = GRZ_FIELD(s->creatures, radius),
                       .layers = GRZ_FIELD(s->creatures, layer),
                       .velocity_x = GRZ_FIELD(s->creatures, dx),
                       .velocity_y = GRZ_FIELD(s->creatures, dy)};
}

static void steer(void *state) {
    siege *s = state;
    for (creature *c = s->creatures + 1; c < s->creatures + CREATURES; c++) {
        const float distance = hypotf(MIDDLE - c->x, MIDDLE - c->y) + 1e-3F;
        c->dx = (MIDDLE - c->x) / distance;
        c->dy = (MIDDLE - c->y) / distance;
    }
    const double reach = random_pixels(&s->dice, 0, 200);
    for (int32_t i = 0; i < SHOTS; i++) {
        const grz_vec direction = grz_direction(i * 360.0 / SHOTS);
        s->shot_x[i] = (float)(MIDDLE + direction.x * reach);
        s->shot_y[i] = (float)(MIDDLE + direction.y * reach);
        s->shot_dx[i] = (float)(direction.x * 20);
        s->shot_dy[i] = (float)(direction.y * 20);
    }
}

static void check(int32_t result) {
    if (result < 0) {
        abort();
    }
}

static void jostle(siege *s) {
    const grz_batch crowd = crowd_of(s);
    const grz_separate_options options = {.as_moves = true,
                                          .weight = GRZ_FIELD(s->creatures, radius),
                                          .immovable = GRZ_FIELD(s->creatures, is_hero)};
    check(grz_separate(&crowd, &options, s->memory, sizeof s->memory));
}

static void slide(void *state) {
    const siege *s = state;
    const grz_batch crowd = crowd_of(s);
    check(grz_move_and_slide_batch(&crowd, &(grz_obstacle){.map = &s->map}, 1, NULL, NULL));
}

static void fight(siege *s) {
    const grz_batch crowd = crowd_of(s);
    const grz_grid *grid;
    check(grz_grid_build(&grid, &crowd, NULL, s->memory, sizeof s->memory));
    grz_neighbour nearest[SIGHTS];
    const int32_t count =
        grz_grid_nearest(grid, &s->hero, 180, &(grz_grid_query){.layers = ENEMY}, nearest, SIGHTS);
    for (int32_t i = 0; i < count; i++) {
        const creature *c = &s->creatures[nearest[i].index];
        grz_impact wall;
        check(grz_tilemap_ray(&s->map, MIDDLE, MIDDLE, c->x - MIDDLE, c->y - MIDDLE, &wall, NULL));
    }
    check(grz_grid_hits(grid, &s->hero, &(grz_query){.layers = ENEMY, .graze = 2}, NULL, 0));
    const grz_batch shots = {.count = SHOTS,
                             .x = GRZ_ARRAY(s->shot_x),
                             .y = GRZ_ARRAY(s->shot_y),
                             .radius = GRZ_SAME(1),
                             .velocity_x = GRZ_ARRAY(s->shot_dx),
                             .velocity_y = GRZ_ARRAY(s->shot_dy)};
    check(grz_sweep_shots(&shots, grid, &s->map, &(grz_query){.layers = ENEMY}, s->hits, SHOTS));
}

static void whole_tick(void *state) {
    jostle(state);
    slide(state);
    fight(state);
}

static void steer_and_jostle(void *state) {
    steer(state);
    jostle(state);
}

static void lay_siege(siege *s) {
    for (int32_t row = 0; row < SIDE; row++) {
        for (int32_t column = 0; column < SIDE; column++) {
            const double x = column + 0.5 - SIDE / 2.0;
            const double y = row + 0.5 - SIDE / 2.0;
            s->cells[row][column] = (uint8_t)(is_wall(x, y - 0.3) + 2 * is_wall(x + 0.3, y) +
                                              4 * is_wall(x, y + 0.3) + 8 * is_wall(x - 0.3, y));
        }
    }
    s->map = (grz_tilemap){.cells = s->cells,
                           .columns = SIDE,
                           .rows = SIDE,
                           .tile_width = TILE,
                           .tile_height = TILE,
                           .tiles = tiles,
                           .tile_count = 16};
    s->creatures[0] = (creature){MIDDLE, MIDDLE, 7, 0, 0, HERO, true};
    check(grz_circle(&s->hero, MIDDLE, MIDDLE, 7));
    for (int32_t i = 1; i < CREATURES; i++) {
        creature *c = &s->creatures[i];
        grz_shape body;
        do {
            *c = (creature){.radius = i % 50 ? 3 : 5, .layer = ENEMY};
            c->x = (float)random_pixels(&s->dice, MIDDLE - 300, MIDDLE + 300);
            c->y = (float)random_pixels(&s->dice, MIDDLE - 300, MIDDLE + 300);
            check(grz_circle(&body, c->x, c->y, c->radius));
        } while (grz_tilemap_overlap(&s->map, &body));
    }
    for (int32_t tick = 0; tick < SETTLING_TICKS; tick++) {
        steer_and_jostle(s);
        slide(s);
    }
}

void bench_horde(bench *b) {
    if (!bench_wants(b, "horde-10k") && !bench_wants(b, "slide-10k-diagonal")) {
        return;
    }
    siege *s = bench_allocate(1, sizeof *s);
    lay_siege(s);
    if (bench_wants(b, "horde-10k")) {
        bench_run(b, &(workload){.name = "horde-10k",
                                 .state = s,
                                 .move = steer,
                                 .contenders = {{PEER_GRAZE, s, whole_tick, NULL}}});
    }
    if (bench_wants(b, "slide-10k-diagonal")) {
        bench_run(b, &(workload){.name = "slide-10k-diagonal",
                                 .state = s,
                                 .move = steer_and_jostle,
                                 .grows_from = "move-10k",
                                 .contenders = {{PEER_GRAZE, s, slide, NULL}}});
    }
    free(s);
}
