/* One player against a built grid. The bullets stand still, since the grid is
 * not rebuilt, and the player crosses the field a step for each query. */
#include <stdlib.h>

#include <graze/grid.h>

#include "bullet_scene.h"

enum { BULLETS_A_SCREEN = 400, STEPS = 32, HIT_ROOM = 64 * STEPS };
enum { CELL = 32, LARGEST_RADIUS = 6 };

typedef struct query_scene {
    int32_t count, width, height;
    bullet *bullets;
    const grz_grid *grid;
    /* The plain grid: the bullets sorted by the cell of their centre, with their index as `kind`.
     */
    bullet *sorted;
    int32_t *starts, columns, rows;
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

static void sort_bullets(query_scene *s) {
    s->columns = s->width / CELL + 1;
    s->rows = s->height / CELL + 1;
    s->sorted = bench_allocate((size_t)s->count, sizeof *s->sorted);
    s->starts = bench_allocate((size_t)(s->columns * s->rows) + 1, sizeof *s->starts);
    for (const bullet *b = s->bullets; b < s->bullets + s->count; b++) {
        s->starts[(int32_t)b->y / CELL * s->columns + (int32_t)b->x / CELL]++;
    }
    for (int32_t cell = 0; cell < s->columns * s->rows; cell++) {
        s->starts[cell + 1] += s->starts[cell];
    }
    for (const bullet *b = s->bullets; b < s->bullets + s->count; b++) {
        s->sorted[--s->starts[(int32_t)b->y / CELL * s->columns + (int32_t)b->x / CELL]] = *b;
    }
}

/* The hits are not sorted by index, as Graze's are. */
static void query_plain(void *state) {
    enum { REACH = RING_RADIUS + LARGEST_RADIUS };
    query_scene *s = state;
    int32_t found = 0;
    for (const grz_vec *at = s->places; at < s->places + STEPS; at++) {
        const int32_t x = (int32_t)at->x;
        const int32_t y = (int32_t)at->y;
        const int32_t left = GREATER(x - REACH, 0) / CELL;
        const int32_t right = LESSER((x + REACH) / CELL, s->columns - 1);
        const int32_t bottom = LESSER((y + REACH) / CELL, s->rows - 1);
        for (int32_t row = GREATER(y - REACH, 0) / CELL; row <= bottom; row++) {
            const bullet *end = s->sorted + s->starts[row * s->columns + right + 1];
            for (const bullet *b = s->sorted + s->starts[row * s->columns + left]; b < end; b++) {
                const float dx = b->x - (float)x;
                const float dy = b->y - (float)y;
                const float squared = dx * dx + dy * dy;
                const float touch = b->radius + PLAYER_RADIUS;
                const float ring = b->radius + RING_RADIUS;
                s->hits[found] = (grz_hit){b->kind, squared > touch * touch ? GRZ_GRAZE : GRZ_HIT};
                found += squared <= ring * ring;
            }
        }
    }
    s->hit_count = found;
}

static uint64_t digest_hits(void *state) {
    const query_scene *s = state;
    uint64_t digest = 0;
    for (int32_t i = 0; i < s->hit_count; i++) {
        digest += bench_digest(s->hits[i].index, (int32_t)s->hits[i].kind);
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
        next->x = any_length(&r, 0, s.width);
        next->y = any_length(&r, 0, s.height);
        next->radius = any_length(&r, 2, LARGEST_RADIUS);
        next->kind = (int32_t)(next - s.bullets);
    }
    sort_bullets(&s);
    const grz_batch batch = {.count = s.count,
                             .x = GRZ_FIELD(s.bullets, x),
                             .y = GRZ_FIELD(s.bullets, y),
                             .radius = GRZ_FIELD(s.bullets, radius)};
    void *memory = bench_allocate(1, GRZ_GRID_BYTES(s.count));
    grz_grid_build(&s.grid, &batch, NULL, memory, GRZ_GRID_BYTES(s.count));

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
    free(s.sorted);
    free(s.starts);
}

void bench_grid_query(bench *b) {
    run_queries(b, "grid-query-400", 1, NULL);
    run_queries(b, "grid-query-1m", 50, "grid-query-400");
}
