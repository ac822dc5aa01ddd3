/* Bullets that are swept along their moves, and bullets that each have an angle. */
#include <math.h>
#include <stdlib.h>

#include "bench.h"
#include "bullet_scene.h"

enum { BULLETS = 10000, BULLET_LENGTH = 12, BULLET_WIDTH = 4 };

static const grz_query ring_query = {.graze = RING_RADIUS - PLAYER_RADIUS};

typedef struct swept_scene {
    bullet_scene scene;
    grz_timed_hit hits[BULLETS];
    int32_t hit_count;
} swept_scene;

static void swept_graze(void *state) {
    swept_scene *s = state;
    const bullet *player = &s->scene.players[0];
    s->hit_count = grz_batch_sweep(&s->scene.batch, &s->scene.player_shapes[0], player->vx,
                                   player->vy, &ring_query, s->hits, BULLETS);
}

/* A raycast against a circle, by the quadratic formula: when a point that goes from (x, y) by
 * (dx, dy) comes within `radius` of (0, 0); -1 for never. */
static float entry_time(float x, float y, float dx, float dy, float radius) {
    const float outside = x * x + y * y - radius * radius;
    if (outside <= 0) {
        return 0;
    }
    const float ahead = -(x * dx + y * dy);
    const float speed = dx * dx + dy * dy;
    const float square = ahead * ahead - speed * outside;
    if (square < 0 || ahead <= 0 || (ahead > speed && outside - 2 * ahead + speed > 0)) {
        return -1;
    }
    return (ahead - sqrtf(square)) / speed;
}

static int compare_times(const void *a, const void *b) {
    const grz_timed_hit *first = a;
    const grz_timed_hit *second = b;
    return first->time != second->time ? (first->time < second->time ? -1 : 1)
                                       : first->index - second->index;
}

/* It passes over a bullet that is too far away for its speed, and sweeps the rest. */
static void swept_plain(void *state) {
    swept_scene *s = state;
    const bullet player = s->scene.players[0];
    const bullet *bullets = s->scene.bullets;
    int32_t found = 0;
    for (int32_t i = 0; i < BULLETS; i++) {
        const bullet *b = &bullets[i];
        const float x = b->x - player.x;
        const float y = b->y - player.y;
        const float dx = b->vx - player.vx;
        const float dy = b->vy - player.vy;
        const float reach = b->radius + RING_RADIUS + fabsf(dx) + fabsf(dy);
        if (x * x + y * y > reach * reach) {
            continue;
        }
        const float grazed = entry_time(x - dx, y - dy, dx, dy, b->radius + RING_RADIUS);
        if (grazed >= 0) {
            const float hit = entry_time(x - dx, y - dy, dx, dy, b->radius + PLAYER_RADIUS);
            s->hits[found++] =
                hit >= 0 ? (grz_timed_hit){i, GRZ_HIT, hit} : (grz_timed_hit){i, GRZ_GRAZE, grazed};
        }
    }
    qsort(s->hits, (size_t)found, sizeof s->hits[0], compare_times);
    s->hit_count = found;
}

static uint64_t swept_answer(void *state) {
    const swept_scene *s = state;
    uint64_t digest = 0;
    for (int32_t i = 0; i < s->hit_count; i++) {
        digest += bench_digest(s->hits[i].index, (int32_t)s->hits[i].kind);
    }
    return digest;
}

typedef struct rotated_scene {
    bullet_scene scene;
    grz_shape hitbox;
    float angles[BULLETS];
} rotated_scene;

/* It passes over a bullet whose bounding circle is too far away, and rotates the player into the
 * frame of each of the rest. */
static void rotated_plain(void *state) {
    rotated_scene *s = state;
    const bullet player = s->scene.players[0];
    const bullet *bullets = s->scene.bullets;
    const float reach = hypotf(BULLET_LENGTH, BULLET_WIDTH) / 2 + RING_RADIUS;
    grz_hit *hits = s->scene.hits;
    int32_t found = 0;
    for (int32_t i = 0; i < BULLETS; i++) {
        const float dx = player.x - bullets[i].x;
        const float dy = player.y - bullets[i].y;
        if (dx * dx + dy * dy > reach * reach) {
            continue;
        }
        const float cosine = cosf(s->angles[i]);
        const float sine = sinf(s->angles[i]);
        const float along = fabsf(dx * cosine + dy * sine) - BULLET_LENGTH / 2.0F;
        const float across = fabsf(dy * cosine - dx * sine) - BULLET_WIDTH / 2.0F;
        const float squared = (along > 0 ? along * along : 0) + (across > 0 ? across * across : 0);
        if (squared <= RING_RADIUS * RING_RADIUS) {
            hits[found++] =
                (grz_hit){i, squared <= PLAYER_RADIUS * PLAYER_RADIUS ? GRZ_HIT : GRZ_GRAZE};
        }
    }
    s->scene.hit_count = found;
}

static const bullet_options float_arrays = {.count = BULLETS, .layout = FLOAT_ARRAYS};

static void run_swept(bench *b, const char *name, void *memory) {
    swept_scene *s = bench_allocate(1, sizeof *s);
    bullet_scene_start(&s->scene, &float_arrays, memory);
    bench_run(b, &(workload){.name = name,
                             .state = &s->scene,
                             .move = bullet_scene_move,
                             .move_own = bullet_scene_move_own,
                             .targets = {[PEER_PLAIN] = 3},
                             .contenders = {{PEER_GRAZE, s, swept_graze, swept_answer},
                                            {PEER_PLAIN, s, swept_plain, swept_answer}}});
    free(s);
}

static void run_rotated(bench *b, const char *name, void *memory) {
    rotated_scene *s = bench_allocate(1, sizeof *s);
    bullet_scene_start(&s->scene, &float_arrays, memory);
    for (int32_t i = 0; i < BULLETS; i++) {
        s->angles[i] = atan2f(s->scene.bullets[i].vy, s->scene.bullets[i].vx);
    }
    grz_box(&s->hitbox, -BULLET_LENGTH / 2.0, -BULLET_WIDTH / 2.0, BULLET_LENGTH, BULLET_WIDTH);
    s->scene.batch.kind = GRZ_SHAPES;
    s->scene.batch.shape = &s->hitbox;
    s->scene.batch.angle = GRZ_ARRAY(s->angles);
    s->scene.batch.angle_unit = GRZ_RADIANS;
    bench_run(b, &(workload){.name = name,
                             .state = &s->scene,
                             .move = bullet_scene_move,
                             .move_own = bullet_scene_move_own,
                             .targets = {[PEER_PLAIN] = 3},
                             .contenders = {
                                 {PEER_GRAZE, &s->scene, bullet_scene_graze, bullet_scene_answer},
                                 {PEER_PLAIN, s, rotated_plain, bullet_scene_answer}}});
    free(s);
}

void bench_swept_rotated(bench *b) {
    void *memory = bench_allocate(1, bullet_scene_bytes(&float_arrays));
    if (bench_wants(b, "bullets-10k-swept")) {
        run_swept(b, "bullets-10k-swept", memory);
    }
    if (bench_wants(b, "bullets-10k-turned")) {
        run_rotated(b, "bullets-10k-turned", memory);
    }
    free(memory);
}
