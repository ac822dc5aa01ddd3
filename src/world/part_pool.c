/* The pool of parts, and the walk over a body's.
 *
 * Places below `ever_used` that are not in use are on the free list. */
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
    body->part_count = body->rotated ? 1 : body->part_count;
    body->rotated = false;
    for (; body->part_count > 0; body->part_count--, world->pool.used--) {
        const int32_t place = body->first_part;
        body->first_part = world->arrays.parts[place].next;
        world->arrays.parts[place].next = world->pool.first_free;
        world->pool.first_free = place;
    }
}

bool grzi_next_part(part_cursor *cursor) {
    const world_arrays *arrays = &cursor->world->arrays;
    const world_body *body = &arrays->bodies[cursor->slot];
    const world_part *part = cursor->next;
    if (!part && cursor->index > 0) {
        return false;
    }
    place_hitbox(&cursor->shape, part ? &part->shape : &arrays->hitboxes[cursor->slot], cursor->at);
    cursor->layers = part && part->layers ? part->layers : body->layers;
    cursor->layer_mask = part && part->layer_mask ? part->layer_mask : body->layer_mask;
    cursor->bit = part ? UINT32_C(1) << cursor->index : 0;
    cursor->next = part ? part_after(cursor->world, part) : NULL;
    cursor->index++;
    return true;
}
