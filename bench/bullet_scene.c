#include "bullet_scene.h"

#include <stdlib.h>

enum { CLUSTER_LEFT = 288, CLUSTER_TOP = 208, CLUSTER_SIZE = 64, SPEED = 3, SMALL_POOL = 400 };

/* To and fro along one axis, in 1/16 px. */
typedef struct bullet_path {
    int32_t low, span, phase, speed;
} bullet_path;

static bullet_path any_path(rng *r, int32_t low, int32_t span) {
    const int32_t phase = random_int(r, 0, 32 * span - 1);
    return (bullet_path){16 * low, 16 * span, phase, random_int(r, 1, 16 * SPEED)};
}

static float place_on(const bullet_path *path, int32_t tick) {
    const int32_t phase = (path->phase + path->speed * tick) % (2 * path->span);
    return (float)(path->low + abs(phase - path->span)) / 16;
}

static grz_column column_of(const bullet_scene *s, void *values, size_t offset) {
    const uint8_t *field = (const uint8_t *)s->pool.x + offset;
    switch (s->options.layout) {
    case INT_ARRAYS:
        return GRZ_ARRAY((int32_t *)values);
    case FLOAT_ARRAYS:
        return GRZ_ARRAY((float *)values);
    case DOUBLE_ARRAYS:
        return GRZ_ARRAY((double *)values);
    case STRUCTS:
        return (grz_column){field, sizeof(bullet), sizeof(float), .is_float = true};
    default:
        return (grz_column){field, sizeof(big_bullet), sizeof(float), .is_float = true};
    }
}

static void set_value(const grz_column *column, int32_t index, float pixels) {
    void *value = (uint8_t *)column->first + (size_t)index * column->stride;
    if (column->is_integer) {
        *(int32_t *)value = (int32_t)(pixels * GRZ_ONE);
    } else if (column->size == sizeof(float)) {
        *(float *)value = pixels;
    } else {
        *(double *)value = pixels;
    }
}

void bullet_scene_start(bullet_scene *s, const bullet_options *options) {
    static const size_t sizes[BULLET_LAYOUTS] = {sizeof(int32_t), sizeof(float), sizeof(double),
                                                 sizeof(bullet), sizeof(big_bullet)};
    const size_t count = (size_t)options->count;
    const size_t size = sizes[options->layout];
    const size_t apart = options->layout < STRUCTS ? count : 0;
    *s = (bullet_scene){.options = *options, .random = {1}};
    s->player_count = count <= SMALL_POOL ? MAX_PLAYERS : 1;
    s->pool = (bullet_pool){.count = options->count,
                            .x = bench_allocate(count, size),
                            .y = bench_allocate(apart, size),
                            .radius = bench_allocate(apart, size),
                            .alive = bench_allocate(count, sizeof(uint8_t)),
                            .vx = bench_allocate(count, sizeof(float)),
                            .vy = bench_allocate(count, sizeof(float)),
                            .angle = bench_allocate(count, sizeof(float))};
    s->paths = bench_allocate(2 * count, sizeof *s->paths);
    s->hits = bench_allocate(count * (size_t)s->player_count + 1, sizeof *s->hits);
    s->timed_hits = bench_allocate(options->moving ? count : 0, sizeof *s->timed_hits);

    s->batch = (grz_batch){.count = options->count,
                           .format = options->layout == INT_ARRAYS ? GRZ_FIXED_24_8 : GRZ_FLOAT,
                           .x = column_of(s, s->pool.x, offsetof(bullet, x)),
                           .y = column_of(s, s->pool.y, offsetof(bullet, y)),
                           .radius = column_of(s, s->pool.radius, offsetof(bullet, radius))};
    if (options->mostly_dead) {
        s->batch.layers = GRZ_ARRAY(s->pool.alive);
    }
    if (options->moving) {
        s->batch.velocity_x = GRZ_ARRAY(s->pool.vx);
        s->batch.velocity_y = GRZ_ARRAY(s->pool.vy);
    }

    rng *r = &s->random;
    for (int32_t i = 0; i < options->count; i++) {
        const bool near = options->clustered && i % 10 != 0;
        s->paths[2 * i] = any_path(r, near ? CLUSTER_LEFT : 0, near ? CLUSTER_SIZE : FIELD_WIDTH);
        s->paths[2 * i + 1] =
            any_path(r, near ? CLUSTER_TOP : 0, near ? CLUSTER_SIZE : FIELD_HEIGHT);
        set_value(&s->batch.radius, i, any_length(r, 2, 6));
        s->pool.alive[i] = random_chance(r, 10);
    }
    bullet_scene_move(s);
}

void bullet_scene_free(bullet_scene *s) {
    void *const blocks[] = {s->pool.x,  s->pool.y,    s->pool.radius, s->pool.alive,
                            s->pool.vx, s->pool.vy,   s->pool.angle,  s->paths,
                            s->hits,    s->timed_hits};
    for (size_t i = 0; i < sizeof blocks / sizeof blocks[0]; i++) {
        free(blocks[i]);
    }
}

static void move_players(bullet_scene *s) {
    rng *r = &s->random;
    for (bullet *p = s->players; p < s->players + s->player_count; p++) {
        const bool near = s->options.clustered;
        p->x = near ? CLUSTER_LEFT : any_length(r, 40, FIELD_WIDTH - 40);
        p->y = near ? CLUSTER_TOP + any_length(r, 24, 40) : any_length(r, 40, FIELD_HEIGHT - 40);
        p->vx = any_length(r, -SPEED, SPEED);
        p->vy = any_length(r, -SPEED, SPEED);
    }
}

void bullet_scene_move(void *state) {
    bullet_scene *s = state;
    const int32_t tick = ++s->tick;
    for (int32_t i = 0; i < s->options.count; i++) {
        const bullet_path *across = &s->paths[2 * i];
        const bullet_path *down = across + 1;
        set_value(&s->batch.x, i, place_on(across, tick));
        set_value(&s->batch.y, i, place_on(down, tick));
        if (s->options.moving) {
            s->pool.vx[i] = place_on(across, tick) - place_on(across, tick - 1);
            s->pool.vy[i] = place_on(down, tick) - place_on(down, tick - 1);
        }
    }
    move_players(s);
}

void bullet_scene_graze(void *state) {
    static const grz_query query = {.graze = RING_RADIUS - PLAYER_RADIUS, .item_graze = true};
    bullet_scene *s = state;
    int32_t found = 0;
    for (const bullet *p = s->players; p < s->players + s->player_count; p++) {
        grz_shape player;
        grz_circle(&player, p->x, p->y, PLAYER_RADIUS);
        found += grz_batch_hits(&s->batch, &player, &query, s->hits + found, s->pool.count);
    }
    s->hit_count = found;
}

uint64_t bullet_scene_answer(void *state) {
    const bullet_scene *s = state;
    uint64_t digest = 0;
    for (int32_t i = 0; i < s->hit_count; i++) {
        digest += bench_digest(s->hits[i].index, (int32_t)s->hits[i].kind);
    }
    return digest;
}
