/* Many against many. */
#include "pair_scene.h"

enum { HASHES = 2, MAX_PLAIN_TESTS = 200000000 };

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
#define AHEAD_OF_ALL [PEER_PLAIN] = 1, [PEER_CHIPMUNK] = 1, [PEER_BOX2D] = 1

/* clang-format off */
static const grid_workload grid_workloads[] = {
    {"shots-10k", {200, 10000, SCREEN, LAYOUT_EVEN},
     {[PEER_PLAIN] = 80, [PEER_CHIPMUNK] = 17, [PEER_BOX2D] = 50}, {{64, 10}, {32, 40}}, NULL},
    {"shots-100k", {2000, 100000, TEN_SCREENS, LAYOUT_EVEN},
     {[PEER_CHIPMUNK] = 17, [PEER_BOX2D] = 100}, {{64, 4}, {32, 40}}, "shots-10k"},
    {"shots-10k-clustered", {200, 10000, SCREEN, LAYOUT_CLUSTERED},
     {[PEER_CHIPMUNK] = 14}, {{128, 4}, {48, 40}}, NULL},
    {"shots-2k-one-cell", {200, 2000, SCREEN, LAYOUT_ONE_CELL},
     {AHEAD_OF_ALL}, {{128, 10}, {256, 1}}, NULL},
    {"shots-10k-mixed", {200, 10000, SCREEN, LAYOUT_MIXED},
     {AHEAD_OF_ALL}, {{128, 4}, {96, 10}}, NULL},
    {"shots-10k-off-field", {200, 10000, SCREEN, LAYOUT_OFF_FIELD},
     {AHEAD_OF_ALL}, {{32, 40}, {64, 40}}, NULL},
    {"pairs-10k", {10000, 0, SCREEN, LAYOUT_EVEN},
     {[PEER_CHIPMUNK] = 15, [PEER_BOX2D] = 90}, {{24, 4}, {32, 4}}, NULL},
    {"pairs-100k", {100000, 0, TEN_SCREENS, LAYOUT_EVEN},
     {[PEER_CHIPMUNK] = 20}, {{24, 4}, {32, 4}}, "pairs-10k"},
    {"pairs-1k-one-cell", {1000, 0, SCREEN, LAYOUT_ONE_CELL},
     {AHEAD_OF_ALL}, {{128, 10}, {256, 1}}, NULL},
    {"pairs-2k-mixed", {2000, 0, SCREEN, LAYOUT_MIXED},
     {AHEAD_OF_ALL}, {{128, 1}, {256, 1}}, NULL},
    {"pairs-10k-off-field", {10000, 0, SCREEN, LAYOUT_OFF_FIELD},
     {AHEAD_OF_ALL}, {{32, 1}, {48, 1}}, NULL},
};
/* clang-format on */

static void run_pairs(bench *b, const grid_workload *row) {
    pair_scene scene;
    pair_scene_start(&scene, &row->options);
    const int64_t plain_tests = (int64_t)scene.indexed.count *
                                (scene.shots.count ? scene.shots.count : scene.indexed.count / 2);
    const contender chipmunks[] = {pair_chipmunk(&scene, row->hashes[0]),
                                   pair_chipmunk(&scene, row->hashes[1]),
                                   pair_chipmunk(&scene, (hash_setting){0})};
    const contender tight = pair_box2d(&scene, 0);
    const contender loose = pair_box2d(&scene, 4);
    workload work = {
        .name = row->name,
        .state = &scene,
        .move = pair_scene_move,
        .grows_from = row->tenth,
        .max_growth = 15,
        .contenders = {{PEER_GRAZE, &scene, pair_scene_graze, pair_scene_answer},
                       {PEER_PLAIN, &scene,
                        plain_tests <= MAX_PLAIN_TESTS ? pair_scene_plain : NULL,
                        pair_scene_answer},
                       chipmunks[0],
                       chipmunks[1],
                       chipmunks[2],
                       tight,
                       loose},
    };
    for (int32_t p = 0; p < PEERS; p++) {
        work.targets[p] = row->targets[p];
    }
    bench_run(b, &work);
    for (size_t i = 0; i < sizeof chipmunks / sizeof chipmunks[0]; i++) {
        pair_chipmunk_free(&chipmunks[i]);
    }
    pair_box2d_free(&scene, &tight);
    pair_box2d_free(&scene, &loose);
    pair_scene_free(&scene);
}

void bench_grid(bench *b) {
    for (size_t i = 0; i < sizeof grid_workloads / sizeof grid_workloads[0]; i++) {
        if (bench_wants(b, grid_workloads[i].name)) {
            run_pairs(b, &grid_workloads[i]);
        }
    }
}
