/* Circles with about two overlaps each, pushed apart. */
#include <graze/crowd.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "crowd_scene.h"

enum { WIDE = 8, PAIRS_EACH = 4, PUSHERS = 3 };

typedef struct push_total {
    float x, y, count;
} push_total;

/* Each contender pushes its own copy of the positions. */
typedef struct pusher {
    circle_set crowd;
    const circle_set *expected; /* Graze's */
    void *memory;
    plain_cells grid;
    push_total *totals;
    grz_pair *pairs;
} pusher;

typedef struct push_scene {
    circle_set crowd;
    pusher pushers[PUSHERS];
} push_scene;

static void move_crowd(void *state) {
    push_scene *scene = state;
    const size_t bytes = (size_t)scene->crowd.count * sizeof(float);
    circle_set_move(&scene->crowd);
    for (pusher *p = scene->pushers; p < scene->pushers + PUSHERS; p++) {
        memcpy(p->crowd.x, scene->crowd.x, bytes);
        memcpy(p->crowd.y, scene->crowd.y, bytes);
    }
}

static void separate_by_graze(void *state) {
    const pusher *p = state;
    const grz_batch crowd = circle_set_batch(&p->crowd);
    grz_separate(&crowd, NULL, p->memory, GRZ_SEPARATE_BYTES(crowd.count));
}

static inline int32_t touch(const plain_cells *g, int32_t a, int32_t b) {
    const float dx = g->x[a] - g->x[b];
    const float dy = g->y[a] - g->y[b];
    const float reach = g->radius[a] + g->radius[b];
    return dx * dx + dy * dy <= reach * reach;
}

/* Lists the circles from `b` up to `end` that overlap circle `a`, and returns the new count. With
 * `wide` it tests eight at once, and lists the first two with no branch. */
static inline int32_t list_run(const plain_cells *g, int32_t a, int32_t b, int32_t end, bool wide,
                               grz_pair *pairs, int32_t found) {
    if (!wide) {
        for (; b < end; b++) {
            pairs[found] = (grz_pair){a, b};
            found += touch(g, a, b);
        }
        return found;
    }
    do {
        uint32_t bits = 0;
#pragma GCC unroll 1
        for (int32_t k = 0; k < WIDE; k++) {
            bits |= (uint32_t)(touch(g, a, b + k) & (b + k < end)) << k;
        }
        for (int32_t k = 0; k < 2; k++, bits &= bits - 1) {
            pairs[found] = (grz_pair){a, b + __builtin_ctz(bits | 1U << WIDE)};
            found += bits != 0;
        }
        for (; bits; bits &= bits - 1) {
            pairs[found++] = (grz_pair){a, b + __builtin_ctz(bits)};
        }
        b += WIDE;
    } while (b < end);
    return found;
}

/* Lists the pairs, adds up half of each overlap for each circle, and moves it by their average. */
__attribute__((always_inline)) static inline void separate_plainly(pusher *p, bool wide) {
    plain_cells_sort(&p->grid, &p->crowd);
    const plain_cells g = p->grid;
    const circle_set crowd = p->crowd;
    grz_pair *pairs = p->pairs;
    int32_t found = 0;
    for (int32_t a = 0; a < crowd.count; a++) {
        const int32_t *own = &g.starts[g.sorted_cells[a]];
        found = list_run(&g, a, a + 1, own[2], wide, pairs, found);
        found = list_run(&g, a, own[g.columns - 1], own[g.columns + 2], wide, pairs, found);
    }
    push_total *totals = p->totals;
    memset(totals, 0, (size_t)crowd.count * sizeof *totals);
    for (int32_t i = 0; i < found; i++) {
        const int32_t a = pairs[i].a;
        const int32_t b = pairs[i].b;
        const float dx = g.x[a] - g.x[b];
        const float dy = g.y[a] - g.y[b];
        const float scale = (g.radius[a] + g.radius[b]) / sqrtf(dx * dx + dy * dy + 1e-9F) - 1;
        totals[a] =
            (push_total){totals[a].x + dx * scale, totals[a].y + dy * scale, totals[a].count + 1};
        totals[b] =
            (push_total){totals[b].x - dx * scale, totals[b].y - dy * scale, totals[b].count + 1};
    }
    for (int32_t a = 0; a < crowd.count; a++) {
        const float gain = 1 / (totals[a].count + 1);
        crowd.x[g.ids[a]] = g.x[a] + totals[a].x * gain;
        crowd.y[g.ids[a]] = g.y[a] + totals[a].y * gain;
    }
}

static void separate_simply(void *state) {
    separate_plainly(state, false);
}

static void separate_wide(void *state) {
    separate_plainly(state, true);
}

/* 0 if all but a few circles, such as those with equal centres, end where Graze's do. */
static uint64_t strays(void *state) {
    const pusher *p = state;
    int32_t count = 0;
    for (int32_t i = 0; i < p->crowd.count; i++) {
        count +=
            hypotf(p->crowd.x[i] - p->expected->x[i], p->crowd.y[i] - p->expected->y[i]) > 0.02F;
    }
    return count > 2 + p->crowd.count / 1000;
}

static void run_separate(bench *b, const char *name, int32_t count, double target) {
    if (!bench_wants(b, name)) {
        return;
    }
    rng r = {11};
    push_scene scene = {.crowd = circle_set_make(&r, count, field_for(count, 10000), 4, 8)};
    workload work = {.name = name, .state = &scene, .move = move_crowd};
    work.targets[PEER_PLAIN] = target;
    void (*const ticks[PUSHERS])(void *) = {separate_by_graze, separate_simply, separate_wide};
    for (int32_t i = 0; i < PUSHERS; i++) {
        pusher *p = &scene.pushers[i];
        *p = (pusher){.crowd = scene.crowd,
                      .expected = &scene.pushers[0].crowd,
                      .memory = bench_allocate(1, GRZ_SEPARATE_BYTES(count)),
                      .grid = plain_cells_make(&scene.crowd),
                      .totals = bench_allocate((size_t)count, sizeof *p->totals),
                      .pairs = bench_allocate((size_t)count * PAIRS_EACH, sizeof *p->pairs)};
        p->crowd.x = bench_allocate((size_t)count, sizeof(float));
        p->crowd.y = bench_allocate((size_t)count, sizeof(float));
        work.contenders[i] = (contender){i ? PEER_PLAIN : PEER_GRAZE, p, ticks[i], strays};
    }
    move_crowd(&scene);
    bench_run(b, &work);
    for (pusher *p = scene.pushers; p < scene.pushers + PUSHERS; p++) {
        free(p->crowd.x);
        free(p->crowd.y);
        free(p->memory);
        free(p->totals);
        free(p->pairs);
        plain_cells_free(&p->grid);
    }
    circle_set_free(&scene.crowd);
}

void bench_separate(bench *b) {
    run_separate(b, "separate-1k", 1000, 0);
    run_separate(b, "separate-10k", 10000, 1.3);
    run_separate(b, "separate-100k", 100000, 0);
}
