#include "pair_scene.h"

#include <math.h>
#include <stdlib.h>

#include "random.h"

enum { TOP_SPEED = 3, FAR_AWAY = 100000, CLUSTER_SIZE = 64 };

typedef struct region {
    int32_t left, top, width, height;
} region;

static float random_length(rng *r, int32_t low, int32_t high) {
    return (float)random_int(r, low * 8, high * 8) / 8;
}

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
        a->width = mixed ? random_length(r, 2 * octave, 4 * octave) : random_length(r, 4, 16);
        a->height = mixed ? random_length(r, 2 * octave, 4 * octave) : random_length(r, 4, 16);
    } else {
        a->width = a->height = shot           ? random_length(r, 2, 6)
                               : mixed        ? random_length(r, octave, 2 * octave)
                               : i % 50 == 49 ? 64
                                              : random_length(r, 8, 24);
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
    c->batch = (grz_batch){.count = c->count,
                           .kind = options->shots ? GRZ_CIRCLES : GRZ_BOXES,
                           .format = GRZ_FIXED_24_8,
                           .x = GRZ_ARRAY(c->x),
                           .y = GRZ_ARRAY(c->y),
                           .radius = GRZ_ARRAY(c->width),
                           .width = GRZ_ARRAY(c->width),
                           .height = GRZ_ARRAY(c->height)};
    for (int32_t i = 0; i < c->count; i++) {
        const region s = c->regions[i] = region_of(options, shots, i);
        actor *a = &c->actors[i];
        a->x = random_length(r, s.left, s.left + s.width);
        a->y = random_length(r, s.top, s.top + s.height);
        a->vx = random_length(r, -TOP_SPEED, TOP_SPEED);
        a->vy = random_length(r, -TOP_SPEED, TOP_SPEED);
        choose_size(a, r, options, shots, i);
        c->width[i] = grz_to_fixed(a->width);
        c->height[i] = grz_to_fixed(a->height);
    }
}

void pair_scene_start(pair_scene *scene, const pair_options *options) {
    rng r = {2};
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
}

void pair_scene_free(pair_scene *scene) {
    free_actors(&scene->indexed);
    free_actors(&scene->shots);
    free(scene->grid_memory);
    free(scene->pairs);
}

static grz_fixed bounce(float *at, float *speed, int32_t low, int32_t span) {
    *at += *speed;
    *speed = *at < (float)low ? fabsf(*speed) : *at > (float)(low + span) ? -fabsf(*speed) : *speed;
    return (grz_fixed)(*at * GRZ_ONE);
}

static void move_actors(actor_set *c) {
    for (int32_t i = 0; i < c->count; i++) {
        actor *a = &c->actors[i];
        c->x[i] = bounce(&a->x, &a->vx, c->regions[i].left, c->regions[i].width);
        c->y[i] = bounce(&a->y, &a->vy, c->regions[i].top, c->regions[i].height);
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

void pair_scene_plain(void *state) {
    pair_scene *scene = state;
    const actor_set indexed = scene->indexed;
    const actor_set shots = scene->shots;
    grz_pair *pairs = scene->pairs;
    int32_t found = 0;
    for (int32_t a = 0; a < indexed.count; a++) {
        const actor own = indexed.actors[a];
        for (int32_t b = 0; b < shots.count; b++) {
            if (circles_overlap(&own, &shots.actors[b])) {
                pairs[found++] = (grz_pair){a, b};
            }
        }
        for (int32_t b = a + 1; shots.count == 0 && b < indexed.count; b++) {
            if (boxes_overlap(&own, &indexed.actors[b])) {
                pairs[found++] = (grz_pair){a, b};
            }
        }
    }
    scene->pair_count = found;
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
