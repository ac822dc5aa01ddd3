/* Steps of a world. Graze is given each new position, steps, and has every event read. The plain
 * code lists the pairs and looks each up among the last tick's, so its events come in no order. */
#include <stdlib.h>

#include <graze/overlap.h>

#include "plain_grids.h"
#include "world_scene.h"

enum { CROWD = 10000, STILL = 100000, MOVERS = 100, LAND = 8192, WIDTH = 1920, HEIGHT = 1080 };

/* The movers are the scene's actors, and events go in its list of pairs. The scene comes first, so
 * that a contender whose state starts with a pointer to it can reach the rest. */
typedef struct stepped_world {
    pair_scene scene;
    grz_world *world;
    grz_body bodies[CROWD];
    grz_shape hitboxes[CROWD]; /* if they are not boxes */
    still_grid still;
    contender pairs; /* the plain code that lists the pairs */
    pair_history *history;
} stepped_world;

static stepped_world *start_world(int32_t movers, int32_t bodies) {
    stepped_world *w = bench_allocate(1, sizeof *w);
    pair_scene_start(&w->scene, &(pair_options){movers, 0, WIDTH, HEIGHT, LAYOUT_EVEN, false});
    w->world = new_bench_world(bodies);
    return w;
}

static void free_world(stepped_world *w) {
    pair_scene_free(&w->scene);
    still_grid_free(&w->still);
    grz_world_destroy(w->world);
    free(w->history);
    free(w);
}

static void step_graze(void *state) {
    stepped_world *w = state;
    const actor_set movers = w->scene.indexed;
    for (int32_t i = 0; i < movers.count; i++) {
        grz_world_move_to(w->world, w->bodies[i], movers.x[i], movers.y[i]);
    }
    const int32_t count = grz_world_step(w->world);
    for (int32_t i = 0; i < count; i++) {
        const grz_event event = grz_world_event(w->world, i);
        w->scene.pairs[i] = event_as_pair((int32_t)event.a_user, (int32_t)event.b_user, event.kind);
    }
    w->scene.pair_count = count;
}

static uint64_t digest_events(void *state) {
    const pair_scene *scene = state;
    return digest_of_pairs(scene->pairs, scene->pair_count);
}

static void step_plain_crowd(void *state) {
    stepped_world *w = state;
    w->pairs.tick(w->pairs.state);
    w->scene.pair_count = pairs_to_events(w->history, w->scene.pairs, w->scene.pair_count);
}

/* The boxes of pairs-10k, all moving. */
static void run_moving(bench *b) {
    enum { WIDE_GRID = 1 };
    stepped_world *w = start_world(CROWD, CROWD);
    for (uint32_t i = 0; i < CROWD; i++) {
        w->bodies[i] =
            add_actor(w->world, &w->scene.indexed.actors[i], &(grz_body_options){.user = i});
    }
    contender plain[MAX_CONTENDERS];
    const contender *end = add_plain_pairs(plain, &w->scene);
    w->pairs = plain[WIDE_GRID];
    w->history = new_pair_history(1 << 14);
    bench_run(b, &(workload){.name = "world-10k-moving",
                             .state = &w->scene,
                             .move = pair_scene_move,
                             .targets = {[PEER_PLAIN] = 1.3},
                             .contenders = {{PEER_GRAZE, w, step_graze, digest_events},
                                            {PEER_PLAIN, w, step_plain_crowd, digest_events}}});
    for (const contender *c = plain; c < end; c++) {
        free(c->state);
    }
    free_world(w);
}

static void step_plain_movers(void *state) {
    stepped_world *w = state;
    const actor_set set = w->scene.indexed;
    int32_t count = 0;
    for (int32_t i = 0; i < set.count; i++) {
        const filed_box box = {set.x[i], set.y[i], set.x[i] + set.width[i],
                               set.y[i] + set.height[i], i};
        count = find_still_boxes(&w->still, box, w->scene.pairs, count);
    }
    w->scene.pair_count = pairs_to_events(w->history, w->scene.pairs, count);
}

