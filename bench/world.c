/* A world of the 10,000 moving boxes of pairs-10k.
 *
 * Graze is given each new position, steps, and has every event read. Chipmunk's hash fetches each
 * new position through its callback and lists the pairs; it is not asked to tell which are new. */
#include <graze/world.h>

#include "pair_scene.h"

enum { BODIES = 10000, HASHES = 3 };

typedef struct world_of_boxes {
    pair_scene scene;
    grz_world *world;
    grz_body bodies[BODIES];
} world_of_boxes;

static void step_world(void *state) {
    world_of_boxes *w = state;
    const actor *boxes = w->scene.indexed.actors;
    for (int32_t i = 0; i < BODIES; i++) {
        grz_world_move_to(w->world, w->bodies[i], boxes[i].x, boxes[i].y);
    }
    pair_scene recorded = w->scene;
    recorded.pair_count = 0;
    for (int32_t i = 0, count = grz_world_step(w->world); i < count; i++) {
        const grz_event event = grz_world_event(w->world, i);
        record_pair(&recorded, (int32_t)event.a_user, (int32_t)event.b_user,
                    event.kind != GRZ_EXIT);
    }
    w->scene.pair_count = recorded.pair_count;
}

static uint64_t world_answer(void *state) {
    return pair_scene_answer(&((world_of_boxes *)state)->scene);
}

void bench_world(bench *b) {
    static const hash_setting hashes[HASHES] = {{24, 4}, {32, 4}, {24, 10}};
    static world_of_boxes w;
    if (!bench_wants(b, "world-10k") || grz_world_create(&w.world, NULL, grz_heap()) != GRZ_OK) {
        return;
    }
    pair_scene_start(&w.scene, &(pair_options){BODIES, 0, 1920, 1080, LAYOUT_EVEN, false});
    for (uint32_t i = 0; i < BODIES; i++) {
        const actor *box = &w.scene.indexed.actors[i];
        grz_shape hitbox;
        grz_box(&hitbox, 0, 0, box->width, box->height);
        grz_world_add(w.world, &hitbox, box->x, box->y, &(grz_body_options){.user = i},
                      &w.bodies[i]);
    }

    workload work = {.name = "world-10k",
                     .state = &w.scene,
                     .move = pair_scene_move,
                     .targets = {[PEER_CHIPMUNK] = 5},
                     .contenders = {{PEER_GRAZE, &w, step_world, world_answer}}};
    for (int32_t i = 0; i < HASHES; i++) {
        work.contenders[1 + i] = pair_chipmunk(&w.scene, hashes[i]);
    }
    bench_run(b, &work);

    for (int32_t i = 0; i < HASHES; i++) {
        pair_chipmunk_free(&work.contenders[1 + i]);
    }
    pair_scene_free(&w.scene);
    grz_world_destroy(w.world);
}
