/* The broad phase: which bodies are close enough to test.
 *
 * Bodies are sorted into groups by their layers, and only groups that can meet go through the
 * grid together. Thousands of bullets in one spot that ignore each other then make no pairs. */
#include "world/state.h"

/* A huge body, or one with its travel, can be larger than the grid takes. The grid then sees the
 * world at a quarter of its size. */
enum { NEAR_SHRINK_BITS = 2, HUGE_LEVEL = 22 };

static bool grid_sees_exactly(const world_census *census) {
    int32_t awkward = census->fast;
    for (int32_t level = HUGE_LEVEL; level < LEVEL_COUNT; level++) {
        awkward += census->levels[level];
    }
    return awkward == 0;
}

static bool groups_meet(const body_group *a, const body_group *b) {
    return (a->layers & b->layer_mask) && (b->layers & a->layer_mask);
}

static void form_groups(grz_world *world) {
    body_group *groups = world->groups;
    for (int32_t i = 0, first = 0; i < GROUP_COUNT; first += world->census.groups[i++]) {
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
    const bool exact = grid_sees_exactly(&world->census);
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        const world_body *body = &world->arrays.bodies[slot];
        world->arrays.settled[slot] = exact && body->is_box &&
                                      body->layers == groups[body->group].layers &&
                                      body->layer_mask == groups[body->group].layer_mask;
    }
    world->groups_current = true;
}

/* The grid pairs boxes that share area, so a shape that may hit what it only touches is grown. */
static aabb exact_grid_box(const world_body *body) {
    aabb box = body->bounds;
    if (!body->is_box) {
        box = aabb_grow(box, 1);
        box.min = (vec){max32(box.min.x, -MAX_POSITION), max32(box.min.y, -MAX_POSITION)};
    }
    return box;
}

static aabb shrunken_grid_box(const world_body *body, bool sweeping) {
    const aabb box =
        sweeping ? aabb_swept(body->bounds, vec_negate(body_travel(body))) : body->bounds;
    return (aabb){{box.min.x >> NEAR_SHRINK_BITS, box.min.y >> NEAR_SHRINK_BITS},
                  {(box.max.x >> NEAR_SHRINK_BITS) + 1, (box.max.y >> NEAR_SHRINK_BITS) + 1}};
}

static void gather_boxes(const grz_world *world) {
    const world_arrays arrays = world->arrays;
    const int32_t count = world->groups[EMPTY_GROUP].first;
    const bool exact = grid_sees_exactly(&world->census);
    const bool sweeping = world->census.fast > 0;
    for (int32_t i = 0; i < count; i++) {
        const world_body *body = &arrays.bodies[arrays.members[i]];
        const aabb box = exact ? exact_grid_box(body) : shrunken_grid_box(body, sweeping);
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
static int32_t pair_groups(const world_arrays *arrays, const grz_grid *grid, const body_group *own,
                           const body_group *other, int32_t total) {
    const int32_t room = max32(arrays->pair_room - total, 0);
    grz_pair *pairs = arrays->pairs + (arrays->pair_room - room);
    const grz_batch others = group_batch(arrays, other);
    const int32_t found = own == other ? grz_grid_pairs(grid, NULL, pairs, room)
                                       : grz_grid_against(grid, &others, NULL, pairs, room);
    const int32_t *own_slots = arrays->members + own->first;
    const int32_t *other_slots = arrays->members + other->first;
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
