/* Many against many. */
#include <stdlib.h>

#include "plain_grids.h"

enum { HASHES = 2 };

typedef struct grid_workload {
    const char *name;
    pair_options options;
    double targets[PEERS];
    /* The best of cells from 12 to 256 px, with 1 to 40 entries for each object. */
    hash_setting hashes[HASHES];
    const char *tenth; /* the workload with a tenth of the objects */
} grid_workload;

#define SCREEN 1920, 1080
#define TEN_SCREENS 6072, 3415
#define AHEAD_OF_LIBRARIES [PEER_CHIPMUNK] = 1, [PEER_BOX2D] = 1

/* clang-format off */
static const grid_workload grid_workloads[] = {
    {"shots-10k-float", {200, 10000, SCREEN, LAYOUT_EVEN, false},
     {[PEER_PLAIN] = 1.3}, {{64, 10}, {32, 40}}, NULL},
    {"shots-10k-int", {200, 10000, SCREEN, LAYOUT_EVEN, true},
     {[PEER_PLAIN] = 1.4}, {{64, 10}, {32, 40}}, NULL},
    {"shots-100k", {2000, 100000, TEN_SCREENS, LAYOUT_EVEN, false},
     {0}, {{64, 4}, {32, 40}}, "shots-10k-float"},
    {"shots-10k-clustered", {200, 10000, SCREEN, LAYOUT_CLUSTERED, false},
     {AHEAD_OF_LIBRARIES}, {{128, 4}, {48, 40}}, NULL},
    {"shots-2k-one-cell", {200, 2000, SCREEN, LAYOUT_ONE_CELL, false},
     {AHEAD_OF_LIBRARIES}, {{128, 10}, {256, 1}}, NULL},
    {"shots-10k-mixed", {200, 10000, SCREEN, LAYOUT_MIXED, false},
     {AHEAD_OF_LIBRARIES}, {{128, 4}, {96, 10}}, NULL},
    {"shots-10k-off-field", {200, 10000, SCREEN, LAYOUT_OFF_FIELD, false},
     {AHEAD_OF_LIBRARIES}, {{32, 40}, {64, 40}}, NULL},
    {"pairs-10k-float", {10000, 0, SCREEN, LAYOUT_EVEN, false},
     {[PEER_PLAIN] = 2.1}, {{24, 4}, {32, 4}}, NULL},
    {"pairs-10k-int", {10000, 0, SCREEN, LAYOUT_EVEN, true},
     {[PEER_PLAIN] = 2.2}, {{24, 4}, {32, 4}}, NULL},
    {"pairs-100k", {100000, 0, TEN_SCREENS, LAYOUT_EVEN, false},
     {0}, {{24, 4}, {32, 4}}, "pairs-10k-float"},
    {"pairs-1k-one-cell", {1000, 0, SCREEN, LAYOUT_ONE_CELL, false},
     {AHEAD_OF_LIBRARIES}, {{128, 10}, {256, 1}}, NULL},
    {"pairs-2k-mixed", {2000, 0, SCREEN, LAYOUT_MIXED, false},
     {AHEAD_OF_LIBRARIES}, {{128, 1}, {256, 1}}, NULL},
    {"pairs-10k-off-field", {10000, 0, SCREEN, LAYOUT_OFF_FIELD, false},
     {AHEAD_OF_LIBRARIES}, {{32, 1}, {48, 1}}, NULL},
};
/* clang-format on */

static void run_pairs(bench *b, const grid_workload *row) {
    pair_scene scene;
    pair_scene_start(&scene, &row->options);
    workload work = {
        .name = row->name,
        .state = &scene,
        .move = pair_scene_move,
        .grows_from = row->tenth,
        .max_growth = 15,
        .contenders = {{PEER_GRAZE, &scene, pair_scene_graze, pair_scene_answer}},
    };
    for (int32_t p = 0; p < PEERS; p++) {
        work.targets[p] = row->targets[p];
    }
    contender *end =
        (scene.shots.count ? add_plain_shots : add_plain_pairs)(work.contenders + 1, &scene);
    *end++ = pair_chipmunk(&scene, row->hashes[0]);
    *end++ = pair_chipmunk(&scene, row->hashes[1]);
    *end++ = pair_chipmunk(&scene, (hash_setting){0});
    *end++ = pair_box2d(&scene, 0);
    *end++ = pair_box2d(&scene, 4);
    bench_run(b, &work);

    for (const contender *who = work.contenders + 1; who < end; who++) {
        if (who->peer == PEER_CHIPMUNK) {
            pair_chipmunk_free(who);
        } else if (who->peer == PEER_BOX2D) {
            pair_box2d_free(&scene, who);
        } else {
            free(who->state);
        }
    }
    pair_scene_free(&scene);
}

void bench_grid(bench *b) {
    for (size_t i = 0; i < sizeof grid_workloads / sizeof grid_workloads[0]; i++) {
        if (bench_wants(b, grid_workloads[i].name)) {
            run_pairs(b, &grid_workloads[i]);
        }
    }
}
