/* The broad phase: which bodies are close enough to test.
 *
 * Bodies are sorted into groups by their layers, and only groups that can meet go through the
 * grid together. Thousands of bullets in one spot that ignore each other then make no pairs. */
#include "world/state.h"

/* A body with its travel can be larger than the grid takes, so the grid sees the world at a
 * quarter of its size. */
enum { NEAR_SHRINK_BITS = 2 };

typedef struct body_group {
    int32_t first, count;        /* in the scratch columns */
    uint32_t layers, layer_mask; /* of all its bodies together */
} body_group;

static bool groups_meet(const body_group *a, const body_group *b) {
    return (a->layers & b->layer_mask) && (b->layers & a->layer_mask);
}

/* Each box reaches past its far edges, so that bounds which only touch share area in the grid. */
static void gather_groups(body_group *groups, const grz_world *world) {
    const world_arrays arrays = world->arrays;
    const int32_t slot_count = world->slot_count;
    const bool sweeping = world->census.fast > 0;
    for (int32_t i = 0, first = 0; i < GROUP_COUNT; first += world->census.groups[i++]) {
        groups[i] = (body_group){.first = first};
    }
    for (int32_t slot = 0; slot < slot_count; slot++) {
        const world_body *body = &arrays.bodies[slot];
        if (!body->alive) {
            continue;
        }
        const aabb box =
            sweeping ? aabb_swept(body->bounds, vec_negate(body_travel(body))) : body->bounds;
        const vec corner = {box.min.x >> NEAR_SHRINK_BITS, box.min.y >> NEAR_SHRINK_BITS};
        body_group *group = &groups[body->group];
        const int32_t at = group->first + group->count++;
        group->layers |= body->layers;
        group->layer_mask |= body->layer_mask;
        arrays.slots[at] = slot;
        arrays.x[at] = corner.x;
        arrays.y[at] = corner.y;
        arrays.width[at] = (box.max.x >> NEAR_SHRINK_BITS) + 1 - corner.x;
        arrays.height[at] = (box.max.y >> NEAR_SHRINK_BITS) + 1 - corner.y;
    }
}

static grz_batch group_batch(const world_arrays *arrays, const body_group *group) {
    return (grz_batch){.count = group->count,
                       .kind = GRZ_BOXES,
                       .format = GRZ_FIXED_24_8,
                       .x = GRZ_ARRAY(arrays->x + group->first),
                       .y = GRZ_ARRAY(arrays->y + group->first),
                       .width = GRZ_ARRAY(arrays->width + group->first),
                       .height = GRZ_ARRAY(arrays->height + group->first)};
}

/* Adds the pairs between the grid's group and another, or itself, to `total`. */
static int32_t pair_groups(const world_arrays *arrays, const grz_grid *grid, const body_group *own,
                           const body_group *other, int32_t total) {
    const int32_t room = max32(arrays->pair_room - total, 0);
    grz_pair *pairs = arrays->pairs + (arrays->pair_room - room);
    const grz_batch others = group_batch(arrays, other);
    const int32_t found = own == other ? grz_grid_pairs(grid, NULL, pairs, room)
                                       : grz_grid_against(grid, &others, NULL, pairs, room);
    const int32_t *own_slots = arrays->slots + own->first;
    const int32_t *other_slots = arrays->slots + other->first;
    for (int32_t i = 0; i < min32(found, room); i++) {
        const int32_t a = own_slots[pairs[i].a];
        const int32_t b = other_slots[pairs[i].b];
        pairs[i] = (grz_pair){min32(a, b), max32(a, b)};
    }
    return found < 0 ? found : (int32_t)min64((int64_t)total + found, INT32_MAX);
}

/* Of two groups, the smaller goes in the grid. */
static bool group_leads(const body_group *own, const body_group *other) {
    return own->count != other->count ? own->count < other->count : own <= other;
}

int32_t grzi_world_near_bodies(grz_world *world) {
    const world_arrays *arrays = &world->arrays;
    body_group groups[GROUP_COUNT];
    gather_groups(groups, world);

    int32_t total = 0;
    for (const body_group *own = groups; own < groups + EMPTY_GROUP; own++) {
        const grz_grid *grid = NULL;
        for (const body_group *other = groups; own->count && other < groups + EMPTY_GROUP;
             other++) {
            if (!groups_meet(own, other) || !group_leads(own, other)) {
                continue;
            }
            const grz_batch batch = group_batch(arrays, own);
            const grz_status status = grid ? GRZ_OK
                                           : grz_grid_build(&grid, &batch, NULL, arrays->grid,
                                                            GRZ_GRID_BYTES(arrays->body_room));
            total = status != GRZ_OK ? status : pair_groups(arrays, grid, own, other, total);
            if (total < 0) {
                return total;
            }
        }
    }
    return total;
}
