#include <stdlib.h>

#include <chipmunk/chipmunk.h>

#include "bullet_peers.h"

typedef struct indexed_scene {
    bullet_scene *scene;
    cpSpatialIndex *index;
    bullet player;
} indexed_scene;

static cpBB ring_bounds(void *object) {
    const bullet *player = object;
    return cpBBNewForCircle(cpv(player->x, player->y), RING_RADIUS);
}

static cpCollisionID test_candidate(void *shot, void *object, cpCollisionID id, void *state) {
    bullet_scene *s = state;
    const bullet *b = shot;
    const bullet *player = object;
    s->hit_count =
        test_bullet(b, (int32_t)(b - s->bullets), player->x, player->y, s->hits, s->hit_count);
    return id;
}

static void chipmunk_tick(void *state) {
    indexed_scene *indexed = state;
    bullet_scene *s = indexed->scene;
    s->hit_count = 0;
    for (int32_t p = 0; p < s->options.players; p++) {
        indexed->player = s->players[p];
        cpSpatialIndexReindex(indexed->index);
        for (bullet *b = s->bullets; b < s->bullets + s->options.count; b++) {
            if (b->alive) {
                cpSpatialIndexQuery(indexed->index, b, cpBBNewForCircle(cpv(b->x, b->y), b->radius),
                                    test_candidate, s);
            }
        }
    }
}

static uint64_t chipmunk_answer(void *state) {
    return bullet_scene_answer(((indexed_scene *)state)->scene);
}

contender bullet_chipmunk(bullet_scene *s, double cell_size) {
    indexed_scene *indexed = bench_allocate(1, sizeof *indexed);
    indexed->scene = s;
    indexed->index = cell_size > 0 ? cpSpaceHashNew(cell_size, 100, ring_bounds, NULL)
                                   : cpBBTreeNew(ring_bounds, NULL);
    cpSpatialIndexInsert(indexed->index, &indexed->player, 0);
    return (contender){PEER_CHIPMUNK, indexed, chipmunk_tick, chipmunk_answer};
}

void bullet_chipmunk_free(const contender *chipmunk) {
    cpSpatialIndexFree(((indexed_scene *)chipmunk->state)->index);
    free(chipmunk->state);
}
