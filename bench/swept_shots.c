/* The scene of shots-10k, with each shot moving 40 px: which enemy does it hit first, and when? */
#include <graze/shots.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "crowd_scene.h"

enum { SPEED = 40, SHOT_RADIUS = 6, CELL_SHIFT = 5, BORDER = 4, LINKS_EACH = 64 };

typedef struct swept_scene {
    circle_set enemies, shots;
    float *dx, *dy;
    void *memory;
    grz_shot_hit *hits;
    int32_t hit_count;

    /* The plain code's lists. Link 0 ends a list. */
    int32_t columns, rows;
    int32_t *heads, *next, *linked;
    int32_t *walkers, *links; /* of the shots still walking a list */
    grz_pair *pairs;
    int32_t *firsts; /* by shot: an enemy, or -1 */
    float *times;
} swept_scene;

static void move_actors(void *state) {
    swept_scene *scene = state;
    circle_set_move(&scene->enemies);
    circle_set_move(&scene->shots);
}

static void sweep_by_graze(void *state) {
    swept_scene *scene = state;
    const grz_batch enemies = circle_set_batch(&scene->enemies);
    grz_batch shots = circle_set_batch(&scene->shots);
    shots.velocity_x = GRZ_ARRAY(scene->dx);
    shots.velocity_y = GRZ_ARRAY(scene->dy);
    const grz_grid *grid = NULL;
    grz_grid_build(&grid, &enemies, NULL, scene->memory, GRZ_GRID_BYTES(enemies.count));
    scene->hit_count = grz_sweep_shots(&shots, grid, NULL, NULL, scene->hits, shots.count);
}

static inline int32_t line_at(float position) {
    return (int32_t)(position + (BORDER << CELL_SHIFT)) >> CELL_SHIFT;
}

/* An enemy is linked into each cell that can hold the middle of a path which hits it. */
static void link_enemies(const swept_scene *s) {
    const circle_set enemies = s->enemies;
    memset(s->heads, 0, (size_t)(s->columns * s->rows) * sizeof *s->heads);
    for (int32_t e = 0, used = 1; e < enemies.count; e++) {
        const float reach = enemies.radius[e] + SHOT_RADIUS + SPEED / 2.0F + 1;
        const int32_t right = line_at(enemies.x[e] + reach);
        const int32_t bottom = line_at(enemies.y[e] + reach);
        for (int32_t row = line_at(enemies.y[e] - reach); row <= bottom; row++) {
            for (int32_t column = line_at(enemies.x[e] - reach); column <= right; column++) {
                s->next[used] = s->heads[row * s->columns + column];
                s->linked[used] = e;
                s->heads[row * s->columns + column] = used++;
            }
        }
    }
}

/* The quadratic of a ray and a circle: speed t^2 - 2 ahead t + outside = 0. */
typedef struct quadratic {
    float speed, ahead, outside;
} quadratic;

static inline quadratic quadratic_of(const swept_scene *s, int32_t e, int32_t i) {
    const float x = s->enemies.x[e] - s->shots.x[i];
    const float y = s->enemies.y[e] - s->shots.y[i];
    const float reach = s->enemies.radius[e] + s->shots.radius[i];
    return (quadratic){s->dx[i] * s->dx[i] + s->dy[i] * s->dy[i], x * s->dx[i] + y * s->dy[i],
                       x * x + y * y - reach * reach};
}

/* The shots walk their lists together, a link in each pass, so nothing branches on the data. Only
 * the pairs that hit then take a square root. */
