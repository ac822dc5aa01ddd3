/* The scene of the bullet workloads, and the loop that a game would write over it. It uses nothing
 * of the C library, so it also builds for WebAssembly. */
#ifndef BENCH_BULLET_SCENE_H
#define BENCH_BULLET_SCENE_H

#include <graze/batch.h>

#include "bench.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { FIELD_WIDTH = 640, FIELD_HEIGHT = 480, PLAYER_RADIUS = 4, RING_RADIUS = 16 };
enum { MAX_PLAYERS = 16 };

/* Every length is a multiple of 1/16 px, so that float arithmetic finds the exact hits too. */
typedef struct bullet {
    float x, y, vx, vy, radius;
    uint32_t alive;
} bullet;

typedef enum bullet_layout { INT_ARRAYS, FLOAT_ARRAYS, STRUCTS } bullet_layout;

typedef struct bullet_options {
    int32_t count;
    bullet_layout layout; /* what Graze reads; the peers always read the structs */
    bool clustered;       /* 90% stay inside 64 x 64 px, with the player on the edge of that */
    bool mostly_dead;     /* 90% of the slots */
    int32_t players;      /* queries in a tick, each from its own place; 0 means 1 */
} bullet_options;

typedef union bullet_value {
    int32_t fixed;
    float pixels;
} bullet_value;

typedef struct bullet_scene {
    bullet_options options;
    bullet *bullets;
    bullet_value *x, *y, *vx, *vy, *radius; /* the same bullets, in the layouts with arrays */
    bool *alive;
    grz_batch batch;

    uint32_t tick;
    bullet players[MAX_PLAYERS];
    grz_shape player_shapes[MAX_PLAYERS];

    grz_hit *hits; /* of all the players, end to end */
    int32_t hit_count;
} bullet_scene;

size_t bullet_scene_bytes(const bullet_options *options);

/* `memory` is aligned to 64 bytes. */
void bullet_scene_start(bullet_scene *s, const bullet_options *options, void *memory);

/* These take a bullet_scene, in the form that the harness calls. */
void bullet_scene_move(void *state);
void bullet_scene_move_own(void *state, peer_id peer);
void bullet_scene_graze(void *state);
void bullet_scene_plain(void *state);
uint64_t bullet_scene_answer(void *state);

/* A game's test of one bullet. Returns the new number of hits. */
static inline int32_t test_bullet(const bullet *b, int32_t index, float x, float y, grz_hit *hits,
                                  int32_t count) {
    const float dx = b->x - x;
    const float dy = b->y - y;
    const float squared = dx * dx + dy * dy;
    const float ring = b->radius + (float)RING_RADIUS;
    if (squared <= ring * ring) {
        const float touch = b->radius + (float)PLAYER_RADIUS;
        hits[count].index = index;
        hits[count++].kind = squared <= touch * touch ? GRZ_HIT : GRZ_GRAZE;
    }
    return count;
}

#ifdef __cplusplus
}
#endif

#endif
