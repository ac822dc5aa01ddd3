/* One player against many round bullets, in each layout that games keep them in. */
#include <stdio.h>
#include <stdlib.h>

#include "bullet_loops.h"

/* Defines the tests and the loops for a layout. X, Y and RADIUS read bullet `i` of `pool`. Lengths
 * have the type T, their squares the type WIDE, and ONE is a pixel. */
#define ROUND_BULLETS(name, T, WIDE, ONE, X, Y, RADIUS, IS_NEAR)                                   \
    BENCH_INLINE bool name##_quick(const bullet_pool *pool, size_t i, const bullet *player) {      \
        const T dx = (X) - (T)(player->x * (ONE));                                                 \
        const T dy = (Y) - (T)(player->y * (ONE));                                                 \
        const T ring = (RADIUS) + RING_RADIUS * (ONE);                                             \
        return IS_NEAR;                                                                            \
    }                                                                                              \
    BENCH_INLINE bool name##_full(const bullet_pool *pool, int32_t i, const bullet *player,        \
                                  bullet_scene *s, int32_t found) {                                \
        const WIDE dx = (X) - (T)(player->x * (ONE));                                              \
        const WIDE dy = (Y) - (T)(player->y * (ONE));                                              \
        const WIDE ring = (RADIUS) + RING_RADIUS * (ONE);                                          \
        const WIDE touch = (RADIUS) + PLAYER_RADIUS * (ONE);                                       \
        const WIDE squared = dx * dx + dy * dy;                                                    \
        s->hits[found] = (grz_hit){i, squared > touch * touch ? GRZ_GRAZE : GRZ_HIT};              \
        return squared <= ring * ring;                                                             \
    }                                                                                              \
    BULLET_LOOPS(name)

#define ELEMENT(T, array) (((const T *)pool->array)[i])
#define IN_CIRCLE (dx * dx + dy * dy <= ring * ring)
#define IN_ARRAYS(name, T, WIDE, ONE, IS_NEAR)                                                     \
    ROUND_BULLETS(name, T, WIDE, ONE, ELEMENT(T, x), ELEMENT(T, y), ELEMENT(T, radius), IS_NEAR)
#define IN_STRUCTS(name, S)                                                                        \
    ROUND_BULLETS(name, float, float, 1, ELEMENT(S, x).x, ELEMENT(S, x).y, ELEMENT(S, x).radius,   \
                  IN_CIRCLE)

/* Integers are rejected by a square, since their squared distance needs 64 bits. */
IN_ARRAYS(ints, int32_t, int64_t, GRZ_ONE, GREATER(abs(dx), abs(dy)) <= ring);
IN_ARRAYS(floats, float, float, 1, IN_CIRCLE);
IN_ARRAYS(doubles, double, double, 1, IN_CIRCLE);
IN_ARRAYS(living, float, float, 1, pool->alive[i] & IN_CIRCLE);
IN_STRUCTS(structs, bullet);
IN_STRUCTS(big_structs, big_bullet);

static void run_bullets(bench *b, const char *name, const bullet_options *options, double target) {
    static const bullet_loops *const loops[BULLET_LAYOUTS] = {
        &ints_loops, &floats_loops, &doubles_loops, &structs_loops, &big_structs_loops};
    if (!bench_wants(b, name)) {
        return;
    }
    bullet_scene s;
    bullet_scene_start(&s, options);
    const workload work = bullet_workload(
        name, &s, options->mostly_dead ? &living_loops : loops[options->layout], target);
    bench_run(b, &work);
    bullet_scene_free(&s);
}

void bench_bullets(bench *b) {
    static const char *const layouts[BULLET_LAYOUTS] = {"int", "float", "double", "struct24",
                                                        "struct96"};
    static const struct {
        const char *name;
        int32_t count;
        double targets[BULLET_LAYOUTS];
    } sizes[] = {
        {"50", 50, {0.75, 0.7, 0.7, 0.9, 0.8}},
        {"400", 400, {1.2, 1.2, 1, 2.2, 1.5}},
        {"10k", 10000, {2, 1.7, 1.2, 3.2, 1.6}},
        {"1m", 1000000, {0.95, 0.9, 0.9, 1, 1.1}},
    };
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        for (bullet_layout layout = INT_ARRAYS; layout < BULLET_LAYOUTS; layout++) {
            char name[32];
            snprintf(name, sizeof name, "bullets-%s-%s", sizes[i].name, layouts[layout]);
            run_bullets(b, name, &(bullet_options){.count = sizes[i].count, .layout = layout},
                        sizes[i].targets[layout]);
        }
    }
    run_bullets(b, "bullets-10k-clustered",
                &(bullet_options){10000, FLOAT_ARRAYS, .clustered = true}, 0);
    run_bullets(b, "bullets-10k-dead", &(bullet_options){10000, FLOAT_ARRAYS, .mostly_dead = true},
                0);
}
