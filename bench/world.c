/* A world of 10,000 moving boxes, with sides of 4 to 16 px, on 1920 x 1080.
 *
 * Graze is given each new position, steps, and has every event read. Chipmunk's hash fetches each
 * new position through its callback and lists the pairs; it is not asked to tell which are new. */
#include <stdlib.h>

#include <chipmunk/chipmunk.h>
#include <graze/world.h>

#include "bench.h"
#include "random.h"

enum { BODIES = 10000, MOST_PAIRS = 4 * BODIES, WIDTH = 1920, HEIGHT = 1080, SETTINGS = 9 };

typedef struct crate {
    double x, y, width, height, vx, vy;
    grz_body body;
} crate;

typedef struct player {
    crate *crates;
    grz_world *world;
    cpSpatialIndex *hash;
    int32_t (*pairs)[2];
    int32_t pair_count;
} player;

static void move_crates(void *state) {
    crate *crates = state;
    for (crate *c = crates; c < crates + BODIES; c++) {
        c->vx = c->x + c->vx < 0 || c->x + c->vx > WIDTH ? -c->vx : c->vx;
        c->vy = c->y + c->vy < 0 || c->y + c->vy > HEIGHT ? -c->vy : c->vy;
        c->x += c->vx;
        c->y += c->vy;
    }
}

static void list_pair(player *p, int32_t a, int32_t b, bool keep) {
    p->pairs[p->pair_count][0] = a;
    p->pairs[p->pair_count][1] = b;
    p->pair_count += keep;
}

static void graze_tick(void *state) {
    player *p = state;
    for (const crate *c = p->crates; c < p->crates + BODIES; c++) {
        grz_world_move_to(p->world, c->body, c->x, c->y);
    }
    p->pair_count = 0;
    for (int32_t i = 0, count = grz_world_step(p->world); i < count; i++) {
        const grz_event event = grz_world_event(p->world, i);
        list_pair(p, (int32_t)event.a_user, (int32_t)event.b_user, event.kind != GRZ_EXIT);
    }
}

static cpBB crate_bounds(void *object) {
    const crate *c = object;
    return cpBBNew(c->x, c->y, c->x + c->width, c->y + c->height);
}

static cpCollisionID test_crates(void *first, void *second, cpCollisionID id, void *state) {
    player *p = state;
    const crate *a = first;
    const crate *b = second;
    list_pair(p, (int32_t)(a - p->crates), (int32_t)(b - p->crates),
              (a->x < b->x + b->width) & (b->x < a->x + a->width) & (a->y < b->y + b->height) &
                  (b->y < a->y + a->height));
    return id;
}

static void chipmunk_tick(void *state) {
    player *p = state;
    p->pair_count = 0;
    cpSpatialIndexReindexQuery(p->hash, test_crates, p);
}

static uint64_t pairs_answer(void *state) {
    const player *p = state;
    uint64_t digest = 0;
    for (int32_t i = 0; i < p->pair_count; i++) {
        const int32_t a = p->pairs[i][0];
        const int32_t b = p->pairs[i][1];
        digest += a < b ? bench_digest(a, b) : bench_digest(b, a);
    }
    return digest;
}

static void start_crates(crate *crates, grz_world *world) {
    rng r = {5};
    for (uint32_t i = 0; i < BODIES; i++) {
        crate *c = &crates[i];
        c->x = random_pixels(&r, 0, WIDTH);
        c->y = random_pixels(&r, 0, HEIGHT);
        c->width = random_pixels(&r, 4, 16);
        c->height = random_pixels(&r, 4, 16);
        c->vx = random_pixels(&r, -3, 3);
        c->vy = random_pixels(&r, -3, 3);
        grz_shape hitbox;
        grz_box(&hitbox, 0, 0, c->width, c->height);
        grz_world_add(world, &hitbox, c->x, c->y, &(grz_body_options){.user = i}, &c->body);
    }
}

void bench_world(bench *b) {
    static const double cell_sizes[] = {16, 24, 32};
    static const int table_sizes[] = {2 * BODIES, 4 * BODIES, 10 * BODIES};
    grz_world *world;
    if (!bench_wants(b, "world-10k") || grz_world_create(&world, NULL, grz_heap()) != GRZ_OK) {
        return;
    }
    crate *crates = bench_allocate(BODIES, sizeof *crates);
    start_crates(crates, world);

    player players[1 + SETTINGS] = {{.crates = crates, .world = world}};
    players[0].pairs = bench_allocate(MOST_PAIRS, sizeof *players[0].pairs);
    workload work = {.name = "world-10k",
                     .state = crates,
                     .move = move_crates,
                     .targets = {[PEER_CHIPMUNK] = 5},
                     .contenders = {{PEER_GRAZE, &players[0], graze_tick, pairs_answer}}};
    for (int32_t setting = 0; setting < SETTINGS; setting++) {
        player *p = &players[1 + setting];
        *p = players[0];
        p->hash =
            cpSpaceHashNew(cell_sizes[setting / 3], table_sizes[setting % 3], crate_bounds, NULL);
        for (uint32_t i = 0; i < BODIES; i++) {
            cpSpatialIndexInsert(p->hash, &crates[i], i);
        }
        work.contenders[1 + setting] = (contender){PEER_CHIPMUNK, p, chipmunk_tick, pairs_answer};
    }
    bench_run(b, &work);

    for (int32_t setting = 0; setting < SETTINGS; setting++) {
        cpSpatialIndexFree(players[1 + setting].hash);
    }
    free(players[0].pairs);
    free(crates);
    grz_world_destroy(world);
}
