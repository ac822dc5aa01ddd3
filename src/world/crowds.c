/* The pairs among groups that are mostly awake, from grids that are built afresh.
 *
 * Groups that collide with the same groups are one crowd, and only crowds that collide go through a
 * grid together. Thousands of bullets in one spot that ignore each other then make no pairs. */
#include "world/parts.h"

/* A body with its travel can be larger than the grid takes, so the grid mostly sees the world at a
 * quarter of its size. */
enum { GRID_SHRINK_BITS = 2 };

/* A bit above a slot's own, so that naming a pair need not read its bodies. */
enum { SLOT_ASLEEP = 1 << SLOT_BITS };

/* A crowd's bodies are columns of `count` numbers each, end to end in the world's scratch. */
typedef enum crowd_column { CROWD_SLOT, CROWD_X, CROWD_Y, CROWD_WIDTH, CROWD_HEIGHT } crowd_column;

typedef struct crowd_columns {
    int32_t *numbers;
    int32_t count;
    uint32_t groups;
} crowd_columns;

static int32_t *column_of_crowd(const crowd_columns *crowd, crowd_column column) {
    return crowd->numbers + (size_t)column * (size_t)crowd->count;
}

/* The box reaches past its far edges, so that bounds which only touch share area in the grid. */
static aabb shrink_for_grid(aabb box) {
    return (aabb){{box.min.x >> GRID_SHRINK_BITS, box.min.y >> GRID_SHRINK_BITS},
                  {(box.max.x >> GRID_SHRINK_BITS) + 1, (box.max.y >> GRID_SHRINK_BITS) + 1}};
}

/* Fills the columns from place `i` on, and returns the place after the last. */
static int32_t gather_group(crowd_columns crowd, int32_t i, const grz_world *world,
                            const body_group *group) {
    const world_arrays arrays = world->arrays;
    const bool exact = bounds_decide(world);
    const bool sweeping = world->counts.fast > 0;
    const bool all_awake = group->awake_count == group->count;
    for (uint32_t levels = group->levels; levels; levels &= levels - 1) {
        int32_t slot = group->shelves[lowest_bit(levels)].first;
        for (; slot != NO_SLOT; slot = arrays.shelf_links[slot].next, i++) {
            aabb box = arrays.bounds[slot];
            if (!exact) {
                box = shrink_for_grid(sweeping ? aabb_swept(box, vec_negate(arrays.travels[slot]))
                                               : box);
            }
            column_of_crowd(&crowd, CROWD_SLOT)[i] =
                all_awake || arrays.bodies[slot].awake ? slot : slot | SLOT_ASLEEP;
            column_of_crowd(&crowd, CROWD_X)[i] = box.min.x;
            column_of_crowd(&crowd, CROWD_Y)[i] = box.min.y;
            column_of_crowd(&crowd, CROWD_WIDTH)[i] = box.max.x - box.min.x;
            column_of_crowd(&crowd, CROWD_HEIGHT)[i] = box.max.y - box.min.y;
        }
    }
    return i;
}

/* The crowd of the first of some groups. Its columns begin at `numbers`. */
static crowd_columns gather_crowd(const grz_world *world, uint32_t groups, const uint32_t *partners,
                                  int32_t *numbers) {
    const uint32_t shared = partners[lowest_bit(groups)];
    crowd_columns crowd = {.count = 0};
    for (; groups; groups &= groups - 1) {
        const int32_t i = lowest_bit(groups);
        if (partners[i] == shared) {
            crowd.groups |= UINT32_C(1) << i;
            crowd.count += world->groups[i].count;
        }
    }
    crowd.numbers = numbers;
    int32_t gathered = 0;
    for (uint32_t left = crowd.groups; left; left &= left - 1) {
        gathered = gather_group(crowd, gathered, world, &world->groups[lowest_bit(left)]);
    }
    return crowd;
}

static grz_batch crowd_batch(const crowd_columns *crowd) {
    return (grz_batch){.count = crowd->count,
                       .kind = GRZ_BOXES,
                       .format = GRZ_FIXED_24_8,
                       .x = GRZ_ARRAY(column_of_crowd(crowd, CROWD_X)),
                       .y = GRZ_ARRAY(column_of_crowd(crowd, CROWD_Y)),
                       .width = GRZ_ARRAY(column_of_crowd(crowd, CROWD_WIDTH)),
                       .height = GRZ_ARRAY(column_of_crowd(crowd, CROWD_HEIGHT))};
}

