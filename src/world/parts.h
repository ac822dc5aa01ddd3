/* A body's shapes: its one hitbox, or its parts.
 *
 * Parts are copies, in a pool that the world owns, and each body's are a linked list. A snapshot
 * then holds them whole, and they are flipped and rotated once, not at each test. */
#ifndef GRAZE_SRC_WORLD_PARTS_H
#define GRAZE_SRC_WORLD_PARTS_H

#include "world/state.h"

/* part_pool.c: gives a body a list of `count` parts to fill in, for which the pool has room. */
void grzi_world_make_parts(grz_world *world, world_body *body, int32_t count);

/* part_pool.c: returns a body's parts, if it has any, to the pool. */
void grzi_world_drop_parts(grz_world *world, world_body *body);

/* Where parts come from: `get` makes part `index`, or says why it cannot. */
typedef struct part_source {
    grz_status (*get)(world_part *out, const void *data, int32_t index);
    const void *data;
    int32_t count;
} part_source;

/* Checks each part, and makes `hitbox` the box that bounds them. */
grz_status grzi_world_bound_parts(grz_shape *hitbox, const part_source *source);

/* Replaces a body's hitbox by checked parts, for which the pool has room. */
void grzi_world_put_parts(grz_world *world, int32_t slot, const part_source *source);

static inline world_part *first_part(const grz_world *world, const world_body *body) {
    return body->part_count > 0 ? &world->arrays.parts[body->first_part] : NULL;
}

static inline world_part *part_after(const grz_world *world, const world_part *part) {
    return part->next != NO_SLOT ? &world->arrays.parts[part->next] : NULL;
}

/* The places that a body has in the pool. */
static inline int32_t places_of(const world_body *body) {
    return body->part_count + body->rotated;
}

/* Widens a hitbox, which starts as GRZ_NOTHING, to a box that holds one more part. */
static inline void bound_part(grz_shape *hitbox, const grz_shape *part) {
    if (!shape_is_empty(part)) {
        const aabb bounds = shape_bounds(part);
        set_box(hitbox, hitbox->kind == GRZ_BOX ? aabb_union(shape_box(hitbox), bounds) : bounds);
    }
}

/* Whether a slot's body belongs in the index. The bounds of parts may have no area. */
static inline bool body_can_touch(const grz_world *world, int32_t slot) {
    const world_body *body = &world->arrays.bodies[slot];
    const grz_shape *hitbox = &world->arrays.hitboxes[slot];
    return body->alive && !body->disabled &&
           (body->part_count > 0 ? hitbox->kind != GRZ_NOTHING : !shape_is_empty(hitbox));
}

static inline collision_filter filter_of_body(const grz_world *world, const world_body *body) {
    collision_filter filter = {body->layers, body->layer_mask, body->scenery};
    for (const world_part *part = first_part(world, body); part; part = part_after(world, part)) {
        filter.layers |= part->layers;
        filter.layer_mask |= part->layer_mask;
    }
    return filter;
}

static inline bool bodies_collide(const grz_world *world, grz_pair pair) {
    const world_body *bodies = world->arrays.bodies;
    return filters_collide(filter_of_body(world, &bodies[pair.a]),
                           filter_of_body(world, &bodies[pair.b]));
}

/* Whether a body can have events with the tiles of a map on the world's map_layers. */
static inline bool body_is_on_map(const grz_world *world, const world_body *body) {
    return body->group != EMPTY_GROUP && !body->scenery &&
           (filter_of_body(world, body).layer_mask & world->map_layers);
}

static inline bool body_has_mask(const grz_world *world, int32_t slot) {
    const world_part *part = first_part(world, &world->arrays.bodies[slot]);
    while (part && part->shape.kind != GRZ_MASK) {
        part = part_after(world, part);
    }
    return part || world->arrays.hitboxes[slot].kind == GRZ_MASK;
}

/* A hitbox with its (0, 0) at `at`. */
static inline void place_hitbox(grz_shape *out, const grz_shape *hitbox, vec at) {
    /* The game may have made a borrowed mask anew, in another size. */
    if (hitbox->kind == GRZ_MASK && grzi_shape_check_limits(hitbox) != GRZ_OK) {
        set_kind(out, GRZ_NOTHING, 0, 0);
        return;
    }
    set_kind(out, hitbox->kind, hitbox->count, hitbox->radius);
    out->flip_x = hitbox->flip_x;
    out->flip_y = hitbox->flip_y;
    out->mask = hitbox->mask;
    for (int32_t i = 0; i < hitbox->count; i++) {
        out->points[i] = vec_add(hitbox->points[i], at);
    }
}

/* A walk over a body's shapes as they lie in the world. A body with no parts has one, of bit 0.
 *
 *     part_cursor part;
 *     for (start_parts(&part, world, slot, at); grzi_next_part(&part);) */
typedef struct part_cursor {
    grz_shape shape;
    uint32_t layers, layer_mask, bit;

    const grz_world *world;
    const world_part *next;
    int32_t slot, index;
    vec at;
} part_cursor;

/* The body's (0, 0) is put at `at`. */
static inline void start_parts(part_cursor *cursor, const grz_world *world, int32_t slot, vec at) {
    cursor->world = world;
    cursor->next = first_part(world, &world->arrays.bodies[slot]);
    cursor->slot = slot;
    cursor->index = 0;
    cursor->at = at;
}

/* part_pool.c: returns false when there are no more. */
bool grzi_next_part(part_cursor *cursor);

static inline bool parts_collide(const part_cursor *a, const part_cursor *b) {
    return (a->layers & b->layer_mask) && (b->layers & a->layer_mask);
}

/* The first contact among sweeps of several parts, and all the parts that touch at its time. */
typedef struct parts_impact {
    bool found;
    impact hit;
    part_pair parts;
} parts_impact;

static inline void keep_first_impact(parts_impact *first, const impact *hit, part_pair parts) {
    if (!first->found || hit->time < first->hit.time) {
        *first = (parts_impact){true, *hit, parts};
    } else if (hit->time == first->hit.time) {
        first->parts = (part_pair){first->parts.a | parts.a, first->parts.b | parts.b};
    }
}

#endif
