/* One player against a built grid of 8 x 8 px cells. The bullets stand still, since the grid is
 * not rebuilt, and the player crosses the field a step for each query. */
#include <stdlib.h>

#include <graze/grid.h>

#include "bench.h"
#include "bullet_scene.h"
#include "random.h"

enum { BULLETS_A_SCREEN = 400, STEPS = 32, HIT_ROOM = 64 * STEPS };

typedef struct query_scene {
    int32_t count, width, height;
    bullet *bullets;
    const grz_grid *grid;
    int64_t step;
    grz_vec places[STEPS];
    grz_shape players[STEPS];
    grz_hit hits[HIT_ROOM];
    int32_t hit_count;
} query_scene;

static void move_player(void *state) {
    query_scene *s = state;
    for (int32_t i = 0; i < STEPS; i++, s->step++) {
        s->places[i] =
            (grz_vec){(double)(s->step * 3 % s->width), (double)(s->step * 2 % (s->height - 1))};
        grz_circle(&s->players[i], s->places[i].x, s->places[i].y, PLAYER_RADIUS);
    }
}

static void query_graze(void *state) {
    static const grz_query query = {.graze = RING_RADIUS - PLAYER_RADIUS};
    query_scene *s = state;
    int32_t found = 0;
    for (int32_t i = 0; i < STEPS; i++) {
        found += grz_grid_hits(s->grid, &s->players[i], &query, s->hits + found, HIT_ROOM - found);
    }
    s->hit_count = found;
}

static void query_plain(void *state) {
    query_scene *s = state;
    const bullet *bullets = s->bullets;
    const int32_t count = s->count;
    int32_t found = 0;
    for (const grz_vec *at = s->places; at < s->places + STEPS; at++) {
        for (int32_t i = 0; i < count; i++) {
            found = test_bullet(&bullets[i], i, (float)at->x, (float)at->y, s->hits, found);
        }
    }
    s->hit_count = found;
}

static uint64_t digest_hits(void *state) {
    const query_scene *s = state;
    uint64_t digest = 0;
    for (int32_t i = 0; i < s->hit_count; i++) {
        digest = bench_digest(s->hits[i].index, (int32_t)s->hits[i].kind) + 3 * digest;
    }
    return digest;
}

/* The field is `scale` screens wide and high. */
static void run_queries(bench *b, const char *name, int32_t scale, const char *grows_from) {
    if (!bench_wants(b, name)) {
        return;
    }
    query_scene s = {.count = BULLETS_A_SCREEN * scale * scale,
                     .width = FIELD_WIDTH * scale,
                     .height = FIELD_HEIGHT * scale};
    s.bullets = bench_allocate((size_t)s.count, sizeof *s.bullets);
    rng r = {3};
    for (bullet *next = s.bullets; next < s.bullets + s.count; next++) {
        next->x = (float)random_int(&r, 0, s.width * 16) / 16;
        next->y = (float)random_int(&r, 0, s.height * 16) / 16;
        next->radius = (float)random_int(&r, 2 * 16, 6 * 16) / 16;
    }
    const grz_batch batch = {.count = s.count,
                             .x = GRZ_FIELD(s.bullets, x),
                             .y = GRZ_FIELD(s.bullets, y),
                             .radius = GRZ_FIELD(s.bullets, radius)};
    const grz_grid_options options = {.cell_size = 8};
    void *memory = bench_allocate(1, GRZ_GRID_BYTES(s.count));
    grz_grid_build(&s.grid, &batch, &options, memory, GRZ_GRID_BYTES(s.count));

    const workload work = {.name = name,
                           .state = &s,
                           .move = move_player,
                           .repeats = STEPS,
                           .grows_from = grows_from,
                           .max_growth = 3,
                           .contenders = {{PEER_GRAZE, &s, query_graze, digest_hits},
                                          {PEER_PLAIN, &s, query_plain, digest_hits}}};
    bench_run(b, &work);
    free(memory);
    free(s.bullets);
}

void bench_grid_query(bench *b) {
    run_queries(b, "grid-query-400", 1, NULL);
    run_queries(b, "grid-query-1m", 50, "grid-query-400");
}