static bool bodies_collide(const grz_world *world, grz_pair pair) {
    const world_body *bodies = world->arrays.bodies;
    return filters_collide(filter_of_body(world, &bodies[pair.a]),
                           filter_of_body(world, &bodies[pair.b]));
}

/* Adds the pairs between the grid's crowd and another, or itself, to `total`. It leaves out those
 * that are asleep, which are carried over, and those of MIXED_GROUP that exclude each other. So
 * that these take no room, the grid lists its pairs in the scratch of the tiles, which is far
 * larger. */
static int32_t pair_with_grid(const grz_world *world, const grz_grid *grid,
                              const crowd_columns *own, const crowd_columns *other, int32_t total) {
    const world_arrays arrays = world->arrays;
    const int32_t capacity =
        (int32_t)((size_t)arrays.room.pairs * sizeof(tile_touch) / sizeof(grz_pair));
    grz_pair *listed = (void *)arrays.tiles;
    const grz_batch others = crowd_batch(other);
    const int32_t found = own == other ? grz_grid_pairs(grid, NULL, listed, capacity)
                                       : grz_grid_against(grid, &others, NULL, listed, capacity);
    const bool mixed = (own->groups | other->groups) >> MIXED_GROUP;
    if (found < 0) {
        return found;
    }
    if (found > capacity) {
        return mixed ? TOO_MIXED : (int32_t)min64((int64_t)total + found, GRZ_MAX_PAIRS + 1);
    }
    const int32_t *own_slots = column_of_crowd(own, CROWD_SLOT);
    const int32_t *other_slots = column_of_crowd(other, CROWD_SLOT);
    for (int32_t i = 0; i < found; i++) {
        const int32_t a = own_slots[listed[i].a];
        const int32_t b = other_slots[listed[i].b];
        const grz_pair pair = {a & ~SLOT_ASLEEP, b & ~SLOT_ASLEEP};
        if ((a & b & SLOT_ASLEEP) || (mixed && !bodies_collide(world, pair))) {
            continue;
        }
        if (total < arrays.room.pairs) {
            arrays.pairs[total] = (grz_pair){min32(pair.a, pair.b), max32(pair.a, pair.b)};
        }
        total++;
    }
    return min32(total, GRZ_MAX_PAIRS + 1);
}

/* Of two crowds, the smaller goes in the grid. */
static bool crowd_leads(const crowd_columns *own, const crowd_columns *other) {
    return own->count != other->count ? own->count < other->count : own <= other;
}

int32_t grzi_world_pair_crowds(const grz_world *world, uint32_t groups, const uint32_t *partners) {
    const world_arrays *arrays = &world->arrays;
    crowd_columns crowds[GROUP_COUNT];
    crowd_columns *end = crowds;
    int32_t *numbers = arrays->numbers;
    for (uint32_t left = groups; left;) {
        if (!(partners[lowest_bit(left)] & groups)) {
            left &= left - 1;
            continue;
        }
        *end = gather_crowd(world, left, partners, numbers);
        numbers += NUMBERS_PER_BODY * (size_t)end->count;
        left &= ~end++->groups;
    }

    int32_t total = 0;
    for (const crowd_columns *own = crowds; own < end; own++) {
        const grz_grid *grid = NULL;
        for (const crowd_columns *other = crowds; other < end; other++) {
            if (!(partners[lowest_bit(own->groups)] & other->groups) || !crowd_leads(own, other)) {
                continue;
            }
            const grz_batch batch = crowd_batch(own);
            const grz_status status = grid ? GRZ_OK
                                           : grz_grid_build(&grid, &batch, NULL, arrays->grid,
                                                            GRZ_GRID_BYTES(arrays->room.bodies));
            total = status != GRZ_OK ? status : pair_with_grid(world, grid, own, other, total);
            if (total < 0) {
                return total;
            }
        }
    }
    return total;
}
