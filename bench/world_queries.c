/* Queries of a world of boxes: all that overlap a square, and the first on a ray. The plain code
 * has a grid that was built for boxes which never move, and does not sort what it finds. */
#include <stdlib.h>

#include "lengths.h"
#include "plain_ray.h"
#include "world_scene.h"

enum { QUERIES = 64, SQUARE = 64, RAY_LENGTH = 400, MOST_FOUND = 256, WIDTH = 1920, HEIGHT = 1080 };

typedef struct queried_world {
    grz_world *world;
    still_grid grid;
    rng r;
    float2 places[QUERIES], rays[QUERIES];
    float times[QUERIES];
    grz_pair found[QUERIES * MOST_FOUND];
    int32_t found_count;
} queried_world;

static void place_squares(void *state) {
    queried_world *w = state;
    for (int32_t i = 0; i < QUERIES; i++) {
        w->places[i].x = any_length(&w->r, 0, WIDTH - SQUARE);
        w->places[i].y = any_length(&w->r, 0, HEIGHT - SQUARE);
    }
}

static void overlap_graze(void *state) {
    queried_world *w = state;
    int32_t count = 0;
    for (int32_t i = 0; i < QUERIES; i++) {
        grz_shape square;
        grz_body bodies[MOST_FOUND];
        grz_box(&square, w->places[i].x, w->places[i].y, SQUARE, SQUARE);
        const int32_t found = grz_world_overlap(w->world, &square, NULL, bodies, MOST_FOUND);
        for (int32_t k = 0; k < found; k++) {
            w->found[count++] = (grz_pair){grz_body_index(bodies[k]), i};
        }
    }
    w->found_count = count;
}

static void overlap_plain(void *state) {
    queried_world *w = state;
    int32_t count = 0;
    for (int32_t i = 0; i < QUERIES; i++) {
        const float2 at = w->places[i];
        count = find_still_boxes(&w->grid, (filed_box){at.x, at.y, at.x + SQUARE, at.y + SQUARE, i},
                                 w->found, count);
    }
    w->found_count = count;
}

static uint64_t digest_found(void *state) {
    const queried_world *w = state;
    return digest_of_pairs(w->found, w->found_count);
}

/* Each ray starts in the open, and ends on the field. */
static void aim_rays(void *state) {
    queried_world *w = state;
    for (int32_t i = 0; i < QUERIES; i++) {
        float2 at;
        do {
            at.x = any_length(&w->r, RAY_LENGTH + 1, WIDTH - RAY_LENGTH - 1) + 1.0F / 32;
            at.y = any_length(&w->r, RAY_LENGTH + 1, HEIGHT - RAY_LENGTH - 1) + 1.0F / 32;
        } while (find_still_boxes(&w->grid, (filed_box){at.x, at.y, at.x, at.y, i}, w->found, 0) >
                 0);
        w->places[i] = at;
        w->rays[i] = any_ray(&w->r, RAY_LENGTH);
    }
}

static void ray_graze(void *state) {
    static const grz_world_query query = {.first_only = true};
    queried_world *w = state;
    for (int32_t i = 0; i < QUERIES; i++) {
        grz_world_hit hit;
        grz_world_ray(w->world, w->places[i].x, w->places[i].y, w->rays[i].x, w->rays[i].y, &query,
                      &hit, 1);
        w->times[i] = (float)hit.impact.time;
    }
}

static void ray_plain(void *state) {
    queried_world *w = state;
    for (int32_t i = 0; i < QUERIES; i++) {
        float first = 1;
        for (cell_walk walk = start_walk(w->places[i], w->rays[i], STILL_CELL);
             walk.entered < first; step_walk(&walk)) {
            const int32_t *start = &w->grid.starts[walk.row * w->grid.columns + walk.column];
            for (const filed_box *box = w->grid.boxes + start[0]; box < w->grid.boxes + start[1];
                 box++) {
                const float time =
                    slab_time(w->places[i], walk.inverse, (float2){box->left, box->top},
                              (float2){box->right, box->bottom});
                first = LESSER(first, time);
            }
        }
        w->times[i] = first;
    }
}

static void run_queries(bench *b, const char *name, int32_t count, bool rays, double target) {
    if (!bench_wants(b, name)) {
        return;
    }
    pair_scene scene;
    pair_scene_start(&scene, &(pair_options){count, 0, WIDTH, HEIGHT, LAYOUT_EVEN, false});
    queried_world *w = bench_allocate(1, sizeof *w);
    w->world = new_bench_world(count);
    w->grid = file_still_boxes(&scene);
    for (int32_t i = 0; i < count; i++) {
        add_actor(w->world, &scene.indexed.actors[i], NULL);
    }
    workload work = {
        .name = name, .state = w, .repeats = QUERIES, .targets = {[PEER_PLAIN] = target}};
    if (rays) {
        work.move = aim_rays;
        work.values = w->times;
        work.tolerance = work.may_differ = 1e-3;
        work.contenders[0] = (contender){PEER_GRAZE, w, ray_graze, NULL};
        work.contenders[1] = (contender){PEER_PLAIN, w, ray_plain, NULL};
    } else {
        work.move = place_squares;
        work.contenders[0] = (contender){PEER_GRAZE, w, overlap_graze, digest_found};
        work.contenders[1] = (contender){PEER_PLAIN, w, overlap_plain, digest_found};
    }
    bench_run(b, &work);
    pair_scene_free(&scene);
    still_grid_free(&w->grid);
    grz_world_destroy(w->world);
    free(w);
}

void bench_world_queries(bench *b) {
    run_queries(b, "world-overlap-1k", 1000, false, 0.6);
    run_queries(b, "world-overlap-10k", 10000, false, 0.5);
    run_queries(b, "world-ray-1k", 1000, true, 0.35);
    run_queries(b, "world-ray-10k", 10000, true, 0.3);
}
