#include <stdlib.h>

#include <chipmunk/chipmunk.h>

#include "melee.h"

typedef struct indexed_melee {
    melee *melee;
    cpSpatialIndex *index;
} indexed_melee;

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
    melee *m = state;
    melee_note(m, (int32_t)((actor *)enemy - m->indexed.actors),
               (int32_t)((actor *)shot - m->shots.actors), circles_meet(enemy, shot));
    return id;
}

static cpCollisionID test_boxes(void *a, void *b, cpCollisionID id, void *state) {
    melee *m = state;
    melee_note(m, (int32_t)((actor *)a - m->indexed.actors),
               (int32_t)((actor *)b - m->indexed.actors), boxes_meet(a, b));
    return id;
}

static void find_pairs(void *state) {
    const indexed_melee *indexed = state;
    melee *m = indexed->melee;
    m->pair_count = 0;
    if (m->shots.count == 0) {
        cpSpatialIndexReindexQuery(indexed->index, test_boxes, m);
        return;
    }
    cpSpatialIndexReindex(indexed->index);
    for (actor *shot = m->shots.actors; shot < m->shots.actors + m->shots.count; shot++) {
        cpSpatialIndexQuery(indexed->index, shot, circle_bounds(shot), test_shot, m);
    }
}

static uint64_t digest_pairs(void *state) {
    return melee_answer(((indexed_melee *)state)->melee);
}

contender melee_chipmunk(melee *m, hash_setting hash) {
    const cpSpatialIndexBBFunc bounds = m->shots.count ? circle_bounds : box_bounds;
    indexed_melee *indexed = bench_allocate(1, sizeof *indexed);
    indexed->melee = m;
    if (hash.cell_size > 0) {
        indexed->index =
            cpSpaceHashNew(hash.cell_size, m->indexed.count * hash.entries_each, bounds, NULL);
    } else {
        indexed->index = cpBBTreeNew(bounds, NULL);
        cpBBTreeSetVelocityFunc(indexed->index, m->shots.count ? NULL : velocity_of);
    }
    for (int32_t i = 0; i < m->indexed.count; i++) {
        cpSpatialIndexInsert(indexed->index, &m->indexed.actors[i], (cpHashValue)i);
    }
    return (contender){PEER_CHIPMUNK, indexed, find_pairs, digest_pairs};
}

void melee_chipmunk_free(const contender *chipmunk) {
    cpSpatialIndexFree(((indexed_melee *)chipmunk->state)->index);
    free(chipmunk->state);
}