/* A few movers on a large field of boxes. Layers keep each kind from meeting its own. */
static void run_still(bench *b) {
    stepped_world *w = start_world(MOVERS, STILL + MOVERS);
    pair_scene land;
    pair_scene_start(&land, &(pair_options){STILL, 0, LAND, LAND, LAYOUT_EVEN, false});
    for (uint32_t i = 0; i < STILL; i++) {
        add_actor(w->world, &land.indexed.actors[i],
                  &(grz_body_options){.user = i, .layers = 1, .layer_mask = 2});
    }
    for (uint32_t i = 0; i < MOVERS; i++) {
        w->bodies[i] = add_actor(w->world, &w->scene.indexed.actors[i],
                                 &(grz_body_options){.user = i, .layers = 2, .layer_mask = 1});
    }
    w->still = file_still_boxes(&land);
    w->history = new_pair_history(256);
    bench_run(b, &(workload){.name = "world-100k-still",
                             .state = &w->scene,
                             .move = pair_scene_move,
                             .targets = {[PEER_PLAIN] = 0.4},
                             .contenders = {{PEER_GRAZE, w, step_graze, digest_events},
                                            {PEER_PLAIN, w, step_plain_movers, digest_events}}});
    pair_scene_free(&land);
    free_world(w);
}

/* In turn a circle, a slanting capsule and a pentagon, each about the size of an actor's box. */
static void make_hitbox(grz_shape *out, const actor *box, int32_t i) {
    const double w = box->width;
    const double h = box->height;
    const grz_vec corners[] = {{w / 2, 0}, {w, h / 4}, {3 * w / 4, h}, {w / 4, h}, {0, h / 4}};
    if (i % 3 == 0) {
        grz_circle(out, w / 2, w / 2, w / 2);
    } else if (i % 3 == 1) {
        grz_capsule(out, 1.5, 1.5, w - 1.5, h - 1.5, 1.5);
    } else {
        grz_polygon(out, corners, 5);
    }
}

/* Chipmunk is not exact, so only the pairs that overlap by more than a hair are compared. */
static uint64_t digest_if_deep(const stepped_world *w, int32_t a, int32_t b) {
    const int32_t ids[2] = {LESSER(a, b), GREATER(a, b)};
    grz_shape shapes[2];
    grz_contact contact;
    for (int32_t i = 0; i < 2; i++) {
        shapes[i] = w->hitboxes[ids[i]];
        grz_shift(&shapes[i], w->scene.indexed.x[ids[i]], w->scene.indexed.y[ids[i]]);
    }
    grz_measure(&shapes[0], &shapes[1], &contact);
    return contact.distance < -1.0 / GRZ_ONE || contact.distance > 1.0 / GRZ_ONE
               ? bench_digest(ids[0], ids[1])
               : 0;
}

static uint64_t digest_deep_events(void *state) {
    const stepped_world *w = state;
    uint64_t digest = 0;
    for (const grz_pair *p = w->scene.pairs; p < w->scene.pairs + w->scene.pair_count; p++) {
        digest += p->b % 4 == GRZ_EXIT ? 0 : digest_if_deep(w, p->a, p->b / 4);
    }
    return digest;
}

static uint64_t digest_deep_pairs(void *state) {
    const stepped_world *w = *(void **)state;
    uint64_t digest = 0;
    for (const grz_pair *p = w->scene.pairs; p < w->scene.pairs + w->scene.pair_count; p++) {
        digest += digest_if_deep(w, p->a, p->b);
    }
    return digest;
}

static void run_mixed(bench *b) {
    enum { HASHES = 3 };
    static const hash_setting hashes[HASHES] = {{24, 4}, {32, 4}, {24, 10}};
    stepped_world *w = start_world(CROWD, CROWD);
    for (int32_t i = 0; i < CROWD; i++) {
        const actor *box = &w->scene.indexed.actors[i];
        make_hitbox(&w->hitboxes[i], box, i);
        grz_world_add(w->world, &w->hitboxes[i], box->x, box->y,
                      &(grz_body_options){.user = (uint64_t)i}, &w->bodies[i]);
    }
    workload work = {.name = "world-10k-mixed",
                     .state = &w->scene,
                     .move = pair_scene_move,
                     .targets = {[PEER_CHIPMUNK] = 5},
                     .contenders = {{PEER_GRAZE, w, step_graze, digest_deep_events}}};
    for (int32_t i = 0; i < HASHES; i++) {
        work.contenders[1 + i] = world_chipmunk(&w->scene, w->hitboxes, hashes[i]);
        work.contenders[1 + i].answer = digest_deep_pairs;
    }
    bench_run(b, &work);
    for (int32_t i = 0; i < HASHES; i++) {
        world_chipmunk_free(&work.contenders[1 + i]);
    }
    free_world(w);
}

void bench_world(bench *b) {
    if (bench_wants(b, "world-10k-moving")) {
        run_moving(b);
    }
    if (bench_wants(b, "world-10k-mixed")) {
        run_mixed(b);
    }
    if (bench_wants(b, "world-100k-still")) {
        run_still(b);
    }
}