static void sweep_plainly(void *state) {
    const swept_scene s = *(swept_scene *)state;
    link_enemies(&s);
    for (int32_t i = 0; i < s.shots.count; i++) {
        s.links[i] =
            line_at(s.shots.y[i] + s.dy[i] / 2) * s.columns + line_at(s.shots.x[i] + s.dx[i] / 2);
        s.firsts[i] = -1;
        s.times[i] = 2;
    }
    int32_t walking = 0;
    for (int32_t i = 0; i < s.shots.count; i++) {
        const int32_t link = s.heads[s.links[i]];
        s.walkers[walking] = i;
        s.links[walking] = link;
        walking += link != 0;
    }
    while (walking > 0) {
        int32_t kept = 0;
        int32_t found = 0;
        for (int32_t k = 0; k < walking; k++) {
            const int32_t i = s.walkers[k];
            const int32_t link = s.links[k];
            const quadratic q = quadratic_of(&s, s.linked[link], i);
            const float forward = (q.ahead + fabsf(q.ahead)) / 2;
            const float closest = forward < q.speed ? forward : q.speed;
            s.pairs[found] = (grz_pair){s.linked[link], i};
            found += q.outside * q.speed <= closest * (2 * q.ahead - closest);
            s.walkers[kept] = i;
            s.links[kept] = s.next[link];
            kept += s.next[link] != 0;
        }
        for (const grz_pair *p = s.pairs; p < s.pairs + found; p++) {
            const quadratic q = quadratic_of(&s, p->a, p->b);
            const float root = sqrtf(fabsf(q.ahead * q.ahead - q.outside * q.speed));
            const float entry = (q.ahead - root) / q.speed;
            const float time = (entry + fabsf(entry)) / 2;
            s.firsts[p->b] = time <= s.times[p->b] ? p->a : s.firsts[p->b];
            s.times[p->b] = time <= s.times[p->b] ? time : s.times[p->b];
        }
        walking = kept;
    }
}

static uint64_t no_strays(void *state) {
    (void)state;
    return 0;
}

/* 0 if the floats find Graze's first hits, but for a few paths that only just touch. */
static uint64_t strays(void *state) {
    const swept_scene *scene = state;
    int32_t count = 0;
    for (int32_t i = 0, k = 0; i < scene->shots.count; i++) {
        const bool hit = k < scene->hit_count && scene->hits[k].shot == i;
        count += scene->firsts[i] != (hit ? scene->hits[k++].item : -1);
    }
    return count > 1 + scene->shots.count / 5000;
}

static void run_swept(bench *b, const char *name, int32_t count, const char *at_rest) {
    if (!bench_wants(b, name)) {
        return;
    }
    rng r = {13};
    const field_size field = field_for(count, 10000);
    const int32_t enemies = count / 50;
    swept_scene s = {.columns = (field.width >> CELL_SHIFT) + 2 * BORDER + 1,
                     .rows = (field.height >> CELL_SHIFT) + 2 * BORDER + 1};
    s.enemies = circle_set_make(&r, enemies, field, 8, 24);
    s.shots = circle_set_make(&r, count, field, 2, SHOT_RADIUS);
    for (int32_t e = 49; e < enemies; e += 50) {
        s.enemies.radius[e] = 64;
    }
    const size_t shots = (size_t)count;
    void *const blocks[] = {
        s.dx = bench_allocate(shots, sizeof *s.dx),
        s.dy = bench_allocate(shots, sizeof *s.dy),
        s.memory = bench_allocate(1, GRZ_GRID_BYTES(enemies)),
        s.hits = bench_allocate(shots, sizeof *s.hits),
        s.heads = bench_allocate((size_t)s.columns * (size_t)s.rows, sizeof *s.heads),
        s.next = bench_allocate((size_t)enemies * LINKS_EACH, sizeof *s.next),
        s.linked = bench_allocate((size_t)enemies * LINKS_EACH, sizeof *s.linked),
        s.walkers = bench_allocate(shots, sizeof *s.walkers),
        s.links = bench_allocate(shots, sizeof *s.links),
        s.pairs = bench_allocate(shots, sizeof *s.pairs),
        s.firsts = bench_allocate(shots, sizeof *s.firsts),
        s.times = bench_allocate(shots, sizeof *s.times)};
    for (int32_t i = 0; i < count; i++) {
        const grz_vec direction = grz_direction(random_pixels(&r, 0, 360));
        s.dx[i] = (float)round(direction.x * SPEED * 16) / 16;
        s.dy[i] = (float)round(direction.y * SPEED * 16) / 16;
    }
    bench_run(b, &(workload){.name = name,
                             .state = &s,
                             .move = move_actors,
                             .grows_from = at_rest,
                             .max_growth = 4,
                             .contenders = {{PEER_GRAZE, &s, sweep_by_graze, no_strays},
                                            {PEER_PLAIN, &s, sweep_plainly, strays}}});
    for (size_t i = 0; i < sizeof blocks / sizeof blocks[0]; i++) {
        free(blocks[i]);
    }
    circle_set_free(&s.enemies);
    circle_set_free(&s.shots);
}

void bench_swept_shots(bench *b) {
    run_swept(b, "shots-1k-swept", 1000, NULL);
    run_swept(b, "shots-10k-swept", 10000, "shots-10k-float");
    run_swept(b, "shots-100k-swept", 100000, NULL);
}
