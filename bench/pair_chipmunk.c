#include <stdlib.h>

#include <chipmunk/chipmunk.h>

#include "pair_scene.h"

typedef struct indexed_scene {
    pair_scene *scene;
    cpSpatialIndex *index;
} indexed_scene;

static cpBB circle_bounds(void *object) {
    const actor *a = object;
    return cpBBNewForCircle(cpv(a->x, a->y), a->width);
}

static cpBB box_bounds(void *object) {
    const actor *a = object;
    return cpBBNew(a->x, a->y, a->x + a->width, a->y + a->height);
}

static cpVect velocity_of(void *object) {
    /* The tree stretches a leaf by a tenth of this: here, eight ticks of movement. */
    const actor *a = object;
    return cpv(80 * a->vx, 80 * a->vy);
}

static cpCollisionID test_shot(void *shot, void *enemy, cpCollisionID id, void *state) {
    pair_scene *scene = state;
    record_pair(scene, (int32_t)((actor *)enemy - scene->indexed.actors),
                (int32_t)((actor *)shot - scene->shots.actors), circles_overlap(enemy, shot));
    return id;
}

static cpCollisionID test_boxes(void *a, void *b, cpCollisionID id, void *state) {
    pair_scene *scene = state;
    record_pair(scene, (int32_t)((actor *)a - scene->indexed.actors),
                (int32_t)((actor *)b - scene->indexed.actors), boxes_overlap(a, b));
    return id;
}

static void find_pairs(void *state) {
    const indexed_scene *indexed = state;
    pair_scene *scene = indexed->scene;
    scene->pair_count = 0;
    if (scene->shots.count == 0) {
        cpSpatialIndexReindexQuery(indexed->index, test_boxes, scene);
        return;
    }
    cpSpatialIndexReindex(indexed->index);
    for (actor *shot = scene->shots.actors; shot < scene->shots.actors + scene->shots.count;
         shot++) {
        cpSpatialIndexQuery(indexed->index, shot, circle_bounds(shot), test_shot, scene);
    }
}

static uint64_t digest_pairs(void *state) {
    return pair_scene_answer(((indexed_scene *)state)->scene);
}

contender pair_chipmunk(pair_scene *scene, hash_setting hash) {
    const cpSpatialIndexBBFunc bounds = scene->shots.count ? circle_bounds : box_bounds;
    indexed_scene *indexed = bench_allocate(1, sizeof *indexed);
    indexed->scene = scene;
    if (hash.cell_size > 0) {
        indexed->index =
            cpSpaceHashNew(hash.cell_size, scene->indexed.count * hash.entries_each, bounds, NULL);
    } else {
        indexed->index = cpBBTreeNew(bounds, NULL);
        cpBBTreeSetVelocityFunc(indexed->index, scene->shots.count ? NULL : velocity_of);
    }
    for (int32_t i = 0; i < scene->indexed.count; i++) {
        cpSpatialIndexInsert(indexed->index, &scene->indexed.actors[i], (cpHashValue)i);
    }
    return (contender){PEER_CHIPMUNK, indexed, find_pairs, digest_pairs};
}

void pair_chipmunk_free(const contender *chipmunk) {
    cpSpatialIndexFree(((indexed_scene *)chipmunk->state)->index);
    free(chipmunk->state);
}
