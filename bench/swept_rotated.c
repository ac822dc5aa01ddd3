/* Bullets that are swept along their moves, and bullets that each have an angle. */
#include <math.h>
#include <stdlib.h>

#include "bullet_loops.h"

enum { BULLETS = 10000, BULLET_LENGTH = 12, BULLET_WIDTH = 4 };

/* Bullet `i` as the player sees it. */
BENCH_INLINE bullet seen_by(const bullet *player, const bullet_pool *pool, size_t i) {
    return (bullet){.x = ((const float *)pool->x)[i] - player->x,
                    .y = ((const float *)pool->y)[i] - player->y,
                    .vx = pool->vx[i] - player->vx,
                    .vy = pool->vy[i] - player->vy,
                    .radius = ((const float *)pool->radius)[i]};
}

/* A raycast against a circle, by the quadratic formula: when the bullet came within `reach` of the
 * player; -1 for never. */
static float entry_time(bullet b, float reach) {
    const float x = b.x - b.vx;
    const float y = b.y - b.vy;
    const float outside = x * x + y * y - (b.radius + reach) * (b.radius + reach);
    if (outside <= 0) {
        return 0;
    }
    const float ahead = -(x * b.vx + y * b.vy);
    const float speed = b.vx * b.vx + b.vy * b.vy;
    const float square = ahead * ahead - speed * outside;
    if (square < 0 || ahead <= 0 || (ahead > speed && outside - 2 * ahead + speed > 0)) {
        return -1;
    }
    return (ahead - sqrtf(square)) / speed;
}

BENCH_INLINE bool swept_quick(const bullet_pool *pool, size_t i, const bullet *player) {
    const bullet b = seen_by(player, pool, i);
    const float reach = b.radius + RING_RADIUS + fabsf(b.vx) + fabsf(b.vy);
    return b.x * b.x + b.y * b.y <= reach * reach;
}

/* The hits are not sorted by time, as Graze's are. */
BENCH_INLINE bool swept_full(const bullet_pool *pool, int32_t i, const bullet *player,
                             bullet_scene *s, int32_t found) {
    const bullet b = seen_by(player, pool, (size_t)i);
    const float grazed = entry_time(b, RING_RADIUS);
    const float hit = grazed >= 0 ? entry_time(b, PLAYER_RADIUS) : -1;
    s->timed_hits[found] =
        hit >= 0 ? (grz_timed_hit){i, GRZ_HIT, hit} : (grz_timed_hit){i, GRZ_GRAZE, grazed};
    return grazed >= 0;
}

BULLET_LOOPS(swept);

static void swept_graze(void *state) {
    static const grz_query query = {.graze = RING_RADIUS - PLAYER_RADIUS};
    bullet_scene *s = state;
    const bullet *p = &s->players[0];
    grz_shape player;
    grz_circle(&player, p->x, p->y, PLAYER_RADIUS);
    s->hit_count =
        grz_batch_sweep(&s->batch, &player, p->vx, p->vy, &query, s->timed_hits, BULLETS);
}

static uint64_t swept_answer(void *state) {
    const bullet_scene *s = state;
    uint64_t digest = 0;
    for (int32_t i = 0; i < s->hit_count; i++) {
        digest += bench_digest(s->timed_hits[i].index, (int32_t)s->timed_hits[i].kind);
    }
    return digest;
}

BENCH_INLINE bool rotated_quick(const bullet_pool *pool, size_t i, const bullet *player) {
    const bullet b = seen_by(player, pool, i);
    const float reach = hypotf(BULLET_LENGTH, BULLET_WIDTH) / 2 + RING_RADIUS;
    return b.x * b.x + b.y * b.y <= reach * reach;
}

/* Rotates the player into the bullet's frame. */
BENCH_INLINE bool rotated_full(const bullet_pool *pool, int32_t i, const bullet *player,
                               bullet_scene *s, int32_t found) {
    const bullet b = seen_by(player, pool, (size_t)i);
    const float cosine = cosf(pool->angle[i]);
    const float sine = sinf(pool->angle[i]);
    const float along = fabsf(b.x * cosine + b.y * sine) - BULLET_LENGTH / 2.0F;
    const float across = fabsf(b.y * cosine - b.x * sine) - BULLET_WIDTH / 2.0F;
    const float squared = (along > 0 ? along * along : 0) + (across > 0 ? across * across : 0);
    s->hits[found] = (grz_hit){i, squared <= PLAYER_RADIUS * PLAYER_RADIUS ? GRZ_HIT : GRZ_GRAZE};
    return squared <= RING_RADIUS * RING_RADIUS;
}

BULLET_LOOPS(rotated);

static void run_swept(bench *b, const char *name) {
    bullet_scene s;
    bullet_scene_start(&s, &(bullet_options){BULLETS, FLOAT_ARRAYS, .moving = true});
    workload work = bullet_workload(name, &s, &swept_loops, 0);
    work.contenders[0].tick = swept_graze;
    for (contender *who = work.contenders; who->tick; who++) {
        who->answer = swept_answer;
    }
    bench_run(b, &work);
    bullet_scene_free(&s);
}

static void run_rotated(bench *b, const char *name) {
    bullet_scene s;
    bullet_scene_start(&s, &(bullet_options){.count = BULLETS, .layout = FLOAT_ARRAYS});
    for (int32_t i = 0; i < BULLETS; i++) {
        s.pool.angle[i] = any_length(&s.random, -3, 3);
    }
    grz_shape hitbox;
    grz_box(&hitbox, -BULLET_LENGTH / 2.0, -BULLET_WIDTH / 2.0, BULLET_LENGTH, BULLET_WIDTH);
    s.batch.kind = GRZ_SHAPES;
    s.batch.shape = &hitbox;
    s.batch.angle = GRZ_ARRAY(s.pool.angle);
    s.batch.angle_unit = GRZ_RADIANS;
    const workload work = bullet_workload(name, &s, &rotated_loops, 0);
    bench_run(b, &work);
    bullet_scene_free(&s);
}

void bench_swept_rotated(bench *b) {
    if (bench_wants(b, "bullets-10k-swept")) {
        run_swept(b, "bullets-10k-swept");
    }
    if (bench_wants(b, "bullets-10k-turned")) {
        run_rotated(b, "bullets-10k-turned");
    }
}
