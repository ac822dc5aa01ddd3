#include "bullet_scene.h"

#include "random.h"

enum { CLUSTER_LEFT = 288, CLUSTER_TOP = 208, CLUSTER_SIZE = 64, SPEED = 3 };

/* The rectangle that a bullet stays in. */
typedef struct region {
    int32_t left, top, right, bottom;
} region;

static region region_of(const bullet_scene *s, int32_t index) {
    const region field = {0, 0, FIELD_WIDTH, FIELD_HEIGHT};
    const region cluster = {CLUSTER_LEFT, CLUSTER_TOP, CLUSTER_LEFT + CLUSTER_SIZE,
                            CLUSTER_TOP + CLUSTER_SIZE};
    return s->options.clustered && index % 10 != 0 ? cluster : field;
}

static float random_length(rng *r, int32_t low, int32_t high) {
    return (float)random_int(r, low * 16, high * 16) / 16;
}

static bullet_value value_of(const bullet_scene *s, float pixels) {
    return s->options.layout == INT_ARRAYS ? (bullet_value){.fixed = (int32_t)(pixels * GRZ_ONE)}
                                           : (bullet_value){.pixels = pixels};
}

static float pixels_of(const bullet_scene *s, bullet_value value) {
    return s->options.layout == INT_ARRAYS ? (float)value.fixed / GRZ_ONE : value.pixels;
}

/* Room for `count` things, up to the next cache line. */
static size_t padded(int32_t count, size_t size) {
    return ((size_t)count * size + 63) / 64 * 64;
}

/* A bump allocator. */
static void *take_memory(uint8_t **memory, int32_t count, size_t size) {
    void *start = *memory;
    *memory += padded(count, size);
    return start;
}

size_t bullet_scene_bytes(const bullet_options *options) {
    const int32_t count = options->count;
    return padded(count, sizeof(bullet)) + 5 * padded(count, sizeof(bullet_value)) +
           padded(count, sizeof(bool)) + padded(count * (options->players + 1), sizeof(grz_hit));
}

static grz_column column_of(const bullet_scene *s, const bullet_value *values) {
    return s->options.layout == INT_ARRAYS ? GRZ_FIELD(values, fixed) : GRZ_FIELD(values, pixels);
}

static grz_batch batch_of(const bullet_scene *s) {
    const bool structs = s->options.layout == STRUCTS;
    grz_batch batch = {
        .count = s->options.count,
        .format = s->options.layout == INT_ARRAYS ? GRZ_FIXED_24_8 : GRZ_FLOAT,
        .x = structs ? GRZ_FIELD(s->bullets, x) : column_of(s, s->x),
        .y = structs ? GRZ_FIELD(s->bullets, y) : column_of(s, s->y),
        .radius = structs ? GRZ_FIELD(s->bullets, radius) : column_of(s, s->radius),
        .velocity_x = structs ? GRZ_FIELD(s->bullets, vx) : column_of(s, s->vx),
        .velocity_y = structs ? GRZ_FIELD(s->bullets, vy) : column_of(s, s->vy),
    };
    if (s->options.mostly_dead) {
        batch.layers = structs ? GRZ_FIELD(s->bullets, alive) : GRZ_ARRAY(s->alive);
    }
    return batch;
}

void bullet_scene_start(bullet_scene *s, const bullet_options *options, void *memory) {
    const int32_t count = options->count;
    uint8_t *next = memory;
    *s = (bullet_scene){.options = *options};
    s->options.players += options->players == 0;
    s->bullets = take_memory(&next, count, sizeof(bullet));
    s->x = take_memory(&next, count, sizeof(bullet_value));
    s->y = take_memory(&next, count, sizeof(bullet_value));
    s->vx = take_memory(&next, count, sizeof(bullet_value));
    s->vy = take_memory(&next, count, sizeof(bullet_value));
    s->radius = take_memory(&next, count, sizeof(bullet_value));
    s->alive = take_memory(&next, count, sizeof(bool));
    s->hits = take_memory(&next, count * s->options.players, sizeof(grz_hit));
    s->batch = batch_of(s);

    rng r = {1};
    for (int32_t i = 0; i < count; i++) {
        const region p = region_of(s, i);
        bullet *b = &s->bullets[i];
        b->x = random_length(&r, p.left, p.right);
        b->y = random_length(&r, p.top, p.bottom);
        b->vx = random_length(&r, -SPEED, SPEED);
        b->vy = random_length(&r, -SPEED, SPEED);
        b->radius = random_length(&r, 2, 6);
        b->alive = s->alive[i] = !options->mostly_dead || random_chance(&r, 10);
        s->vx[i] = value_of(s, b->vx);
        s->vy[i] = value_of(s, b->vy);
        s->radius[i] = value_of(s, b->radius);
    }
    bullet_scene_move(s);
}

