/* One player against many round bullets. */
#include <stdlib.h>

#include "bullet_peers.h"

typedef struct bullet_workload {
    const char *name;
    bullet_options options;
    double targets[PEERS];
} bullet_workload;

static const bullet_workload bullet_workloads[] = {
    {"bullets-400", {.count = 400, .players = MAX_PLAYERS}, {[PEER_PLAIN] = 4}},
    {"bullets-10k",
     {.count = 10000},
     {[PEER_PLAIN] = 5, [PEER_CHIPMUNK] = 40, [PEER_BOX2D] = 60, [PEER_READ] = 1.5}},
    {"bullets-1m", {.count = 1000000}, {[PEER_PLAIN] = 4, [PEER_READ] = 1.5}},
    {"bullets-10k-float", {.count = 10000, .layout = FLOAT_ARRAYS}, {[PEER_PLAIN] = 4}},
    {"bullets-10k-structs", {.count = 10000, .layout = STRUCTS}, {[PEER_PLAIN] = 2}},
    {"bullets-10k-clustered", {.count = 10000, .clustered = true}, {[PEER_PLAIN] = 4}},
    {"bullets-10k-dead",
     {.count = 10000, .mostly_dead = true},
     {[PEER_PLAIN] = 1, [PEER_CHIPMUNK] = 1, [PEER_BOX2D] = 1}},
};

/* The limit: every bullet's 12 bytes go through the vector unit once, and nothing else is done. */
static void read_bullets(void *state) {
    typedef int32_t line __attribute__((vector_size(32), may_alias));
    bullet_scene *s = state;
    const line *x = (const line *)s->x;
    const line *y = (const line *)s->y;
    const line *radius = (const line *)s->radius;
    const int32_t lines = s->options.count / 8;
    line even = {0};
    line odd = {0};
    for (int32_t i = 0; i + 1 < lines; i += 2) {
        even |= x[i] ^ y[i] ^ radius[i];
        odd |= x[i + 1] ^ y[i + 1] ^ radius[i + 1];
    }
    for (int32_t lane = 0; lane < 8; lane++) {
        s->hits[0].index ^= even[lane] | odd[lane];
    }
}

static void run_bullets(bench *b, const bullet_workload *row) {
    void *memory = bench_allocate(1, bullet_scene_bytes(&row->options));
    bullet_scene s;
    bullet_scene_start(&s, &row->options, memory);
    const contender tree = bullet_chipmunk(&s, 0);
    const contender fine_hash = bullet_chipmunk(&s, 64);
    const contender coarse_hash = bullet_chipmunk(&s, 256);
    const contender box2d = bullet_box2d(&s);
    workload work = {
        .name = row->name,
        .state = &s,
        .move = bullet_scene_move,
        .move_own = bullet_scene_move_own,
        .repeats = s.options.players,
        .contenders = {{PEER_GRAZE, &s, bullet_scene_graze, bullet_scene_answer},
                       {PEER_PLAIN, &s, bullet_scene_plain, bullet_scene_answer},
                       {PEER_READ, &s, row->targets[PEER_READ] > 0 ? read_bullets : NULL, NULL},
                       tree,
                       fine_hash,
                       coarse_hash,
                       box2d},
    };
    for (int32_t p = 0; p < PEERS; p++) {
        work.targets[p] = row->targets[p];
    }
    bench_run(b, &work);
    bullet_chipmunk_free(&tree);
    bullet_chipmunk_free(&fine_hash);
    bullet_chipmunk_free(&coarse_hash);
    bullet_box2d_free(&box2d);
    free(memory);
}

void bench_bullets(bench *b) {
    for (size_t i = 0; i < sizeof bullet_workloads / sizeof bullet_workloads[0]; i++) {
        if (bench_wants(b, bullet_workloads[i].name)) {
            run_bullets(b, &bullet_workloads[i]);
        }
    }
}
