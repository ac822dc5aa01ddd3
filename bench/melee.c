#include "melee.h"

#include <math.h>
#include <stdlib.h>

#include "random.h"

enum { TOP_SPEED = 3, FAR_AWAY = 100000, NEST = 64 };

typedef struct stage {
    int32_t left, top, width, height;
} stage;

static float eighths(rng *r, int32_t low, int32_t high) {
    return (float)random_int(r, low * 8, high * 8) / 8;
}

static stage stage_of(const melee_options *options, bool shot, int32_t i) {
    const int32_t x = options->width / 2;
    const int32_t y = options->height / 2;
    if (options->layout == MELEE_ONE_CELL) {
        return (stage){x, y, 8, 8};
    }
    if (options->layout == MELEE_OFF_FIELD && i % 2) {
        return (stage){-FAR_AWAY, -FAR_AWAY, 2 * FAR_AWAY, 2 * FAR_AWAY};
    }
    if (options->layout == MELEE_CLUSTERED && shot && i % 10) {
        return (stage){x, y, NEST, NEST};
    }
    if (options->layout == MELEE_CLUSTERED && !shot && i < 2) {
        return (stage){x + i * NEST - 2, y, 4, NEST};
    }
    return (stage){0, 0, options->width, options->height};
}

static void choose_size(actor *a, rng *r, const melee_options *options, bool shot, int32_t i) {
    const int32_t octave = 1 << random_int(r, 0, 7);
    const bool mixed = options->layout == MELEE_MIXED;
    if (options->shots == 0) {
        a->width = mixed ? eighths(r, 2 * octave, 4 * octave) : eighths(r, 4, 16);
        a->height = mixed ? eighths(r, 2 * octave, 4 * octave) : eighths(r, 4, 16);
    } else {
        a->width = a->height = shot           ? eighths(r, 2, 6)
                               : mixed        ? eighths(r, octave, 2 * octave)
                               : i % 50 == 49 ? 64
                                              : eighths(r, 8, 24);
    }
}

static void start_cast(cast *c, rng *r, const melee_options *options, bool shots) {
    c->count = shots ? options->shots : options->indexed;
    const size_t count = (size_t)c->count;
    c->actors = bench_allocate(count, sizeof *c->actors);
    c->stages = bench_allocate(count, sizeof *c->stages);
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
        const stage s = c->stages[i] = stage_of(options, shots, i);
        actor *a = &c->actors[i];
        a->x = eighths(r, s.left, s.left + s.width);
        a->y = eighths(r, s.top, s.top + s.height);
        a->vx = eighths(r, -TOP_SPEED, TOP_SPEED);
        a->vy = eighths(r, -TOP_SPEED, TOP_SPEED);
        choose_size(a, r, options, shots, i);
        c->width[i] = grz_to_fixed(a->width);
        c->height[i] = grz_to_fixed(a->height);
    }
}

void melee_start(melee *m, const melee_options *options) {
    rng r = {2};
    start_cast(&m->indexed, &r, options, false);
    start_cast(&m->shots, &r, options, true);
    m->grid_memory = bench_allocate(1, GRZ_GRID_BYTES(options->indexed));
    melee_move(m);

    /* Count the pairs, and leave room for many more than any later tick will have. */
    m->pairs = NULL;
    m->pair_room = 0;
    melee_graze(m);
    m->pair_room = 4 * (m->pair_count + options->indexed + options->shots);
    m->pairs = bench_allocate((size_t)m->pair_room, sizeof *m->pairs);
}

static void free_cast(cast *c) {
    free(c->actors);
    free(c->stages);
    free(c->x);
    free(c->y);
    free(c->width);
    free(c->height);
}

void melee_free(melee *m) {
    free_cast(&m->indexed);
    free_cast(&m->shots);
    free(m->grid_memory);
    free(m->pairs);
}

static grz_fixed bounce(float *at, float *speed, int32_t low, int32_t span) {
    *at += *speed;
    *speed = *at < (float)low ? fabsf(*speed) : *at > (float)(low + span) ? -fabsf(*speed) : *speed;
    return (grz_fixed)(*at * GRZ_ONE);
}

static void move_cast(cast *c) {
    for (int32_t i = 0; i < c->count; i++) {
        actor *a = &c->actors[i];
        c->x[i] = bounce(&a->x, &a->vx, c->stages[i].left, c->stages[i].width);
        c->y[i] = bounce(&a->y, &a->vy, c->stages[i].top, c->stages[i].height);
    }
}

void melee_move(void *state) {
    melee *m = state;
    move_cast(&m->indexed);
    move_cast(&m->shots);
}

void melee_graze(void *state) {
    melee *m = state;
    const grz_grid *grid = NULL;
    grz_grid_build(&grid, &m->indexed.batch, NULL, m->grid_memory,
                   GRZ_GRID_BYTES(m->indexed.count));
    m->pair_count = m->shots.count
                        ? grz_grid_against(grid, &m->shots.batch, NULL, m->pairs, m->pair_room)
                        : grz_grid_pairs(grid, NULL, m->pairs, m->pair_room);
}

void melee_plain(void *state) {
    melee *m = state;
    const cast indexed = m->indexed;
    const cast shots = m->shots;
    grz_pair *pairs = m->pairs;
    int32_t found = 0;
    for (int32_t a = 0; a < indexed.count; a++) {
        const actor own = indexed.actors[a];
        for (int32_t b = 0; b < shots.count; b++) {
            if (circles_meet(&own, &shots.actors[b])) {
                pairs[found++] = (grz_pair){a, b};
            }
        }
        for (int32_t b = a + 1; shots.count == 0 && b < indexed.count; b++) {
            if (boxes_meet(&own, &indexed.actors[b])) {
                pairs[found++] = (grz_pair){a, b};
            }
        }
    }
    m->pair_count = found;
}

/* The peers may list a pair of boxes either way round. */
uint64_t melee_answer(void *state) {
    const melee *m = state;
    uint64_t digest = 0;
    for (int32_t i = 0; i < m->pair_count; i++) {
        const grz_pair p = m->pairs[i];
        digest += m->shots.count || p.a < p.b ? bench_digest(p.a, p.b) : bench_digest(p.b, p.a);
    }
    return digest;
}
