/* The broad phase of a step: which bodies are close enough to test. It builds a grid afresh.
 *
 * Bodies are sorted into groups by their layers, and only groups that can collide go through the
 * grid together. Thousands of bullets in one spot that ignore each other then make no pairs. */
#include "world/state.h"

/* A body with its travel can be larger than the grid takes, so the grid mostly sees the world at a
 * quarter of its size. */
enum { GRID_SHRINK_BITS = 2 };

static bool groups_collide(const body_group *a, const body_group *b) {
    return (a->layers & b->layer_mask) && (b->layers & a->layer_mask);
}

static void form_groups(grz_world *world) {
    body_group *groups = world->groups;
    for (int32_t i = 0, first = 0; i < GROUP_COUNT; first += world->counts.groups[i++]) {
        groups[i] = (body_group){.first = first};
    }
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        const world_body *body = &world->arrays.bodies[slot];
        if (body->alive) {
            body_group *group = &groups[body->group];
            world->arrays.members[group->first + group->count++] = slot;
            group->layers |= body->layers;
            group->layer_mask |= body->layer_mask;
        }
    }
    world->grid_decides = world->counts.fast == 0;
    for (int32_t i = 0; world->grid_decides && i < groups[EMPTY_GROUP].first; i++) {
        const world_body *body = &world->arrays.bodies[world->arrays.members[i]];
        world->grid_decides = body->is_box && body->layers == groups[body->group].layers &&
                              body->layer_mask == groups[body->group].layer_mask;
    }
    world->groups_current = true;
}

/* The box reaches past its far edges, so that bounds which only touch share area in the grid. */
static aabb shrink_for_grid(aabb box) {
    return (aabb){{box.min.x >> GRID_SHRINK_BITS, box.min.y >> GRID_SHRINK_BITS},
                  {(box.max.x >> GRID_SHRINK_BITS) + 1, (box.max.y >> GRID_SHRINK_BITS) + 1}};
}

static void gather_boxes(const grz_world *world) {
    const world_arrays arrays = world->arrays;
    const int32_t count = world->groups[EMPTY_GROUP].first;
    const bool exact = world->grid_decides;
    const bool sweeping = world->counts.fast > 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t slot = arrays.members[i];
        aabb box = arrays.bounds[slot];
        if (!exact) {
            box =
                shrink_for_grid(sweeping ? aabb_swept(box, vec_negate(arrays.travels[slot])) : box);
        }
        arrays.x[i] = box.min.x;
        arrays.y[i] = box.min.y;
        arrays.width[i] = box.max.x - box.min.x;
        arrays.height[i] = box.max.y - box.min.y;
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
static int32_t pair_groups(const grz_world *world, const grz_grid *grid, const body_group *own,
                           const body_group *other, int32_t total) {
    const world_arrays *arrays = &world->arrays;
    const int32_t capacity = max32(arrays->pair_capacity - total, 0);
    grz_pair *pairs = arrays->pairs + (arrays->pair_capacity - capacity);
    const grz_batch others = group_batch(arrays, other);
    const int32_t found = own == other ? grz_grid_pairs(grid, NULL, pairs, capacity)
                                       : grz_grid_against(grid, &others, NULL, pairs, capacity);
    const int32_t *own_slots = arrays->members + own->first;
    const int32_t *other_slots = arrays->members + other->first;
    /* In a group of all the slots, a place is a slot already. */
    const int32_t to_name = own->count == world->slot_count ? 0 : min32(found, capacity);
    for (int32_t i = 0; i < to_name; i++) {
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

int32_t grzi_world_find_pairs(grz_world *world) {
    const world_arrays *arrays = &world->arrays;
    const body_group *groups = world->groups;
    if (!world->groups_current) {
        form_groups(world);
    }
    gather_boxes(world);

    int32_t total = 0;
    for (const body_group *own = groups; own < groups + EMPTY_GROUP; own++) {
        const grz_grid *grid = NULL;
        for (const body_group *other = groups; own->count && other < groups + EMPTY_GROUP;
             other++) {
            if (!groups_collide(own, other) || !group_leads(own, other)) {
                continue;
            }
            const grz_batch batch = group_batch(arrays, own);
            const grz_status status = grid ? GRZ_OK
                                           : grz_grid_build(&grid, &batch, NULL, arrays->grid,
                                                            GRZ_GRID_BYTES(arrays->body_capacity));
            total = status != GRZ_OK ? status : pair_groups(world, grid, own, other, total);
            if (total < 0) {
                return total;
            }
        }
    }
    return total;
}
