/* The pool of parts. Places below `ever_used` that are not in use are on the free list. */
#include "world/parts.h"

void grzi_world_make_parts(grz_world *world, world_body *body, int32_t count) {
    part_pool *pool = &world->pool;
    DEBUG_ASSERT(pool->used + count <= world->arrays.room.parts);
    body->first_part = NO_SLOT;
    body->part_count = (uint8_t)count;
    for (int32_t i = 0; i < count; i++, pool->used++) {
        int32_t place = pool->first_free;
        if (pool->used < pool->ever_used) {
            pool->first_free = world->arrays.parts[place].next;
        } else {
            place = pool->ever_used++;
        }
        world->arrays.parts[place].next = body->first_part;
        body->first_part = place;
    }
}

void grzi_world_drop_parts(grz_world *world, world_body *body) {
    for (; body->part_count > 0; body->part_count--, world->pool.used--) {
        const int32_t place = body->first_part;
        body->first_part = world->arrays.parts[place].next;
        world->arrays.parts[place].next = world->pool.first_free;
        world->pool.first_free = place;
    }
}
