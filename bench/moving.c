/* Bullets that are swept along their moves, and bullets that each have an angle. */
#include <math.h>
#include <stdlib.h>

#include "bench.h"
#include "swarm.h"

enum { BULLETS = 10000, RICE_LENGTH = 12, RICE_WIDTH = 4 };

static const grz_query ring_query = {.graze = RING_RADIUS - PLAYER_RADIUS};

typedef struct swept_swarm {
    swarm swarm;
    grz_timed_hit hits[BULLETS];
    int32_t hit_count;
} swept_swarm;

static void swept_graze(void *state) {
    swept_swarm *s = state;
    const bullet *player = &s->swarm.players[0];
    s->hit_count = grz_batch_sweep(&s->swarm.batch, &s->swarm.player_shapes[0], player->vx,
                                   player->vy, &ring_query, s->hits, BULLETS);
}

/* When a point that goes from (x, y) by (dx, dy) comes within `radius` of (0, 0); -1 for never. */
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
    swept_swarm *s = state;
    const bullet player = s->swarm.players[0];
    const bullet *bullets = s->swarm.bullets;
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
    const swept_swarm *s = state;
    uint64_t digest = 0;
    for (int32_t i = 0; i < s->hit_count; i++) {
        digest += bench_digest(s->hits[i].index, (int32_t)s->hits[i].kind);
    }
    return digest;
}

typedef struct turned_swarm {
    swarm swarm;
    grz_shape rice;
    float angles[BULLETS];
} turned_swarm;

/* It passes over a bullet whose bounding circle is too far away, and turns the player into the
 * frame of each of the rest. */
static void turned_plain(void *state) {
    turned_swarm *s = state;
    const bullet player = s->swarm.players[0];
    const bullet *bullets = s->swarm.bullets;
    const float reach = hypotf(RICE_LENGTH, RICE_WIDTH) / 2 + RING_RADIUS;
    grz_hit *hits = s->swarm.hits;
    int32_t found = 0;
    for (int32_t i = 0; i < BULLETS; i++) {
        const float dx = player.x - bullets[i].x;
        const float dy = player.y - bullets[i].y;
        if (dx * dx + dy * dy > reach * reach) {
            continue;
        }
        const float cosine = cosf(s->angles[i]);
        const float sine = sinf(s->angles[i]);
        const float along = fabsf(dx * cosine + dy * sine) - RICE_LENGTH / 2.0F;
        const float across = fabsf(dy * cosine - dx * sine) - RICE_WIDTH / 2.0F;
        const float squared = (along > 0 ? along * along : 0) + (across > 0 ? across * across : 0);
        if (squared <= RING_RADIUS * RING_RADIUS) {
            hits[found++] =
                (grz_hit){i, squared <= PLAYER_RADIUS * PLAYER_RADIUS ? GRZ_HIT : GRZ_GRAZE};
        }
    }
    s->swarm.hit_count = found;
}

static const swarm_options float_arrays = {.count = BULLETS, .layout = FLOAT_ARRAYS};

static void run_swept(bench *b, const char *name, void *memory) {
    swept_swarm *s = bench_allocate(1, sizeof *s);
    swarm_start(&s->swarm, &float_arrays, memory);
    bench_run(b, &(workload){.name = name,
                             .state = &s->swarm,
                             .move = swarm_move,
                             .move_own = swarm_move_own,
                             .targets = {[PEER_PLAIN] = 3},
                             .contenders = {{PEER_GRAZE, s, swept_graze, swept_answer},
                                            {PEER_PLAIN, s, swept_plain, swept_answer}}});
    free(s);
}

static void run_turned(bench *b, const char *name, void *memory) {
    turned_swarm *s = bench_allocate(1, sizeof *s);
    swarm_start(&s->swarm, &float_arrays, memory);
    for (int32_t i = 0; i < BULLETS; i++) {
        s->angles[i] = atan2f(s->swarm.bullets[i].vy, s->swarm.bullets[i].vx);
    }
    grz_box(&s->rice, -RICE_LENGTH / 2.0, -RICE_WIDTH / 2.0, RICE_LENGTH, RICE_WIDTH);
    s->swarm.batch.kind = GRZ_SHAPES;
    s->swarm.batch.shape = &s->rice;
    s->swarm.batch.angle = GRZ_ARRAY(s->angles);
    s->swarm.batch.angle_unit = GRZ_RADIANS;
    bench_run(b, &(workload){.name = name,
                             .state = &s->swarm,
                             .move = swarm_move,
                             .move_own = swarm_move_own,
                             .targets = {[PEER_PLAIN] = 3},
                             .contenders = {{PEER_GRAZE, &s->swarm, swarm_graze, swarm_answer},
                                            {PEER_PLAIN, s, turned_plain, swarm_answer}}});
    free(s);
}

void bench_moving(bench *b) {
    void *memory = bench_allocate(1, swarm_bytes(&float_arrays));
    if (bench_wants(b, "bullets-10k-swept")) {
        run_swept(b, "bullets-10k-swept", memory);
    }
    if (bench_wants(b, "bullets-10k-turned")) {
        run_turned(b, "bullets-10k-turned", memory);
    }
    free(memory);
}
