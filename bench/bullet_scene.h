/* The scene of the bullet workloads: players against many round bullets. Every contender reads the
 * same memory. */
#ifndef BENCH_BULLET_SCENE_H
#define BENCH_BULLET_SCENE_H

#include <graze/batch.h>

#include "bench.h"
#include "lengths.h"

enum { FIELD_WIDTH = 640, FIELD_HEIGHT = 480, PLAYER_RADIUS = 4, RING_RADIUS = 16 };
enum { MAX_PLAYERS = 64 };

typedef struct bullet {
    float x, y, vx, vy, radius;
    int32_t kind;
} bullet;

/* A bullet with a script, a sprite and timers. */
typedef struct big_bullet {
    float x, y, vx, vy, radius;
    int32_t rest[19];
} big_bullet;

typedef enum bullet_layout {
    INT_ARRAYS, /* in 24.8 */
    FLOAT_ARRAYS,
    DOUBLE_ARRAYS,
    STRUCTS,
    BIG_STRUCTS,
    BULLET_LAYOUTS
} bullet_layout;

typedef struct bullet_options {
    int32_t count;
    bullet_layout layout;
    bool clustered;   /* 90% stay inside 64 x 64 px, with the player on the edge of that */
    bool mostly_dead; /* 90% of the slots */
    bool moving;      /* `vx` and `vy` are kept */
} bullet_options;

/* The game's own arrays. In a layout of structs, `x` points at the structs. */
typedef struct bullet_pool {
    int32_t count;
    void *x, *y, *radius;
    uint8_t *alive;
    float *vx, *vy, *angle;
} bullet_pool;

typedef struct bullet_scene {
    bullet_options options;
    bullet_pool pool;
    grz_batch batch;
    struct bullet_path *paths;
    rng random;
    int32_t tick;

    /* A small pool is asked from many places in a tick, to outlast the reading of the clock. */
    bullet players[MAX_PLAYERS];
    int32_t player_count;

    grz_hit *hits; /* of all the players, end to end */
    grz_timed_hit *timed_hits;
    int32_t hit_count;
} bullet_scene;

void bullet_scene_start(bullet_scene *s, const bullet_options *options);
void bullet_scene_free(bullet_scene *s);

/* These take a bullet_scene, in the form that the harness calls. */
void bullet_scene_move(void *state);
void bullet_scene_graze(void *state);
uint64_t bullet_scene_answer(void *state);

#endif
