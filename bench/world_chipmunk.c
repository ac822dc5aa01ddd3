/* Chipmunk on shapes of several kinds. It is spared a cpSpace, with its solver and its arbiters,
 * and is not asked to tell which pairs are new. */
#include <stdlib.h>

#include <chipmunk/chipmunk.h>

#include "world_scene.h"

typedef struct shaped_actor {
    cpShape *shape;
    cpBB bounds;
} shaped_actor;

typedef struct shaped_scene {
    pair_scene *scene;
    cpSpatialIndex *index;
    cpBody *body; /* a shape must have one, though each is placed by a transform of its own */
    shaped_actor *actors;
} shaped_scene;

static cpShape *shape_like(cpBody *body, const grz_shape *hitbox) {
    cpVect points[GRZ_MAX_CORNERS];
    for (int32_t i = 0; i < GRZ_MAX_CORNERS; i++) {
        points[i] = cpv(grz_to_pixels(hitbox->points[i].x), grz_to_pixels(hitbox->points[i].y));
    }
    const double radius = grz_to_pixels(hitbox->radius);
    switch (hitbox->kind) {
    case GRZ_CIRCLE:
        return cpCircleShapeNew(body, radius, points[0]);
    case GRZ_CAPSULE:
        return cpSegmentShapeNew(body, points[0], points[1], radius);
    default:
        return cpPolyShapeNew(body, hitbox->count, points, cpTransformIdentity, 0);
    }
}

static cpBB bounds_of(void *object) {
    return ((shaped_actor *)object)->bounds;
}

static cpCollisionID test_shapes(void *first, void *second, cpCollisionID id, void *state) {
    const shaped_scene *shaped = state;
    const shaped_actor *a = first;
    const shaped_actor *b = second;
    if (cpBBIntersects(a->bounds, b->bounds)) {
        record_pair(shaped->scene, (int32_t)(a - shaped->actors), (int32_t)(b - shaped->actors),
                    cpShapesCollide(a->shape, b->shape).count > 0);
    }
    return id;
}

static void find_pairs(void *state) {
    const shaped_scene *shaped = state;
    const actor_set *set = &shaped->scene->indexed;
    for (int32_t i = 0; i < set->count; i++) {
        const cpTransform place = cpTransformTranslate(cpv(set->x[i], set->y[i]));
        shaped->actors[i].bounds = cpShapeUpdate(shaped->actors[i].shape, place);
    }
    shaped->scene->pair_count = 0;
    cpSpatialIndexReindexQuery(shaped->index, test_shapes, state);
}

contender world_chipmunk(pair_scene *scene, const grz_shape *hitboxes, hash_setting hash) {
    const int32_t count = scene->indexed.count;
    shaped_scene *shaped = bench_allocate(1, sizeof *shaped);
    *shaped = (shaped_scene){
        scene, cpSpaceHashNew(hash.cell_size, count * hash.entries_each, bounds_of, NULL),
        cpBodyNewKinematic(), bench_allocate((size_t)count, sizeof(shaped_actor))};
    for (int32_t i = 0; i < count; i++) {
        shaped->actors[i].shape = shape_like(shaped->body, &hitboxes[i]);
        cpSpatialIndexInsert(shaped->index, &shaped->actors[i], (cpHashValue)i);
    }
    return (contender){PEER_CHIPMUNK, shaped, find_pairs, NULL};
}

void world_chipmunk_free(const contender *chipmunk) {
    shaped_scene *shaped = chipmunk->state;
    for (int32_t i = 0; i < shaped->scene->indexed.count; i++) {
        cpShapeFree(shaped->actors[i].shape);
    }
    cpSpatialIndexFree(shaped->index);
    cpBodyFree(shaped->body);
    free(shaped->actors);
    free(shaped);
}
