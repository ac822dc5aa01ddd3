/* The pairs among groups that are mostly awake, from grids that are built afresh. */
#include "world/state.h"

/* A body with its travel can be larger than the grid takes, so the grid mostly sees the world at a
 * quarter of its size. */
enum { GRID_SHRINK_BITS = 2 };

/* A group's bodies as the columns of a batch, in the world's scratch. */
typedef struct crowd_columns {
    int32_t *slots;
    grz_fixed *x, *y, *width, *height;
    int32_t count;
    bool all_awake;
} crowd_columns;

/* The box reaches past its far edges, so that bounds which only touch share area in the grid. */
static aabb shrink_for_grid(aabb box) {
    return (aabb){{box.min.x >> GRID_SHRINK_BITS, box.min.y >> GRID_SHRINK_BITS},
                  {(box.max.x >> GRID_SHRINK_BITS) + 1, (box.max.y >> GRID_SHRINK_BITS) + 1}};
}

static crowd_columns gather_crowd(const grz_world *world, const body_group *group,
                                  int32_t *numbers) {
    const world_arrays arrays = world->arrays;
    const size_t count = (size_t)group->count;
    const crowd_columns crowd = {numbers,
                                 numbers + count,
                                 numbers + 2 * count,
                                 numbers + 3 * count,
                                 numbers + 4 * count,
                                 group->count,
                                 group->awake_count == group->count};
    const bool exact = bounds_decide(world);
    const bool sweeping = world->counts.fast > 0;
    int32_t i = 0;
    for (uint32_t levels = group->levels; levels; levels &= levels - 1) {
        int32_t slot = group->shelves[lowest_bit(levels)].first;
        for (; slot != NO_SLOT; slot = arrays.shelf_links[slot].next, i++) {
            aabb box = arrays.bounds[slot];
            if (!exact) {
                box = shrink_for_grid(sweeping ? aabb_swept(box, vec_negate(arrays.travels[slot]))
                                               : box);
            }
            crowd.slots[i] = slot;
            crowd.x[i] = box.min.x;
            crowd.y[i] = box.min.y;
            crowd.width[i] = box.max.x - box.min.x;
            crowd.height[i] = box.max.y - box.min.y;
        }
    }
    return crowd;
}

static grz_batch crowd_batch(const crowd_columns *crowd) {
    return (grz_batch){.count = crowd->count,
                       .kind = GRZ_BOXES,
                       .format = GRZ_FIXED_24_8,
                       .x = GRZ_ARRAY(crowd->x),
                       .y = GRZ_ARRAY(crowd->y),
                       .width = GRZ_ARRAY(crowd->width),
                       .height = GRZ_ARRAY(crowd->height)};
}

/* Adds the pairs between the grid's crowd and another, or itself, to `total`. */
static int32_t pair_with_grid(const world_arrays *arrays, const grz_grid *grid,
                              const crowd_columns *own, const crowd_columns *other, int32_t total) {
    const int32_t capacity = max32(arrays->room.pairs - total, 0);
    grz_pair *pairs = arrays->pairs + (arrays->room.pairs - capacity);
    const grz_batch others = crowd_batch(other);
    const int32_t found = own == other ? grz_grid_pairs(grid, NULL, pairs, capacity)
                                       : grz_grid_against(grid, &others, NULL, pairs, capacity);
    if (found < 0 || found > capacity) {
        return found < 0 ? found : (int32_t)min64((int64_t)total + found, INT32_MAX);
    }
    const int32_t *own_slots = own->slots;
    const int32_t *other_slots = other->slots;
    for (int32_t i = 0; i < found; i++) {
        const int32_t a = own_slots[pairs[i].a];
        const int32_t b = other_slots[pairs[i].b];
        pairs[i] = (grz_pair){min32(a, b), max32(a, b)};
    }
    if (own->all_awake || other->all_awake) {
        return total + found;
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < found; i++) {
        pairs[kept] = pairs[i];
        kept += !pair_is_asleep(arrays, pairs[i]);
    }
    return total + kept;
}

/* Of two crowds, the smaller goes in the grid. */
static bool crowd_leads(const crowd_columns *own, const crowd_columns *other) {
    return own->count != other->count ? own->count < other->count : own <= other;
}

int32_t grzi_world_pair_crowds(grz_world *world, uint32_t crowds, const uint32_t *partners) {
    const world_arrays *arrays = &world->arrays;
    crowd_columns columns[GROUP_COUNT];
    int32_t *numbers = arrays->numbers;
    for (uint32_t left = crowds; left; left &= left - 1) {
        const int32_t group = lowest_bit(left);
        if (partners[group] & crowds) {
            columns[group] = gather_crowd(world, &world->groups[group], numbers);
            numbers += NUMBERS_PER_BODY * (size_t)columns[group].count;
        }
    }

    int32_t total = 0;
    for (uint32_t left = crowds; left; left &= left - 1) {
        const crowd_columns *own = &columns[lowest_bit(left)];
        const grz_grid *grid = NULL;
        for (uint32_t others = partners[lowest_bit(left)] & crowds; others; others &= others - 1) {
            const crowd_columns *other = &columns[lowest_bit(others)];
            if (!crowd_leads(own, other)) {
                continue;
            }
            const grz_batch batch = crowd_batch(own);
            const grz_status status = grid ? GRZ_OK
                                           : grz_grid_build(&grid, &batch, NULL, arrays->grid,
                                                            GRZ_GRID_BYTES(arrays->room.bodies));
            total = status != GRZ_OK ? status : pair_with_grid(arrays, grid, own, other, total);
            if (total < 0) {
                return total;
            }
        }
    }
    return total;
}
