#include "pair_scene.h"

#include <stdlib.h>

#include "lengths.h"

enum { TOP_SPEED = 3, FAR_AWAY = 100000, CLUSTER_SIZE = 64 };

typedef struct region {
    int32_t left, top, width, height;
} region;

static region region_of(const pair_options *options, bool shot, int32_t i) {
    const int32_t x = options->width / 2;
    const int32_t y = options->height / 2;
    if (options->layout == LAYOUT_ONE_CELL) {
        return (region){x, y, 8, 8};
    }
    if (options->layout == LAYOUT_OFF_FIELD && i % 2) {
        return (region){-FAR_AWAY, -FAR_AWAY, 2 * FAR_AWAY, 2 * FAR_AWAY};
    }
    if (options->layout == LAYOUT_CLUSTERED && shot && i % 10) {
        return (region){x, y, CLUSTER_SIZE, CLUSTER_SIZE};
    }
    if (options->layout == LAYOUT_CLUSTERED && !shot && i < 2) {
        return (region){x + i * CLUSTER_SIZE - 2, y, 4, CLUSTER_SIZE};
    }
    return (region){0, 0, options->width, options->height};
}

static void choose_size(actor *a, rng *r, const pair_options *options, bool shot, int32_t i) {
    const int32_t octave = 1 << random_int(r, 0, 7);
    const bool mixed = options->layout == LAYOUT_MIXED;
    if (options->shots == 0) {
        a->width = mixed ? any_length(r, 2 * octave, 4 * octave) : any_length(r, 4, 16);
        a->height = mixed ? any_length(r, 2 * octave, 4 * octave) : any_length(r, 4, 16);
    } else {
        a->width = a->height = shot           ? any_length(r, 2, 6)
                               : mixed        ? any_length(r, octave, 2 * octave)
                               : i % 50 == 49 ? 64
                                              : any_length(r, 8, 24);
    }
}

static void start_actors(actor_set *c, rng *r, const pair_options *options, bool shots) {
    c->count = shots ? options->shots : options->indexed;
    const size_t count = (size_t)c->count;
    c->actors = bench_allocate(count, sizeof *c->actors);
    c->regions = bench_allocate(count, sizeof *c->regions);
    c->x = bench_allocate(count, sizeof *c->x);
    c->y = bench_allocate(count, sizeof *c->y);
    c->width = bench_allocate(count, sizeof *c->width);
    c->height = bench_allocate(count, sizeof *c->height);
    c->fixed = options->in_fixed ? bench_allocate(4 * count, sizeof *c->fixed) : NULL;
    c->batch =
        (grz_batch){.count = c->count,
                    .kind = options->shots ? GRZ_CIRCLES : GRZ_BOXES,
                    .format = c->fixed ? GRZ_FIXED_24_8 : GRZ_FLOAT,
                    .x = c->fixed ? GRZ_ARRAY(c->fixed) : GRZ_ARRAY(c->x),
                    .y = c->fixed ? GRZ_ARRAY(c->fixed + count) : GRZ_ARRAY(c->y),
                    .width = c->fixed ? GRZ_ARRAY(c->fixed + 2 * count) : GRZ_ARRAY(c->width),
                    .height = c->fixed ? GRZ_ARRAY(c->fixed + 3 * count) : GRZ_ARRAY(c->height)};
    c->batch.radius = c->batch.width;
    for (int32_t i = 0; i < c->count; i++) {
        const region s = c->regions[i] = region_of(options, shots, i);
        actor *a = &c->actors[i];
        a->x = any_length(r, s.left, s.left + s.width);
        a->y = any_length(r, s.top, s.top + s.height);
        a->vx = any_length(r, -TOP_SPEED, TOP_SPEED);
        a->vy = any_length(r, -TOP_SPEED, TOP_SPEED);
        choose_size(a, r, options, shots, i);
        c->width[i] = a->width;
        c->height[i] = a->height;
        if (c->fixed) {
            c->fixed[2 * c->count + i] = grz_to_fixed(a->width);
            c->fixed[3 * c->count + i] = grz_to_fixed(a->height);
        }
    }
}

void pair_scene_start(pair_scene *scene, const pair_options *options) {
    rng r = {2};
    scene->options = *options;
    start_actors(&scene->indexed, &r, options, false);
    start_actors(&scene->shots, &r, options, true);
    scene->grid_memory = bench_allocate(1, GRZ_GRID_BYTES(options->indexed));
    pair_scene_move(scene);

    /* Count the pairs, and leave room for many more than any later tick will have. */
    scene->pairs = NULL;
    scene->pair_room = 0;
    pair_scene_graze(scene);
    scene->pair_room = 4 * (scene->pair_count + options->indexed + options->shots);
    scene->pairs = bench_allocate((size_t)scene->pair_room, sizeof *scene->pairs);
}

static void free_actors(actor_set *c) {
    free(c->actors);
    free(c->regions);
    free(c->x);
    free(c->y);
    free(c->width);
    free(c->height);
    free(c->fixed);
}

void pair_scene_free(pair_scene *scene) {
    free_actors(&scene->indexed);
    free_actors(&scene->shots);
    free(scene->grid_memory);
    free(scene->pairs);
}

/* It turns back before it would leave, so the plain grids need not clamp. */
static float bounce(float *at, float *speed, int32_t low, int32_t span) {
    const float next = *at + *speed;
    if (next < (float)low || next >= (float)(low + span)) {
        *speed = -*speed;
    } else {
        *at = next;
    }
    return *at;
}

static void move_actors(actor_set *c) {
    for (int32_t i = 0; i < c->count; i++) {
        actor *a = &c->actors[i];
        c->x[i] = bounce(&a->x, &a->vx, c->regions[i].left, c->regions[i].width);
        c->y[i] = bounce(&a->y, &a->vy, c->regions[i].top, c->regions[i].height);
    }
    for (int32_t i = 0; c->fixed && i < c->count; i++) {
        c->fixed[i] = (grz_fixed)(c->x[i] * GRZ_ONE);
        c->fixed[c->count + i] = (grz_fixed)(c->y[i] * GRZ_ONE);
    }
}

void pair_scene_move(void *state) {
    pair_scene *scene = state;
    move_actors(&scene->indexed);
    move_actors(&scene->shots);
}

void pair_scene_graze(void *state) {
    pair_scene *scene = state;
    const grz_grid *grid = NULL;
    grz_grid_build(&grid, &scene->indexed.batch, NULL, scene->grid_memory,
                   GRZ_GRID_BYTES(scene->indexed.count));
    scene->pair_count =
        scene->shots.count
            ? grz_grid_against(grid, &scene->shots.batch, NULL, scene->pairs, scene->pair_room)
            : grz_grid_pairs(grid, NULL, scene->pairs, scene->pair_room);
}

/* The peers may list a pair of boxes either way round. */
uint64_t pair_scene_answer(void *state) {
    const pair_scene *scene = state;
    uint64_t digest = 0;
    for (int32_t i = 0; i < scene->pair_count; i++) {
        const grz_pair p = scene->pairs[i];
        digest += scene->shots.count || p.a < p.b ? bench_digest(p.a, p.b) : bench_digest(p.b, p.a);
    }
    return digest;
}