/* What leaves on one side comes back on the other. */
static float wrapped(float at, int32_t low, int32_t high) {
    const float span = (float)(high - low);
    return at < (float)low ? at + span : at >= (float)high ? at - span : at;
}

/* A triangle wave: to and fro between 0 and `span`, a pixel each tick. */
static float patrol(uint32_t tick, uint32_t span) {
    const uint32_t phase = tick % (2 * span);
    return (float)(phase < span ? phase : 2 * span - phase);
}

static void move_players(bullet_scene *s) {
    for (int32_t i = 0; i < s->options.players; i++) {
        const uint32_t tick = s->tick + 97 * (uint32_t)i;
        const float x = s->options.clustered ? CLUSTER_LEFT : 40 + patrol(tick, 560);
        const float y =
            s->options.clustered ? CLUSTER_TOP + 24 + patrol(tick, 16) : 40 + patrol(tick, 400);
        bullet *player = &s->players[i];
        *player = (bullet){x, y, x - player->x, y - player->y, PLAYER_RADIUS, true};
        grz_circle(&s->player_shapes[i], x, y, PLAYER_RADIUS);
    }
}

static void move_structs(bullet_scene *s) {
    for (int32_t i = 0; i < s->options.count; i++) {
        const region p = region_of(s, i);
        bullet *b = &s->bullets[i];
        b->x = wrapped(b->x + b->vx, p.left, p.right);
        b->y = wrapped(b->y + b->vy, p.top, p.bottom);
    }
}

static void move_arrays(bullet_scene *s) {
    for (int32_t i = 0; i < s->options.count; i++) {
        const region p = region_of(s, i);
        const float x = pixels_of(s, s->x[i]) + pixels_of(s, s->vx[i]);
        const float y = pixels_of(s, s->y[i]) + pixels_of(s, s->vy[i]);
        s->x[i] = value_of(s, wrapped(x, p.left, p.right));
        s->y[i] = value_of(s, wrapped(y, p.top, p.bottom));
    }
}

void bullet_scene_move_own(void *state, peer_id peer) {
    bullet_scene *s = state;
    if (s->options.layout != STRUCTS && (peer == PEER_GRAZE || peer == PEER_READ)) {
        move_arrays(s);
    } else {
        move_structs(s);
    }
    s->tick++;
    move_players(s);
}

void bullet_scene_move(void *state) {
    bullet_scene *s = state;
    bullet_scene_move_own(s, PEER_PLAIN);
    for (int32_t i = 0; i < s->options.count; i++) {
        s->x[i] = value_of(s, s->bullets[i].x);
        s->y[i] = value_of(s, s->bullets[i].y);
    }
}

void bullet_scene_graze(void *state) {
    static const grz_query query = {.graze = RING_RADIUS - PLAYER_RADIUS};
    bullet_scene *s = state;
    int32_t found = 0;
    for (int32_t p = 0; p < s->options.players; p++) {
        found += grz_batch_hits(&s->batch, &s->player_shapes[p], &query, s->hits + found,
                                s->options.count);
    }
    s->hit_count = found;
}

void bullet_scene_plain(void *state) {
    bullet_scene *s = state;
    const bullet *bullets = s->bullets;
    const int32_t count = s->options.count;
    grz_hit *hits = s->hits;
    int32_t found = 0;
    for (int32_t p = 0; p < s->options.players; p++) {
        const float x = s->players[p].x;
        const float y = s->players[p].y;
        if (s->options.mostly_dead) {
            for (int32_t i = 0; i < count; i++) {
                found = bullets[i].alive ? test_bullet(&bullets[i], i, x, y, hits, found) : found;
            }
        } else {
            for (int32_t i = 0; i < count; i++) {
                found = test_bullet(&bullets[i], i, x, y, hits, found);
            }
        }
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
