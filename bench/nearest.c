/* The nearest circle to each of 100 points, edge to edge. The grids are built beforehand, as a game
 * has one for its shots anyway, except in the row that says otherwise. */
#include <graze/grid.h>
#include <math.h>
#include <stdlib.h>

#include "crowd_scene.h"

enum { POINTS = 100, LARGEST = 8 };

typedef struct nearest_scene {
    circle_set crowd, points;
    bool builds; /* the crowd moves, and each tick sorts it */
    void *memory;
    const grz_grid *grid;
    plain_cells cells;
    int32_t nearest[POINTS];
} nearest_scene;

static void build_grid(nearest_scene *scene) {
    const grz_batch crowd = circle_set_batch(&scene->crowd);
    grz_grid_build(&scene->grid, &crowd, NULL, scene->memory, GRZ_GRID_BYTES(crowd.count));
}

static void move_points(void *state) {
    nearest_scene *scene = state;
    /* They leap, so that no branch predictor learns the searches. */
    for (int32_t step = 0; step < 8; step++) {
        circle_set_move(&scene->points);
    }
    if (scene->builds) {
        circle_set_move(&scene->crowd);
    }
}

static void nearest_by_graze(void *state) {
    nearest_scene *scene = state;
    if (scene->builds) {
        build_grid(scene);
    }
    for (int32_t i = 0; i < POINTS; i++) {
        grz_shape point;
        grz_neighbour nearest;
        grz_point(&point, scene->points.x[i], scene->points.y[i]);
        grz_grid_nearest(scene->grid, &point, INFINITY, NULL, &nearest, 1);
        scene->nearest[i] = nearest.index;
    }
}

typedef struct ring_search {
    float x, y, distance;
    int32_t place;
} ring_search;

static inline void search_run(ring_search *s, const plain_cells *g, int32_t row, int32_t left,
                              int32_t right) {
    if (row < 0 || row >= g->rows) {
        return;
    }
    const int32_t *starts = g->starts + row * g->columns;
    const int32_t end = starts[right < g->columns ? (right < 0 ? 0 : right + 1) : g->columns];
    for (int32_t i = starts[left > 0 ? (left < g->columns ? left : g->columns) : 0]; i < end; i++) {
        const float dx = g->x[i] - s->x;
        const float dy = g->y[i] - s->y;
        const float distance = sqrtf(dx * dx + dy * dy) - g->radius[i];
        s->place = distance < s->distance ? i : s->place;
        s->distance = distance < s->distance ? distance : s->distance;
    }
}

/* The first ring is the four cells about the nearest corner, which is usually enough. */
static int32_t search_rings(const plain_cells *g, float x, float y) {
    const int32_t column = (int32_t)(x + PLAIN_CELL / 2.0F) >> PLAIN_CELL_SHIFT;
    const int32_t row = (int32_t)(y + PLAIN_CELL / 2.0F) >> PLAIN_CELL_SHIFT;
    const float off_x = fabsf(x - (float)(column * PLAIN_CELL));
    const float off_y = fabsf(y - (float)(row * PLAIN_CELL));
    float covered = -LARGEST - (off_x > off_y ? off_x : off_y);
    ring_search s = {x, y, INFINITY, 0};
    for (int32_t ring = 0; s.distance > covered; ring++) {
        const int32_t left = column - ring;
        const int32_t right = column + 1 + ring;
        search_run(&s, g, row - ring, left, right);
        search_run(&s, g, row + 1 + ring, left, right);
        for (int32_t side = row - ring + 1; side <= row + ring; side++) {
            search_run(&s, g, side, left, left);
            search_run(&s, g, side, right, right);
        }
        covered += PLAIN_CELL;
    }
    return g->ids[s.place];
}

static void nearest_by_rings(void *state) {
    nearest_scene *scene = state;
    if (scene->builds) {
        plain_cells_sort(&scene->cells, &scene->crowd);
    }
    for (int32_t i = 0; i < POINTS; i++) {
        scene->nearest[i] = search_rings(&scene->cells, scene->points.x[i], scene->points.y[i]);
    }
}

/* By the distances, to 1/16 px, since floats may settle a near tie the other way. */
static uint64_t distances_found(void *state) {
    const nearest_scene *scene = state;
    uint64_t digest = 0;
    for (int32_t i = 0; i < POINTS; i++) {
        const int32_t k = scene->nearest[i];
        const double distance = hypot((double)scene->crowd.x[k] - scene->points.x[i],
                                      (double)scene->crowd.y[k] - scene->points.y[i]) -
                                scene->crowd.radius[k];
        digest += bench_digest(i, (int32_t)floor(distance * 16));
    }
    return digest;
}

static void run_nearest(bench *b, const char *name, int32_t count, bool builds, double target) {
    if (!bench_wants(b, name)) {
        return;
    }
    rng r = {12};
    const field_size field = field_for(count, 10000);
    nearest_scene scene = {.builds = builds, .memory = bench_allocate(1, GRZ_GRID_BYTES(count))};
    scene.crowd = circle_set_make(&r, count, field, 4, LARGEST);
    scene.points = circle_set_make(&r, POINTS, field, 0, 1);
    scene.cells = plain_cells_make(&scene.crowd);
    build_grid(&scene);
    plain_cells_sort(&scene.cells, &scene.crowd);
    bench_run(b,
              &(workload){.name = name,
                          .state = &scene,
                          .move = move_points,
                          .targets = {[PEER_PLAIN] = target},
                          .contenders = {{PEER_GRAZE, &scene, nearest_by_graze, distances_found},
                                         {PEER_PLAIN, &scene, nearest_by_rings, distances_found}}});
    circle_set_free(&scene.crowd);
    circle_set_free(&scene.points);
    plain_cells_free(&scene.cells);
    free(scene.memory);
}

void bench_nearest(bench *b) {
    run_nearest(b, "nearest-1k", 1000, false, 0);
    run_nearest(b, "nearest-10k", 10000, false, 1);
    run_nearest(b, "nearest-100k", 100000, false, 0);
    run_nearest(b, "nearest-10k-rebuilt", 10000, true, 0);
}
