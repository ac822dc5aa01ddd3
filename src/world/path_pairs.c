/* The broad phase for bodies whose paths have corners. There are few, so the main one takes every
 * path to be straight, and their pairs are then taken out of its list and found again here. */
#include "world/index.h"
#include "world/parts.h"
#include "world/path.h"

typedef struct path_pairing {
    int32_t total;
    grz_fixed reaches[GROUP_COUNT]; /* no body of a group has been further from its bounds */

    /* The body that is searching. */
    int32_t slot;
    collision_filter filter;
    aabb covered;
} path_pairing;

static bool has_corners(const grz_world *world, int32_t slot) {
    return world->arrays.bodies[slot].corner_count > 0;
}

static aabb covered_by_path(const grz_world *world, int32_t slot) {
    body_path path;
    grzi_path_read(&path, world, slot);
    const aabb own =
        aabb_shift(world->arrays.bounds[slot], vec_negate(world->arrays.bodies[slot].at));
    const aabb positions = points_bounds(path.points, path.count);
    return (aabb){vec_add(own.min, positions.min), vec_add(own.max, positions.max)};
}

static void measure_reaches(path_pairing *pairing, const grz_world *world) {
    for (int32_t i = 0; i < world->awake_count; i++) {
        const int32_t slot = world->arrays.awake[i];
        const int32_t group = world->arrays.bodies[slot].group;
        const aabb now = world->arrays.bounds[slot];
        if (group != EMPTY_GROUP) {
            const aabb covered = has_corners(world, slot)
                                     ? covered_by_path(world, slot)
                                     : aabb_swept(now, vec_negate(world->arrays.travels[slot]));
            const grz_fixed reach = max32(major_length(vec_sub(covered.min, now.min)),
                                          major_length(vec_sub(covered.max, now.max)));
            pairing->reaches[group] = max32(pairing->reaches[group], reach);
        }
    }
}

/* Of two bodies with corners, the lower finds the pair. */
static void pair_with_path(void *context, const grz_world *world, int32_t slot) {
    path_pairing *pairing = context;
    if ((slot > pairing->slot || !has_corners(world, slot)) &&
        filters_collide(pairing->filter, filter_of_body(world, &world->arrays.bodies[slot])) &&
        aabb_touch(pairing->covered, covered_by_path(world, slot))) {
        if (pairing->total < world->arrays.room.pairs) {
            world->arrays.pairs[pairing->total] =
                (grz_pair){min32(slot, pairing->slot), max32(slot, pairing->slot)};
        }
        pairing->total += pairing->total <= GRZ_MAX_PAIRS;
    }
}

static void search_from_path(path_pairing *pairing, const grz_world *world, int32_t slot) {
    const world_body *body = &world->arrays.bodies[slot];
    pairing->slot = slot;
    pairing->filter = filter_of_body(world, body);
    pairing->covered = covered_by_path(world, slot);
    for (uint32_t left = world->groups_used; left; left &= left - 1) {
        const int32_t group = lowest_bit(left);
        if (filters_collide(pairing->filter, world->groups[group].filter)) {
            grzi_index_search(world, &(world_search){.box = pairing->covered,
                                                     .filter = {UINT32_MAX, body->handle},
                                                     .visit = pair_with_path,
                                                     .context = pairing,
                                                     .margin = pairing->reaches[group],
                                                     .skipped_groups = ~(UINT32_C(1) << group)});
        }
    }
}

static bool any_path_has_corners(const grz_world *world) {
    bool any = false;
    for (int32_t i = 0; world->tick_marked && !any && i < world->awake_count; i++) {
        any = has_corners(world, world->arrays.awake[i]);
    }
    return any;
}

int32_t grzi_world_pair_paths(grz_world *world, int32_t total) {
    const world_arrays *arrays = &world->arrays;
    if (total < 0 || total > arrays->room.pairs || world->counts.fast == 0 ||
        !any_path_has_corners(world)) {
        return total;
    }
    path_pairing pairing = {.total = 0};
    for (int32_t i = 0; i < total; i++) {
        const grz_pair pair = arrays->pairs[i];
        arrays->pairs[pairing.total] = pair;
        pairing.total += !has_corners(world, pair.a) && !has_corners(world, pair.b);
    }
    measure_reaches(&pairing, world);
    for (int32_t i = 0; i < world->awake_count; i++) {
        const int32_t slot = arrays->awake[i];
        if (has_corners(world, slot) && arrays->bodies[slot].group != EMPTY_GROUP) {
            search_from_path(&pairing, world, slot);
        }
    }
    return pairing.total;
}
